//! Areion512-MD with one message per lane.

use super::kernels::{IV, MARKER, compress, finish, length_overflows, length_word, pad};
use aes_round::internal::{
    Batch, BatchKernel, Cost, Dispatcher, Grouped, Grouping, MAX_LANES, Members, Padding, Plan,
};
use aes_round::internal::{
    Size, StackMark, Steps, absorb_lanes, gather_fresh, pad_block, run_batch,
};
use aes_round::{Cpu, Kernel, Vector};
use core::ops::Range;

/// Gets slices of one length.
#[inline(never)]
pub(super) fn digest_each(messages: &[&[u8]], digests: &mut [[u8; 32]]) {
    run_batch(&mut Digests { messages, digests });
}

/// A whole batch, or one window of it. A hash has no tag to check, and so marks no stack.
struct Digests<'a> {
    messages: &'a [&'a [u8]],
    digests: &'a mut [[u8; 32]],
}

impl Batch for Digests<'_> {
    const GROUPING: Grouping = Grouping::Always;

    #[inline(always)]
    fn get_message_lens(&self) -> impl ExactSizeIterator<Item = usize> {
        self.messages.iter().map(|message| message.len())
    }

    #[inline(always)]
    fn run_single(&mut self, index: usize) -> StackMark {
        let message = self.messages[index];
        self.digests[index] = finish(IV, message, message.len() as u64);
        StackMark::NONE
    }

    #[inline(always)]
    fn run_window(&mut self, dispatcher: Dispatcher, window: Range<usize>) -> Grouped {
        Digests {
            messages: &self.messages[window.clone()],
            digests: &mut self.digests[window],
        }
        .plan_and_run(dispatcher)
    }
}

impl BatchKernel for Digests<'_> {
    const PADDING: Padding = Padding::Marker(32);

    #[inline(always)]
    fn get_sizes(&self) -> impl ExactSizeIterator<Item = Size> + Clone {
        self.messages.iter().map(|message| Size::of(message))
    }

    #[inline(always)]
    fn run_groups(&mut self, dispatcher: Dispatcher, plan: &Plan) -> StackMark {
        dispatcher.run(&mut Groups {
            messages: self.messages,
            digests: self.digests,
            plan,
        });
        StackMark::NONE
    }

    #[inline(always)]
    fn estimate_cost<C: Cpu>() -> Cost {
        let lanes = C::Several::LANES as u16;
        Cost {
            lanes: lanes as u8,
            single: 6,
            group: 12 + lanes,
            step: 9 + lanes * 3 / 4,
        }
    }
}

struct Groups<'a> {
    messages: &'a [&'a [u8]],
    digests: &'a mut [[u8; 32]],
    plan: &'a Plan,
}

impl Kernel for &mut Groups<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) {
        for group in self.plan.groups() {
            self.group::<C, C::Several>(group);
        }
    }
}

impl Groups<'_> {
    #[cfg_attr(optimised, inline(always))]
    fn group<C: Cpu, V: Vector<Lane = C::X1>>(&mut self, group: Members<'_>) {
        let (mut messages, mut ends, mut overflows) =
            ([&[][..]; MAX_LANES], [[[0; 16]; 2]; MAX_LANES], 0);
        for lane in 0..V::LANES {
            messages[lane] = self.messages[group.get_index(lane)];
            pad_block::<C, _, MARKER>(messages[lane], &mut ends[lane]);
            overflows |= u32::from(length_overflows(messages[lane])) << lane;
        }

        let h = absorb_lanes(
            &mut Compress,
            [V::splat(&IV[0]), V::splat(&IV[1])],
            #[inline(always)]
            |lane| messages[lane],
            |lane| Some(self.messages[group.get_upcoming_index(lane)?]),
        );
        let m = [
            gather_fresh(
                #[inline(always)]
                |lane| &ends[lane][0],
            ),
            gather_fresh(
                #[inline(always)]
                |lane| &ends[lane][1],
            ),
        ];
        let length = V::from_lanes(
            #[inline(always)]
            |lane| length_word(messages[lane].len() as u64),
        );
        V::scatter_pairs(
            pad(h, m, overflows, length),
            ends.as_flattened_mut(),
            #[inline(always)]
            |lane| 2 * lane,
        );
        for (&index, digest) in group.indices.iter().zip(&ends) {
            self.digests[usize::from(index)].copy_from_slice(digest.as_flattened());
        }
    }
}

struct Compress;

impl<R: Vector> Steps<R> for Compress {
    type State<V: Copy> = [V; 2];
    type Block = [R; 2];

    #[cfg_attr(optimised, inline(always))]
    fn step(&self, h: [R; 2], m: [R; 2]) -> [R; 2] {
        compress(h, m)
    }
}
