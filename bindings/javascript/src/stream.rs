//! Streams.

use crate::convert::{Input, JsResult, OrThrow, copy_argument};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

/// A message in progress, from `Key.start`.
///
/// With a nonce it has no `copy`, and takes no input after `digest` or `verify`, since either would
/// repeat the nonce.
#[wasm_bindgen]
pub struct Stream(pub(crate) binding_common::Stream);

#[wasm_bindgen]
impl Stream {
    /// Adds bytes to the message.
    pub fn update(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Bytes")] data: &JsValue,
    ) -> JsResult<()> {
        Input::new("data", data)?.add_to(&mut self.0)
    }

    /// Adds a field as `Key.macFields` does: its length, and then its bytes.
    #[wasm_bindgen(js_name = updateField)]
    pub fn update_field(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Bytes")] field: &JsValue,
    ) -> JsResult<()> {
        let field = copy_argument("field", field)?;
        self.0.get_mac().or_throw()?.update_field(&field);
        Ok(())
    }

    /// Returns the tag of the input so far.
    #[wasm_bindgen(unchecked_return_type = "Uint8Array<ArrayBuffer>")]
    pub fn digest(&mut self) -> JsResult<Uint8Array> {
        Ok(Uint8Array::new_from_slice(&self.0.digest().or_throw()?))
    }

    /// Returns that tag in lower-case hex.
    #[wasm_bindgen(js_name = hexDigest)]
    pub fn hex_digest(&mut self) -> JsResult<String> {
        Ok(self.0.digest().or_throw()?.to_string())
    }

    /// Checks `tag` in constant time, and throws a `VerificationError` if it is invalid.
    pub fn verify(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Bytes")] tag: &JsValue,
    ) -> JsResult<()> {
        self.0.verify(&copy_argument("tag", tag)?).or_throw()
    }

    /// Returns a copy with the input so far. Throws a `RangeError` if the stream has a nonce.
    pub fn copy(&self) -> JsResult<Stream> {
        self.0.try_clone().map(Self).or_throw()
    }
}
