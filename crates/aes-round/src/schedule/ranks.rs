//! Orders the jobs of a window by kind and length.
//!
//! A job's position is the number of jobs that outrank it. Counting those in vector registers takes
//! no branch on a length, and a fraction of the time of a sort.

use super::window::WINDOW;
use crate::dispatch::Dispatcher;
use crate::hints::reload;
use crate::{Cpu, Kernel, Vector};

/// A job as one number. Its bits, from the top: the kind, the steps, and the index.
pub(super) type Rank = i32;

const INDEX_BITS: u32 = WINDOW.ilog2();

/// Where a window's ranks have their kinds.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    kind_shift: u32,
}

impl Layout {
    #[inline(always)]
    pub fn is_same_kind(self, a: Rank, b: Rank) -> bool {
        (a ^ b) >> self.kind_shift == 0
    }

    #[inline(always)]
    pub fn get_steps(self, rank: Rank) -> u64 {
        (rank as u64 & ((1 << self.kind_shift) - 1)) >> INDEX_BITS
    }

    #[inline(always)]
    pub fn get_index(self, rank: Rank) -> u8 {
        rank as u8 % WINDOW as u8
    }
}

/// The jobs of one window.
pub(super) struct Ranks {
    kinds: [Rank; WINDOW],
    /// The steps of each job, and after sorting the ranks.
    numbers: [Rank; WINDOW],
    count: usize,
    layout: Layout,
}

impl Default for Ranks {
    #[inline(always)]
    fn default() -> Self {
        Self {
            kinds: [0; _],
            numbers: [0; _],
            count: 0,
            layout: Layout::default(),
        }
    }
}

impl Ranks {
    /// Takes each job's kind and steps. Returns whether they fit in a rank, as they do up to 256 MiB
    /// without associated data.
    #[inline(always)]
    pub fn fill_from(&mut self, jobs: impl ExactSizeIterator<Item = (usize, usize)>) -> bool {
        self.count = jobs.len();
        let (mut all_kinds, mut all_steps) = (0, 0);
        for (index, (kind, steps)) in (0..WINDOW).zip(jobs) {
            (self.kinds[index], self.numbers[index]) = (kind as Rank, steps as Rank);
            (all_kinds, all_steps) = (all_kinds | kind, all_steps | steps);
        }
        let count_bits = |number: usize| usize::BITS - number.leading_zeros();
        self.layout.kind_shift = INDEX_BITS + count_bits(all_steps);
        self.layout.kind_shift + count_bits(all_kinds) < Rank::BITS
    }

    /// The ranks in descending order.
    #[inline(always)]
    pub fn sort(&mut self, dispatcher: Dispatcher) -> (&[Rank], Layout) {
        dispatcher.run(&mut *self);
        (&self.numbers[..self.count], self.layout)
    }
}

/// A kernel, so that the compiler may use the widest registers.
impl Kernel for &mut Ranks {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) {
        if const { C::Wide::LANES == 1 || C::TUNING.compact } {
            self.sort_in_narrow_registers();
        } else {
            self.sort_by_counting();
        }
    }
}

impl Ranks {
    /// One copy serves all back ends that add no wider registers.
    #[inline(never)]
    fn sort_in_narrow_registers(&mut self) {
        self.sort_by_counting();
    }

    #[cfg_attr(optimised, inline(always))]
    fn sort_by_counting(&mut self) {
        const WIDTH: usize = 16;
        let mut ranks = [0; WINDOW];
        for index in 0..WINDOW {
            ranks[index] = self.kinds[index] << self.layout.kind_shift
                | self.numbers[index] << INDEX_BITS
                | index as Rank;
        }
        let count = self.count.min(WINDOW);
        for (i, block) in ranks
            .as_chunks::<WIDTH>()
            .0
            .iter()
            .enumerate()
            .take(count.div_ceil(WIDTH))
        {
            let mut positions = [0_u32; WIDTH];
            for other in &ranks[..count] {
                // Or the compiler would vectorise this loop, and not the next.
                let other = *reload(other);
                for lane in 0..WIDTH {
                    positions[lane] += u32::from(other > block[lane]);
                }
            }
            for (&position, &rank) in positions.iter().zip(block).take(count - i * WIDTH) {
                self.numbers[position as usize] = rank;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The kinds and steps, in the order of their ranks.
    fn sort_jobs<const N: usize>(jobs: [(usize, usize); N]) -> Option<[(usize, usize); N]> {
        let mut ranks = Ranks::default();
        ranks.fill_from(jobs.into_iter()).then(|| {
            let (sorted, layout) = ranks.sort(Dispatcher::current());
            core::array::from_fn(|position| {
                let job = jobs[usize::from(layout.get_index(sorted[position]))];
                assert_eq!(layout.get_steps(sorted[position]), job.1 as u64);
                job
            })
        })
    }

    #[test]
    fn jobs_are_ordered_by_kind_and_then_by_steps() {
        let jobs: [_; WINDOW] = core::array::from_fn(|index| (index % 3, index * 37 % 11));
        let mut expected = jobs;
        expected.sort_unstable_by(|a, b| b.cmp(a));
        assert_eq!(sort_jobs(jobs), Some(expected));
    }

    #[test]
    fn numbers_that_overflow_a_rank_are_rejected() {
        let max_steps = (1 << (Rank::BITS - 1 - INDEX_BITS)) - 1;
        let expected = [(0, max_steps), (0, 1)];
        assert_eq!(sort_jobs([(0, 1), (0, max_steps)]), Some(expected));
        assert_eq!(sort_jobs([(0, 1), (0, max_steps + 1)]), None);
        assert_eq!(sort_jobs([(1, 1), (0, max_steps)]), None);
        assert_eq!(sort_jobs([(usize::MAX, 1)]), None);
    }
}
