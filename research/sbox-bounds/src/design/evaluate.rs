//! Runs a design on real words.

use super::{Design, Layer, Operation};
use aes_round::{Cpu, Kernel, Vector, Word, dispatch};

impl Design {
    /// The value of each operation in one step. A constant has `constants[index]`, or zero without that.
    pub(crate) fn evaluate_step(
        &self,
        state: &[Word],
        message: &[Word],
        constants: &[Word],
    ) -> Vec<Word> {
        let mut words: Vec<Word> = Vec::new();
        for operation in &self.operations {
            words.push(match *operation {
                Operation::State(index) => state[index],
                Operation::Message(index) => message[index],
                Operation::Constant(index) => constants.get(index).copied().unwrap_or_default(),
                Operation::Sum(ref terms) => {
                    std::array::from_fn(|i| terms.iter().fold(0, |sum, &term| sum ^ words[term][i]))
                }
                Operation::Apply(layer, input) => dispatch(Apply(layer, words[input])),
            });
        }
        words
    }

    /// The next state, from one item for each operation.
    pub(crate) fn select_next_state<T: Clone>(&self, words: &[T]) -> Vec<T> {
        self.next_state
            .iter()
            .map(|&index| words[index].clone())
            .collect()
    }
}

/// SubBytes alone.
pub(super) fn substitute_bytes(word: Word) -> Word {
    let shifted = dispatch(Apply(Layer::LastRound, word));
    std::array::from_fn(|i| shifted[13 * i % 16])
}

struct Apply(Layer, Word);

impl Kernel for Apply {
    type Output = Word;

    #[inline(always)]
    fn run<C: Cpu>(self) -> Word {
        let (word, zero) = (C::X1::splat(&self.1), C::X1::zero());
        let result = match self.0 {
            Layer::Round => word.round(zero),
            Layer::LastRound => word.last_round(zero),
            Layer::MixColumns => word.inverse_last_round(zero).round(zero),
            Layer::Shuffle(order) => word.shuffle(&order),
        };
        result.word(0)
    }
}
