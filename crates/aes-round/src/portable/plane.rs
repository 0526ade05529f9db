//! The integers that bit slices are made of.

use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// One 32-bit column, or two side by side.
pub(super) trait Plane:
    Copy
    + BitXor<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    /// The same bits in each column.
    fn repeat(column: u32) -> Self;

    /// Row `r` of each column becomes its row `r + rows`.
    fn rotate_rows(self, rows: u32) -> Self;

    /// The low nibbles of `self`, with those of `other` above them.
    #[inline(always)]
    fn beside(self, other: Self) -> Self {
        let moved = other << 4;
        moved ^ ((self ^ moved) & Self::repeat(0x0f0f_0f0f)).pin()
    }

    /// The same value, which the compiler must have ready here and knows nothing about afterwards.
    ///
    /// Left alone, it shares and reorders gates until a third of a round on 32-bit ARM is spills.
    #[inline(always)]
    fn pin(self) -> Self {
        self
    }
}

impl Plane for u32 {
    #[inline(always)]
    fn repeat(column: u32) -> Self {
        column
    }

    #[inline(always)]
    fn rotate_rows(self, rows: u32) -> Self {
        self.rotate_right(8 * rows)
    }

    #[cfg(all(target_arch = "arm", not(miri)))]
    #[inline(always)]
    fn pin(mut self) -> Self {
        // SAFETY: no instruction runs.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) self, options(nomem, nostack, preserves_flags));
        }
        self
    }
}

impl Plane for u64 {
    #[inline(always)]
    fn repeat(column: u32) -> Self {
        Self::from(column) * 0x1_0000_0001
    }

    #[inline(always)]
    fn rotate_rows(self, rows: u32) -> Self {
        let stay = Self::repeat(u32::MAX >> (8 * rows));
        (self >> (8 * rows)) & stay | (self << (32 - 8 * rows)) & !stay
    }
}

// `array::from_fn` without its loop, which builds that optimise for size would keep.
#[inline(always)]
pub(super) fn four<T>(f: impl Fn(usize) -> T) -> [T; 4] {
    [f(0), f(1), f(2), f(3)]
}

#[inline(always)]
pub(super) fn eight<T>(f: impl Fn(usize) -> T) -> [T; 8] {
    [f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7)]
}
