//! The model of counts: how many bytes, columns and diagonals of each word are active.
//!
//! Every rule bounds one count by a rising function of others. So once the counts at the S-boxes
//! are fixed, the largest values that the rules leave for the rest are a solution, and the search
//! branches at the S-boxes only.

use super::node::MAX_CORE_WORDS;
use crate::design::Layer;
use crate::linear::bits;
use crate::trail::Link;

const BYTES: usize = 0;
const COLUMNS: usize = 1;
const DIAGONALS: usize = 2;
const UNMIXED_BYTES: usize = 3;
/// The unmixed form's diagonals need no count: they are the word's columns.
const UNMIXED_COLUMNS: usize = 4;

/// After this many branches a part is taken to fit, which is safe.
const MAX_BRANCHES: u64 = 2000;

/// Words that all have a difference, joined by layers and relations.
pub(super) struct Part {
    pub words: usize,
    pub links: Vec<Link>,
    pub relations: Vec<u64>,
}

/// The values left for a word's five counts, padded so that the compiler uses vectors.
#[derive(Clone, Copy, PartialEq)]
struct Range {
    low: [u8; 8],
    high: [u8; 8],
}

type Ranges = [Range; MAX_CORE_WORDS];

/// Pairs of counts, of the input and of the output, that a layer keeps equal.
fn kept_counts(layer: Layer) -> &'static [(usize, usize)] {
    match layer {
        Layer::Round => &[
            (BYTES, UNMIXED_BYTES),
            (COLUMNS, UNMIXED_COLUMNS),
            (DIAGONALS, COLUMNS),
        ],
        Layer::LastRound => &[(BYTES, BYTES), (DIAGONALS, COLUMNS)],
        Layer::MixColumns => &[(BYTES, UNMIXED_BYTES), (COLUMNS, COLUMNS)],
        Layer::Shuffle(_) => &[(BYTES, BYTES)],
    }
}

impl Range {
    const ANY: Self = Self {
        low: [1, 1, 1, 1, 1, 0, 0, 0],
        high: [16, 4, 4, 16, 4, 0, 0, 0],
    };

    fn raise(&mut self, count: usize, low: u8) {
        self.low[count] = self.low[count].max(low);
    }

    fn lower(&mut self, count: usize, high: u8) {
        self.high[count] = self.high[count].min(high);
    }

    fn is_empty(&self) -> bool {
        (0..8).fold(false, |any, i| any | (self.low[i] > self.high[i]))
    }

    /// The rules within one word. The range must not be empty.
    fn narrow(&mut self) {
        let Self { low, high } = *self;
        for (bytes, a, b) in [
            (BYTES, COLUMNS, DIAGONALS),
            (UNMIXED_BYTES, UNMIXED_COLUMNS, COLUMNS),
        ] {
            self.lower(bytes, high[a] * high[b]);
            for (lines, across) in [(a, b), (b, a)] {
                self.lower(lines, high[bytes]);
                self.raise(bytes, low[lines]);
                self.raise(lines, low[bytes].div_ceil(high[across]));
            }
        }
        self.lower(COLUMNS, (high[BYTES] + high[UNMIXED_BYTES]) / 5);
        self.raise(
            BYTES,
            (5 * low[COLUMNS]).saturating_sub(high[UNMIXED_BYTES]),
        );
        self.raise(
            UNMIXED_BYTES,
            (5 * low[COLUMNS]).saturating_sub(high[BYTES]),
        );
    }
}

impl Part {
    pub fn sbox_layers(&self) -> u32 {
        self.links.iter().filter(|link| link.is_counted).count() as u32
    }

    /// Equal for parts with the same rules.
    pub fn key(&self) -> Box<[u64]> {
        let code = |link: &Link| {
            let kind = match link.layer {
                Layer::Round => 1,
                Layer::LastRound => 2,
                Layer::MixColumns => 3,
                Layer::Shuffle(_) => 4,
            };
            (usize::from(link.is_counted) << 15 | kind << 12 | link.input << 6 | link.output) as u64
        };
        let links = self
            .links
            .chunks(4)
            .map(|four| four.iter().fold(0, |k, l| k << 16 | code(l)));
        links
            .chain([0])
            .chain(self.relations.iter().copied())
            .collect()
    }

    /// A cost of at most `budget` that the model does not refuse, if there is one.
    pub fn solve(&self, budget: u32, work: &mut u64) -> Option<u32> {
        let mut weights = [0; MAX_CORE_WORDS];
        for link in self.links.iter().filter(|link| link.is_counted) {
            weights[link.input] += 1;
        }
        let counted = (0..self.words)
            .filter(|&w| weights[w] > 0)
            .map(|w| 1 << w)
            .sum();
        let mut search = Search {
            part: self,
            budget,
            weights,
            counted,
            covers: self.covers(counted),
            failures: self.likely_failures(),
            branches: 0,
        };
        let cost = search.solve([Range::ANY; MAX_CORE_WORDS], u64::MAX >> (64 - self.words));
        *work += search.branches;
        cost
    }

    /// A first guess: a layer's input fails the more, the more short relations the layer is in.
    fn likely_failures(&self) -> [u32; MAX_CORE_WORDS] {
        let mut failures = [1; MAX_CORE_WORDS];
        for link in &self.links {
            let sides = 1 << link.input | 1 << link.output;
            let relations = self.relations.iter().filter(|&set| set & sides != 0);
            failures[link.input] += relations.map(|set| 32 >> set.count_ones()).sum::<u32>();
        }
        failures
    }

    /// Words, each with a set of S-box inputs whose bytes bound those of both its forms. That set
    /// has five active bytes for each active column of the word.
    fn covers(&self, counted: u64) -> Vec<(usize, u64)> {
        let mut sources = [0u64; MAX_CORE_WORDS];
        for link in self
            .links
            .iter()
            .filter(|link| link.layer == Layer::Round && link.is_counted)
        {
            sources[link.output] = 1 << link.input;
        }
        let inputs_of = |set: u64| {
            bits(set).try_fold(0, |all, word| {
                (sources[word] & !all != 0).then_some(all | sources[word])
            })
        };
        let mut covers = Vec::new();
        for word in 0..self.words {
            let relations = self.relations.iter().filter(|&set| set >> word & 1 == 1);
            let sums = || {
                relations
                    .clone()
                    .map(|set| set ^ 1 << word)
                    .chain([1 << word])
            };
            for own in sums().filter(|set| set & !counted == 0) {
                let unmixed = sums().filter_map(inputs_of).filter(|set| set & own == 0);
                covers.extend(unmixed.map(|set| (word, own | set)));
            }
        }
        covers.sort_unstable_by_key(|&(word, set)| (set.count_ones(), set, word));
        covers
    }
}

struct Search<'a> {
    part: &'a Part,
    budget: u32,
    /// For each word, the layers with S-boxes that it enters.
    weights: [u32; MAX_CORE_WORDS],
    /// The words that enter any.
    counted: u64,
    covers: Vec<(usize, u64)>,
    /// How often each word's least count has failed at once. Such words are tried first.
    failures: [u32; MAX_CORE_WORDS],
    branches: u64,
}

impl Search<'_> {
    fn solve(&mut self, mut ranges: Ranges, mut changed: u64) -> Option<u32> {
        loop {
            self.propagate(&mut ranges, changed)?;
            self.branches += 1;
            if self.branches > MAX_BRANCHES {
                return Some(self.budget);
            }
            let spread = |word: usize| ranges[word].high[BYTES] - ranges[word].low[BYTES];
            let urgency = |&word: &usize| 64 * self.failures[word] / u32::from(spread(word));
            let open = bits(self.counted).filter(|&word| spread(word) > 0);
            let Some(word) = open.max_by_key(urgency) else {
                return Some(self.least_cost(&ranges));
            };

            // The word has its least count, or more.
            changed = 1 << word;
            let (mut fixed, branches) = (ranges, self.branches);
            fixed[word].high[BYTES] = fixed[word].low[BYTES];
            if let Some(cost) = self.solve(fixed, changed) {
                return Some(cost);
            }
            self.failures[word] += u32::from(self.branches == branches);
            ranges[word].low[BYTES] += 1;
        }
    }

    fn least_cost(&self, ranges: &Ranges) -> u32 {
        let cost = |word: usize| self.weights[word] * u32::from(ranges[word].low[BYTES]);
        bits(self.counted).map(cost).sum()
    }

    /// Narrows the ranges until no rule narrows them further, or one is empty.
    fn propagate(&self, ranges: &mut Ranges, mut changed: u64) -> Option<()> {
        while changed != 0 {
            let words = std::mem::take(&mut changed);
            let mut store = |ranges: &mut Ranges, word: usize, range: Range| {
                changed |= u64::from(ranges[word] != range) << word;
                ranges[word] = range;
                (!range.is_empty()).then_some(())
            };
            for word in bits(words) {
                let mut range = ranges[word];
                range.narrow();
                store(ranges, word, range)?;
            }
            for link in &self.part.links {
                if (words >> link.input | words >> link.output) & 1 == 1 {
                    let (mut input, mut output) = (ranges[link.input], ranges[link.output]);
                    for &(a, b) in kept_counts(link.layer) {
                        input.raise(a, output.low[b]);
                        input.lower(a, output.high[b]);
                        (output.low[b], output.high[b]) = (input.low[a], input.high[a]);
                    }
                    store(ranges, link.input, input)?;
                    for i in 0..8 {
                        output.raise(i, ranges[link.output].low[i]);
                        output.lower(i, ranges[link.output].high[i]);
                    }
                    store(ranges, link.output, output)?;
                }
            }
            for &relation in self.part.relations.iter().filter(|&set| set & words != 0) {
                let (total, largest) = totals(ranges, relation);
                for word in bits(relation) {
                    store(ranges, word, within_sum(ranges[word], total, largest))?;
                }
            }
            if changed == 0 {
                changed = self.apply_budget(ranges)?;
            }
        }
        Some(())
    }

    /// Lowers the counts to what the budget leaves, and returns the words that changed.
    fn apply_budget(&self, ranges: &mut Ranges) -> Option<u64> {
        let mut spare = self.budget.checked_sub(self.least_cost(ranges))?;
        let mut owed = [0; MAX_CORE_WORDS];
        let mut taken = 0;
        for &(word, cover) in &self.covers {
            if cover & taken == 0 {
                let paid: u32 = bits(cover).map(|w| u32::from(ranges[w].low[BYTES])).sum();
                let debt = (5 * u32::from(ranges[word].low[COLUMNS])).saturating_sub(paid);
                if debt > 0 {
                    spare = spare.checked_sub(debt)?;
                    taken |= cover;
                    bits(cover).for_each(|w| owed[w] = debt);
                }
            }
        }
        let mut changed = 0;
        for word in bits(self.counted) {
            let range = &mut ranges[word];
            let high = u32::from(range.low[BYTES]) + (spare + owed[word]) / self.weights[word];
            if high < u32::from(range.high[BYTES]) {
                range.high[BYTES] = high as u8;
                changed |= 1 << word;
            }
        }
        Some(changed)
    }
}

/// For each count, the sum of its upper limits over a relation, and the largest need: a word's
/// lower limit plus its upper limit.
fn totals(ranges: &Ranges, relation: u64) -> ([u8; 8], [u8; 8]) {
    let (mut total, mut largest) = ([0; 8], [0; 8]);
    for Range { low, high } in bits(relation).map(|word| &ranges[word]) {
        for i in 0..8 {
            total[i] += high[i];
            largest[i] = largest[i].max(low[i] + high[i]);
        }
    }
    (total, largest)
}

/// No count in a relation exceeds the sum of the others.
fn within_sum(mut range: Range, total: [u8; 8], largest: [u8; 8]) -> Range {
    for i in 0..8 {
        let others = total[i] - range.high[i];
        // The word with the largest need cannot meet it itself.
        let is_other = largest[i] != range.low[i] + range.high[i];
        range.raise(i, u8::from(is_other) * largest[i].saturating_sub(others));
        range.lower(i, others);
    }
    range
}
