//! The back end for processors with 16-byte shuffles but no AES instructions.

mod field;
mod round;
mod tables;

#[cfg_attr(any(target_arch = "x86", target_arch = "x86_64"), path = "ssse3.rs")]
#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
#[cfg_attr(target_arch = "wasm32", path = "simd128.rs")]
mod instructions;

use crate::kernel::{Tuning, cpu};
use crate::stack::{StackMark, wipe_after};
use crate::vector::{Round, Rounds, one_lane};
use crate::{Group, Kernel, Vector, Word};
use core::mem::transmute;
pub(crate) use instructions::Bytes;

cpu!(Shuffle is Shuffle in run:
    Bytes, Group<Bytes, 2>, Group<Bytes, 4>, wide = Bytes, several = 2,
    Tuning {
        software: false,
        compact: true,
        registers: 16,
        rotation: 1,
        prefetches_freely: false,
        store_lag: 1,
    }
);

/// The entry point.
///
/// # Safety
///
/// On x86, the processor must have SSSE3.
#[inline(never)]
pub(crate) unsafe fn run<K: Kernel>(kernel: K) -> K::Output {
    Bytes::out_of_line(
        #[inline(always)]
        move || kernel.run::<Shuffle>(),
    )
}

/// An upper bound on the bytes of stack below a kernel's frame: the registers that a callee saves, and
/// what [`apply_each`] spills where there are only eight.
const MAX_ROUND_STACK: usize = if cfg!(target_arch = "x86") { 192 } else { 96 };

impl Rounds for Bytes {
    const IS_COMPACT: bool = true;

    #[inline(always)]
    fn apply(self, round: Round, key: Self) -> Self {
        round::apply(self, round, key)
    }

    #[inline(never)]
    #[allow(unused_unsafe, reason = "only x86 has a feature to enable")]
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[cfg_attr(
            any(target_arch = "x86", target_arch = "x86_64"),
            target_feature(enable = "ssse3")
        )]
        fn with_shuffles<R>(work: impl FnOnce() -> R, mark: &mut StackMark) -> R {
            *mark = StackMark::here().extend(MAX_ROUND_STACK);
            work()
        }
        // SAFETY: only `run` and its kernels reach this type's rounds, and `run` requires SSSE3.
        wipe_after(|mark| unsafe { with_shuffles(work, mark) })
    }

    #[inline(never)]
    #[allow(unused_unsafe, reason = "only x86 has a feature to enable")]
    fn apply_each(states: &mut [Self], round: Round, keys: &[Self]) {
        // SAFETY: only the kernels of `run` reach this type's rounds, and `run` requires SSSE3.
        unsafe { apply_each(states, round, &keys[..states.len()]) }
    }
}

/// Independent rounds lose little in a shared loop, and a copy of each would be 200 bytes.
#[inline(never)]
#[cfg_attr(
    any(target_arch = "x86", target_arch = "x86_64"),
    target_feature(enable = "ssse3")
)]
fn apply_each(states: &mut [Bytes], round: Round, keys: &[Bytes]) {
    macro_rules! each {
        ($($variant:ident)+) => {
            match round {
                $(Round::$variant => {
                    for (state, &key) in states.iter_mut().zip(keys) {
                        *state = state.apply(Round::$variant, key);
                    }
                })+
            }
        };
    }
    each!(Full Last InverseFull InverseLast);
}

impl Vector for Bytes {
    type Register = Self;
    type RegisterOf<G: Vector<Lane = Self>> = Self;

    one_lane!();

    #[inline(always)]
    fn splat_halves(low: u64, high: u64) -> Self {
        Self::from_halves(low, high)
    }

    #[inline(always)]
    fn load(words: &[Word]) -> Self {
        // SAFETY: both types have 16 bytes, and every bit pattern is valid in each.
        unsafe { transmute::<Word, Self>(words[0]) }
    }

    #[inline(always)]
    fn store(self, words: &mut [Word]) {
        // SAFETY: both types have 16 bytes, and every bit pattern is valid in each.
        words[0] = unsafe { transmute::<Self, Word>(self) };
    }

    #[inline(always)]
    fn shuffle_by(self, patterns: Self) -> Self {
        self.pick(patterns)
    }

    #[inline(always)]
    fn add_columns(self, other: Self) -> Self {
        self.add_32(other)
    }

    #[inline(always)]
    fn low_halves(self, other: Self) -> Self {
        self.zip_64(other)[0]
    }

    #[inline(always)]
    fn high_halves(self, other: Self) -> Self {
        self.zip_64(other)[1]
    }
}
