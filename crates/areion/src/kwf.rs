//! Areion512-KWF, a deterministic key wrap.

use crate::fixed::invert_marked;
use crate::{Areion512Md, permute512};
use aead::consts::{U0, U16, U48};
use aead::{Error, array::Array, inout::InOutBuf};
use aes_round::internal::StackMark;
use aes_round::{tags_match, wipe};
use core::fmt;
use digest::Digest;
use mac_common::internal::{AeadAlgorithm, Derivable, Keyed, Opened};

/// Areion512-KWF for secrets of `N` bytes. It needs no nonce.
///
/// `N` is 16, or under the feature `hazmat` at most 16. **One wrapping key then serves one `N`.** A
/// short secret and its padded form wrap to the same bytes, so what `Kwf<0>` wraps would unwrap
/// at 16 bytes to a key that everybody knows.
///
/// ```
/// use areion::{Areion512Kwf, KeyInit};
///
/// let kwf = Areion512Kwf::new(&[7; 16].into());
/// let wrapped = kwf.wrap_key(b"key 12", &[42; 16]);
/// assert_eq!(kwf.unwrap_key(b"key 12", &wrapped), Ok([42; 16]));
/// assert!(kwf.unwrap_key(b"key 13", &wrapped).is_err());
/// ```
///
/// Other lengths do not compile.
#[derive(Clone)]
pub struct Kwf<const N: usize>(WrappingKey<N>);

mac_common::forward!(keyed [const N: usize] Kwf<N>(WrappingKey<N>));
mac_common::forward!(aead [] Kwf<16>, nonce: [u8; 0], tag_len: 48, tag_size: U48);

/// Areion512-KWF for 16-byte keys. [`Kwf`] has an example.
///
/// It also has the `aead` traits, with an empty nonce and messages of exactly 16 bytes. The wrapped
/// key is then the ciphertext, followed by a tag of 48 bytes.
///
/// ```
/// use areion::{AeadInOut, Areion512Kwf, KeyInit};
///
/// let (kwf, mut secret) = (Areion512Kwf::new(&[7; 16].into()), [42; 16]);
/// let tag = kwf.encrypt_inout_detached(&[].into(), b"key 12", secret.as_mut_slice().into())?;
/// assert_eq!([&secret[..], &tag].concat(), kwf.wrap_key(b"key 12", &[42; 16]));
/// # Ok::<(), areion::aead::Error>(())
/// ```
pub type Areion512Kwf = Kwf<16>;

impl<const N: usize> Kwf<N> {
    /// Wraps a secret, and binds it to associated data of any length.
    #[must_use]
    pub fn wrap_key(&self, ad: &[u8], secret: &[u8; N]) -> [u8; 64] {
        self.0.wrap(ad, secret)
    }

    /// Checks and unwraps what [`wrap_key`](Self::wrap_key) made.
    ///
    /// # Errors
    ///
    /// If the wrapped bytes, the associated data or the wrapping key are not the same.
    pub fn unwrap_key(&self, ad: &[u8], wrapped: &[u8; 64]) -> Result<[u8; N], UnwrapError> {
        let mut secret = [0; N];
        let Opened { is_valid, mark } = self.0.unwrap(ad, [wrapped, &[]], &mut secret);
        if is_valid {
            return Ok(secret);
        }
        mark.wipe();
        Err(UnwrapError)
    }
}

/// The key `K`.
#[derive(Clone)]
pub struct WrappingKey<const N: usize>([u8; 16]);

impl<const N: usize> WrappingKey<N> {
    #[inline(always)]
    fn wrap(&self, ad: &[u8], secret: &[u8]) -> [u8; 64] {
        let mut block = self.encode(ad, secret);
        permute512(&mut block);
        self.add_key(&mut block);
        block
    }

    /// Takes the wrapped key in two parts, and writes `secret` only if it is valid. The inverse of
    /// a forgery would show the wrapping key to whoever can read the stack, hence the mark.
    #[inline(never)]
    fn unwrap(&self, ad: &[u8], [head, tail]: [&[u8]; 2], secret: &mut [u8]) -> Opened {
        let mut block = [0; 64];
        block[..head.len()].copy_from_slice(head);
        block[head.len()..].copy_from_slice(tail);
        self.add_key(&mut block);
        let mark = invert_marked(&mut block).merge(StackMark::here());
        let mut expected = self.encode(ad, &block[48..][..N]);
        let is_valid = tags_match(&block, &expected);
        if is_valid {
            secret.copy_from_slice(&block[48..][..N]);
        }
        wipe(&mut block);
        wipe(&mut expected);
        Opened { is_valid, mark }
    }

    /// `K || MD(A) || pad(M)`.
    #[inline(always)] // so that the mark of `unwrap` covers it
    fn encode(&self, ad: &[u8], secret: &[u8]) -> [u8; 64] {
        let mut block = [0; 64];
        self.add_key(&mut block);
        block[16..48].copy_from_slice(&Areion512Md::digest(ad));
        block[48..][..N].copy_from_slice(secret);
        if let Some(marker) = block.get_mut(48 + N) {
            *marker = 0x01;
        }
        block
    }

    #[inline(always)]
    fn add_key(&self, block: &mut [u8; 64]) {
        for (byte, key) in block.iter_mut().zip(&self.0) {
            *byte ^= key;
        }
    }
}

impl<const N: usize> Keyed for WrappingKey<N> {
    type KeySize = U16;

    const IS_SET_BY_KERNEL: bool = false;

    #[inline(always)]
    fn zeroed() -> Self {
        const {
            assert!(N <= 16, "Areion512-KWF wraps at most 16 bytes");
            assert!(
                N == 16 || cfg!(feature = "hazmat"),
                "lengths other than 16 need the feature `hazmat`"
            );
        }
        Self([0; 16])
    }

    #[inline(always)]
    fn set_key(&mut self, key: &Array<u8, U16>) {
        self.0 = key.0;
    }

    fn write_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Areion512-KWF")
    }
}

impl<const N: usize> Derivable for WrappingKey<N> {
    fn write_derivation_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match N {
            16 => f.write_str("areion512-kwf"),
            _ => write!(f, "areion512-kwf-len{N}"),
        }
    }
}

impl AeadAlgorithm for WrappingKey<16> {
    type NonceSize = U0;
    type TagBytes = [u8; 48];
    type Starts = ();

    const DECRYPTS_FIRST: bool = false;

    #[inline]
    fn accepts_len(&self, _: &[u8; 0], len: usize) -> bool {
        len == 16
    }

    fn seal(
        &self,
        _: &[u8; 0],
        ad: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
    ) -> aead::Result<StackMark> {
        let wrapped = self.wrap(ad, buffer.get_in().as_array::<16>().ok_or(Error)?);
        buffer.get_out().copy_from_slice(&wrapped[..16]);
        tag.copy_from_slice(&wrapped[16..]);
        Ok(StackMark::NONE)
    }

    #[inline]
    fn open(
        &self,
        _: &[u8; 0],
        ad: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> aead::Result<Opened> {
        let ciphertext = *buffer.get_in().as_array::<16>().ok_or(Error)?;
        Ok(self.unwrap(ad, [&ciphertext, tag], buffer.get_out()))
    }
}

impl<const N: usize> Drop for WrappingKey<N> {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}

/// The error of [`Kwf::unwrap_key`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnwrapError;

impl fmt::Display for UnwrapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "the wrapped key is damaged, or belongs to another key or other associated data",
        )
    }
}

impl core::error::Error for UnwrapError {}
