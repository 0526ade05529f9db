//! Finds the S-boxes that cannot be charged 2^6 each.
//!
//! That charge needs inputs that are independent and secret. Constants and message words are known, so
//! they separate no two S-boxes. With those at zero, the design runs on several random states: a byte
//! that has the same values as an earlier S-box's input is shared, and as its output, chained.

use super::evaluate::substitute_bytes;
use super::{Design, Operation};
use aes_round::Word;
use itertools::Itertools;
use std::collections::HashMap;
use std::fmt;

/// Two unrelated bytes agree in all samples with probability 2^-128.
const SAMPLE_COUNT: usize = 16;

/// Why a layer's S-boxes are not charged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Dependence {
    /// Other S-boxes have the same input, up to known words and the order of bytes.
    Shared,
    /// Their input is the output of other S-boxes, likewise.
    Chained,
    /// Their input does not depend on the state, so an attacker chooses it.
    Public,
}

impl fmt::Display for Dependence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Shared => "shared",
            Self::Chained => "chained",
            Self::Public => "public",
        })
    }
}

impl Design {
    /// Each layer that has a dependent S-box, by its index in [`operations`](Self::operations).
    /// The S-box on which it depends may be in an earlier step.
    ///
    /// ```
    /// use sbox_bounds::{Dependence, Design};
    ///
    /// let design: Design = "X' = A(S(X))".parse()?;
    /// assert_eq!(design.find_dependent_layers(), [(2, Dependence::Chained)]);
    /// # Ok::<(), sbox_bounds::DesignError>(())
    /// ```
    pub fn find_dependent_layers(&self) -> Vec<(usize, Dependence)> {
        let mut rng = fastrand::Rng::with_seed(0);
        let mut draw_state = || {
            self.state_names
                .iter()
                .map(|_| rng.u128(..).to_le_bytes())
                .collect_vec()
        };
        let mut states: [Vec<Word>; SAMPLE_COUNT] = std::array::from_fn(|_| draw_state());
        let message = vec![Word::default(); self.message_words];
        let mut seen = HashMap::new();
        let mut dependent = Vec::new();
        // A value can wait in each state word in turn, after the initial ones have left.
        for _ in 0..2 * self.state_names.len() + 2 {
            let steps = states.map(|state| self.evaluate_step(&state, &message, &[]));
            let get_samples =
                |word: usize, byte: usize| steps.each_ref().map(|words| words[word][byte]);
            for (output, operation) in self.operations.iter().enumerate() {
                let Operation::Apply(layer, input) = *operation else {
                    continue;
                };
                for samples in (0..16)
                    .filter(|_| layer.has_sboxes())
                    .map(|byte| get_samples(input, byte))
                {
                    let public = samples.iter().all_equal().then_some(Dependence::Public);
                    dependent.extend(
                        public
                            .or(seen.get(&samples).copied())
                            .map(|cause| (output, cause)),
                    );
                    seen.entry(samples).or_insert(Dependence::Shared);
                    seen.entry(substitute_bytes(samples))
                        .or_insert(Dependence::Chained);
                }
            }
            states = steps.map(|words| self.select_next_state(&words));
        }
        dependent
            .into_iter()
            .unique_by(|&(layer, _)| layer)
            .sorted()
            .collect()
    }

    /// The same step, in which only the S-boxes that can be charged count.
    pub fn without_dependent_sboxes(self) -> Self {
        let uncounted = self
            .find_dependent_layers()
            .into_iter()
            .map(|(layer, _)| layer)
            .collect();
        Self { uncounted, ..self }
    }
}
