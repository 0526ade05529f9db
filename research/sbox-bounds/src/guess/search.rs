//! A greedy search for few guesses.

use super::relations::{Knowledge, Relations};
use fastrand::Rng;
use rayon::prelude::*;

/// Searches from different random choices, of which the best counts.
const RESTART_COUNT: u64 = 8;
/// The most guesses that one iteration removes.
const MAX_REMOVED: usize = 8;

/// Variables that, with `known`, determine all others. `input` is one such set.
pub(super) fn find_guesses(
    relations: &Relations,
    known: &[usize],
    input: &[usize],
    iteration_count: usize,
    seed: u64,
) -> Vec<usize> {
    let run_search = |restart: u64| {
        let mut search = Search {
            knowledge: Knowledge::new(relations),
            rng: Rng::with_seed(seed.wrapping_mul(RESTART_COUNT).wrapping_add(restart)),
        };
        known
            .iter()
            .for_each(|&variable| search.knowledge.learn_variable(variable));
        let mut guesses = search.complete_guesses(if restart == 0 { input } else { &[] });
        // Trading two guesses for one is the smallest case. Equal trades are kept too, to leave a plateau.
        for _ in 0..iteration_count {
            search.rng.shuffle(&mut guesses);
            let kept_count = guesses
                .len()
                .saturating_sub(search.rng.usize(2..=MAX_REMOVED));
            let candidate = search.complete_guesses(&guesses[..kept_count]);
            if candidate.len() <= guesses.len() {
                guesses = candidate;
            }
        }
        guesses
    };
    let results: Vec<_> = (0..RESTART_COUNT).into_par_iter().map(run_search).collect();
    results.into_iter().min_by_key(Vec::len).unwrap_or_default()
}

struct Search<'a> {
    knowledge: Knowledge<'a>,
    rng: Rng,
}

impl Search<'_> {
    /// Takes those of `kept` that do not follow from earlier ones, and then adds the guess that determines
    /// most until nothing is unknown. A tie goes to a variable whose relation is nearly determined.
    fn complete_guesses(&mut self, kept: &[usize]) -> Vec<usize> {
        let Self { knowledge, rng } = self;
        let (known_count, mut guesses) = (knowledge.known_count(), Vec::new());
        for &variable in kept {
            if !knowledge.is_known(variable) {
                knowledge.learn_variable(variable);
                guesses.push(variable);
            }
        }
        while !knowledge.is_complete() {
            let unknowns = knowledge.list_unknowns().into_iter();
            let best = unknowns.max_by_key(|&variable| {
                let least_missing = knowledge.find_least_missing(variable);
                let gain = if least_missing <= 1 {
                    knowledge.count_gain(variable)
                } else {
                    1
                };
                (gain, -least_missing, rng.u32(..))
            });
            guesses.extend(best.inspect(|&variable| knowledge.learn_variable(variable)));
        }
        knowledge.undo_to(known_count);
        guesses
    }
}
