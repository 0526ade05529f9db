//! A session's key and nonces.

use crate::{COUNTER_LEN, DeriveError};
use aes_round::{Array, internal::copy_nonce};
use mac_common::AeadKey;
use mac_common::internal::{Derivable, Keyed, derive_into};

/// The random number that tells a session from all others. It is not secret.
pub type SessionId = [u8; 16];

/// Any AEAD of this family that has nonces, such as `Aegis128L` or `Aes256CtrSmac1`.
pub trait Cipher: AeadKey<Nonce: Array<u8>, Inner: Derivable> {}

impl<A: AeadKey<Nonce: Array<u8>, Inner: Derivable>> Cipher for A {}

pub(crate) fn new_zeroed_key<A: Cipher>() -> A {
    const {
        assert!(
            A::Nonce::LEN >= COUNTER_LEN,
            "a session needs a nonce of at least 8 bytes"
        )
    };
    A::wrap(Keyed::zeroed())
}

/// Derives with the context `"aead-session" || 00 || session_id || context`.
pub(crate) fn derive_session_key(
    key: &mut impl Cipher,
    secret: &[u8],
    context: &[u8],
    session_id: &SessionId,
) -> Result<(), DeriveError> {
    const LABEL: &[u8] = b"aead-session\0";
    let mut prefix = [0; LABEL.len() + size_of::<SessionId>()];
    prefix[..LABEL.len()].copy_from_slice(LABEL);
    prefix[LABEL.len()..].copy_from_slice(session_id);
    derive_into(key, secret, [&prefix, context])
}

/// Zeros, and then the counter.
#[inline(always)]
pub(crate) fn encode_nonce<A: Cipher>(counter: u64) -> A::Nonce {
    let mut nonce = A::Nonce::filled(0);
    match nonce.as_mut().last_chunk_mut() {
        // In one store, since a batch loads whole words.
        Some(word) => *word = copy_nonce(&u128::from(counter).to_be_bytes()),
        None => {
            nonce.as_mut()[A::Nonce::LEN - COUNTER_LEN..].copy_from_slice(&counter.to_be_bytes())
        }
    }
    nonce
}
