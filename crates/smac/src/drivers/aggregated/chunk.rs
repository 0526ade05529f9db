//! A part of the input, through all the passes of a mode.

use super::bulk::{self, Long};
use super::pass::{Pass, Tail};
use super::{MAX_LANES, get_lane_count};
use crate::drivers::state::State;
use crate::drivers::tasks::{Lengths, Parameters, Start};
use aes_round::internal::{Message, StackMark, reload};
use aes_round::{Cpu, Group, Kernel, Vector, Word, dispatch};

pub(super) struct Chunk<'a> {
    pub parameters: &'a Parameters,
    /// Given for the first chunk, before which nothing is saved.
    pub start: Option<Start<'a>>,
    /// The register A1 of every lane, then A2, then A3. It is empty if no other chunk needs them.
    pub saved: &'a mut [Word],
    /// The words from one of those registers to the next.
    pub stride: usize,
    pub until_dummy: usize,
    /// Rows that were just stored word by word, so that a wider load would stall.
    pub fresh: &'a [Word],
    /// What follows them. Only in the last chunk may it end within a row.
    pub input: Message<'a>,
    /// Given for the last chunk: the lengths of the whole input, and the tag.
    pub end: Option<(Lengths, &'a mut [u8])>,
}

/// The most registers in a pass. Bit slices need many words, and other compact code only one width.
const fn count_registers<C: Cpu>() -> usize {
    if C::TUNING.compact && !C::TUNING.software {
        2
    } else {
        4
    }
}

impl Kernel for &mut Chunk<'_> {
    type Output = StackMark;

    /// Runs in the narrowest vector that has all the lanes, or else in the widest.
    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        let n = get_lane_count(self.parameters);
        if const { C::Wide::LANES == 4 } && n <= 2 {
            C::call(Passes::<0>(self))
        } else if const { count_registers::<C>() == 2 } {
            C::call(Passes::<2>(self))
        } else if n <= C::Wide::LANES {
            C::call(Passes::<1>(self))
        } else if const { !C::TUNING.compact } && n <= 2 * C::Wide::LANES {
            C::call(Passes::<2>(self))
        } else if const { bulk::is_used::<C>() }
            && n > 4 * C::Wide::LANES
            && self.input.bytes.len() > 2 * 16 * bulk::SLICE_ROWS * n
        {
            C::call(Long(self))
        } else {
            C::call(Passes::<4>(self))
        }
    }
}

/// A chunk in so many wide registers, or with zero in two lanes.
pub(super) struct Passes<'c, 'a, const COUNT: usize>(pub &'c mut Chunk<'a>);

impl<const COUNT: usize> Kernel for Passes<'_, '_, COUNT> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        if const { COUNT == 0 } {
            self.0.run_passes::<C, C::X2>()
        } else if const { COUNT == 1 } {
            self.0.run_passes::<C, C::Wide>()
        } else if const { COUNT == 2 } {
            self.0.run_passes::<C, Group<C::Wide, 2>>()
        } else {
            self.0.run_passes::<C, Group<C::Wide, 4>>()
        }
    }
}

impl Chunk<'_> {
    #[inline(always)]
    pub fn reborrow(&mut self) -> Chunk<'_> {
        let end = self
            .end
            .as_mut()
            .map(|(lengths, tag)| (*lengths, &mut **tag));
        Chunk {
            saved: self.saved,
            end,
            ..*self
        }
    }

    #[inline(never)]
    pub fn run(&mut self) -> StackMark {
        dispatch(self)
    }

    #[cfg_attr(optimised, inline(always))]
    fn run_passes<C: Cpu, V: Vector<Lane = C::X1>>(&mut self) -> StackMark {
        let n = get_lane_count(self.parameters);
        let lengths = self.end.as_ref().map(|(lengths, _)| *lengths);
        let (mut tail, mut mark) = (Tail::EMPTY, C::mark_stack());
        if let Some(lengths) = lengths {
            tail.fill::<C>(self.input, lengths);
        }
        let (mut sum, mut first) = (
            [
                V::Register::zero(),
                V::Register::zero(),
                V::Register::zero(),
            ],
            0,
        );
        let until_dummy = loop {
            // Or the compiler would work out, and spill, all that any pass might need.
            let chunk = reload(&*self);
            let mut pass = match &chunk.start {
                Some(start) => Pass::<C, V>::start(chunk.parameters, start, first, n),
                None => Pass::resume(chunk, first, n),
            };
            pass.compress_fresh(chunk.fresh);
            let done = pass.compress_rows(chunk.input.bytes.as_chunks().0, &mut mark);
            pass.compress_tail(chunk.input.bytes, done, &tail);
            let until_dummy = pass.state.until_dummy();
            match chunk.end {
                Some(_) => pass.fold_into(&mut sum),
                None => pass.save(self.saved, self.stride),
            }
            first += V::LANES;
            // The constant lets the compiler know of a single pass.
            if const { V::LANES < count_registers::<C>() * C::Wide::LANES || V::LANES == MAX_LANES }
                || first >= n
            {
                break until_dummy;
            }
        };
        self.until_dummy = until_dummy;
        if let Some((_, tag)) = &mut self.end {
            State::<C, _>::new(
                self.parameters,
                [sum[0].fold(), sum[1].fold(), sum[2].fold()],
            )
            .write_tag(tag);
        }
        mark
    }
}
