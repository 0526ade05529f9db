//! Computing a tag in order to return it, or to compare it.

use aes_round::internal::{StackMark, bytes_match};
use aes_round::{Array, wipe};
use digest::{CtOutput, MacError, Output, OutputSizeUser};

/// Returns the tag that `write_tag` writes.
#[inline(always)]
pub fn compute_tag<Bytes: Array<u8>, Tag: From<Bytes> + AsMut<[u8]>>(
    write_tag: impl FnOnce(&mut [u8]) -> StackMark,
) -> Tag {
    let mut tag = Tag::from(Bytes::filled(0));
    write_tag(tag.as_mut());
    tag
}

/// Checks `received` against the tag that `write_tag` writes. At another length that is never called.
#[inline(always)]
pub fn verify_tag<Bytes: Array<u8>>(
    received: &[u8],
    write_tag: impl FnOnce(&mut [u8]) -> StackMark,
) -> Result<(), MacError> {
    if received.len() != Bytes::LEN {
        return Err(MacError);
    }
    let mut expected_tag = Bytes::filled(0);
    let mark = write_tag(expected_tag.as_mut());
    wipe_if_invalid(match_and_wipe(expected_tag.as_mut(), received), mark)
}

/// Compares in constant time. The expected tag of a forged message is a forgery, so it is wiped.
#[inline(always)] // so that the wipe has a constant length: a short `memset` stalls later loads
#[must_use]
pub fn match_and_wipe(expected_tag: &mut [u8], received: &[u8]) -> bool {
    let is_valid = bytes_match(expected_tag, received);
    wipe(expected_tag);
    is_valid
}

/// After an invalid tag, wipes the stack on which the expected one was computed.
#[inline(always)]
pub fn wipe_if_invalid(is_valid: bool, mark: StackMark) -> Result<(), MacError> {
    if is_valid {
        return Ok(());
    }
    mark.wipe();
    Err(MacError)
}

/// `CtOutput::new`, out of line. That type is wiped byte by byte, and where the optimiser sees
/// all of its life it splits the tag into bytes too, which doubles the time of a short message.
#[inline(never)]
pub fn to_ct_output<M: OutputSizeUser>(tag: &Output<M>) -> CtOutput<M> {
    CtOutput::new(tag.clone())
}
