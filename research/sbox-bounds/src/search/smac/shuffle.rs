//! A shuffle and a round, on patterns of active bytes.

use itertools::Itertools;
use std::array::from_fn;
use std::sync::LazyLock;

/// The bytes that ShiftRows moves into column 0.
const DIAGONAL: u16 = 0x8421;

/// Every pattern but zero. Light ones come first, since they reject most shuffles.
pub(super) static PATTERNS: LazyLock<Vec<u16>> = LazyLock::new(|| {
    (1..=u16::MAX)
        .sorted_by_key(|bytes| bytes.count_ones())
        .collect()
});

/// σ, in which byte `i` comes from byte `order[i]`.
pub(super) struct Shuffle {
    pub order: [u8; 16],
    pub forward: BitMap,
    pub inverse: BitMap,
}

impl Shuffle {
    pub fn new(order: [u8; 16]) -> Self {
        let mut targets = [0; 16];
        (0..16).for_each(|i| targets[usize::from(order[usize::from(i)])] = i);
        Self {
            order,
            forward: BitMap::new(&targets),
            inverse: BitMap::new(&order),
        }
    }

    /// One clock of SMAC-1 with this shuffle, as a design file on one line.
    pub fn format_design(&self) -> String {
        let order = self.order.iter().join(" ");
        format!(
            "shuffle SIGMA = {order}; A1' = SIGMA(A2 + A3 + M0); A2' = A(A1) + M0; A3' = A(A2) + M0"
        )
    }
}

/// Each pattern that a sum of `x` and `y` can have.
pub(super) fn list_sums(x: u16, y: u16) -> impl Iterator<Item = u16> {
    let subsets = std::iter::successors(Some(x & y), move |&set| Some(set.checked_sub(1)? & x & y));
    subsets.map(move |subset| (x ^ y) | subset)
}

/// The active bytes of `input` that a round mixes into each column.
pub(super) fn count_diagonals(input: u16) -> [u32; 4] {
    from_fn(|index| (input & DIAGONAL.rotate_left(4 * index as u32)).count_ones())
}

/// Whether a round can turn an input into a sum of `x` and `y`. The input has active bytes at
/// `required`, and may have them at `possible`, which includes those.
pub(super) fn can_mix_to_sum(required: u16, possible: u16, x: u16, y: u16) -> bool {
    let (required, possible) = (count_diagonals(required), count_diagonals(possible));
    (0..4).all(|index| {
        let column = 0xf << (4 * index);
        let can_be_zero = required[index] == 0 && (x ^ y) & column == 0;
        can_be_zero || possible[index] + ((x | y) & column).count_ones() >= 5
    })
}

/// A permutation of 16 bits, as a table for each four.
pub(super) struct BitMap([[u16; 16]; 4]);

impl BitMap {
    /// Bit `i` moves to `targets[i]`.
    fn new(targets: &[u8; 16]) -> Self {
        let mut tables = [[0; 16]; 4];
        for (table, targets) in tables.iter_mut().zip(targets.chunks(4)) {
            for bits in 1..16_usize {
                table[bits] =
                    table[bits & (bits - 1)] | 1 << targets[bits.trailing_zeros() as usize];
            }
        }
        Self(tables)
    }

    pub fn apply(&self, bits: u16) -> u16 {
        (0..4)
            .map(|i| self.0[i][usize::from(bits >> (4 * i) & 15)])
            .sum()
    }
}
