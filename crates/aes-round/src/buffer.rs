//! Input that arrives in pieces, on its way to whole rows.
//!
//! A load that spans two recent stores has a store-forwarding stall, which
//! doubles the time of a short message. So wherever it is cheap, bytes are stored here as the whole
//! words in which a kernel will load them.

use crate::bytes::Message;
use crate::hints::{SMALL_CORE, copy_whole, store_halves};
use crate::partial::zero_pad;
use crate::words::{FEW, Words};
use crate::{Array, Word};
use core::slice;

/// The bytes that a stream has not absorbed yet: up to one row, which is a block for each lane, and
/// the `Spare` words. It is wiped on drop.
#[repr(C)]
pub struct Buffer<Block: Array<Word>, Lanes: Array<Block>, Spare: Array<Word>> {
    row: Words<Block, Lanes>,
    spare: Words<Spare>,
    /// The bytes that it holds, and those that it has passed on, as two little-endian halves. A move
    /// of the stream loads them together, so they are stored together.
    counts: Word,
}

impl<Block: Array<Word>, Lanes: Array<Block>, Spare: Array<Word>> Default
    for Buffer<Block, Lanes, Spare>
{
    #[inline(always)]
    fn default() -> Self {
        Self {
            row: Words::ZEROS,
            spare: Words::ZEROS,
            counts: [0; 16],
        }
    }
}

impl<Block: Array<Word>, Lanes: Array<Block>, Spare: Array<Word>> Buffer<Block, Lanes, Spare> {
    const WORDS: usize = Lanes::LEN * Block::LEN + Spare::LEN;

    #[inline(always)]
    fn words(&self) -> &[Word] {
        // SAFETY: `Array` is sealed, so under `repr(C)` the struct starts with `WORDS` words.
        unsafe { slice::from_raw_parts((&raw const *self).cast(), Self::WORDS) }
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [Word] {
        // SAFETY: `Array` is sealed, so under `repr(C)` the struct starts with `WORDS` words.
        unsafe { slice::from_raw_parts_mut((&raw mut *self).cast(), Self::WORDS) }
    }

    /// Makes an empty buffer a copy of `source`.
    #[inline(always)]
    pub fn copy_from(&mut self, source: &Self) {
        if Self::WORDS == 1 || source.get_filled_len() != 0 {
            self.row.copy_from(&source.row);
            self.spare.copy_from(&source.spare);
        }
        self.counts = source.counts;
    }

    #[inline(always)]
    fn get_filled_len(&self) -> usize {
        u64::from_le_bytes(self.counts.as_chunks().0[0]) as usize
    }

    /// The bytes of all rows that it has passed on.
    #[inline(always)]
    pub fn get_absorbed_len(&self) -> u64 {
        u64::from_le_bytes(self.counts.as_chunks().0[1])
    }

    /// Sets the bytes that it holds, and those that it has passed on.
    #[inline(always)]
    pub fn set_lens(&mut self, filled_len: usize, absorbed_len: u64) {
        store_halves(filled_len as u64, absorbed_len, &mut self.counts);
    }

    /// What it holds.
    #[inline(always)]
    pub fn message(&self) -> Message<'_> {
        Message::within(self.words(), self.get_filled_len())
    }

    /// Takes `data` if it fits, in whole rows of `row_words` words.
    #[inline(always)]
    #[must_use]
    pub fn try_push(&mut self, row_words: usize, data: &[u8]) -> bool {
        let (filled, capacity) = (
            self.get_filled_len(),
            Self::WORDS / row_words * row_words * 16,
        );
        if filled > capacity || data.len() > capacity - filled {
            return false;
        }
        if filled == 0 {
            self.restart(data, data);
        } else {
            self.words_mut().as_flattened_mut()[filled..][..data.len()].copy_from_slice(data);
        }
        self.set_lens(filled + data.len(), self.get_absorbed_len());
        true
    }

    /// Takes data that did not fit. `absorb` gets the whole rows in two runs, either of
    /// which may be empty: the buffer's, and those that stay in place in `data`.
    #[inline(always)]
    pub fn overflow(&mut self, row_words: usize, data: &[u8], absorb: impl FnOnce([&[Word]; 2])) {
        let (filled, row_len) = (self.get_filled_len(), 16 * row_words);
        let (mut buffered, mut later) = (0, data);
        // A branch, so that loads from `data` need not wait for `filled`, which may just have been stored.
        if filled != 0 {
            buffered = filled.next_multiple_of(row_len);
            let head;
            (head, later) = data.split_at(buffered - filled);
            if !head.is_empty() {
                self.words_mut().as_flattened_mut()[filled..buffered].copy_from_slice(head);
            }
        }
        let (rows, rest) = later.split_at(later.len() - later.len() % row_len);
        absorb([&self.words()[..buffered / 16], rows.as_chunks().0]);
        self.restart(rest, later);
        self.set_lens(
            rest.len(),
            self.get_absorbed_len() + (buffered + rows.len()) as u64,
        );
    }

    /// Stores `rest`, which is the end of `source` from a whole word on.
    #[inline(always)]
    fn restart(&mut self, rest: &[u8], source: &[u8]) {
        let (whole, partial) = rest.as_chunks();
        let words = self.words_mut();
        if Self::WORDS <= FEW && !SMALL_CORE {
            for (to, from) in words.iter_mut().zip(whole) {
                copy_whole(from, to);
            }
        } else if !whole.is_empty() {
            words[..whole.len()].copy_from_slice(whole);
        }
        if !partial.is_empty() {
            zero_pad(source, &mut words[whole.len()]);
        }
    }

    /// Wipes and empties it.
    #[inline(always)]
    pub fn clear(&mut self) {
        // In two parts, each short enough to need no call.
        self.row.wipe();
        self.spare.wipe();
        self.counts = [0; 16];
    }
}

impl<Block: Array<Word>, Lanes: Array<Block>, Spare: Array<Word>> Drop
    for Buffer<Block, Lanes, Spare>
{
    #[inline(always)]
    fn drop(&mut self) {
        self.clear();
    }
}
