//! The exact model's test of a pattern, and the rule that a failure teaches.
//!
//! Inactive S-boxes make their inputs and outputs zero. If those equations make an active byte zero
//! too, a few bytes are linearly dependent. In every real trail, never just one of them is active.

use super::System;
use crate::design::Layer;
use crate::field::{Equations, Form, WordForms, apply_linear_part, unmix};
use crate::linear::UNKNOWNS;
use crate::pattern::Activity;
use itertools::Itertools;
use std::array::from_fn;

/// How many of a failure's shortest circuits become rules.
const MAX_CIRCUITS: usize = 32;

/// One bit of a word's activity: 0 to 15 for its bytes, and 16 to 31 for its unmixed form.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Byte {
    pub word: usize,
    pub bit: usize,
}

impl Byte {
    fn from_index(index: usize) -> Self {
        Self {
            word: index / 32,
            bit: index % 32,
        }
    }

    fn is_active(self, activity: &[Activity]) -> bool {
        let Activity { bytes, unmixed } = activity[self.word];
        (u32::from(unmixed) << 16 | u32::from(bytes)) >> self.bit & 1 == 1
    }
}

/// The linear equations of a system.
pub(super) struct Algebra {
    /// The form of each [`Byte`]. Unknowns below this vector's length are left to name the bytes.
    forms: Vec<Form>,
    /// The indices of the S-boxes' inputs and outputs.
    sbox_bytes: Vec<usize>,
    /// The indices of the bytes that have variables, of which circuits consist.
    encoded_bytes: Vec<usize>,
    /// What holds in every pattern: the layers without S-boxes, and the words without a difference.
    equations: Equations,
    rng: fastrand::Rng,
}

impl Algebra {
    pub fn new(system: &System, grids: &[[Option<usize>; 2]]) -> Self {
        let mut next_unknown = (32 * system.words.len()..).step_by(16);
        let mut words = vec![WordForms::default(); system.words.len()];
        for unknown in (0..UNKNOWNS).filter(|&u| system.words.iter().any(|sum| sum.has(u))) {
            let first = next_unknown.next().unwrap_or_default();
            for (word, _) in words
                .iter_mut()
                .zip(&system.words)
                .filter(|(_, sum)| sum.has(unknown))
            {
                *word = from_fn(|i| word[i].add_multiple(1, &Form::unknown(first + i)));
            }
        }

        let mut equations = Equations::default();
        let mut sbox_bytes = Vec::new();
        for link in &system.links {
            let (input, output) = (32 * link.input, 32 * link.output);
            match link.layer {
                Layer::Round => {
                    sbox_bytes.extend((input..input + 16).chain(output + 16..output + 32))
                }
                Layer::LastRound => {
                    sbox_bytes.extend((input..input + 16).chain(output..output + 16))
                }
                layer => {
                    let expected = apply_linear_part(layer, &words[link.input]);
                    for (expected, actual) in expected.iter().zip(&words[link.output]) {
                        equations.set_to_zero(&expected.add_multiple(1, actual));
                    }
                }
            }
        }
        for zero in system.xors.iter().filter(|terms| terms.len() == 1) {
            words[zero[0]]
                .iter()
                .for_each(|form| equations.set_to_zero(form));
        }
        let forms = words
            .iter()
            .flat_map(|word| word.clone().into_iter().chain(unmix(word)));
        Self {
            forms: forms.collect(),
            sbox_bytes,
            encoded_bytes: (0..32 * words.len())
                .filter(|i| grids.as_flattened()[i / 16].is_some())
                .collect(),
            equations,
            rng: fastrand::Rng::with_seed(0),
        }
    }

    /// The activity of the general solution in which exactly the same S-boxes are active, and which has
    /// a difference in each set of `differences`. If there is none, circuits that `activity` violates.
    pub fn solve_pattern(
        &mut self,
        activity: &[Activity],
        differences: &[Vec<usize>],
    ) -> Result<Vec<Activity>, Vec<Vec<Byte>>> {
        let is_active = |index: usize| Byte::from_index(index).is_active(activity);
        let mut equations = self.equations.clone();
        for &index in self.sbox_bytes.iter().filter(|&&index| !is_active(index)) {
            equations.set_to_zero(&self.forms[index]);
        }
        let is_zero = self
            .forms
            .iter()
            .map(|form| equations.reduce(form).is_zero())
            .collect_vec();
        let to_mask = |bits: &[bool]| (0..16).map(|i| u16::from(!bits[i]) << i).sum();
        let solution = is_zero.chunks(32).map(|bits| Activity {
            bytes: to_mask(bits),
            unmixed: to_mask(&bits[16..]),
        });
        let solution = solution.collect_vec();
        if self
            .sbox_bytes
            .iter()
            .all(|&index| is_active(index) != is_zero[index])
            && differences
                .iter()
                .all(|words| words.iter().any(|&word| solution[word].bytes != 0))
        {
            return Ok(solution);
        }
        let (violations, inactive) = self
            .encoded_bytes
            .iter()
            .filter(|&&index| is_zero[index])
            .partition(|&&index| is_active(index));
        Err(self.find_circuits(violations, inactive))
    }

    /// Writes each of `violations` in terms of `inactive`, and keeps the shortest results.
    fn find_circuits(
        &mut self,
        violations: Vec<usize>,
        mut inactive: Vec<usize>,
    ) -> Vec<Vec<Byte>> {
        self.rng.shuffle(&mut inactive);
        let named = |index: usize| self.forms[index].add_multiple(1, &Form::unknown(index));
        let mut equations = self.equations.clone();
        let mut relations = Vec::new();
        for index in inactive {
            let rest = equations.reduce(&named(index));
            match rest.last_unknown() >= Some(self.forms.len()) {
                true => equations.insert_reduced(rest),
                false => relations.push(rest),
            }
        }
        let circuits = violations
            .into_iter()
            .map(|index| shorten_circuit(equations.reduce(&named(index)), &relations));
        let circuits = circuits.k_smallest_by_key(MAX_CIRCUITS, |circuit| circuit.unknowns().len());
        circuits
            .map(|circuit| circuit.unknowns().map(Byte::from_index).collect())
            .collect()
    }
}

/// Adds multiples of `relations` for as long as that removes terms.
fn shorten_circuit(mut circuit: Form, relations: &[Form]) -> Form {
    while let Some(shorter) = relations
        .iter()
        .find_map(|relation| circuit.cancel_with(relation))
    {
        circuit = shorter;
    }
    circuit
}
