//! Loads the next group's messages into the cache.
//!
//! A group reads many messages at once, which defeats the processor's own prefetcher. Fetching them
//! one after the other lets it see a single stream again.

use crate::hints::{DISTANCE, prefetch_line};
use crate::{Vector, unroll};

/// The bytes that one [`Prefetcher::advance`] covers.
pub(super) const PIECE_LEN: usize = 256;

/// Whether a group of messages of `len` bytes gains from a [`Prefetcher`]. On shorter ones it costs
/// too much, and longer ones are streams that the processor follows by itself.
#[inline(always)]
pub(super) fn is_prefetched<V: Vector>(len: usize) -> bool {
    (384..4096 * V::LANES).contains(&len)
}

pub(super) struct Prefetcher<F> {
    /// The part of a message that is still to fetch. It is never dereferenced.
    next: *const u8,
    end: *const u8,
    index: usize,
    get_upcoming: F,
}

impl<'a, F: Fn(usize) -> Option<&'a [u8]>> Prefetcher<F> {
    /// Starts after the current group's `last` message.
    #[inline(always)]
    pub fn new(last: *const [u8], get_upcoming: F) -> Self {
        let end = last.cast::<u8>().wrapping_add(last.len());
        Self {
            next: end,
            end,
            index: 0,
            get_upcoming,
        }
    }

    /// After the last upcoming message this goes on in memory, where the caller's next batch may well be.
    #[inline(always)]
    pub fn advance(&mut self) {
        if self.next >= self.end
            && let Some(message) = (self.get_upcoming)(self.index)
        {
            let range = message.as_ptr_range();
            (self.next, self.end, self.index) = (range.start, range.end, self.index + 1);
        }
        unroll!(PIECE_LEN / 64, |line| prefetch_line(
            self.next.wrapping_add(64 * line)
        ));
        self.next = self.next.wrapping_add(PIECE_LEN);
    }
}

/// Prefetches as a single call does, for messages that follow each other in memory from `first` on.
/// Every lane is about to absorb `block_len` bytes at `offset`.
#[inline(always)]
pub(super) fn prefetch_following<V: Vector>(first: *const u8, offset: usize, block_len: usize) {
    let ahead = first
        .wrapping_add(DISTANCE)
        .wrapping_add(offset.wrapping_mul(V::LANES));
    unroll!(V::LANES, |lane| prefetch_line(
        ahead.wrapping_add(lane * block_len)
    ));
}
