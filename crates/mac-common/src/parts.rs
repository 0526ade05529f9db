//! A message that is given in several slices.

use crate::algorithm::{Algorithm, Holder};
use aes_round::internal::{MAX_JOINED_LEN, Parts, StackMark, with_joined};
use digest::Update;

/// Writes the tag of a message in parts.
#[inline(always)]
pub fn write_parts_tag<A: Algorithm>(
    key: impl Holder<Algorithm = A>,
    nonce: &A::Nonce,
    parts: &Parts<'_>,
    tag: &mut [u8],
) -> StackMark {
    let frame_len = if parts.is_framed { 8 } else { 0 };
    let len = parts.iter().fold(0_usize, |len, part| {
        len.saturating_add(frame_len + part.len())
    });
    if len > MAX_JOINED_LEN {
        return write_tag_by_stream(key, nonce, parts, tag);
    }
    with_joined(
        parts,
        #[inline(always)]
        |message| key.get_key().write_tag(nonce, &[], message, tag),
    )
}

#[inline(never)]
fn write_tag_by_stream<A: Algorithm>(
    key: impl Holder<Algorithm = A>,
    nonce: &A::Nonce,
    parts: &Parts<'_>,
    tag: &mut [u8],
) -> StackMark {
    /// One copy serves every scheme.
    #[inline(never)]
    fn update_any(stream: &mut dyn Update, parts: &Parts<'_>) {
        update_parts(stream, parts);
    }

    let mut stream = A::start(key, nonce);
    update_any(&mut stream, parts);
    stream.write_tag(tag).merge(StackMark::here())
}

/// Adds every part.
#[inline]
pub fn update_parts(stream: &mut (impl Update + ?Sized), parts: &Parts<'_>) {
    for part in parts.iter() {
        match parts.is_framed {
            true => update_field(stream, part),
            false => stream.update(part),
        }
    }
}

/// Adds a field: its length as 8 little-endian bytes, and then its bytes.
#[inline]
pub fn update_field(stream: &mut (impl Update + ?Sized), field: &[u8]) {
    stream.update(&(field.len() as u64).to_le_bytes());
    stream.update(field);
}
