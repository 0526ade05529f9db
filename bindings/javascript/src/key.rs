//! Keys.

use crate::convert::{
    Input, JsResult, List, OrThrow, copy_argument, copy_nonce, copy_secret, copy_text,
};
use crate::stream::Stream;
use binding_common::Error;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

/// Derives a key from a random secret of at least 16 bytes. Each name and context gets its own key.
#[wasm_bindgen]
pub fn derive(
    #[wasm_bindgen(unchecked_param_type = "string")] name: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Bytes")] secret: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Bytes")] context: &JsValue,
) -> JsResult<Key> {
    let (name, secret) = (copy_text("name", name)?, copy_secret("secret", secret)?);
    let context = copy_argument("context", context)?;
    binding_common::Key::derive(&name, &secret, &context)
        .map(Key)
        .or_throw()
}

/// The key of one algorithm. If `nonceLength` is not zero, the sender must use each nonce once.
#[wasm_bindgen]
pub struct Key(binding_common::Key);

#[wasm_bindgen]
impl Key {
    /// Takes the raw bytes of a key, which must then serve one algorithm only. Prefer `derive`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "string")] name: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Bytes")] key: &JsValue,
    ) -> JsResult<Key> {
        let (name, key) = (copy_text("name", name)?, copy_secret("key", key)?);
        binding_common::Key::new(&name, &key).map(Self).or_throw()
    }

    /// The algorithm's name, in the spelling that is safe to store.
    #[wasm_bindgen(getter)]
    pub fn name(&self) -> String {
        self.0.algorithm().to_string()
    }

    /// The bytes of a nonce. Zero if the algorithm takes none.
    #[wasm_bindgen(getter, js_name = nonceLength)]
    pub fn nonce_len(&self) -> usize {
        self.0.algorithm().nonce_len()
    }

    /// The bytes of a tag.
    #[wasm_bindgen(getter, js_name = tagLength)]
    pub fn tag_len(&self) -> usize {
        self.0.algorithm().tag_len()
    }

    /// Returns the tag of `message`.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn mac(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Bytes")] message: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Bytes")] nonce: &JsValue,
    ) -> JsResult<Uint8Array> {
        let (message, nonce) = (Input::new("message", message)?, copy_nonce(nonce)?);
        let tag = match message.copy_if_short()? {
            Some(message) => self.0.mac(&nonce, &message),
            None => {
                let mut stream = self.0.start(&nonce).or_throw()?;
                message.add_to(&mut stream)?;
                stream.digest()
            }
        };
        Ok(Uint8Array::new_from_slice(&tag.or_throw()?))
    }

    /// Checks `tag` in constant time, and throws a `VerificationError` if it is invalid.
    pub fn verify(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Bytes")] message: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Bytes")] tag: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Bytes")] nonce: &JsValue,
    ) -> JsResult<()> {
        let message = Input::new("message", message)?;
        let (tag, nonce) = (copy_argument("tag", tag)?, copy_nonce(nonce)?);
        let result = match message.copy_if_short()? {
            Some(message) => self.0.verify(&nonce, &message, &tag),
            None => {
                let stream = self.0.start(&nonce).map_err(Error::into_verification);
                let mut stream = stream.or_throw()?;
                message.add_to(&mut stream)?;
                stream.verify(&tag)
            }
        };
        result.or_throw()
    }

    /// Returns the tag of an array of fields. No byte can move from one field to another.
    #[wasm_bindgen(js_name = macFields, unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn mac_fields(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly Bytes[]")] fields: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Bytes")] nonce: &JsValue,
    ) -> JsResult<Uint8Array> {
        let (fields, nonce) = (List::copy("fields", fields)?, copy_nonce(nonce)?);
        let tag = self.0.mac_fields(&nonce, &fields.to_slices());
        Ok(Uint8Array::new_from_slice(&tag.or_throw()?))
    }

    /// Checks a tag of `macFields`, and throws a `VerificationError` if it is invalid.
    #[wasm_bindgen(js_name = verifyFields)]
    pub fn verify_fields(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly Bytes[]")] fields: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "Bytes")] tag: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Bytes")] nonce: &JsValue,
    ) -> JsResult<()> {
        let fields = List::copy("fields", fields)?;
        let (tag, nonce) = (copy_argument("tag", tag)?, copy_nonce(nonce)?);
        self.0
            .verify_fields(&nonce, &fields.to_slices(), &tag)
            .or_throw()
    }

    /// Returns the tag of each message.
    #[wasm_bindgen(js_name = macBatch, unchecked_return_type = "Uint8Array<ArrayBuffer>[]")]
    pub fn mac_batch(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly Bytes[]")] messages: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "readonly Bytes[]")] nonces: &JsValue,
    ) -> JsResult<Array> {
        let messages = List::copy("messages", messages)?;
        let nonces = List::copy_optional("nonces", nonces)?;
        let nonces = nonces.as_ref().map(List::to_slices);
        let tags = self
            .0
            .mac_batch(nonces.as_deref(), &messages.to_slices())
            .or_throw()?;
        Ok(tags
            .chunks(self.tag_len())
            .map(Uint8Array::new_from_slice)
            .collect())
    }

    /// Checks the tag of each message. If any is invalid it throws a `VerificationError`, whose `valid` tells which.
    #[wasm_bindgen(js_name = verifyBatch)]
    pub fn verify_batch(
        &self,
        #[wasm_bindgen(unchecked_param_type = "readonly Bytes[]")] messages: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "readonly Bytes[]")] tags: &JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "readonly Bytes[]")] nonces: &JsValue,
    ) -> JsResult<()> {
        let (messages, tags) = (List::copy("messages", messages)?, List::copy("tags", tags)?);
        let nonces = List::copy_optional("nonces", nonces)?;
        let nonces = nonces.as_ref().map(List::to_slices);
        self.0
            .verify_batch(nonces.as_deref(), &messages.to_slices(), &tags.to_slices())
            .or_throw()
    }

    /// Begins a message that arrives in pieces.
    pub fn start(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "Bytes")] nonce: &JsValue,
    ) -> JsResult<Stream> {
        self.0.start(&copy_nonce(nonce)?).map(Stream).or_throw()
    }
}
