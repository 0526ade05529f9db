//! Parses the known answers in `tests/vectors`.

use crate::input::Input;
use alloc::{format, string::String, vec::Vec};
use core::fmt;
use serde_json::Value;
use sha2::{Digest, Sha256};

/// One known answer, with its inputs expanded. Inputs that a scheme lacks are empty.
#[allow(missing_docs, reason = "the inputs are those of `Input`")]
pub struct Case {
    pub key: Vec<u8>,
    pub nonce: Vec<u8>,
    pub ad: Vec<u8>,
    pub message: Vec<u8>,
    /// The lane count of an aggregated SMAC.
    pub lanes: Option<usize>,
    /// The longest tag, or the result of a permutation, a hash or a key wrap.
    pub output: Vec<u8>,
    /// The universal hash, where the case gives it.
    pub hash: Option<Vec<u8>>,
    ciphertext: Vec<u8>,
    ciphertext_sha256: Option<Vec<u8>>,
    label: String,
}

/// The published and the computed cases of the file `name`, whose JSON is `text`. They are expanded
/// one at a time, which suits a small heap.
///
/// # Panics
///
/// If the file is malformed, or has no cases.
pub fn parse_cases(name: &str, text: &str) -> impl Iterator<Item = Case> + use<> {
    let file: Value = serde_json::from_str(text).unwrap();
    let mut indices = Vec::new();
    for list in ["published", "cases"] {
        let count = file[list].as_array().map_or(0, Vec::len);
        indices.extend((0..count).map(|index| (list, index)));
    }
    assert!(!indices.is_empty(), "{name}.json has no cases");
    let name = String::from(name);
    indices.into_iter().map(move |(list, index)| {
        let label = format!("{name}.json, {list}[{index}]");
        parse_case(&file, &file[list][index], label)
    })
}

/// A string that `case` lacks defaults to that of its `file`.
fn parse_case(file: &Value, case: &Value, label: String) -> Case {
    let get_bytes = |field| {
        let text = case[field].as_str().or(file[field].as_str());
        text.map(|text| hex::decode(text).unwrap())
    };
    let get_number = |field| case[field].as_u64().map(|n| usize::try_from(n).unwrap());
    let generate = |field| (0..get_number(field).unwrap_or(0)).map(|i| (i % 251) as u8);

    let mut key = get_bytes("key").unwrap_or_default();
    key.truncate(get_number("key_len").unwrap_or(key.len()));
    let message = get_bytes("message").or_else(|| get_bytes("input"));
    Case {
        key,
        nonce: get_bytes("nonce").unwrap_or_default(),
        ad: get_bytes("ad").unwrap_or_else(|| generate("ad_len").map(|byte| !byte).collect()),
        message: message.unwrap_or_else(|| generate("len").collect()),
        lanes: get_number("lanes"),
        output: get_bytes("tag").or_else(|| get_bytes("output")).unwrap(),
        hash: get_bytes("hash"),
        ciphertext: get_bytes("ciphertext").unwrap_or_default(),
        ciphertext_sha256: get_bytes("ciphertext_sha256"),
        label,
    }
}

impl Case {
    /// Borrows the inputs.
    pub fn input(&self) -> Input<'_> {
        Input {
            key: &self.key,
            nonce: &self.nonce,
            ad: &self.ad,
            message: &self.message,
        }
    }

    /// Compares `ciphertext` with the known one, or with its SHA-256 if that is long.
    pub fn has_ciphertext(&self, ciphertext: &[u8]) -> bool {
        match &self.ciphertext_sha256 {
            Some(digest) => Sha256::digest(ciphertext)[..] == *digest,
            None => self.ciphertext == ciphertext,
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)
    }
}
