//! Words as sums of unknowns over GF(2).

use itertools::Itertools;
use std::ops::BitXorAssign;

const LIMBS: usize = 8;
/// How many unknowns a [`Sum`] can mention.
pub(crate) const UNKNOWNS: usize = 64 * LIMBS;

/// A set of unknowns, which stands for their XOR.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sum([u64; LIMBS]);

impl Sum {
    pub fn unknown(index: usize) -> Self {
        let mut sum = Self::default();
        sum.0[index / 64] = 1 << (index % 64);
        sum
    }

    pub fn is_zero(&self) -> bool {
        self.0.iter().fold(0, |any, limb| any | limb) == 0
    }

    pub fn has(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// Equal for equal sums, and much cheaper to compare.
    pub fn digest(&self) -> u64 {
        self.0
            .iter()
            .fold(0, |digest, limb| digest.rotate_left(9) ^ limb)
    }

    fn last(&self) -> Option<usize> {
        let limb = self.0.iter().rposition(|&limb| limb != 0)?;
        Some(64 * limb + self.0[limb].ilog2() as usize)
    }
}

impl BitXorAssign<&Sum> for Sum {
    fn bitxor_assign(&mut self, other: &Sum) {
        for limb in 0..LIMBS {
            self.0[limb] ^= other.0[limb];
        }
    }
}

/// Imposes `words[index] = 0`, by eliminating one unknown from all words.
pub(crate) fn set_to_zero(words: &mut [Sum], index: usize) {
    let equation = words[index];
    let Some(pivot) = equation.last() else { return };
    for word in words.iter_mut().filter(|word| word.has(pivot)) {
        *word ^= &equation;
    }
}

/// The span of some words, which can write any of its members in terms of them.
#[derive(Default)]
pub(crate) struct Span {
    /// A pivot, a reduced word, and the words of the basis that add up to it.
    rows: Vec<(usize, Sum, Sum)>,
}

impl Span {
    fn reduce(&self, mut word: Sum) -> (Sum, Sum) {
        let mut terms = Sum::default();
        for (pivot, row, row_terms) in &self.rows {
            if word.has(*pivot) {
                word ^= row;
                terms ^= row_terms;
            }
        }
        (word, terms)
    }

    /// Adds `word` to the basis unless it is in the span already, and says whether it did.
    pub fn extend(&mut self, word: Sum) -> bool {
        let (rest, mut terms) = self.reduce(word);
        let Some(pivot) = rest.last() else {
            return false;
        };
        terms ^= &Sum::unknown(self.rows.len());
        self.rows.push((pivot, rest, terms));
        true
    }

    /// The words of the basis that add up to `word`, numbered in the order of their addition.
    pub fn terms(&self, word: Sum) -> Option<impl Iterator<Item = usize>> {
        let (rest, terms) = self.reduce(word);
        let indices = (0..self.rows.len()).filter(move |&index| terms.has(index));
        rest.is_zero().then_some(indices)
    }
}

/// The terms that occur an odd number of times, in rising order.
pub(crate) fn cancel_pairs(terms: impl Iterator<Item = usize>) -> Vec<usize> {
    let terms = terms.sorted_unstable().dedup_with_count();
    terms
        .filter(|(count, _)| count % 2 == 1)
        .map(|(_, term)| term)
        .collect()
}

/// The indices of the set bits.
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let index = (set != 0).then_some(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(index)
    })
}

/// Relations among at most 64 distinct non-zero words, each as the set of words that add up to
/// zero: all those of three or four words, and enough longer ones to span the rest.
pub(crate) fn short_relations(words: &[Sum]) -> Vec<u64> {
    let mut span = Span::default();
    let mut basis = Vec::new();
    let mut coordinates = Vec::with_capacity(words.len());
    let mut fundamental = Vec::new();
    for (index, &word) in words.iter().enumerate() {
        if span.extend(word) {
            basis.push(1u64 << index);
            coordinates.push(1 << index);
        } else {
            let terms = span.terms(word).into_iter().flatten();
            coordinates.push(terms.map(|term| basis[term]).sum::<u64>());
            fundamental.push(coordinates[index] | 1 << index);
        }
    }

    let related = fundamental.iter().fold(0, |all, relation| all | relation);
    let mut sums = Vec::new();
    for a in bits(related) {
        sums.push((coordinates[a], 1u64 << a));
        let earlier = bits(related & ((1 << a) - 1));
        sums.extend(earlier.map(|b| (coordinates[a] ^ coordinates[b], 1 << a | 1 << b)));
    }
    sums.sort_unstable_by_key(|&(sum, _)| sum);
    let mut relations = Vec::new();
    for equal in sums.chunk_by(|a, b| a.0 == b.0) {
        for (index, a) in equal.iter().enumerate() {
            relations.extend(equal[..index].iter().map(|b| a.1 | b.1));
        }
    }
    relations.extend(fundamental);
    relations.sort_unstable_by_key(|&relation| (relation.count_ones(), relation));
    relations.dedup();
    relations
}
