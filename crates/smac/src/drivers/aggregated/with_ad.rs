//! Associated data, which shares a row with the start of the message.

use super::chunk::Chunk;
use super::{MAX_LANES, get_lane_count, with_storage};
use crate::drivers::state::partial_word;
use aes_round::internal::{Message, StackMark};
use aes_round::{Cpu, Kernel, Vector, Word, dispatch};

/// Runs a whole message's chunk after the associated data.
#[inline(never)]
pub(super) fn run(chunk: &mut Chunk<'_>, ad: &[u8]) -> StackMark {
    let n = get_lane_count(chunk.parameters);
    let (rows, ad_rest) = ad.split_at(count_row_bytes(ad.len(), n));
    if rows.is_empty() {
        return dispatch(Boundary(chunk, &ad_rest));
    }
    with_storage(chunk, |chunk| {
        let mut first = Chunk {
            input: Message::new(rows),
            end: None,
            ..chunk.reborrow()
        };
        let mark = first.run();
        (chunk.until_dummy, chunk.start) = (first.until_dummy, None);
        mark.merge(dispatch(Boundary(chunk, &ad_rest)))
    })
}

/// The bytes in the whole rows of `len` bytes.
#[inline(always)]
fn count_row_bytes(len: usize, lane_count: usize) -> usize {
    // A division costs as much as several rows.
    match len / 16 {
        words if words < lane_count => 0,
        words => 16 * (words - words % lane_count),
    }
}

/// Runs the last chunk after less than a row of associated data. Only the row in which they meet is copied.
struct Boundary<'c, 'a>(&'c mut Chunk<'a>, &'c &'c [u8]);

impl Kernel for Boundary<'_, '_> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        let Self(chunk, ad) = self;
        let mut row = [[0; 16]; MAX_LANES];
        let row = &mut row[..get_lane_count(chunk.parameters)];
        let (message, mut word_count) = (chunk.input.bytes, append::<C::X1>(row, 0, ad));
        let (head, rest) = message.split_at(message.len().min(16 * (row.len() - word_count)));
        word_count = append::<C::X1>(row, word_count, head);
        let (fresh, input) = match word_count == row.len() {
            true => (&*row, Message::new(rest)),
            false => (&[][..], Message::new(row[..word_count].as_flattened())),
        };
        C::call(&mut Chunk {
            fresh,
            input,
            ..chunk.reborrow()
        })
    }
}

/// Copies bytes in after `word_count` words, and returns the new count.
///
/// It stores only whole words, which can be loaded again at once.
#[cfg_attr(optimised, inline(always))]
fn append<L: Vector<Lane = L>>(row: &mut [Word], mut word_count: usize, bytes: &[u8]) -> usize {
    let (words, rest) = bytes.as_chunks();
    for word in words {
        // Pinned, or the loop would become a call.
        L::splat(word).pin().store(&mut row[word_count..]);
        word_count += 1;
    }
    if !rest.is_empty() {
        partial_word::<L>(Message::new(bytes)).store(&mut row[word_count..]);
        word_count += 1;
    }
    word_count
}
