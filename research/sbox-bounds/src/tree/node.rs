//! A node of the tree: which layers have a difference, and what follows for whole words.

use crate::bytes::System;
use crate::linear::{Sum, bits, set_to_zero, short_relations};
use crate::trail::{Link, Trail, ZERO, without_cancelled};
use itertools::Itertools;
use std::collections::HashMap;

/// A [`Core`] keeps sets of words in a `u64`.
pub(super) const MAX_CORE_WORDS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Undecided,
    Zero,
    Active,
}

#[derive(Clone)]
pub(super) struct Node {
    /// The input and the output of each layer, and then the first word with a difference.
    words: Vec<Sum>,
    status: Vec<Status>,
    /// The index of that first word in the trail's start.
    first: usize,
}

/// The distinct words at the active layers. Its rules are a part of the linear model's.
pub(super) struct Core {
    /// Word 0 starts the trail.
    pub words: Vec<Sum>,
    pub links: Vec<Link>,
    pub relations: Vec<u64>,
    /// Active layers with S-boxes that did not fit. Each costs at least one.
    pub left_out: u32,
}

impl Node {
    /// The trails whose first difference is in word `first` of the start, if there can be any.
    pub fn root(trail: &Trail, first: usize, must_collide: bool) -> Option<Self> {
        let mut all = trail.words.clone();
        let end = if must_collide { &trail.end[..] } else { &[] };
        for &word in trail.start[..first].iter().chain(end) {
            set_to_zero(&mut all, word);
        }
        let ends = trail
            .links
            .iter()
            .flat_map(|link| [link.input, link.output]);
        let words = ends
            .chain([trail.start[first]])
            .map(|word| all[word])
            .collect();
        let status = vec![Status::Undecided; trail.links.len()];
        Self {
            words,
            status,
            first,
        }
        .settled()
    }

    pub fn undecided(&self) -> Option<usize> {
        self.status.iter().position(|&s| s == Status::Undecided)
    }

    pub fn with_zero(mut self, layer: usize) -> Option<Self> {
        set_to_zero(&mut self.words, 2 * layer);
        self.settled()
    }

    pub fn with_active(mut self, layer: usize) -> Self {
        self.status[layer] = Status::Active;
        self.spread_activity();
        self
    }

    /// A layer is a bijection, so a zero on one side is a zero on the other.
    fn settled(mut self) -> Option<Self> {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for layer in 0..self.status.len() {
                let status = self.status[layer];
                if status != Status::Zero && self.sides(layer).iter().any(Sum::is_zero) {
                    if status == Status::Active {
                        return None;
                    }
                    set_to_zero(&mut self.words, 2 * layer);
                    set_to_zero(&mut self.words, 2 * layer + 1);
                    self.status[layer] = Status::Zero;
                    has_changed = true;
                }
            }
        }
        self.spread_activity();
        (!self.start().is_zero()).then_some(self)
    }

    /// A layer that shares a word with an active one is active.
    fn spread_activity(&mut self) {
        let with_digest = |word: &Sum| (word.digest(), *word);
        let sides = self
            .layers(Status::Active)
            .flat_map(|layer| self.sides(layer));
        let mut active = sides.chain([&self.start()]).map(with_digest).collect_vec();
        for layer in 0..self.status.len() {
            let is_active = |word| active.contains(&with_digest(word));
            if self.status[layer] == Status::Undecided && self.sides(layer).iter().any(is_active) {
                self.status[layer] = Status::Active;
                active.extend(self.sides(layer).iter().map(with_digest));
            }
        }
    }

    fn sides(&self, layer: usize) -> &[Sum] {
        &self.words[2 * layer..][..2]
    }

    fn start(&self) -> Sum {
        self.words[self.words.len() - 1]
    }

    fn layers(&self, status: Status) -> impl Iterator<Item = usize> {
        self.status.iter().positions(move |&s| s == status)
    }

    /// The core of the first `link_count` layers.
    pub fn core(&self, trail: &Trail, link_count: usize) -> Core {
        let mut words = vec![self.start()];
        let mut links = Vec::new();
        let mut left_out = 0;
        for index in self
            .layers(Status::Active)
            .take_while(|&index| index < link_count)
        {
            let link = trail.links[index];
            if words.len() + 2 > MAX_CORE_WORDS {
                left_out += u32::from(link.is_counted);
                continue;
            }
            let [input, output] = [0, 1].map(|side| {
                let word = self.sides(index)[side];
                words
                    .iter()
                    .position(|known| *known == word)
                    .unwrap_or_else(|| {
                        words.push(word);
                        words.len() - 1
                    })
            });
            links.push(Link {
                input,
                output,
                ..link
            });
        }
        let relations = short_relations(&words);
        Core {
            words,
            links,
            relations,
            left_out,
        }
    }

    /// The whole linear model of a leaf, and where in it each word of the trail is.
    pub fn system(&self, trail: &Trail, must_collide: bool) -> (System, Vec<usize>) {
        let mut all = trail.words.clone();
        let zero_links = self.layers(Status::Zero).map(|layer| &trail.links[layer]);
        let zero_words = zero_links.flat_map(|link| [&link.input, &link.output]);
        let end = if must_collide { &trail.end[..] } else { &[] };
        for &word in zero_words.chain(&trail.start[..self.first]).chain(end) {
            set_to_zero(&mut all, word);
        }

        // The zero word comes first, and the core next, so that its short relations are listed.
        let links = self
            .layers(Status::Active)
            .map(|layer| trail.links[layer])
            .collect_vec();
        let sides = links.iter().flat_map(|link| [link.input, link.output]);
        let order = [ZERO].into_iter().chain(sides).chain(0..all.len());
        let words = order.map(|word| all[word]).unique().collect_vec();
        let places: HashMap<Sum, usize> = words.iter().copied().zip(0..).collect();
        let place = all.iter().map(|word| places[word]).collect_vec();

        let listed = &words[1..words.len().min(1 + MAX_CORE_WORDS.min(2 * links.len()))];
        let short = short_relations(listed).into_iter();
        let short = short.map(|relation| bits(relation).map(|i| i + 1).collect_vec());
        let own = trail
            .xors
            .iter()
            .map(|xor| without_cancelled(xor.iter().map(|&w| place[w])));
        let starts = [trail.start[self.first]].into_iter();
        let active = starts.chain(links.iter().map(|link| link.input));
        let system = System {
            differences: active.map(|word| vec![place[word]]).collect(),
            links: links
                .iter()
                .map(|link| link.renumbered(|word| place[word]))
                .collect(),
            xors: short.chain(own).chain([vec![ZERO]]).unique().collect(),
            words,
        };
        (system, place)
    }
}

impl Core {
    pub fn system(&self) -> System {
        System {
            words: self.words.clone(),
            links: self.links.clone(),
            xors: self
                .relations
                .iter()
                .map(|&set| bits(set).collect())
                .collect(),
            differences: (0..self.words.len()).map(|word| vec![word]).collect(),
        }
    }
}
