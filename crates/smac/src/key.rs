//! The key type, and its stream.

use crate::key_words::KeyWords;
use crate::member::Fixed;
use crate::state::Registers;
use crate::{Mode, TagSize};
use mac_common::internal::Keyed;

/// A key of the mode `M`, for tags of `T` bytes. It can be shared between threads.
///
/// **A sender must use each nonce once per key.** Raw key bytes serve one mode and one tag length,
/// since a short tag is a prefix of the long one. `derive` gives each its own.
///
/// ```
/// use smac::{KeyInit, Rate1, Smac1Key, SmacKey};
///
/// let key = Smac1Key::new(&[7; 32].into());
/// let nonce = [9; 16]; // unique to this message
/// let tag = key.mac_with_ad(&nonce, b"header", b"body");
/// assert!(key.verify_with_ad(&nonce, b"header", b"body", &tag).is_ok());
/// assert!(key.verify_with_ad(&nonce, b"head", b"erbody", &tag).is_err());
///
/// // Eight-byte tags, under a 16-byte key.
/// let key = SmacKey::<Rate1, 8>::from_128_bit_key(&[9; 16]);
/// assert_eq!(key.mac(&nonce, b"body").len(), 8);
/// ```
///
/// Tags shorter than 4 bytes, or longer than the rate allows, do not compile.
#[derive(Clone)]
pub struct SmacKey<M: Mode, const T: usize>(pub(crate) KeyWords<Fixed<M>, T>);

mac_common::forward!(keyed [M: Mode, const T: usize] SmacKey<M, T>(KeyWords<Fixed<M>, T>));
mac_common::forward!(mac_key [M: Mode, const T: usize] SmacKey<M, T>, nonce: M::Nonce, tag_len: T where [u8; T]: TagSize);

impl<M: Mode, const T: usize> SmacKey<M, T> {
    /// Takes a 16-byte key, which caps security at 128 bits. It acts like that key followed by zeros.
    #[inline]
    pub fn from_128_bit_key(key: &[u8; 16]) -> Self {
        let mut padded = KeyWords::zeroed();
        padded.words[0] = *key;
        Self(padded)
    }
}

/// One message in progress, from [`SmacKey::start`] or [`KeyIvInit`](crate::KeyIvInit).
///
/// ```
/// use smac::{KeyIvInit, Mac, Smac1};
///
/// let start = || Smac1::new(&[7; 32].into(), &[1; 16].into());
/// let tag = start().chain_update(b"hel").chain_update(b"lo").finalize();
/// assert!(start().chain_update(b"hello").verify(tag.as_bytes()).is_ok());
/// ```
///
/// It has no `Clone`, no `KeyInit` and no `Reset`, since each would repeat a nonce.
pub type Smac<M, const T: usize> = mac_common::Stream<Registers<Fixed<M>, T>>;
