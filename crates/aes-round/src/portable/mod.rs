//! The back end for processors with neither AES instructions nor byte shuffles.

mod bitslice;
mod plane;
mod sbox;

use crate::kernel::{Tuning, cpu};
use crate::stack::{StackMark, wipe_after};
use crate::vector::{Round, Rounds, one_lane, operators};
use crate::{Group, Kernel, Vector, Word};
use bitslice::Columns;
use core::{mem::transmute, slice};
use plane::four;

cpu!(Portable is Portable in run:
    Soft, Group<Soft, 2>, Group<Soft, 4>, wide = Soft, several = 8,
    Tuning {
        software: true,
        compact: true,
        registers: 16,
        rotation: 1,
        prefetches_freely: false,
        store_lag: 1,
    }
);

/// The entry point.
#[inline(never)]
pub(crate) fn run<K: Kernel>(kernel: K) -> K::Output {
    Soft::out_of_line(
        #[inline(always)]
        move || kernel.run::<Portable>(),
    )
}

/// A word in the memory layout of `Columns`. Where the target always has vector registers, it is
/// kept in one, which makes a fraction of the code that four integers would.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Soft(crate::WordStorage);

operators!([] Soft, |a, b| xor: Self(a.0 ^ b.0), and: Self(a.0 & b.0));

impl Soft {
    #[inline(always)]
    fn new(columns: Columns) -> Self {
        // SAFETY: both types have 16 bytes, and every bit pattern is valid in each.
        unsafe { transmute::<Columns, Self>(columns) }
    }

    #[inline(always)]
    fn columns(self) -> Columns {
        // SAFETY: both types have 16 bytes, and every bit pattern is valid in each.
        unsafe { transmute::<Self, Columns>(self) }
    }

    #[inline(always)]
    fn swap_if_big_endian(self) -> Self {
        if cfg!(target_endian = "big") {
            Self::new(self.columns().map(u32::swap_bytes))
        } else {
            self
        }
    }
}

impl Rounds for Soft {
    const IS_SOFTWARE: bool = true;

    #[inline(always)]
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        fn run_marked<R>(work: impl FnOnce() -> R, mark: &mut StackMark) -> R {
            *mark = StackMark::here().extend(bitslice::MAX_STACK);
            work()
        }
        wipe_after(|mark| run_marked(work, mark))
    }

    #[inline(always)]
    fn apply(mut self, round: Round, key: Self) -> Self {
        Self::apply_each(slice::from_mut(&mut self), round, &[key]);
        self
    }

    #[inline(always)]
    fn apply_each(states: &mut [Self], round: Round, keys: &[Self]) {
        // SAFETY: `Soft` has the size of `Columns` and at least its alignment, and any bits will do.
        let (states, keys) = unsafe {
            (
                slice::from_raw_parts_mut(states.as_mut_ptr().cast(), states.len()),
                slice::from_raw_parts(keys.as_ptr().cast(), keys.len()),
            )
        };
        bitslice::rounds(states, round, keys);
    }
}

impl Vector for Soft {
    type Register = Self;
    // The more words a round gets at once, the fuller its bit slices.
    type RegisterOf<G: Vector<Lane = Self>> = G;

    one_lane!();

    #[inline(always)]
    fn splat_halves(low: u64, high: u64) -> Self {
        Self::new([
            low as u32,
            (low >> 32) as u32,
            high as u32,
            (high >> 32) as u32,
        ])
    }

    #[inline]
    fn load(words: &[Word]) -> Self {
        // SAFETY: both types have 16 bytes, and every bit pattern is valid in each.
        unsafe { transmute::<Word, Self>(words[0]) }.swap_if_big_endian()
    }

    #[inline]
    fn store(self, words: &mut [Word]) {
        // SAFETY: both types have 16 bytes, and every bit pattern is valid in each.
        words[0] = unsafe { transmute::<Self, Word>(self.swap_if_big_endian()) };
    }

    #[inline(never)]
    fn load_rest(message: &[u8], at: usize) -> Self {
        crate::vector::overlapping_word(message, at)
    }

    #[inline(never)]
    fn store_rest(self, out: &mut [u8]) {
        self.store_first_bytes(out);
    }

    #[inline(never)]
    fn shuffle_by(self, pattern: Self) -> Self {
        let (bytes, pattern, mut shuffled) = (self.word(0), pattern.word(0), [0; 16]);
        for i in 0..16 {
            shuffled[i] = bytes.get(usize::from(pattern[i])).map_or(0, |&byte| byte);
        }
        Self::splat(&shuffled)
    }

    #[inline(always)]
    fn add_columns(self, other: Self) -> Self {
        let (a, b) = (self.columns(), other.columns());
        Self::new(four(|c| a[c].wrapping_add(b[c])))
    }

    #[inline(always)]
    fn low_halves(self, other: Self) -> Self {
        let (a, b) = (self.columns(), other.columns());
        Self::new([a[0], a[1], b[0], b[1]])
    }

    #[inline(always)]
    fn high_halves(self, other: Self) -> Self {
        let (a, b) = (self.columns(), other.columns());
        Self::new([a[2], a[3], b[2], b[3]])
    }
}
