//! The aggregated modes.
//!
//! A [`Chunk`] runs in passes, each over up to four registers of lanes. [`bulk`] and [`with_ad`] split
//! long input and associated data into several chunks.

mod bulk;
mod chunk;
mod pass;
mod with_ad;

use super::tasks::{Finish, Origin, Parameters, Update};
use aes_round::internal::{Message, StackMark, unmerged};
use aes_round::{Word, wipe};
use chunk::Chunk;

/// The most lanes of a mode.
const MAX_LANES: usize = 16;

#[inline(always)]
fn get_lane_count(parameters: &Parameters) -> usize {
    usize::from(parameters.lanes.unwrap_or(1)).clamp(1, MAX_LANES)
}

#[inline(always)]
pub(super) fn update(task: &mut Update<'_>) {
    let mut chunk = Chunk {
        parameters: task.parameters,
        start: task.start,
        saved: task.saved.words,
        stride: get_lane_count(task.parameters),
        until_dummy: *task.saved.until_dummy,
        fresh: task.runs[0],
        input: Message::new(unmerged(task.runs[1].as_flattened())),
        end: None,
    };
    chunk.run();
    *task.saved.until_dummy = chunk.until_dummy;
}

#[inline(always)]
pub(super) fn finish(task: &mut Finish<'_>) -> StackMark {
    let (start, saved, until_dummy): (_, &mut [Word], _) = match &mut task.origin {
        Origin::Key(start) => (Some(*start), &mut [], 0),
        Origin::SavedState(saved) => (None, saved.words, *saved.until_dummy),
    };
    let chunk = &mut Chunk {
        parameters: task.parameters,
        start,
        saved,
        stride: get_lane_count(task.parameters),
        until_dummy,
        fresh: &[],
        input: task.message,
        end: Some((task.lengths, task.tag)),
    };
    if task.ad.is_empty() {
        chunk.run()
    } else {
        with_ad::run(chunk, task.ad)
    }
}

/// Runs `work` on the same chunk, with somewhere to save its lanes between kernels.
#[inline(always)]
fn with_storage(
    chunk: &mut Chunk<'_>,
    work: impl FnOnce(&mut Chunk<'_>) -> StackMark,
) -> StackMark {
    let mut scratch;
    let is_stream = !chunk.saved.is_empty();
    let mut stored = chunk.reborrow();
    if !is_stream {
        scratch = [[0; 16]; 3 * MAX_LANES];
        (stored.saved, stored.stride) = (&mut scratch, MAX_LANES);
    }
    let mark = work(&mut stored);
    if !is_stream {
        wipe(stored.saved[..3 * MAX_LANES].as_flattened_mut());
    }
    chunk.until_dummy = stored.until_dummy;
    mark
}
