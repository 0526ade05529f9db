//! The three x86 register widths.
//!
//! These types leave this crate only as the vectors of a [`Cpu`](crate::Cpu) whose features
//! were detected.

use super::masked;
use crate::arch::*;
use crate::indexing::Ranges;
use crate::vector::{Round, Rounds, one_lane, operators};
use crate::{Vector, Word, unroll};

/// Unlike the intrinsics for unaligned moves, this brings no checks into builds with debug assertions.
#[repr(C, packed)]
struct Unaligned<T>(T);

/// Declares a register type. The widths share most operations under different names;
/// `$own` holds those that move words between lanes.
macro_rules! register {
    (
        $name:ident($raw:ty) in $class:ident, $feature:literal:
        $xor:ident, $and:ident, $add:ident,
        $shuffle:ident, $low:ident, $high:ident,
        $enc:ident, $enc_last:ident, $dec:ident, $dec_last:ident;
        $($own:tt)*
    ) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name($raw);

        operators!([] $name, |a, b|
            // SAFETY: only back ends with the instructions of this width have the type.
            xor: Self(unsafe { $xor(a.0, b.0) }),
            // SAFETY: only back ends with the instructions of this width have the type.
            and: Self(unsafe { $and(a.0, b.0) })
        );

        impl Rounds for $name {
            #[inline(always)]
            fn apply(self, round: Round, key: Self) -> Self {
                // SAFETY: only back ends with the instructions of this width have the type.
                Self(unsafe {
                    match round {
                        Round::Full => $enc(self.0, key.0),
                        Round::Last => $enc_last(self.0, key.0),
                        Round::InverseFull => $dec(self.0, key.0),
                        Round::InverseLast => $dec_last(self.0, key.0),
                    }
                })
            }
        }

        impl Vector for $name {
            type Register = Self;
            type RegisterOf<G: Vector<Lane = Self::Lane>> = Self;

            $($own)*

            #[inline(always)]
            fn load(words: &[Word]) -> Self {
                assert!(words.len() >= Self::LANES);
                // SAFETY: the slice is as long as the register, for which any bytes will do.
                Self(unsafe { (*words.as_ptr().cast::<Unaligned<$raw>>()).0 })
            }

            #[inline(always)]
            fn store(self, words: &mut [Word]) {
                assert!(words.len() >= Self::LANES);
                // SAFETY: the slice is as long as the register.
                unsafe { (*words.as_mut_ptr().cast::<Unaligned<$raw>>()).0 = self.0 }
            }

            #[inline(always)]
            fn shuffle_by(self, patterns: Self) -> Self {
                // SAFETY: only back ends with the instructions of this width have the type.
                Self(unsafe { $shuffle(self.0, patterns.0) })
            }

            #[inline(always)]
            fn pin(self) -> Self {
                #[inline]
                #[target_feature(enable = $feature)]
                fn pin(mut x: $raw) -> $raw {
                    // SAFETY: no instruction runs.
                    unsafe { core::arch::asm!("/* {} */", inout($class) x, options(nostack, preserves_flags)) };
                    x
                }
                // SAFETY: only back ends with the instructions of this width have the type.
                Self(unsafe { pin(self.0) })
            }

            #[inline(always)]
            fn add_columns(self, other: Self) -> Self {
                // SAFETY: only back ends with the instructions of this width have the type.
                Self(unsafe { $add(self.0, other.0) })
            }

            #[inline(always)]
            fn low_halves(self, other: Self) -> Self {
                // SAFETY: only back ends with the instructions of this width have the type.
                Self(unsafe { $low(self.0, other.0) })
            }

            #[inline(always)]
            fn high_halves(self, other: Self) -> Self {
                // SAFETY: only back ends with the instructions of this width have the type.
                Self(unsafe { $high(self.0, other.0) })
            }
        }
    };
}

register! {
    Xmm(__m128i) in xmm_reg, "sse2":
    _mm_xor_si128, _mm_and_si128, _mm_add_epi32,
    _mm_shuffle_epi8, _mm_unpacklo_epi64, _mm_unpackhi_epi64,
    _mm_aesenc_si128, _mm_aesenclast_si128, _mm_aesdec_si128, _mm_aesdeclast_si128;

    one_lane!();

    #[inline(always)]
    fn splat_halves(low: u64, high: u64) -> Self {
        // SAFETY: this module is compiled only for targets with SSE2.
        Self(unsafe { _mm_set_epi64x(high as i64, low as i64) })
    }
}

register! {
    Ymm(__m256i) in ymm_reg, "avx":
    _mm256_xor_si256, _mm256_and_si256, _mm256_add_epi32,
    _mm256_shuffle_epi8, _mm256_unpacklo_epi64, _mm256_unpackhi_epi64,
    _mm256_aesenc_epi128, _mm256_aesenclast_epi128, _mm256_aesdec_epi128, _mm256_aesdeclast_epi128;

    const LANES: usize = 2;
    type Lane = Xmm;

    #[inline(always)]
    fn from_lanes(mut lane: impl FnMut(usize) -> Xmm) -> Self {
        let (low, high) = (lane(0), lane(1));
        // SAFETY: only back ends with AVX2 have this type.
        Self(unsafe { _mm256_set_m128i(high.0, low.0) })
    }

    #[inline(always)]
    fn lane(self, index: usize) -> Xmm {
        // SAFETY: only back ends with AVX2 have this type.
        let lanes = unsafe { [_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0)] };
        Xmm(lanes[index])
    }

    #[inline(always)]
    fn splat(word: &Word) -> Self {
        // SAFETY: only back ends with AVX2 have this type.
        Self(unsafe { _mm256_broadcastsi128_si256(Xmm::splat(word).0) })
    }

    #[inline(always)]
    fn fold(self) -> Xmm {
        self.lane(0) ^ self.lane(1)
    }
}

register! {
    Zmm(__m512i) in zmm_reg, "avx512f":
    _mm512_xor_si512, _mm512_and_si512, _mm512_add_epi32,
    _mm512_shuffle_epi8, _mm512_unpacklo_epi64, _mm512_unpackhi_epi64,
    _mm512_aesenc_epi128, _mm512_aesenclast_epi128, _mm512_aesdec_epi128, _mm512_aesdeclast_epi128;

    const LANES: usize = 4;
    type Lane = Xmm;

    #[inline(always)]
    fn from_lanes(mut lane: impl FnMut(usize) -> Xmm) -> Self {
        let (a, b, c, d) = (lane(0), lane(1), lane(2), lane(3));
        // SAFETY: only the back end with AVX-512 has this type.
        unsafe { Self::join(Ymm(_mm256_set_m128i(b.0, a.0)), Ymm(_mm256_set_m128i(d.0, c.0))) }
    }

    #[inline(always)]
    fn lane(self, index: usize) -> Xmm {
        self.halves()[index / 2].lane(index % 2)
    }

    #[inline(always)]
    fn splat(word: &Word) -> Self {
        // SAFETY: only the back end with AVX-512 has this type.
        Self(unsafe { _mm512_broadcast_i32x4(Xmm::splat(word).0) })
    }

    #[inline(always)]
    fn fold(self) -> Xmm {
        let [low, high] = self.halves();
        (low ^ high).fold()
    }

    #[inline(always)]
    fn load_rest(message: &[u8], at: usize) -> Self {
        // SAFETY: only the VAES-512 back end has this type, and it requires BW and VBMI.
        Self(unsafe { masked::load(message, at) })
    }

    #[inline(always)]
    fn store_rest(self, out: &mut [u8]) {
        // SAFETY: only the VAES-512 back end has this type, and it requires BW and VBMI.
        unsafe { masked::store(self.0, out) }
    }

    #[inline(always)]
    fn lane_mask(chosen: u32) -> Self {
        // SAFETY: only the back end with AVX-512 has this type.
        Self(unsafe {
            let bits = _mm512_setr_epi32(1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 4, 8, 8, 8, 8);
            _mm512_maskz_set1_epi32(_mm512_test_epi32_mask(_mm512_set1_epi32(chosen as i32), bits), -1)
        })
    }

    #[inline(always)]
    fn gather_pairs<'a>(pair: impl Fn(usize) -> &'a [Word; 2]) -> [Self; 2] {
        let low = Self::join(Ymm::load(pair(0)), Ymm::load(pair(1))).pin().0;
        let high = Self::join(Ymm::load(pair(2)), Ymm::load(pair(3))).pin().0;
        // SAFETY: only the back end with AVX-512 has this type.
        unsafe {
            [
                Self(_mm512_shuffle_i64x2::<0b10_00_10_00>(low, high)),
                Self(_mm512_shuffle_i64x2::<0b11_01_11_01>(low, high)),
            ]
        }
    }

    #[inline(always)]
    fn scatter_pairs([a, b]: [Self; 2], words: &mut [Word], start: impl Fn(usize) -> usize) {
        // SAFETY: only the back end with AVX-512 has this type.
        let (low, high) = unsafe {
            (
                _mm512_permutex2var_epi64(a.0, _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11), b.0),
                _mm512_permutex2var_epi64(a.0, _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15), b.0),
            )
        };
        unroll!(2, |i| {
            let (pairs, lane) = [(Self(high), 2), (Self(low), 0)][i];
            if start(lane + 1) == start(lane) + 2 {
                pairs.store(words.skip_mut(start(lane)));
            } else {
                let [first, second] = pairs.pin().halves();
                second.store(words.skip_mut(start(lane + 1)));
                first.store(words.skip_mut(start(lane)));
            }
        });
    }
}

impl Zmm {
    #[inline(always)]
    fn join(low: Ymm, high: Ymm) -> Self {
        // SAFETY: only the back end with AVX-512 has this type.
        Self(unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low.0), high.0) })
    }

    #[inline(always)]
    fn halves(self) -> [Ymm; 2] {
        // SAFETY: only the back end with AVX-512 has this type, and it has AVX2 for `Ymm` too.
        unsafe {
            [
                Ymm(_mm512_castsi512_si256(self.0)),
                Ymm(_mm512_extracti64x4_epi64::<1>(self.0)),
            ]
        }
    }
}
