//! Keyrings and signatures in `serde`.

use super::config::MAX_SECRET_LEN;
use super::{KeyConfig, Keyring, Signature};
use crate::Algorithm;
use alloc::string::{String, ToString};
use alloc::{vec, vec::Vec};
use core::fmt;
use ct_codecs::{Decoder, Hex};
use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use zeroize::Zeroizing;

impl Serialize for Signature {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Signature {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::text::deserialize_text(deserializer)
    }
}

#[derive(Deserialize)]
#[serde(
    rename = "Keyring",
    expecting = "a map of context, primary_id and keys",
    deny_unknown_fields
)]
struct KeyringFields {
    context: String,
    #[serde(alias = "primary-id", alias = "primaryId")]
    primary_id: u32,
    keys: Vec<KeyConfig>,
}

impl<'de> Deserialize<'de> for Keyring {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let KeyringFields {
            context,
            primary_id,
            keys,
        } = Deserialize::deserialize(deserializer).map_err(redact)?;
        Self::new(context.as_bytes(), primary_id, keys).map_err(Error::custom)
    }
}

#[derive(Deserialize)]
#[serde(
    rename = "KeyConfig",
    expecting = "a map of id, algorithm and secret",
    deny_unknown_fields
)]
struct KeyFields {
    id: u32,
    algorithm: Algorithm,
    #[serde(deserialize_with = "deserialize_secret")]
    secret: Zeroizing<Vec<u8>>,
}

impl<'de> Deserialize<'de> for KeyConfig {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let KeyFields {
            id,
            algorithm,
            secret,
        } = Deserialize::deserialize(deserializer).map_err(redact)?;
        Ok(Self {
            id,
            algorithm,
            secret,
        })
    }
}

fn deserialize_secret<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Zeroizing<Vec<u8>>, D::Error> {
    deserializer.deserialize_str(SecretVisitor)
}

/// A format's error quotes any value of an unexpected type, which may be a misplaced secret.
fn redact<E: Error>(error: E) -> E {
    const MIN_DIGIT_COUNT: usize = 12;
    let has_secret = |text: &[u8]| {
        let mut runs = text.split(|byte| !byte.is_ascii_hexdigit());
        runs.any(|run| run.len() >= MIN_DIGIT_COUNT)
    };
    let message = Zeroizing::new(error.to_string());
    if !has_secret(message.as_bytes()) {
        return error;
    }
    // `toml` also quotes the source, after a `|`. That may hold a secret in any spelling.
    let is_gutter = |c: char| c == ' ' || c.is_ascii_digit();
    let is_source = |line: &str| line.trim_start_matches(is_gutter).starts_with('|');
    let lines = message
        .split_inclusive('\n')
        .filter(|line| !is_source(line));
    let words = lines.flat_map(|line| {
        line.as_bytes()
            .chunk_by(|a, b| a.is_ascii_alphanumeric() == b.is_ascii_alphanumeric())
    });
    let redacted = Vec::from_iter(words.map(|word| if has_secret(word) { b".." } else { word }));
    E::custom(String::from_utf8_lossy(&redacted.concat()).trim_end())
}

/// Reads hex in either case, after an optional `0x`. No error repeats the text.
struct SecretVisitor;

impl Visitor<'_> for SecretVisitor {
    type Value = Zeroizing<Vec<u8>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a secret as a string of hex digits")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        let digits = match text.trim().as_bytes() {
            [b'0', b'x' | b'X', digits @ ..] | digits => digits,
        };
        let digit_count = digits.len();
        if digit_count > 2 * MAX_SECRET_LEN {
            return Err(E::custom(format_args!(
                "the secret has over {} hex digits",
                2 * MAX_SECRET_LEN
            )));
        }
        let mut secret = Zeroizing::new(vec![0; digit_count.div_ceil(2)]);
        match Hex::decode(&mut secret, digits, None) {
            Ok(_) => Ok(secret),
            Err(_) => Err(E::custom("the secret is not an even number of hex digits")),
        }
    }

    fn visit_string<E: Error>(self, text: String) -> Result<Self::Value, E> {
        self.visit_str(&Zeroizing::new(text))
    }
}
