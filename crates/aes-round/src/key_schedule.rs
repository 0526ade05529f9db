//! The AES key schedule.

use crate::{Cpu, Kernel, Vector, Word};

/// Expands a key of one word or two.
pub(crate) struct Expand<'a, const ROUND_KEYS: usize>(
    pub &'a [Word],
    pub &'a mut [Word; ROUND_KEYS],
);

impl<const ROUND_KEYS: usize> Kernel for &mut Expand<'_, ROUND_KEYS> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) {
        let key = [
            C::X1::load(self.0),
            C::X1::load(&self.0[self.0.len() - 1..]),
        ];
        expand(key, [&mut *self.1]);
    }
}

/// Expands one key per lane, given as its first word and its last, which are the same for AES-128.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn expand<V: Vector, const N: usize, const ROUND_KEYS: usize>(
    key: [V; 2],
    out: [&mut [Word; ROUND_KEYS]; N],
) {
    const RCON: [u8; 10] = [1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36];

    const { assert!(N == V::LANES) };

    let key_words = (ROUND_KEYS - 7) / 4;
    let [mut older, mut newer] = key;
    for i in 0..ROUND_KEYS {
        if i >= key_words {
            let (rotated, rcon) = match i % key_words {
                0 => (true, u64::from(RCON[i / key_words - 1]) * 0x1_0000_0001),
                _ => (false, 0),
            };
            // With four equal columns ShiftRows does nothing, so the last round is SubWord.
            let substituted = last_column(newer, rotated).last_round(V::splat_halves(rcon, rcon));
            let sums = running_sums(if key_words == 1 { newer } else { older });
            (older, newer) = (newer, sums ^ substituted);
        }
        let round_key = if i == 0 { older } else { newer };
        round_key.scatter(|lane, word| word.store(&mut out[lane][i..]));
    }
}

/// The last column in all four, perhaps rotated by one row.
#[cfg_attr(optimised, inline(always))]
fn last_column<V: Vector>(words: V, rotated: bool) -> V {
    const PLAIN: Word = [
        12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15,
    ];
    const ROTATED: Word = [
        13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12, 13, 14, 15, 12,
    ];
    if const { V::IS_SOFTWARE } {
        return as_numbers(words, |word| {
            let column = ((word >> 96) as u32).rotate_right(8 * u32::from(rotated));
            let two = u128::from(u64::from(column) << 32 | u64::from(column));
            two << 64 | two
        });
    }
    words.shuffle(if rotated { &ROTATED } else { &PLAIN })
}

/// Each column becomes the sum of those up to it.
#[cfg_attr(optimised, inline(always))]
fn running_sums<V: Vector>(mut words: V) -> V {
    const Z: u8 = 0x80;
    words ^= if const { V::IS_SOFTWARE } {
        as_numbers(words, |word| word << 32)
    } else {
        words.shuffle(&[Z, Z, Z, Z, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11])
    };
    words ^ V::zero().low_halves(words)
}

/// For integer registers, in which a shuffle of bytes costs half as much as a round.
#[cfg_attr(optimised, inline(always))]
fn as_numbers<V: Vector>(words: V, map: impl Fn(u128) -> u128) -> V {
    V::from_lanes(
        #[inline(always)]
        |lane| V::Lane::splat(&map(u128::from_le_bytes(words.word(lane))).to_le_bytes()),
    )
}
