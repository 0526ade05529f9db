//! Which words of a design are keyed, and which are its message schedule's memory.

use crate::design::{Design, Operation};
use crate::linear::cancel_pairs;
use anyhow::{Result, ensure};
use itertools::Itertools;

/// The limit of `ewcdm`.
const MAX_BLOCK_WORDS: usize = 16;

/// The constants of an `ewcdm::Scheme`.
pub(super) struct Sizes {
    /// The design's index of each of the scheme's state words: the keyed ones, and then the memory.
    pub order: Vec<usize>,
    pub keyed: usize,
    pub folded: usize,
    pub blank_steps: usize,
}

impl Sizes {
    /// Memory starts at zero. If blank steps can empty it they do, and otherwise it is folded too.
    pub fn new(design: &Design) -> Result<Self> {
        let block_words = design.message_words();
        ensure!(
            (1..=MAX_BLOCK_WORDS).contains(&block_words),
            "a MAC takes 1 to {MAX_BLOCK_WORDS} message words in a step, not {block_words}"
        );
        let sources = list_sources(design);
        let mut is_memory = sources.iter().map(Option::is_some).collect_vec();
        for _ in 0..sources.len() {
            for (index, sources) in sources.iter().enumerate() {
                is_memory[index] &= sources.iter().flatten().all(|&source| is_memory[source]);
            }
        }
        let (memory, keyed): (Vec<_>, Vec<_>) =
            (0..sources.len()).partition(|&index| is_memory[index]);
        ensure!(
            !keyed.is_empty(),
            "every state word is a sum of message words, so none can hold a key"
        );

        // Each word of the memory as a sum of those before the blank steps.
        let mut contents = memory.iter().map(|&index| vec![index]).collect_vec();
        let blank_steps = (0..=memory.len()).find(|_| {
            let is_empty = contents.iter().all(Vec::is_empty);
            for terms in &mut contents {
                let expanded = terms
                    .iter()
                    .flat_map(|&term| sources[term].iter().flatten().copied());
                *terms = cancel_pairs(expanded);
            }
            is_empty
        });
        Ok(Self {
            keyed: keyed.len(),
            folded: blank_steps.map_or(sources.len(), |_| keyed.len()),
            blank_steps: blank_steps.unwrap_or(0),
            order: [keyed, memory].concat(),
        })
    }
}

/// For each state word, the state words that its next value adds, or `None` if it also has a layer's output.
fn list_sources(design: &Design) -> Vec<Option<Vec<usize>>> {
    let mut sources: Vec<Option<Vec<usize>>> = Vec::new();
    for operation in design.operations() {
        sources.push(match operation {
            Operation::State(index) => Some(vec![*index]),
            Operation::Message(_) | Operation::Constant(_) => Some(Vec::new()),
            Operation::Sum(terms) => {
                let terms: Option<Vec<_>> =
                    terms.iter().map(|&term| sources[term].as_ref()).collect();
                terms.map(|terms| cancel_pairs(terms.into_iter().flatten().copied()))
            }
            Operation::Apply(..) => None,
        });
    }
    design.select_next_state(&sources)
}
