//! Why a keyring was not built, and why a signature was rejected.

use super::config::{MAX_KEY_COUNT, MAX_SECRET_LEN};
use core::fmt;

/// Why a [`Keyring`](crate::Keyring) was not built. It holds IDs and lengths, and no byte of a secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyringError {
    /// Two keys have this ID.
    DuplicateId(u32),
    /// No key has this ID, which is the primary one.
    MissingPrimary(u32),
    /// A secret has fewer than 16 bytes.
    ShortSecret {
        /// The ID of its key.
        id: u32,
        /// Its length in bytes.
        len: usize,
    },
    /// A secret has more than 1024 bytes.
    LongSecret {
        /// The ID of its key.
        id: u32,
        /// Its length in bytes.
        len: usize,
    },
    /// There are more than 1024 keys.
    TooManyKeys,
    /// The primary key, which has this ID, takes nonces, and the feature `getrandom` is off.
    NoRandomNonces(u32),
}

impl fmt::Display for KeyringError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DuplicateId(id) => write!(f, "two keys have the ID {id}"),
            Self::MissingPrimary(id) => write!(f, "primary_id is {id}, but no key has that ID"),
            Self::ShortSecret { id, len } => write!(
                f,
                "the secret of key {id} has {len} bytes, but needs at least 16"
            ),
            Self::LongSecret { id, len } => write!(
                f,
                "the secret of key {id} has {len} bytes, but may have at most {MAX_SECRET_LEN}"
            ),
            Self::TooManyKeys => write!(f, "a keyring has at most {MAX_KEY_COUNT} keys"),
            Self::NoRandomNonces(id) => write!(
                f,
                "the primary key {id} takes nonces, which need dyn-mac's `getrandom` feature"
            ),
        }
    }
}

impl core::error::Error for KeyringError {}

/// Why a signature was rejected. Log the cause, and give every cause the same response.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SignatureError {
    /// The text is not base64url without padding, or the length is not that of a signature under its key.
    Malformed,
    /// The keyring has no key with this ID. The ID is not authenticated.
    UnknownKey(u32),
    /// The tag does not belong to this key and these fields.
    InvalidTag,
}

impl fmt::Display for SignatureError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed => f.write_str(
                "the signature has an invalid length, or its text is not base64url without padding",
            ),
            Self::UnknownKey(id) => write!(
                f,
                "the signature names key {id}, which is not in the keyring"
            ),
            Self::InvalidTag => f.write_str("the signature's tag is invalid"),
        }
    }
}

impl core::error::Error for SignatureError {}
