//! Words of fewer than 16 bytes, in integer registers and by tables.

use crate::Word;
use crate::hints::{self, SMALL_CORE};

/// Writes the bytes after the last whole word, and zeros, outside a kernel.
#[inline(always)]
pub(crate) fn zero_pad(bytes: &[u8], word: &mut Word) {
    if SMALL_CORE {
        let rest = bytes.as_chunks::<16>().1;
        *word = [0; 16];
        return word[..rest.len()].copy_from_slice(rest);
    }
    let value = match bytes.last_chunk() {
        Some(&end) => u128::from_le_bytes(end) >> 8 >> (8 * (15 - bytes.len() % 16)),
        None => short_value(bytes),
    };
    hints::store_halves(value as u64, (value >> 64) as u64, word);
}

/// Patterns that shift a word. The one at offset 16 shifts by nothing, and earlier ones shift up.
pub(crate) static SHIFTS: [u8; 48] = {
    let mut table = [0x80; 48];
    let mut i = 0;
    while i < 16 {
        table[16 + i] = i as u8;
        i += 1;
    }
    table
};

/// The pattern that moves a word's last `len` bytes to its start.
#[inline(always)]
pub(crate) fn shift_down(len: usize) -> &'static Word {
    word_in(&SHIFTS, 32 - len)
}

#[inline(always)]
pub(crate) fn word_in(table: &[u8], offset: usize) -> &Word {
    match table[offset..].first_chunk() {
        Some(word) => word,
        None => unreachable!(),
    }
}

/// Fewer than 16 bytes as a little-endian number, from loads that overlap rather than overrun.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn short_value(bytes: &[u8]) -> u128 {
    let len = bytes.len();
    if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let high = u64::from_le_bytes(last) >> 8 >> (8 * (15 - len));
        u128::from(u64::from_le_bytes(first)) | u128::from(high) << 64
    } else if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        let last = u64::from(u32::from_le_bytes(last)) << (8 * (len - 4));
        u128::from(u64::from(u32::from_le_bytes(first)) | last)
    } else if len > 0 {
        let byte = |i: usize| u32::from(bytes[i]) << (8 * i);
        u128::from(byte(0) | byte(len / 2) | byte(len - 1))
    } else {
        0
    }
}
