//! A candidate of either class, and the one form that its renamings share.

use crate::linear::bits;
use itertools::Itertools;

/// What a word adds from the message and from the memory, as sets of indices.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Injection {
    pub message: u64,
    pub memory: u64,
}

/// How one state word is updated.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Wire {
    pub has_round: bool,
    /// The state words that are added before the round.
    pub sources: u64,
    /// Whether the word's old value is added after the round.
    pub feeds_forward: bool,
    pub injection: Injection,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Wiring {
    pub wires: Vec<Wire>,
    pub memory: Vec<Injection>,
}

impl Injection {
    fn terms(&self) -> u32 {
        self.message.count_ones() + self.memory.count_ones()
    }

    fn names(&self) -> impl Iterator<Item = String> {
        names('R', self.memory).chain(names('M', self.message))
    }
}

impl Wire {
    /// The first XOR after a round is part of the instruction.
    pub fn xors(&self) -> u32 {
        let after = self.injection.terms() + u32::from(self.feeds_forward);
        self.sources.count_ones() - 1 + after.saturating_sub(self.has_round.into())
    }
}

fn names(letter: char, set: u64) -> impl Iterator<Item = String> {
    bits(set).map(move |index| format!("{letter}{index}"))
}

impl Wiring {
    pub fn xors(&self) -> u32 {
        let in_memory = self
            .memory
            .iter()
            .map(|word| word.terms().saturating_sub(1));
        self.wires.iter().map(Wire::xors).chain(in_memory).sum()
    }

    /// The design file, on one line.
    pub fn text(&self) -> String {
        let state = self.wires.iter().enumerate().map(|(index, wire)| {
            let sources = names('X', wire.sources).join(" + ");
            let first = if wire.has_round {
                format!("A({sources})")
            } else {
                sources
            };
            let own = names('X', u64::from(wire.feeds_forward) << index);
            let mut terms = [first].into_iter().chain(own).chain(wire.injection.names());
            format!("X{index}' = {}", terms.join(" + "))
        });
        let memory = self.memory.iter().enumerate();
        let memory =
            memory.map(|(index, word)| format!("R{index}' = {}", word.names().join(" + ")));
        state.chain(memory).join("; ")
    }

    /// The least of the copies that are numbered along the wires, one from each word.
    ///
    /// It is always the same design. In Jean and Nikolić's class all renamings have the same
    /// result; where a word has several sources or message words, a few may keep different ones.
    pub fn canonical(&self) -> Self {
        let copies = (0..self.wires.len()).map(|first| self.renamed(&self.order_from(first)));
        copies.min().unwrap_or_else(|| self.clone())
    }

    fn order_from(&self, first: usize) -> Vec<usize> {
        let words = self.wires.len();
        let mut order = Vec::with_capacity(words);
        let mut waiting = (0..words).rev().chain([first]).collect_vec();
        while let Some(word) = waiting.pop() {
            if !order.contains(&word) {
                order.push(word);
                let readers = (0..words).filter(|&w| self.wires[w].sources >> word & 1 == 1);
                waiting.extend(readers.sorted_by_key(|&w| {
                    let wire = &self.wires[w];
                    (
                        wire.has_round,
                        wire.sources.count_ones(),
                        wire.injection.memory,
                        wire.xors(),
                    )
                }));
            }
        }
        order
    }

    /// Puts the state in `order`, and numbers the message words as they then appear.
    fn renamed(&self, order: &[usize]) -> Self {
        let injections = order.iter().map(|&word| self.wires[word].injection);
        let messages = injections.sorted_by_key(|injection| injection.message.count_ones());
        let messages = messages
            .flat_map(|injection| bits(injection.message))
            .unique()
            .collect_vec();
        let renumber = |set: u64, order: &[usize]| {
            order
                .iter()
                .enumerate()
                .map(|(new, old)| (set >> old & 1) << new)
                .sum()
        };
        let inject = |injection: &Injection| Injection {
            message: renumber(injection.message, &messages),
            ..*injection
        };
        let wire = |wire: Wire| Wire {
            sources: renumber(wire.sources, order),
            injection: inject(&wire.injection),
            ..wire
        };
        Self {
            wires: order.iter().map(|&word| wire(self.wires[word])).collect(),
            memory: self.memory.iter().map(inject).collect(),
        }
    }
}
