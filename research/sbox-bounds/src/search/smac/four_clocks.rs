//! The filter on collisions of four clocks.
//!
//! Their S-boxes take `σ(A)` and `A`, then `X` and `Y`, and then `C` twice. The clocks give three equations:
//!
//! ```text
//! σ⁻¹(X) + Y = R(σ(A))        σ⁻¹(C) + C = R(σ(A)) + R(A) + R(X)        C is a sum of X and Y
//! ```
//!
//! Only trails in which `R(σ(A))` has one or two active columns are listed. Each that is reported is real.

use super::shuffle::{PATTERNS, Shuffle, can_mix_to_sum, count_diagonals, list_sums};
use crate::design::Design;
use crate::exact::has_differences;
use crate::linear::bits;
use crate::pattern::{Activity, Model, Pattern};
use itertools::Itertools;
use std::sync::LazyLock;

/// Each set of one or two columns, as its bytes, with the inputs of a round that activate just those.
static INPUTS: LazyLock<Vec<(u16, Vec<u16>)>> = LazyLock::new(|| {
    let find_columns = |input: &u16| {
        count_diagonals(*input)
            .iter()
            .positions(|&count| count > 0)
            .map(|index| 0xf << (4 * index))
            .sum::<u16>()
    };
    let groups = PATTERNS
        .iter()
        .copied()
        .into_group_map_by(find_columns)
        .into_iter();
    let groups = groups.filter(|(columns, _)| columns.count_ones() <= 8);
    groups
        .sorted_by_key(|&(columns, _)| (columns.count_ones(), columns))
        .collect()
});

/// Whether a collision of four clocks with under `least` active S-boxes turns up.
pub(super) fn finds_collision(shuffle: &Shuffle, least: u32) -> bool {
    // Along the cycles of σ, each choice settles whether one byte is in just one of `X` and `Y`.
    let mut sequence = Vec::new();
    for mut byte in 0..16 {
        while !sequence.contains(&byte) {
            sequence.push(byte);
            byte = shuffle.order[usize::from(byte)];
        }
    }
    INPUTS.iter().any(|(columns, inputs)| {
        let search = Search {
            shuffle,
            least,
            columns: *columns,
            inputs,
        };
        search.choose_bytes(&sequence, 0, 0)
    })
}

struct Search<'a> {
    shuffle: &'a Shuffle,
    least: u32,
    /// The active columns of `R(σ(A))`, and the choices of `σ(A)`.
    columns: u16,
    inputs: &'a [u16],
}

impl Search<'_> {
    /// Decides for each byte of `undecided` whether it is in `σ⁻¹(X)`, and whether in `Y`.
    fn choose_bytes(&self, undecided: &[u8], unshuffled_x: u16, y: u16) -> bool {
        let open = undecided.iter().fold(0, |set, byte| set | 1 << byte);
        let (x, settled) = (
            self.shuffle.forward.apply(unshuffled_x),
            !(open | self.shuffle.forward.apply(open)),
        );
        // A byte that is missing from a column costs two in `A`, or at least one if it is still open.
        let missing_cost = bits((self.columns & 0x1111).into()).map(|first| {
            let count = |set: u16| (set >> first & 0xf).count_ones();
            2 + count(open) + 2 * count(!(open | unshuffled_x | y))
        });
        let cost = x.count_ones() + y.count_ones();
        if cost + 2 * ((x ^ y) & settled).count_ones() + missing_cost.sum::<u32>() >= self.least {
            return false;
        }
        let Some((&byte, undecided)) = undecided.split_first() else {
            return list_sums(x, y).any(|c| self.choose_first_word(x, y, c));
        };
        let choice_count = if self.columns >> byte & 1 == 1 { 4 } else { 2 };
        let mut choices = [(0, 0), (1, 1), (0, 1), (1, 0)]
            .into_iter()
            .take(choice_count);
        choices.any(|(in_x, in_y)| {
            self.choose_bytes(undecided, unshuffled_x | in_x << byte, y | in_y << byte)
        })
    }

    fn choose_first_word(&self, x: u16, y: u16, c: u16) -> bool {
        let cost = x.count_ones() + y.count_ones() + 2 * c.count_ones();
        let inverse = &self.shuffle.inverse;
        let (unshuffled_x, unshuffled_c) = (inverse.apply(x), inverse.apply(c));
        let mut inputs = self
            .inputs
            .iter()
            .take_while(|input| cost + 2 * input.count_ones() < self.least);
        inputs.any(|&input| {
            let a = inverse.apply(input);
            let (odd, any) = (input ^ a ^ x, input | a | x);
            can_mix_to_sum(input, input, unshuffled_x, y)
                && can_mix_to_sum(odd & !(input & a & x), any, unshuffled_c, c)
                && self.is_real([[0, 0], [input, a], [x, y], [c, c]])
        })
    }

    /// `inputs` has the patterns of `A1` and `A2` in each clock.
    fn is_real(&self, inputs: [[u16; 2]; 4]) -> bool {
        let design: Design = self
            .shuffle
            .format_design()
            .parse()
            .expect("it is a design");
        let steps = inputs.map(|clock| clock.map(|bytes| Activity { bytes, unmixed: 0 }).to_vec());
        has_differences(
            &design,
            &Pattern {
                model: Model::Exact,
                steps: steps.into(),
            },
        )
    }
}
