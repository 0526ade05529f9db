//! SMAC-1/2 with an IV of zeros, as a MAC without nonces.

mod key;
mod state;

pub use key::MixedState;

use mac_common::Stream;
use state::ZeroIvState;

/// SMAC-1/2 without nonces, where `Hmac<Sha256>` stood. Keys and tags have 32 bytes.
///
/// ```
/// use smac::{Mac, Smac256};
///
/// let secret = [7; 32]; // use 32 random bytes
/// let key = Smac256::derive(&secret, b"example.com webhooks v1")?; // once; threads can share it
///
/// let tag = key.mac(b"hello");
/// key.verify_message(b"hello", &tag)?;
///
/// // The calls that `Hmac` has.
/// let mut mac = key.clone();
/// mac.update(b"hello");
/// mac.verify_slice(&*tag)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Its tags are those of [`Smac12Key`](crate::Smac12Key) under a nonce of 16 zeros, so raw key bytes
/// must not serve both. It keeps the state after SMAC's first mix, and not the key.
///
/// **SMAC's designers recommend unique IVs**, and their claim of 252 bits assumes them. For a fixed IV
/// they put state recovery at 2^126 messages or more, and finding one of many keys at 2^128. Offering
/// this form is our choice, and rests on those two figures.
pub struct Smac256(Stream<ZeroIvState>);

mac_common::forward!(zero_nonce Smac256(Stream<ZeroIvState>), tag_len: 32);
