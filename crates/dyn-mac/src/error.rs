//! What can go wrong, and the length checks that say so.

use crate::NameError;
use core::fmt;

/// An invalid tag, or bad input. It holds lengths, and never bytes of a key, a tag or a message.
///
/// ```
/// let error = dyn_mac::by_name("lemac", &[7; 32]).unwrap_err();
/// assert_eq!(error.to_string(), "the key has 32 bytes, but this MAC takes 16");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The tag does not belong to this key, nonce and message.
    WrongTag,
    /// The name chooses no algorithm.
    Name(NameError),
    /// No key can be derived from the secret.
    #[cfg(feature = "derive")]
    Derive(mac_common::DeriveError),
    /// The key has the wrong length.
    KeyLength {
        /// The bytes that the MAC takes.
        expected: usize,
        /// The bytes that it got.
        actual: usize,
    },
    /// A nonce has the wrong length, or went to a MAC that takes none.
    NonceLength {
        /// The bytes that the MAC takes, which may be zero.
        expected: usize,
        /// The bytes that it got.
        actual: usize,
    },
    /// The tag, or the output for it, has the wrong length.
    TagLength {
        /// The bytes of one tag, or of all the tags of a batch.
        expected: usize,
        /// The bytes of the slice.
        actual: usize,
    },
    /// A batch has a different number of results than of jobs.
    VerdictCount {
        /// The number of jobs.
        expected: usize,
        /// The length of `valid`.
        actual: usize,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, expected, actual) = match *self {
            Self::WrongTag => return f.write_str("the tag is invalid"),
            Self::Name(error) => return error.fmt(f),
            #[cfg(feature = "derive")]
            Self::Derive(error) => return error.fmt(f),
            Self::KeyLength { expected, actual } => ("key", expected, actual),
            Self::NonceLength { expected, actual } => ("nonce", expected, actual),
            Self::TagLength { expected, actual } => {
                return write!(f, "expected {expected} bytes of tag, but got {actual}");
            }
            Self::VerdictCount { expected, actual } => {
                return write!(
                    f,
                    "the batch has {expected} jobs, but `valid` has length {actual}"
                );
            }
        };
        write!(
            f,
            "the {what} has {actual} bytes, but this MAC takes {expected}"
        )
    }
}

impl core::error::Error for Error {}

impl From<NameError> for Error {
    fn from(error: NameError) -> Self {
        Self::Name(error)
    }
}

#[inline]
pub(crate) fn check_nonce(expected: usize, nonce: &[u8]) -> Result<(), Error> {
    let actual = nonce.len();
    (actual == expected)
        .then_some(())
        .ok_or(Error::NonceLength { expected, actual })
}

#[inline]
pub(crate) fn check_tag(expected: usize, tag: &[u8]) -> Result<(), Error> {
    let actual = tag.len();
    (actual == expected)
        .then_some(())
        .ok_or(Error::TagLength { expected, actual })
}
