//! Long input, where a mode has more lanes than a pass. The passes then alternate, on slices that stay
//! in the second-level cache.

use super::chunk::{Chunk, Passes};
use super::pass::Pass;
use super::{MAX_LANES, get_lane_count, with_storage};
use aes_round::internal::{Message, StackMark};
use aes_round::{Cpu, Group, Kernel, Vector};

/// Rows that one pass takes before the next finds them in the cache.
pub(super) const SLICE_ROWS: usize = 256;

/// Software rounds are too slow to notice the caches.
pub(super) const fn is_used<C: Cpu>() -> bool {
    !C::TUNING.compact && 4 * C::Wide::LANES < MAX_LANES
}

/// Runs the start of a chunk, its whole rows and its end as three kernels.
pub(super) struct Long<'c, 'a>(pub &'c mut Chunk<'a>);

impl Kernel for Long<'_, '_> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        with_storage(
            self.0,
            #[inline(always)]
            |chunk| {
                let (input, end) = (chunk.input, chunk.end.take());
                let mut mark = StackMark::NONE;
                if chunk.start.is_some() || !chunk.fresh.is_empty() {
                    chunk.input = Message::new(&[]);
                    mark = C::call(Passes::<4>(chunk));
                }
                (chunk.start, chunk.fresh, chunk.input, chunk.end) = (None, &[], input, end);
                compress_rows::<C>(chunk, &mut mark);
                if chunk.end.is_some() || !chunk.input.bytes.is_empty() {
                    mark = mark.merge(C::call(Passes::<4>(chunk)));
                }
                mark.merge(C::mark_stack())
            },
        )
    }
}

/// Takes rows off the start of the input, and leaves less than a slice.
#[cfg_attr(optimised, inline(always))]
fn compress_rows<C: Cpu>(chunk: &mut Chunk<'_>, mark: &mut StackMark) {
    let (n, width) = (get_lane_count(chunk.parameters), 4 * C::Wide::LANES);
    // The last pass loads whatever words follow its row.
    let spare_count = n.next_multiple_of(width) - n;
    while let Some(words) = chunk
        .input
        .bytes
        .as_chunks()
        .0
        .get(..SLICE_ROWS * n + spare_count)
    {
        let (mut done, mut until_dummy) = (0, 0);
        for first in (0..n).step_by(width) {
            let mut pass = Pass::<C, Group<C::Wide, 4>>::resume(chunk, first, n);
            done = pass.call_main_loop(&words[first..][..(SLICE_ROWS - 1) * n + width], mark);
            until_dummy = pass.state.until_dummy();
            pass.save(chunk.saved, chunk.stride);
        }
        (chunk.input.bytes, chunk.until_dummy) = (&chunk.input.bytes[16 * done..], until_dummy);
    }
}
