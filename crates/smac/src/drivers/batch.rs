//! The one-lane schemes with one message per lane.

use super::lanes::{LaneJob, TagWriter, estimate_cost, get_size};
use aes_round::internal::{BatchKernel, Cost, Dispatcher, Grouped, Padding, Plan, Size, StackMark};
use aes_round::{Cpu, Vector, Word};

/// One message, whatever its key's type.
pub(crate) struct LaneInput<'a> {
    /// The key, or unless `is_keyed` the registers A1 and A2.
    pub pair: &'a [Word; 2],
    /// The nonce, or the register A3.
    pub third: &'a Word,
    /// The associated data and the message.
    pub parts: [&'a [u8]; 2],
}

impl LaneJob for LaneInput<'_> {
    #[inline(always)]
    fn get_part(&self, part: usize) -> &[u8] {
        self.parts[part]
    }

    #[cfg_attr(optimised, inline(always))]
    fn load_registers<V: Vector>(jobs: &[&Self]) -> [V; 3] {
        let [first, second] = V::gather_pairs(
            #[inline(always)]
            |lane| jobs[lane].pair,
        );
        [
            first,
            second,
            V::gather(
                #[inline(always)]
                |lane| jobs[lane].third,
            ),
        ]
    }
}

/// One window of jobs.
pub(crate) type MacWindow<'w, 'a> = TagWriter<'w, LaneInput<'a>>;

impl MacWindow<'_, '_> {
    #[inline(never)]
    pub fn run(&mut self, dispatcher: Dispatcher) -> Grouped {
        self.plan_and_run(dispatcher)
    }
}

impl BatchKernel for MacWindow<'_, '_> {
    const PADDING: Padding = Padding::Zeros(16);

    #[inline(always)]
    fn estimate_cost<C: Cpu>() -> Cost {
        estimate_cost::<C>()
    }

    #[inline(always)]
    fn get_sizes(&self) -> impl ExactSizeIterator<Item = Size> + Clone {
        self.jobs.iter().map(get_size)
    }

    #[inline(always)]
    fn run_groups(&mut self, dispatcher: Dispatcher, plan: &Plan) -> StackMark {
        self.write_tags(dispatcher, plan)
    }
}
