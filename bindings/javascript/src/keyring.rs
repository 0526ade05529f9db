//! Keyrings.

use crate::convert::{
    JsResult, List, OrThrow, copy_argument, copy_secret, copy_text, to_array, to_key_id,
};
use dyn_mac::{KeyConfig, Signature};
use js_sys::Reflect;
use wasm_bindgen::prelude::*;

/// Signs with its primary key, and verifies with the key that a signature names.
#[wasm_bindgen]
pub struct Keyring(dyn_mac::Keyring);

#[wasm_bindgen]
impl Keyring {
    /// Derives each key from its secret, its algorithm and `context`, which names what the signatures are for.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "Bytes")] context: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "number", js_name = primaryId)] primary_id: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "readonly KeyConfig[]")] keys: &JsValue,
    ) -> JsResult<Keyring> {
        let context = copy_argument("context", context)?;
        let primary_id = to_key_id("primaryId", primary_id)?;
        let configs = to_array("keys", keys)?
            .iter()
            .map(|key| to_key_config(&key));
        let configs = configs.collect::<JsResult<Vec<_>>>()?;
        dyn_mac::Keyring::new(&context, primary_id, configs)
            .map(Self)
            .or_throw()
    }

    /// Loads the configuration that the Rust crate reads, from JSON text.
    #[wasm_bindgen(js_name = fromJson)]
    pub fn from_json(
        #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
    ) -> JsResult<Keyring> {
        binding_common::load_json(&copy_text("text", text)?)
            .map(Self)
            .or_throw()
    }

    /// Loads the same from TOML text.
    #[wasm_bindgen(js_name = fromToml)]
    pub fn from_toml(
        #[wasm_bindgen(unchecked_param_type = "string")] text: &JsValue,
    ) -> JsResult<Keyring> {
        binding_common::load_toml(&copy_text("text", text)?)
            .map(Self)
            .or_throw()
    }

    /// The ID of the key that signs.
    #[wasm_bindgen(getter, js_name = primaryId)]
    pub fn primary_id(&self) -> u32 {
        self.0.primary_id()
    }

    /// Returns the signature of an array of fields, as base64url.
    pub fn sign(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly Bytes[]")] fields: &JsValue,
    ) -> JsResult<String> {
        let fields = List::copy("fields", fields)?;
        Ok(self.0.sign(&fields.to_slices()).to_string())
    }

    /// Checks a signature's text, or its decoded bytes, and returns the ID of its key.
    /// Throws a `VerificationError` if it is invalid.
    pub fn verify(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly Bytes[]")] fields: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "string | Bytes")] signature: &JsValue,
    ) -> JsResult<u32> {
        let signature = if signature.is_string() {
            copy_text("signature", signature)?.parse()
        } else {
            Signature::try_from(&*copy_argument("signature", signature)?)
        };
        let (signature, fields) = (signature.or_throw()?, List::copy("fields", fields)?);
        self.0.verify(&fields.to_slices(), &signature).or_throw()
    }
}

fn to_key_config(key: &JsValue) -> JsResult<KeyConfig> {
    let get_property = |name: &str| Reflect::get(key, &name.into());
    let id = to_key_id("id", &get_property("id")?)?;
    let name = copy_text("algorithm", &get_property("algorithm")?)?;
    let secret = copy_secret("secret", &get_property("secret")?)?;
    Ok(KeyConfig::new(id, name.parse().or_throw()?, &secret))
}
