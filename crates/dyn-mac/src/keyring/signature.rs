//! The stored format: `id || nonce || tag`, and its text.

use super::errors::SignatureError;
use aes_round::internal::bytes_match;
use base64ct::{Base64UrlUnpadded as Base64, Encoding};
use core::{fmt, str::FromStr};

pub(super) const ID_LEN: usize = 4;
/// With no nonce and a tag of 16 bytes.
const MIN_LEN: usize = ID_LEN + 16;
/// With a nonce of 16 bytes and a tag of 32.
const MAX_LEN: usize = ID_LEN + 16 + 32;
const MAX_TEXT_LEN: usize = (4 * MAX_LEN).div_ceil(3);

/// A key's ID, a nonce if the key takes one, and a tag: 20 to 52 bytes.
///
/// It prints, parses and serialises as base64url without padding, in at most 70 characters. `==` takes
/// constant time, and `Debug` shows only the ID.
///
/// ```
/// let signature: dyn_mac::Signature = "AAAAAfJBQIuVn7CMDVAxofGF6uNxtl5hRhrnQlSdCTzEUCAH".parse()?;
/// assert_eq!((signature.key_id(), signature.len()), (1, 36));
/// # Ok::<(), dyn_mac::SignatureError>(())
/// ```
#[derive(Clone)]
pub struct Signature {
    bytes: [u8; MAX_LEN],
    len: u8,
}

impl Signature {
    #[inline]
    pub(super) fn zeroed(len: usize) -> Self {
        Self {
            bytes: [0; MAX_LEN],
            len: len as u8,
        }
    }

    #[inline]
    pub(super) fn as_bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.len.into()]
    }

    /// The ID of the key that it names. Until it is verified, anyone may have chosen that.
    pub fn key_id(&self) -> u32 {
        u32::from_be_bytes(self.bytes.as_chunks().0[0])
    }
}

/// Splits off the key's ID, unless `bytes` is too short or too long for every algorithm.
#[inline]
pub(super) fn split_id(bytes: &[u8]) -> Result<(&[u8; ID_LEN], &[u8]), SignatureError> {
    let parts = bytes
        .split_first_chunk()
        .filter(|_| (MIN_LEN..=MAX_LEN).contains(&bytes.len()));
    parts.ok_or(SignatureError::Malformed)
}

/// So that `&signature` serves where a call takes `&[u8]`.
impl core::ops::Deref for Signature {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }
}

impl AsRef<[u8]> for Signature {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl TryFrom<&[u8]> for Signature {
    type Error = SignatureError;

    fn try_from(bytes: &[u8]) -> Result<Self, SignatureError> {
        split_id(bytes)?;
        let mut signature = Self::zeroed(bytes.len());
        signature.as_bytes_mut().copy_from_slice(bytes);
        Ok(signature)
    }
}

impl PartialEq for Signature {
    fn eq(&self, other: &Self) -> bool {
        bytes_match(self, other)
    }
}

impl Eq for Signature {}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Signature")
            .field("key_id", &self.key_id())
            .finish_non_exhaustive()
    }
}

/// Width, alignment and precision act as on a string.
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Base64::encode(self, &mut [0; MAX_TEXT_LEN]).map_err(|_| fmt::Error)?)
    }
}

/// Takes only what `Display` prints, so that no two texts are one signature.
impl FromStr for Signature {
    type Err = SignatureError;

    fn from_str(text: &str) -> Result<Self, SignatureError> {
        // The decoder compares the lengths before it reads anything.
        let buffer = &mut [0; MAX_LEN];
        Base64::decode(text, buffer)
            .map_err(|_| SignatureError::Malformed)?
            .try_into()
    }
}
