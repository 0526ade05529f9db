//! Arguments from JavaScript, and errors to it.

use binding_common::{Error, MAX_CONFIG_LEN, Stream};
use js_sys::{Array, JsString, RangeError, TypeError};
use wasm_bindgen::prelude::*;
use zeroize::Zeroizing;

/// A value, or an exception to throw.
pub type JsResult<T> = Result<T, JsValue>;

/// The bytes of a message that are in the module's memory at a time. That memory never shrinks.
const CHUNK_LEN: usize = 16 << 10;
/// The most bytes of any other argument, which is copied whole.
const MAX_COPY_LEN: usize = 256 << 20;
/// The most items of an array.
const MAX_ITEM_COUNT: u32 = 1 << 20;

#[wasm_bindgen(raw_module = "../support.mjs")]
extern "C" {
    type VerificationError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str, valid: Option<Array>) -> VerificationError;

    /// A `Uint8Array`, whose length may exceed what `js_sys` can express.
    type View;

    #[wasm_bindgen(method, getter)]
    fn length(this: &View) -> f64;

    #[wasm_bindgen(catch, js_name = viewBytes)]
    fn view_bytes(value: &JsValue) -> Result<Option<View>, JsValue>;

    #[wasm_bindgen(catch, js_name = copyBytes)]
    fn copy_bytes(source: &View, offset: f64, destination: &mut [u8]) -> Result<(), JsValue>;
}

/// Converts the result of a call into Rust.
pub trait OrThrow<T> {
    fn or_throw(self) -> JsResult<T>;
}

impl<T, E: Into<Error>> OrThrow<T> for Result<T, E> {
    fn or_throw(self) -> JsResult<T> {
        self.map_err(|error| match error.into() {
            Error::Argument(message) => RangeError::new(&message).into(),
            Error::Verification { message, valid } => {
                let valid = valid.map(|valid| valid.into_iter().map(JsValue::from).collect());
                VerificationError::new(&message, valid).into()
            }
        })
    }
}

fn describe_type(parameter: &str, expected: &str) -> JsValue {
    TypeError::new(&format!("{parameter} must be {expected}")).into()
}

fn describe_limit(parameter: &str, limit: usize, unit: &str) -> JsValue {
    RangeError::new(&format!("{parameter} has over {limit} {unit}")).into()
}

/// A binary argument that is still in JavaScript's memory.
pub struct Input {
    view: View,
    len: u64,
}

impl Input {
    pub fn new(parameter: &str, value: &JsValue) -> JsResult<Self> {
        let expected = "a typed array, a DataView or an ArrayBuffer";
        let view = view_bytes(value)?.ok_or_else(|| describe_type(parameter, expected))?;
        let len = view.length() as u64;
        Ok(Self { view, len })
    }

    /// Copies it, unless it needs [`add_to`](Self::add_to).
    pub fn copy_if_short(&self) -> JsResult<Option<Vec<u8>>> {
        let copy = || self.copy("message");
        (self.len <= CHUNK_LEN as u64).then(copy).transpose()
    }

    /// Adds it to `stream` in chunks.
    pub fn add_to(&self, stream: &mut Stream) -> JsResult<()> {
        let mac = stream.get_mac().or_throw()?;
        let mut buffer = vec![0; self.len.min(CHUNK_LEN as u64) as usize];
        // An empty input is copied too, which detects a detached buffer.
        for offset in (0..self.len.max(1)).step_by(CHUNK_LEN) {
            let chunk = &mut buffer[..(self.len - offset).min(CHUNK_LEN as u64) as usize];
            copy_bytes(&self.view, offset as f64, chunk)?;
            mac.update(chunk);
        }
        Ok(())
    }

    fn copy(&self, parameter: &str) -> JsResult<Vec<u8>> {
        let mut bytes = vec![0; check_len(parameter, self.len)?];
        copy_bytes(&self.view, 0.0, &mut bytes)?;
        Ok(bytes)
    }
}

fn check_len(parameter: &str, len: u64) -> JsResult<usize> {
    if len > MAX_COPY_LEN as u64 {
        return Err(describe_limit(parameter, MAX_COPY_LEN, "bytes"));
    }
    Ok(len as usize)
}

pub fn copy_argument(parameter: &str, value: &JsValue) -> JsResult<Vec<u8>> {
    Input::new(parameter, value)?.copy(parameter)
}

/// The copy is wiped on drop.
pub fn copy_secret(parameter: &str, value: &JsValue) -> JsResult<Zeroizing<Vec<u8>>> {
    copy_argument(parameter, value).map(Zeroizing::new)
}

/// An omitted nonce is empty.
pub fn copy_nonce(value: &JsValue) -> JsResult<Vec<u8>> {
    if value.is_undefined() {
        return Ok(Vec::new());
    }
    copy_argument("nonce", value)
}

/// The copy is wiped on drop, since a configuration holds secrets.
pub fn copy_text(parameter: &str, value: &JsValue) -> JsResult<Zeroizing<String>> {
    let text: &JsString = value
        .dyn_ref()
        .ok_or_else(|| describe_type(parameter, "a string"))?;
    if text.length() as usize > MAX_CONFIG_LEN {
        return Err(describe_limit(parameter, MAX_CONFIG_LEN, "characters"));
    }
    Ok(Zeroizing::new(text.into()))
}

pub fn to_key_id(parameter: &str, value: &JsValue) -> JsResult<u32> {
    let number = value
        .as_f64()
        .filter(|&number| f64::from(number as u32) == number);
    let number = number.ok_or_else(|| describe_type(parameter, "an integer from 0 to 2^32 - 1"))?;
    Ok(number as u32)
}

pub fn to_array<'a>(parameter: &str, value: &'a JsValue) -> JsResult<&'a Array> {
    let array: &Array = value
        .dyn_ref()
        .ok_or_else(|| describe_type(parameter, "an array"))?;
    if array.length() > MAX_ITEM_COUNT {
        return Err(describe_limit(parameter, MAX_ITEM_COUNT as usize, "items"));
    }
    Ok(array)
}

/// A copy of an array of binary values.
pub struct List {
    bytes: Vec<u8>,
    inputs: Vec<Input>,
}

impl List {
    pub fn copy(parameter: &str, value: &JsValue) -> JsResult<Self> {
        let item_name = ["each item of ", parameter].concat();
        let items = to_array(parameter, value)?.iter();
        let inputs = items.map(|item| Input::new(&item_name, &item));
        let inputs = inputs.collect::<JsResult<Vec<_>>>()?;
        let total_len = inputs
            .iter()
            .map(|input| input.len)
            .fold(0, u64::saturating_add);
        let mut bytes = vec![0; check_len(parameter, total_len)?];
        let mut rest = &mut bytes[..];
        for Input { view, len } in &inputs {
            let destination;
            (destination, rest) = rest.split_at_mut(*len as usize);
            copy_bytes(view, 0.0, destination)?;
        }
        Ok(Self { bytes, inputs })
    }

    pub fn copy_optional(parameter: &str, value: &JsValue) -> JsResult<Option<Self>> {
        let copy = || Self::copy(parameter, value);
        (!value.is_undefined()).then(copy).transpose()
    }

    pub fn to_slices(&self) -> Vec<&[u8]> {
        let mut rest = &self.bytes[..];
        let take_next = |input: &Input| {
            let slice;
            (slice, rest) = rest.split_at(input.len as usize);
            slice
        };
        self.inputs.iter().map(take_next).collect()
    }
}
