//! Guess and determine: how few bytes of a permutation's computation give all the others.

mod relations;
mod search;

use crate::design::{Design, Layer, Operation};
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use relations::Relations;
use std::array::from_fn;
use std::ops::Range;

const MAX_ROUNDS: usize = 128;
/// Keeps a search within minutes.
const MAX_VARIABLES: usize = 1 << 13;

/// An attack on `output = rounds(input) + input`, in the manner of the SMAC paper's Appendix D.
///
/// ```
/// use sbox_bounds::{Design, Scenario};
///
/// let design = Design::built_in("smac-1-mix").unwrap();
/// assert_eq!(Scenario::new(1).find_guesses(&design)?.len(), 8);
///
/// let known = ["A1", "A1'", "A2'", "A3'"].map(String::from).into();
/// assert!(Scenario { known, ..Scenario::new(1) }.find_guesses(&design)?.is_empty());
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scenario {
    /// The rounds of the permutation, from 1 to 128.
    pub rounds: usize,
    /// What the attacker knows: `X` for an input word, `X'` for an output word, and `X':0-3` for its
    /// bytes 0 to 3. Empty stands for the whole output.
    pub known: Vec<String>,
    /// Whether the input is added to the output.
    pub has_feed_forward: bool,
    /// Whether the attacker knows the same of a second input, which differs by a known value.
    pub has_related_input: bool,
    /// How often the search replaces a few guesses.
    pub iteration_count: usize,
    /// Fixes the search's choices.
    pub seed: u64,
}

/// A byte's variable, unless it is a constant.
type Word = [Option<usize>; 16];

impl Scenario {
    /// The whole output is known, after the feed-forward.
    pub fn new(rounds: usize) -> Self {
        Self {
            rounds,
            known: Vec::new(),
            has_feed_forward: true,
            has_related_input: false,
            iteration_count: 500,
            seed: 0,
        }
    }

    /// Describes the fewest bytes that were found to determine all others. Fewer may exist.
    pub fn find_guesses(&self, design: &Design) -> Result<Vec<String>> {
        ensure!(
            design.is_permutation(),
            "guess and determine needs a permutation, without message words"
        );
        ensure!(
            (1..=MAX_ROUNDS).contains(&self.rounds),
            "rounds must be 1..={MAX_ROUNDS}, not {}",
            self.rounds
        );
        let mut builder = Builder::default();
        let names = design.state_names();
        let input = names
            .iter()
            .map(|name| builder.add_word(&format!("input {name}")))
            .collect_vec();
        let mut known = Vec::new();
        // A known difference hides nothing, so both evaluations start from the same variables.
        for label in &["", "related "][..1 + usize::from(self.has_related_input)] {
            let mut state = input.clone();
            for round in 1..=self.rounds {
                state = builder.add_round(design, &state, &format!("{label}round {round}"));
                ensure!(
                    builder.names.len() <= MAX_VARIABLES,
                    "{round} rounds have over {MAX_VARIABLES} unknown bytes"
                );
            }
            if self.has_feed_forward {
                let sums = state.iter().zip(&input).zip(names);
                state = sums
                    .map(|((&a, &b), name)| {
                        builder.add_sum(&[a, b], &format!("{label}output {name}'"))
                    })
                    .collect();
            }
            if self.known.is_empty() {
                known.extend(state.as_flattened().iter().flatten());
            }
            for text in &self.known {
                let (index, is_output, bytes) = parse_known(text, names)?;
                known.extend(
                    [&input, &state][usize::from(is_output)][index][bytes]
                        .iter()
                        .flatten(),
                );
            }
        }
        let input = input.as_flattened().iter().flatten().copied().collect_vec();
        let guesses = search::find_guesses(
            &builder.relations,
            &known,
            &input,
            self.iteration_count,
            self.seed,
        );
        Ok(guesses
            .into_iter()
            .sorted()
            .map(|variable| builder.names[variable].clone())
            .collect())
    }
}

/// Returns the index of the word, whether it is an output, and the range of its bytes.
fn parse_known(text: &str, names: &[String]) -> Result<(usize, bool, Range<usize>)> {
    let (word, bytes) = text.split_once(':').unwrap_or((text, "0-15"));
    let name = word.trim().trim_end_matches(['\'', '′', '’']);
    let index = names
        .iter()
        .position(|known| known.eq_ignore_ascii_case(name));
    let index = index.with_context(|| {
        format!(
            "`{text}` names no state word; those are {}",
            names.join(", ")
        )
    })?;
    let (first, last) = bytes.split_once('-').unwrap_or((bytes, bytes));
    match [first, last].map(|number| number.trim().parse::<usize>()) {
        [Ok(first), Ok(last @ ..16)] if first <= last => {
            Ok((index, name != word.trim(), first..last + 1))
        }
        _ => anyhow::bail!(
            "`{text}` must end in a byte or a range of bytes from 0 to 15, as in `:0-3`"
        ),
    }
}

/// S-boxes and shuffles only rename bytes, so variables come from XORs and from MixColumns.
#[derive(Default)]
struct Builder {
    relations: Relations,
    names: Vec<String>,
}

impl Builder {
    fn add_variable(&mut self, name: &str, byte: usize) -> usize {
        self.names.push(format!("{name}, byte {byte}"));
        self.relations.add_variable()
    }

    fn add_word(&mut self, name: &str) -> Word {
        from_fn(|byte| Some(self.add_variable(name, byte)))
    }

    fn add_sum(&mut self, terms: &[Word], name: &str) -> Word {
        from_fn(|byte| {
            let mut variables = terms.iter().filter_map(|term| term[byte]).collect_vec();
            if variables.len() > 1 {
                variables.push(self.add_variable(name, byte));
                self.relations.add_relation(variables.clone(), 1);
            }
            variables.pop()
        })
    }

    fn add_layer(&mut self, layer: Layer, input: Word, name: &str) -> Word {
        let moved = layer
            .get_byte_order()
            .map(|source| input[usize::from(source)]);
        if !layer.mixes() {
            return moved;
        }
        let output = self.add_word(name);
        for (before, after) in moved.chunks(4).zip(output.chunks(4)) {
            self.relations
                .add_relation(before.iter().chain(after).flatten().copied().collect(), 4);
        }
        output
    }

    fn add_round(&mut self, design: &Design, state: &[Word], label: &str) -> Vec<Word> {
        let mut words: Vec<Word> = Vec::new();
        for (index, operation) in design.operations().iter().enumerate() {
            let name = &format!("{label}, {}", design.describe_operation(index));
            words.push(match *operation {
                Operation::State(index) => state[index],
                Operation::Message(_) | Operation::Constant(_) => Word::default(),
                Operation::Sum(ref terms) => {
                    self.add_sum(&terms.iter().map(|&term| words[term]).collect_vec(), name)
                }
                Operation::Apply(layer, input) => self.add_layer(layer, words[input], name),
            });
        }
        design.select_next_state(&words)
    }
}
