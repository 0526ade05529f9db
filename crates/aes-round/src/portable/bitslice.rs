//! The AES round in bit slices.
//!
//! After ShiftRows, a round treats each 32-bit column on its own. So the unit of work is any
//! eight columns, transposed into eight *planes*: plane `b` holds bit `b` of all 32 bytes, and
//! each byte of a plane still belongs to one row.

#![expect(
    clippy::redundant_closure,
    reason = "a bare function's shim may stay a call"
)]

use super::plane::{Plane, eight, four};
use super::sbox::{inverse_affine, pin, sub_bytes, sub_nibbles};
use crate::vector::Round;

/// A word as four little-endian columns.
pub(super) type Columns = [u32; 4];

/// Whether the target always has 128-bit integer vectors.
const HAS_SIMD: bool = cfg!(any(
    target_feature = "sse2",
    target_feature = "neon",
    target_feature = "simd128"
));

const HAS_64_BITS: bool = cfg!(any(target_pointer_width = "64", target_family = "wasm"));

/// An upper bound on the bytes of stack that [`rounds`] takes in an optimised build.
pub(super) const MAX_STACK: usize = if HAS_SIMD || HAS_64_BITS { 512 } else { 192 };

/// Applies one round to each state, and adds its key. Firmware links only the direction it uses.
#[inline(always)]
pub(super) fn rounds(states: &mut [Columns], round: Round, keys: &[Columns]) {
    let keys = &keys[..states.len()];
    match round {
        Round::Full => widest::<false, true>(states, keys),
        Round::Last => widest::<false, false>(states, keys),
        Round::InverseFull => widest::<true, true>(states, keys),
        Round::InverseLast => widest::<true, false>(states, keys),
    }
}

#[inline(always)]
fn widest<const INVERSE: bool, const MIX: bool>(states: &mut [Columns], keys: &[Columns]) {
    if HAS_SIMD && states.len() > 2 {
        by_eights::<INVERSE, MIX>(states, keys);
    } else if HAS_64_BITS && states.len() > 2 {
        by_fours::<INVERSE>(states, keys, MIX);
    } else {
        let (pairs, odd) = states.as_chunks_mut();
        let (key_pairs, odd_key) = keys.as_chunks();
        for (states, keys) in pairs.iter_mut().zip(key_pairs) {
            two::<INVERSE>(states, keys, MIX);
        }
        if let ([state], [key]) = (odd, odd_key) {
            one::<INVERSE>(state, key, MIX);
        }
    }
}

/// One word fills only the low nibbles of its planes. The high ones hold whatever comes along.
#[inline(never)]
fn one<const INVERSE: bool>(state: &mut Columns, key: &Columns, mix: bool) {
    let packed = transpose_four(shift_rows(*state, INVERSE));
    let planes = eight(|b| packed[b % 4] >> (b / 4 * 4));
    let planes = on_planes(
        planes,
        #[inline(always)]
        |planes| sub_nibbles(planes),
        INVERSE,
        mix,
    );
    let packed = four(|b| planes[b].beside(planes[b + 4]));
    *state = xor(transpose_four(packed), *key);
}

/// Two words, in 32-bit registers.
#[inline(never)]
fn two<const INVERSE: bool>(states: &mut [Columns; 2], keys: &[Columns; 2], mix: bool) {
    // Pinned so that one word is done with its temporaries before the other begins.
    let halves = [
        pin(transpose_four(pin(shift_rows(pin(states[0]), INVERSE)))),
        pin(transpose_four(pin(shift_rows(pin(states[1]), INVERSE)))),
    ];
    let [first, second] = sub_and_mix(halves, INVERSE, mix);
    let (first, second) = (pin(first), pin(second));
    states[0] = xor(pin(transpose_four(first)), keys[0]);
    states[1] = xor(pin(transpose_four(pin(second))), keys[1]);
}

/// Four words at a time, in 64-bit registers.
#[inline(never)]
fn by_fours<const INVERSE: bool>(states: &mut [Columns], keys: &[Columns], mix: bool) {
    for (states, keys) in states.chunks_mut(4).zip(keys.chunks(4)) {
        let words = four(|w| states.get(w).map_or([0; 4], |&state| state));
        let pair = |[low, high]: [Columns; 2]| {
            let columns = four(|c| u64::from(low[c]) | u64::from(high[c]) << 32);
            transpose_four(shift_rows(columns, INVERSE))
        };
        let halves = [pair([words[0], words[1]]), pair([words[2], words[3]])];
        let [first, second] = sub_and_mix(halves, INVERSE, mix);
        let pairs = [transpose_four(first), transpose_four(second)];
        let words = four(|w| four(|c| (pairs[w / 2][c] >> (w % 2 * 32)) as u32));
        add_keys(states, &words, keys);
    }
}

/// Eight words at a time. The loop over the four columns is one that compilers turn into
/// 128-bit vector code, each word being one vector.
#[inline(never)]
fn by_eights<const INVERSE: bool, const MIX: bool>(states: &mut [Columns], keys: &[Columns]) {
    for (states, keys) in states.chunks_mut(8).zip(keys.chunks(8)) {
        let mut words = [[0; 4]; 8];
        for (word, state) in words.iter_mut().zip(&*states) {
            *word = shift_rows(*state, INVERSE);
        }
        for c in 0..4 {
            let halves = [
                transpose_four(four(|w| words[w][c])),
                transpose_four(four(|w| words[4 + w][c])),
            ];
            let [first, second] = sub_and_mix(halves, INVERSE, MIX);
            let halves = [transpose_four(first), transpose_four(second)];
            for w in 0..8 {
                words[w][c] = halves[w / 4][w % 4];
            }
        }
        add_keys(states, &words, keys);
    }
}

#[inline(always)]
fn xor(a: Columns, b: Columns) -> Columns {
    four(|c| a[c] ^ b[c])
}

#[inline(always)]
fn add_keys(states: &mut [Columns], words: &[Columns], keys: &[Columns]) {
    for ((state, word), key) in states.iter_mut().zip(words).zip(keys) {
        *state = xor(*word, *key);
    }
}

/// Moves rows 2 and 3 by two columns, then rows 1 and 3 by one.
#[inline(always)]
fn shift_rows<P: Plane>(word: [P; 4], inverse: bool) -> [P; 4] {
    let [a, b, c, d] = blend(0xffff_0000, word, [word[2], word[3], word[0], word[1]]);
    let moved = if inverse { [d, a, b, c] } else { [b, c, d, a] };
    blend(0xff00_ff00, [a, b, c, d], moved)
}

/// These rows of `b`, and the others of `a`.
#[inline(always)]
fn blend<P: Plane>(rows: u32, a: [P; 4], b: [P; 4]) -> [P; 4] {
    four(|c| a[c] & !P::repeat(rows) | b[c] & P::repeat(rows))
}

/// [`on_planes`] for two results of [`transpose_four`]. It does the rest of the transposition itself.
#[inline(always)]
fn sub_and_mix<P: Plane>([a, b]: [[P; 4]; 2], inverse: bool, mix: bool) -> [[P; 4]; 2] {
    let pairs = four(|i| swap_bits(a[i], b[i], 4));
    let planes = on_planes(
        eight(|b| pairs[b % 4][b / 4]),
        #[inline(always)]
        |planes| sub_bytes(planes),
        inverse,
        mix,
    );
    let pairs = four(|i| swap_bits(planes[i], planes[i + 4], 4));
    [four(|i| pairs[i][0]), four(|i| pairs[i][1])]
}

/// SubBytes and, if asked, MixColumns; or the inverse of each.
#[inline(always)]
fn on_planes<P: Plane>(
    mut planes: [P; 8],
    sub_bytes: impl FnOnce([P; 8]) -> [P; 8],
    inverse: bool,
    mix: bool,
) -> [P; 8] {
    // The S-box is an inversion and then an affine map, so undoing that map on
    // both sides gives the inverse S-box.
    if inverse {
        planes = inverse_affine(planes);
    }
    planes = sub_bytes(planes);
    if inverse {
        planes = inverse_affine(planes);
    }
    if mix {
        if inverse {
            planes = mix_columns_twice(planes);
        }
        planes = mix_columns(planes);
    }
    planes
}

/// Transposes the 4×4 bit matrix at each nibble. Its own inverse.
#[inline(always)]
fn transpose_four<P: Plane>([a, b, c, d]: [P; 4]) -> [P; 4] {
    let ([a, b], [c, d]) = (swap_bits(a, b, 1), swap_bits(c, d, 1));
    let ([a, c], [b, d]) = (swap_bits(a, c, 2), swap_bits(b, d, 2));
    [a, b, c, d]
}

/// Exchanges the odd runs of `len` bits in `a` with the even ones in `b`.
#[inline(always)]
fn swap_bits<P: Plane>(a: P, b: P, len: usize) -> [P; 2] {
    let even_runs = P::repeat(u32::MAX / ((1 << len) + 1));
    let swapped = ((a >> len) ^ b) & even_runs;
    [a ^ (swapped << len), b ^ swapped]
}

/// Multiplies every byte by 2 in the AES field.
#[inline(always)]
fn double<P: Plane>([b0, b1, b2, b3, b4, b5, b6, b7]: [P; 8]) -> [P; 8] {
    [b7, b0 ^ b7, b1, b2 ^ b7, b3 ^ b7, b4, b5, b6]
}

/// Row `r` becomes `2(a[r] + a[r+1]) + a[r+1] + (a[r+2] + a[r+3])`.
#[inline(always)]
fn mix_columns<P: Plane>(a: [P; 8]) -> [P; 8] {
    let sums = eight(|b| a[b] ^ a[b].rotate_rows(1));
    let doubled = double(sums);
    eight(|b| ((doubled[b] ^ a[b].rotate_rows(1)).pin() ^ sums[b].rotate_rows(2)).pin())
}

/// Row `r` becomes `a[r] + 4(a[r] + a[r+2])`. MixColumns has order four, so once more inverts it.
#[inline(always)]
fn mix_columns_twice<P: Plane>(a: [P; 8]) -> [P; 8] {
    let quadrupled = double(double(eight(|b| a[b] ^ a[b].rotate_rows(2))));
    eight(|b| a[b] ^ quadrupled[b])
}
