//! A tag whose length is known only at run time.

use crate::{DynMac, DynMacKey, Error};
use aes_round::{internal::bytes_match, wipe};
use alloc::boxed::Box;
use core::fmt;
use mac_common::TagError;

/// A tag of any MAC, of at most 64 bytes. `==` takes constant time.
///
/// It needs no allocation, it is wiped on drop, and `Debug` does not show it. Under the `hex` feature it
/// prints as hex, and parses from hex in either case with white space around it.
///
/// ```
/// let key = dyn_mac::derive("hmac-sha256", &[7; 32], b"webhooks")?;
/// let header = key.compute_tag(&[], b"hello")?.to_string();
///
/// let tag: dyn_mac::Tag = header.parse()?;
/// key.verify(&[], b"hello", &tag)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tag {
    bytes: [u8; Self::MAX_LEN],
    len: u8,
}

impl Tag {
    /// The most bytes of a tag.
    pub const MAX_LEN: usize = 64;

    /// A tag of `len` bytes that `write` fills. Beyond `MAX_LEN` it gets fewer, which it must reject.
    #[inline]
    fn fill<E>(len: usize, write: impl FnOnce(&mut [u8]) -> Result<(), E>) -> Result<Self, E> {
        let len = len.min(Self::MAX_LEN);
        let mut tag = Self {
            bytes: [0; Self::MAX_LEN],
            len: len as u8,
        };
        write(&mut tag.bytes[..len])?;
        Ok(tag)
    }
}

impl dyn DynMacKey + '_ {
    /// [`mac`](DynMacKey::mac), returning the tag.
    ///
    /// # Errors
    ///
    /// If `nonce` has the wrong length, or the MAC's tags have over 64 bytes.
    #[inline]
    pub fn compute_tag(&self, nonce: &[u8], message: &[u8]) -> Result<Tag, Error> {
        Tag::fill(self.tag_len(), |tag| self.mac(nonce, message, tag))
    }

    /// [`mac_fields`](DynMacKey::mac_fields), returning the tag.
    ///
    /// # Errors
    ///
    /// If `nonce` has the wrong length, or the MAC's tags have over 64 bytes.
    #[inline]
    pub fn compute_fields_tag(&self, nonce: &[u8], fields: &[&[u8]]) -> Result<Tag, Error> {
        Tag::fill(self.tag_len(), |tag| self.mac_fields(nonce, fields, tag))
    }
}

impl dyn DynMac + '_ {
    /// [`finish`](DynMac::finish), returning the tag.
    ///
    /// # Errors
    ///
    /// If the MAC's tags have over 64 bytes.
    #[inline]
    pub fn into_tag(self: Box<Self>) -> Result<Tag, Error> {
        Tag::fill(self.tag_len(), |tag| self.finish(tag))
    }
}

impl Drop for Tag {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.bytes);
    }
}

#[cfg(feature = "zeroize")]
impl digest::zeroize::ZeroizeOnDrop for Tag {}

impl fmt::Debug for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Tag { .. }")
    }
}

/// So that `&tag` serves where a call takes `&[u8]`. Compare the `Tag` itself, and not `*tag`.
impl core::ops::Deref for Tag {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len.into()]
    }
}

impl AsRef<[u8]> for Tag {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self
    }
}

/// Takes 1 to 64 bytes.
impl TryFrom<&[u8]> for Tag {
    type Error = TagError;

    fn try_from(bytes: &[u8]) -> Result<Self, TagError> {
        let (expected, actual) = (bytes.len().clamp(1, Self::MAX_LEN), bytes.len());
        Self::fill(expected, |tag| {
            (actual == expected)
                .then(|| tag.copy_from_slice(bytes))
                .ok_or(TagError::Length { expected, actual })
        })
    }
}

/// Against another tag, an array, a slice or a `Vec`.
impl<T: AsRef<[u8]> + ?Sized> PartialEq<T> for Tag {
    #[inline]
    fn eq(&self, other: &T) -> bool {
        bytes_match(self, other.as_ref())
    }
}

impl Eq for Tag {}

/// Lower-case hex. Width, alignment and precision act as on a string.
#[cfg(feature = "hex")]
impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        mac_common::internal::write_hex::<{ Self::MAX_LEN }>(self, f, false, |_| ())
    }
}

/// Takes an even number of hex digits, from 2 to 128.
#[cfg(feature = "hex")]
impl core::str::FromStr for Tag {
    type Err = TagError;

    fn from_str(text: &str) -> Result<Self, TagError> {
        let len = text.trim().len().div_ceil(2).max(1);
        Self::fill(len, |tag| mac_common::internal::decode_hex(text, tag))
    }
}

/// As hex.
#[cfg(feature = "serde")]
impl serde::Serialize for Tag {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Tag {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::text::deserialize_text(deserializer)
    }
}
