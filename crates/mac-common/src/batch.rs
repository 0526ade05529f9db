//! The errors of batches.

use aes_round::{LengthMismatch, internal::StackMark};
use core::fmt;
use digest::MacError;

/// Why a batch was not accepted whole.
///
/// `?` turns it into the [`MacError`] of single calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BatchError {
    /// At least one tag is invalid. `valid` tells which.
    WrongTag,
    /// The caller's slices differ in length. No job is valid, and nothing else was written.
    Length(LengthMismatch),
    /// The packet at this index has a length that its cipher does not allow. No job is valid, and nothing else
    /// was written.
    TooLong(usize),
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongTag => f.write_str("a tag in the batch is invalid"),
            Self::Length(mismatch) => mismatch.fmt(f),
            Self::TooLong(index) => write!(
                f,
                "packet {index} has a length that the cipher does not allow"
            ),
        }
    }
}

impl core::error::Error for BatchError {}

impl From<LengthMismatch> for BatchError {
    fn from(mismatch: LengthMismatch) -> Self {
        Self::Length(mismatch)
    }
}

impl From<BatchError> for MacError {
    fn from(_: BatchError) -> Self {
        Self
    }
}

#[cfg(feature = "aead")]
impl From<BatchError> for aead::Error {
    fn from(_: BatchError) -> Self {
        Self
    }
}

/// Checks the lengths of a batch. An error marks every job invalid, so that no old `true` is left.
#[inline]
pub(crate) fn check_lens<J, T>(
    jobs: &[J],
    tags: &[T],
    valid: &mut [bool],
) -> Result<(), BatchError> {
    let result = LengthMismatch::check(jobs, tags).and(LengthMismatch::check(jobs, valid));
    Ok(result.inspect_err(|_| valid.fill(false))?)
}

/// The result of a batch. After an invalid tag, this wipes the stack on which the batch ran.
#[inline(always)]
pub(crate) fn wipe_unless_all_valid(valid: &[bool], mark: StackMark) -> Result<(), BatchError> {
    if are_all_valid(valid) {
        return Ok(());
    }
    mark.wipe();
    Err(BatchError::WrongTag)
}

/// Without an early exit, so that the compiler takes many at a time.
#[inline(always)]
pub(crate) fn are_all_valid(valid: &[bool]) -> bool {
    valid.iter().fold(true, |all, &is_valid| all & is_valid)
}
