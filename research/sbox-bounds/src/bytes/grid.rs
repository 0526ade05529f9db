//! One form of one word, as variables of the SAT solver.
//!
//! Beside its bytes a grid has their counts. These add no rule, but one conflict among counts
//! stands for thousands among bytes.

use super::cnf::{Cnf, Unary};
use crate::design::SHIFT_ROWS;
use batsat::Lit;
use itertools::Itertools;
use std::array::from_fn;

/// The four columns of a grid, or its four diagonals.
#[derive(Clone)]
pub(super) struct Lines {
    is_active: [Lit; 4],
    pub count: Unary,
    /// The active bytes of each line. Empty until [`Grid::count_bytes`].
    pub sizes: [Unary; 4],
}

impl Lines {
    fn new(cnf: &mut Cnf) -> Self {
        let count = cnf.number(4);
        let is_active = from_fn(|_| cnf.variable());
        Self {
            is_active,
            count,
            sizes: Default::default(),
        }
    }

    /// Under `condition`, the active lines are the least of their rotations. Returns the condition that
    /// holds if those rotations are all equal too.
    pub fn break_symmetry(&self, cnf: &mut Cnf, condition: Lit) -> Lit {
        let is_symmetric = cnf.variable();
        for lines in 0..16_u8 {
            let differs = (0..4).map(|i| self.is_active[i] ^ (lines >> i & 1 == 1));
            let differs = differs.chain([!condition]);
            if lines % 15 == 0 {
                cnf.add(differs.chain([is_symmetric]));
            } else if (1..4).any(|shift| (lines * 0x11) >> shift & 15 < lines) {
                cnf.add(differs);
            }
        }
        is_symmetric
    }

    pub fn equate(&self, cnf: &mut Cnf, other: &Self) {
        cnf.equate(&self.is_active, &other.is_active);
        cnf.equate(&self.count, &other.count);
    }
}

#[derive(Clone)]
pub(super) struct Grid {
    pub bytes: [Lit; 16],
    pub count: Unary,
    pub columns: Lines,
    pub diagonals: Lines,
}

impl Grid {
    pub fn new(cnf: &mut Cnf) -> Self {
        let grid = Self {
            count: cnf.number(16),
            columns: Lines::new(cnf),
            diagonals: Lines::new(cnf),
            bytes: from_fn(|_| cnf.variable()),
        };
        let (columns, diagonals) = (&grid.columns.count, &grid.diagonals.count);
        for i in 0..4 {
            cnf.add([!columns[i], grid.count[i]]);
            cnf.add([!diagonals[i], grid.count[i]]);
        }
        // A column and a diagonal share one byte.
        for (c, d) in (0..=4).cartesian_product(0..=4).filter(|(c, d)| c * d < 16) {
            let more_lines = columns.get(c).into_iter().chain(diagonals.get(d));
            cnf.add(more_lines.copied().chain([!grid.count[c * d]]));
        }
        grid
    }

    pub fn is_active(&self) -> Lit {
        self.count[0]
    }

    pub fn counts(&self) -> [&Unary; 3] {
        [&self.count, &self.columns.count, &self.diagonals.count]
    }

    pub fn gather(&self, order: [u8; 16]) -> [Lit; 16] {
        order.map(|source| self.bytes[usize::from(source)])
    }

    /// Ties the counts to the bytes.
    pub fn count_bytes(&mut self, cnf: &mut Cnf) {
        let shifted = self.gather(SHIFT_ROWS);
        for (lines, bytes) in [
            (&mut self.columns, self.bytes),
            (&mut self.diagonals, shifted),
        ] {
            lines.sizes = from_fn(|line| {
                let size = [vec![lines.is_active[line]], cnf.number(3)].concat();
                cnf.add([!size[1], size[0]]);
                cnf.sum_into(
                    &size,
                    &bytes[4 * line..][..4]
                        .iter()
                        .map(|&byte| vec![byte])
                        .collect_vec(),
                );
                size
            });
            cnf.sum_into(&self.count, &lines.sizes);
            cnf.sum_into(
                &lines.count,
                &lines.is_active.map(|is_active| vec![is_active]),
            );
        }
    }

    /// The counts that ShiftRows and MixColumns allow between this grid and `after`.
    pub fn mix_counts(&self, cnf: &mut Cnf, after: &Self) {
        self.diagonals.equate(cnf, &after.columns);
        let five_per_column = after.columns.count.iter().flat_map(|&more| [more; 5]);
        cnf.at_most_sum(&five_per_column.collect_vec(), &self.count, &after.count);
    }

    /// The bytes that they allow: an active column has at least five among its eight.
    pub fn mix_bytes(&self, cnf: &mut Cnf, after: &Self) {
        for (line, &is_active) in after.columns.is_active.iter().enumerate() {
            cnf.at_most_sum(
                &[is_active; 5],
                &self.diagonals.sizes[line],
                &after.columns.sizes[line],
            );
        }
    }
}

/// No count of words that add up to zero exceeds the sum of the others.
pub(super) fn xor_counts(cnf: &mut Cnf, counts: &[&Unary]) {
    match *counts {
        [] => {}
        [a] => cnf.add([!a[0]]),
        [a, b] => cnf.equate(a, b),
        [a, b, c] => {
            cnf.at_most_sum(a, b, c);
            cnf.at_most_sum(b, a, c);
            cnf.at_most_sum(c, a, b);
        }
        [a, b, ..] => {
            let partial = cnf.number(a.len());
            xor_counts(cnf, &[a, b, &partial]);
            xor_counts(cnf, &[&counts[2..], &[&partial]].concat());
        }
    }
}
