//! The few operations that the back end needs, in SSSE3.
//!
//! The type leaves this crate only as a vector of `Shuffle`, whose feature was detected.
//! The portable back end borrows `^` and `&`,
//! which need only the SSE2 of every target that compiles this.

use crate::arch::*;
use crate::vector::operators;
use crate::{Vector, Word};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Bytes(__m128i);

operators!([] Bytes, |a, b|
    // SAFETY: this module is compiled only for targets with SSE2.
    xor: Self(unsafe { _mm_xor_si128(a.0, b.0) }),
    // SAFETY: this module is compiled only for targets with SSE2.
    and: Self(unsafe { _mm_and_si128(a.0, b.0) })
);

impl Bytes {
    #[inline(always)]
    pub fn table(table: &'static Word) -> Self {
        Self::splat(table)
    }

    /// Byte `indices[i]` for each `i`, or zero where that index has its top bit set.
    #[inline(always)]
    pub fn pick(self, indices: Self) -> Self {
        // SAFETY: only the kernels of `shuffle::run` call this, and that requires SSSE3.
        Self(unsafe { _mm_shuffle_epi8(self.0, indices.0) })
    }

    #[inline(always)]
    pub fn high_nibbles(self, low_nibbles: Self) -> Self {
        // SAFETY: this module is compiled only for targets with SSE2.
        Self(unsafe { _mm_srli_epi16::<4>(self.0) }) & low_nibbles
    }

    #[inline(always)]
    pub fn from_halves(low: u64, high: u64) -> Self {
        // SAFETY: this module is compiled only for targets with SSE2.
        Self(unsafe { _mm_set_epi64x(high as i64, low as i64) })
    }

    #[inline(always)]
    pub fn add_32(self, other: Self) -> Self {
        // SAFETY: this module is compiled only for targets with SSE2.
        Self(unsafe { _mm_add_epi32(self.0, other.0) })
    }

    #[inline(always)]
    pub fn zip_64(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        // SAFETY: this module is compiled only for targets with SSE2.
        unsafe {
            [
                Self(_mm_unpacklo_epi64(a, b)),
                Self(_mm_unpackhi_epi64(a, b)),
            ]
        }
    }
}
