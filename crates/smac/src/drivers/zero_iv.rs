//! SMAC-1/2 with an IV of zeros.
//!
//! It takes three calls to key, update and finish a stream, which on a short message cost more than
//! its clocks. So these kernels know the rate at compile time, and have no case that they do not need.

use super::state::{State, lengths_word};
use super::tasks::{Lengths, Parameters};
use crate::Rate12;
use aes_round::internal::{Message, StackMark, unroll};
use aes_round::{Cpu, Kernel, Vector, Word, dispatch};

pub(crate) const PARAMETERS: &Parameters = &Parameters::of::<Rate12>();

/// A dummy clock follows every word, so the registers are the whole state.
#[cfg_attr(optimised, inline(always))]
fn load<C: Cpu>([a1, a2, a3]: [&Word; 3]) -> State<C, C::X1> {
    State::new(
        PARAMETERS,
        [C::X1::splat(a1), C::X1::splat(a2), C::X1::splat(a3)],
    )
}

#[cfg_attr(optimised, inline(always))]
fn store<C: Cpu>(state: &State<C, C::X1>, registers: &mut [Word; 3]) {
    unroll!(3, |i| state.a[i].store(&mut registers[i..]));
}

/// Writes the registers after the first mix.
#[inline(never)]
pub(crate) fn mix(key: &[Word; 2], registers: &mut [Word; 3]) {
    dispatch(Mix(key, registers));
}

struct Mix<'a>(&'a [Word; 2], &'a mut [Word; 3]);

impl Kernel for Mix<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) {
        let Self([k0, k1], registers) = self;
        let mut state = load::<C>([k1, k0, &[0; 16]]);
        state.mix();
        store(&state, registers);
    }
}

/// Compresses whole words.
#[inline(never)]
pub(crate) fn compress(registers: &mut [Word; 3], words: &[Word]) {
    dispatch(Compress(registers, &words));
}

struct Compress<'a>(&'a mut [Word; 3], &'a &'a [Word]);

impl Kernel for Compress<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) {
        let Self(registers, words) = self;
        let [a1, a2, a3] = &*registers;
        let mut state = load::<C>([a1, a2, a3]);
        state.compress_words(words);
        store(&state, registers);
    }
}

/// Compresses the rest of a message that has `total_len` bytes, and writes the tag.
pub(crate) struct Finish<'a> {
    pub registers: &'a [Word; 3],
    pub rest: Message<'a>,
    pub total_len: u64,
    pub tag: &'a mut [u8],
}

impl Finish<'_> {
    #[inline(never)]
    pub fn run(&mut self) -> StackMark {
        dispatch(self)
    }
}

impl Kernel for &mut Finish<'_> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        let [a1, a2, a3] = self.registers;
        let mut state = load::<C>([a1, a2, a3]);
        state.compress_padded(self.rest);
        state.compress(lengths_word(Lengths {
            ad: 0,
            message: self.total_len,
        }));
        state.write_tag(&mut self.tag[..32]);
        C::mark_stack()
    }
}
