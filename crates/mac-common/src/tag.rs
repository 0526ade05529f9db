//! The result of a MAC.

use aes_round::{internal::bytes_match, wipe};
use core::fmt;
use digest::array::{Array, ArraySize, AssocArraySize};
use subtle::{Choice, ConstantTimeEq};

/// A tag of `N` bytes. `==` takes constant time, against tags, arrays and slices.
///
/// It is wiped on drop, and `Debug` does not show it. Under the `hex` feature it prints as hex, and
/// parses from hex in either case with white space around it.
///
/// ```
/// use mac_common::Tag;
///
/// let tag: Tag<4> = " C0FFEE42\n".parse()?;
/// assert_eq!(tag.to_string(), "c0ffee42");
/// assert_eq!(tag, [0xc0, 0xff, 0xee, 0x42]);
/// assert_ne!(tag, [0xc0, 0xff, 0xee][..]);
/// assert!(Tag::<4>::try_from(&[1, 2, 3][..]).is_err());
/// # Ok::<(), mac_common::TagError>(())
/// ```
#[derive(Clone)]
pub struct Tag<const N: usize>(pub(crate) [u8; N]);

impl<const N: usize> Tag<N> {
    /// The bytes as RustCrypto's array, whose `==` may stop early.
    #[inline(always)]
    pub fn into_bytes<Size>(&self) -> Array<u8, Size>
    where
        [u8; N]: AssocArraySize<Size = Size>,
        Size: ArraySize<ArrayType<u8> = [u8; N]>,
    {
        Array(self.0)
    }

    /// The same without a copy.
    #[inline(always)]
    pub fn as_bytes<Size>(&self) -> &Array<u8, Size>
    where
        [u8; N]: AssocArraySize<Size = Size>,
        Size: ArraySize<ArrayType<u8> = [u8; N]>,
    {
        (&self.0).into()
    }

    /// The bytes as a plain array, whose `==` may stop early.
    #[inline(always)]
    pub fn as_array(&self) -> &[u8; N] {
        &self.0
    }
}

impl<const N: usize> Drop for Tag<N> {
    #[inline(always)]
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}

impl<const N: usize> fmt::Debug for Tag<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Tag { .. }")
    }
}

#[cfg(feature = "zeroize")]
impl<const N: usize> digest::zeroize::ZeroizeOnDrop for Tag<N> {}

/// So that `&tag` serves where a call takes `&[u8; N]`. Compare the `Tag` itself, and not `*tag`.
impl<const N: usize> core::ops::Deref for Tag<N> {
    type Target = [u8; N];

    #[inline(always)]
    fn deref(&self) -> &[u8; N] {
        &self.0
    }
}

impl<const N: usize> AsRef<[u8]> for Tag<N> {
    #[inline(always)]
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<const N: usize> AsMut<[u8]> for Tag<N> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl<const N: usize> From<[u8; N]> for Tag<N> {
    #[inline(always)]
    fn from(bytes: [u8; N]) -> Self {
        Self(bytes)
    }
}

impl<const N: usize> From<Tag<N>> for [u8; N] {
    #[inline(always)]
    fn from(tag: Tag<N>) -> Self {
        tag.0
    }
}

/// So that the result of `Mac::finalize` can be printed and stored.
impl<M: digest::OutputSizeUser, const N: usize> From<digest::CtOutput<M>> for Tag<N>
where
    M::OutputSize: ArraySize<ArrayType<u8> = [u8; N]>,
{
    #[inline]
    fn from(output: digest::CtOutput<M>) -> Self {
        Self(output.as_bytes().0)
    }
}

impl<const N: usize> TryFrom<&[u8]> for Tag<N> {
    type Error = TagError;

    #[inline]
    fn try_from(bytes: &[u8]) -> Result<Self, TagError> {
        let (expected, actual) = (N, bytes.len());
        bytes
            .try_into()
            .map(Self)
            .map_err(|_| TagError::Length { expected, actual })
    }
}

impl<const N: usize> ConstantTimeEq for Tag<N> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.ct_eq(&other.0)
    }
}

impl<const N: usize> PartialEq for Tag<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        bytes_match(&self.0, &other.0)
    }
}

impl<const N: usize> Eq for Tag<N> {}

/// Both orders of `==`, so that neither falls back to a comparison that stops early.
macro_rules! compare_with {
    ($($other:ty),+) => {$(
        impl<const N: usize> PartialEq<$other> for Tag<N> {
            #[inline]
            fn eq(&self, other: &$other) -> bool {
                bytes_match(&self.0, &other[..])
            }
        }

        impl<const N: usize> PartialEq<Tag<N>> for $other {
            #[inline]
            fn eq(&self, tag: &Tag<N>) -> bool {
                tag == self
            }
        }
    )+};
}

compare_with!([u8; N], &[u8; N], [u8], &[u8]);
#[cfg(feature = "alloc")]
compare_with!(alloc::vec::Vec<u8>);

/// Why bytes or text are no [`Tag`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TagError {
    /// There are too few or too many bytes.
    Length {
        /// The bytes of a tag.
        expected: usize,
        /// The bytes that were given.
        actual: usize,
    },
    /// There are too few or too many hex digits.
    Digits {
        /// The digits of a tag.
        expected: usize,
        /// The characters that were given, without the white space around them.
        actual: usize,
    },
    /// A character is not a hex digit.
    NotHex,
}

impl fmt::Display for TagError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { expected, actual } => {
                write!(f, "the tag has {actual} bytes, but must have {expected}")
            }
            Self::Digits { expected, actual } => {
                write!(
                    f,
                    "the tag has {actual} characters, but must have {expected} hex digits"
                )
            }
            Self::NotHex => f.write_str("the tag has a character that is not a hex digit"),
        }
    }
}

impl core::error::Error for TagError {}
