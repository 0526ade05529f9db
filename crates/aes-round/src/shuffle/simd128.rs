//! The few operations that the back end needs, in WebAssembly's simd128.

use crate::Word;
use crate::vector::operators;
use core::arch::wasm32::*;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Bytes(v128);

operators!([] Bytes, |a, b|
    xor: Self(v128_xor(a.0, b.0)),
    and: Self(v128_and(a.0, b.0))
);

impl Bytes {
    /// V8 builds a constant anew at each use, in several instructions. So the table is loaded from
    /// an offset that only the linker knows to be zero. Volatile loads would not be shared between
    /// rounds, and V8 would spill each of them.
    #[inline(always)]
    pub fn table(table: &'static Word) -> Self {
        static ANCHOR: [u8; 2] = [0; 2];
        let zero = usize::from(ANCHOR.as_ptr().addr() == usize::MAX);
        // SAFETY: two bytes cannot start at the last address, so this reads the reference.
        Self(unsafe { v128_load(table.as_ptr().add(zero).cast()) })
    }

    /// Byte `indices[i]` for each `i`, or zero where that index has its top bit set.
    #[inline(always)]
    pub fn pick(self, indices: Self) -> Self {
        // The two differ only for indices from 16 to 127, and the first is one instruction on x86.
        #[cfg(target_feature = "relaxed-simd")]
        return Self(i8x16_relaxed_swizzle(self.0, indices.0));
        #[cfg(not(target_feature = "relaxed-simd"))]
        return Self(i8x16_swizzle(self.0, indices.0));
    }

    /// Engines on x86 would make several instructions of a shift of bytes.
    #[inline(always)]
    pub fn high_nibbles(self, low_nibbles: Self) -> Self {
        Self(u16x8_shr(self.0, 4)) & low_nibbles
    }

    #[inline(always)]
    pub fn from_halves(low: u64, high: u64) -> Self {
        Self(u64x2(low, high))
    }

    #[inline(always)]
    pub fn add_32(self, other: Self) -> Self {
        Self(u32x4_add(self.0, other.0))
    }

    #[inline(always)]
    pub fn zip_64(self, other: Self) -> [Self; 2] {
        [
            Self(u64x2_shuffle::<0, 2>(self.0, other.0)),
            Self(u64x2_shuffle::<1, 3>(self.0, other.0)),
        ]
    }
}
