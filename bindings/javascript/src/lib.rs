//! The WebAssembly module of the JavaScript package. The doc comments become those of its declarations.
//!
//! Every argument arrives as a `JsValue` and is checked here. `wasm-bindgen`'s own conversions would
//! read a string as that many zero bytes.

mod convert;
mod key;
mod keyring;
mod stream;

use dyn_mac::{Algorithm, Backend};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r"
/** Binary data. A string is a `TypeError`: encode or decode it first. */
export type Bytes = ArrayBufferView | ArrayBufferLike;

/** One key of a `Keyring`. The secret is random, and has 16 to 1024 bytes. */
export interface KeyConfig {
    id: number;
    algorithm: string;
    secret: Bytes;
}
";

/// Returns the name of every algorithm.
#[wasm_bindgen(js_name = getAlgorithms)]
pub fn get_algorithms() -> Vec<String> {
    Algorithm::ALL.iter().map(Algorithm::to_string).collect()
}

/// Returns the implementation of the AES round: `shuffle`, or `portable` in a build without simd128.
#[wasm_bindgen(js_name = getBackend)]
pub fn get_backend() -> String {
    Backend::current().to_string()
}
