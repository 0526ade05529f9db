//! Keys derived by name. They are a stored format.

use crate::{bytes, tag_of};
use dyn_mac::{Algorithm, DeriveError, DynMacKey, Error, by_name, derive};
use serde_json::Value;
use std::collections::HashSet;

/// Keys do not show their bytes, so each is known by a tag.
fn mark(key: Result<Box<dyn DynMacKey>, Error>) -> Vec<u8> {
    let key = key.unwrap();
    tag_of(&*key, &bytes(key.nonce_len(), 1), b"hello")
}

fn from_hex(value: &Value) -> Vec<u8> {
    let text = value.as_str().unwrap();
    let byte = |at| u8::from_str_radix(&text[at..at + 2], 16).unwrap();
    (0..text.len()).step_by(2).map(byte).collect()
}

#[test]
fn derived_keys_are_the_known_ones_however_the_name_is_spelt() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/derived-keys.json");
    let file: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let (secret, context) = (from_hex(&file["secret"]), from_hex(&file["context"]));
    let mut checked = 0;
    for name in Algorithm::ALL.iter().map(|algorithm| algorithm.name()) {
        let Some(known) = file["keys"].get(name) else {
            continue;
        };
        let expected = mark(by_name(name, &from_hex(known)));
        for spelling in [name, &name.to_uppercase().replace('-', "_")] {
            let derived = mark(derive(spelling, &secret, &context));
            assert_eq!(derived, expected, "{spelling}");
        }
        checked += 1;
    }
    assert_eq!(checked, 15);
}

#[test]
fn each_name_context_and_secret_has_its_own_key() {
    let inputs = [(16, ""), (16, "a"), (17, ""), (1000, "")];
    let mut marks = HashSet::new();
    for algorithm in Algorithm::ALL {
        for (len, context) in inputs {
            let key = algorithm
                .derive(&bytes(len, 0), context.as_bytes())
                .unwrap();
            // At nonce 0, the two forms of a scheme would agree under one key.
            assert!(marks.insert(tag_of(&*key, &vec![0; key.nonce_len()], b"")));
        }
    }
}

#[test]
fn a_short_secret_or_an_unknown_name_is_an_error() {
    for len in [0, 15] {
        let error = derive("lemac", &bytes(len, 0), b"").unwrap_err();
        assert_eq!(error, Error::Derive(DeriveError::ShortSecret(len)));
    }
    let unknown = by_name("sha-1", &[7; 16]).unwrap_err();
    assert_eq!(derive("sha-1", &[7; 16], b"").unwrap_err(), unknown);
}
