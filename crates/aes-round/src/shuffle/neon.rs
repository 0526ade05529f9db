//! The few operations that the back end needs, in NEON.

use crate::vector::operators;
use crate::{Vector, Word};
use core::arch::aarch64::*;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Bytes(uint8x16_t);

operators!([] Bytes, |a, b|
    // SAFETY: this module is compiled only for targets with NEON.
    xor: Self(unsafe { veorq_u8(a.0, b.0) }),
    // SAFETY: this module is compiled only for targets with NEON.
    and: Self(unsafe { vandq_u8(a.0, b.0) })
);

impl Bytes {
    #[inline(always)]
    pub fn table(table: &'static Word) -> Self {
        Self::splat(table)
    }

    /// Byte `indices[i]` for each `i`, or zero where that index has its top bit set.
    #[inline(always)]
    pub fn pick(self, indices: Self) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self(unsafe { vqtbl1q_u8(self.0, indices.0) })
    }

    #[inline(always)]
    pub fn high_nibbles(self, _low_nibbles: Self) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self(unsafe { vshrq_n_u8::<4>(self.0) })
    }

    #[inline(always)]
    pub fn from_halves(low: u64, high: u64) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self(unsafe { vcombine_u8(vcreate_u8(low), vcreate_u8(high)) })
    }

    #[inline(always)]
    pub fn add_32(self, other: Self) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self(unsafe {
            let (a, b) = (vreinterpretq_u32_u8(self.0), vreinterpretq_u32_u8(other.0));
            vreinterpretq_u8_u32(vaddq_u32(a, b))
        })
    }

    #[inline(always)]
    pub fn zip_64(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        // SAFETY: this module is compiled only for targets with NEON.
        unsafe {
            [
                Self(vcombine_u8(vget_low_u8(a), vget_low_u8(b))),
                Self(vcombine_u8(vget_high_u8(a), vget_high_u8(b))),
            ]
        }
    }
}
