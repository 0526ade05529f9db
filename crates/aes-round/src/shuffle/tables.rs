//! The 16-byte tables of the round, computed from the field's arithmetic.
//!
//! Take `t` with `t² + at + a = 0` for some `a` in the subfield GF(16). Every byte is `k + it` with
//! `i` and `k` in the subfield. With `j = i + k` and the norm `N = k² + aij`,
//!
//! ```text
//! p = j + 1/(1/i + a/k) = N/(k + ai)
//! q = i + 1/(1/j + a/k) = N/(k + aj)
//! 1/(k + it) = (1 + t/a + t/a²)/p + (t/a²)/q
//! ```
//!
//! So an inversion takes only XORs and functions of one nibble.

use super::field::{AFFINE_CONSTANT, affine, conjugate, divide, inverse_affine, multiply};
use crate::Word;

/// Stands for `1/0`. It survives the XOR of a nibble, and looking it up gives zero.
const INFINITY: u8 = 0x80;

/// The tables of one direction of the cipher.
#[repr(align(16))]
pub(super) struct Tables {
    pub low_nibbles: Word,
    /// The share of a byte's low nibble in `i`. Its share in `k` is itself.
    pub i_of_low: Word,
    pub i_of_high: Word,
    pub k_of_high: Word,
    pub one_over: Word,
    pub a_over: Word,
    /// The shares of `p` and `q` in the substituted byte, without the S-box's constant.
    pub substituted: [Word; 2],
    /// The same, times each entry of the first row of MixColumns or its inverse.
    pub multiples: [[Word; 2]; 4],
    /// ShiftRows or its inverse, and then a rotation of each column by 0 to 3 rows.
    pub rows: [Word; 4],
    pub constant: Word,
}

pub(super) static FORWARD: Tables = Tables::new(false);
pub(super) static INVERSE: Tables = Tables::new(true);

/// The table whose entry `$n` is `$entry`. Constant code cannot call closures.
macro_rules! table {
    (|$n:ident| $entry:expr) => {{
        let (mut table, mut $n) = ([0; 16], 0u8);
        while $n < 16 {
            table[$n as usize] = $entry;
            $n += 1;
        }
        table
    }};
}

impl Tables {
    const fn new(inverse: bool) -> Self {
        let tower = Tower::find(inverse);
        let (added_before, added_after, mix) = match inverse {
            false => (0, AFFINE_CONSTANT, [2, 3, 1, 1]),
            true => (AFFINE_CONSTANT, 0, [14, 11, 13, 9]),
        };
        Self {
            low_nibbles: [0x0f; 16],
            i_of_low: table!(|n| tower.nibble(tower.i(n))),
            i_of_high: table!(|n| tower.nibble(tower.i((n << 4) ^ added_before))),
            k_of_high: table!(|n| tower.nibble(tower.k((n << 4) ^ added_before))),
            one_over: tower.quotients(1),
            a_over: tower.quotients(tower.a),
            substituted: tower.output(1),
            multiples: [
                tower.output(mix[0]),
                tower.output(mix[1]),
                tower.output(mix[2]),
                tower.output(mix[3]),
            ],
            rows: [
                rows(inverse, 0),
                rows(inverse, 1),
                rows(inverse, 2),
                rows(inverse, 3),
            ],
            constant: [added_after; 16],
        }
    }
}

const fn rows(inverse: bool, rotation: u8) -> Word {
    table!(|n| {
        let row = (n + rotation) % 4;
        let column = n / 4 + if inverse { 4 - row } else { row };
        column % 4 * 4 + row
    })
}

/// The AES field as pairs of nibbles.
struct Tower {
    inverse: bool,
    t: u8,
    a: u8,
    /// The element of the subfield that each nibble stands for.
    elements: Word,
}

impl Tower {
    /// Picks a `t` for which the 16 low nibbles have 16 different `k`. Each can then be the name of
    /// its own `k`, which saves a look-up.
    const fn find(inverse: bool) -> Self {
        let mut t = 1;
        loop {
            t += 1;
            let a = t ^ conjugate(t);
            if multiply(t, conjugate(t)) != a {
                continue;
            }
            let mut tower = Self {
                inverse,
                t,
                a,
                elements: [0; 16],
            };
            tower.elements = table!(|n| tower.k(n));
            // The map is linear, so it is enough that only zero gives zero.
            if tower.nibble(0) == 0 {
                return tower;
            }
        }
    }

    /// The element that the S-box inverts, but for a constant.
    const fn input(&self, byte: u8) -> u8 {
        if self.inverse {
            inverse_affine(byte)
        } else {
            byte
        }
    }

    const fn i(&self, byte: u8) -> u8 {
        divide(self.input(byte) ^ conjugate(self.input(byte)), self.a)
    }

    const fn k(&self, byte: u8) -> u8 {
        self.input(byte) ^ multiply(self.i(byte), self.t)
    }

    /// The last nibble that stands for an element.
    const fn nibble(&self, element: u8) -> u8 {
        let mut n = 15;
        while self.elements[n] != element {
            n -= 1;
        }
        n as u8
    }

    const fn quotients(&self, numerator: u8) -> Word {
        table!(|n| match n {
            0 => INFINITY,
            _ => self.nibble(divide(numerator, self.elements[n as usize])),
        })
    }

    const fn output(&self, factor: u8) -> [Word; 2] {
        let over_q = divide(self.t, multiply(self.a, self.a));
        let over_p = 1 ^ divide(self.t, self.a) ^ over_q;
        [self.shares(over_p, factor), self.shares(over_q, factor)]
    }

    const fn shares(&self, numerator: u8, factor: u8) -> Word {
        table!(|n| {
            let share = divide(numerator, self.elements[n as usize]);
            multiply(factor, if self.inverse { share } else { affine(share) })
        })
    }
}
