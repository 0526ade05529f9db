//! A step function, as a list of operations on words.

mod built_in;
mod dependence;
mod evaluate;
mod file;
mod parse;
mod tokens;

pub use dependence::Dependence;
pub use file::read_design_file;

use aes_round::Word;
use itertools::Itertools;
use std::fmt;

/// The most state words that a design may have, and the most message words in a step.
pub const MAX_WORDS: usize = 64;
/// The most layers and message words, together, that a step may have.
pub const MAX_LAYERS: usize = 128;

/// Byte `i` after ShiftRows was this byte before.
pub(crate) const SHIFT_ROWS: [u8; 16] = [0, 5, 10, 15, 4, 9, 14, 3, 8, 13, 2, 7, 12, 1, 6, 11];

/// A bijection on one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    /// `A` or `R`: SubBytes, ShiftRows and MixColumns.
    Round,
    /// `S`: SubBytes and ShiftRows.
    LastRound,
    /// `MC`: MixColumns alone.
    MixColumns,
    /// Byte `i` of the output is byte `order[i]` of the input.
    Shuffle([u8; 16]),
}

impl Layer {
    /// Whether each byte of the input passes through an S-box.
    pub fn has_sboxes(self) -> bool {
        matches!(self, Self::Round | Self::LastRound)
    }

    /// Before any MixColumns, byte `i` comes from this byte of the input.
    pub(crate) fn get_byte_order(self) -> [u8; 16] {
        match self {
            Self::Round | Self::LastRound => SHIFT_ROWS,
            Self::MixColumns => std::array::from_fn(|i| i as u8),
            Self::Shuffle(order) => order,
        }
    }

    /// Whether the layer ends with MixColumns.
    pub(crate) fn mixes(self) -> bool {
        matches!(self, Self::Round | Self::MixColumns)
    }
}

/// How one word of a step comes about. Operands are indices of earlier words of the step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    /// The state word with this index, before the step.
    State(usize),
    /// The message word with this index.
    Message(usize),
    /// The declared constant with this index. It has no difference.
    Constant(usize),
    /// The XOR of distinct words, or zero if there are none.
    Sum(Vec<usize>),
    /// A layer, applied to a word.
    Apply(Layer, usize),
}

/// A step function, read from a design file. One without message words is a permutation's round.
///
/// ```
/// use sbox_bounds::Design;
///
/// let design: Design = "X0' = A(X1) + M0 \n X1' = X0 + X1".parse()?;
/// assert_eq!(design.state_names(), ["X0", "X1"]);
/// assert_eq!(design.message_words(), 1);
///
/// let mistake = "X0' = A(X1) + M0".parse::<Design>().unwrap_err();
/// assert_eq!(mistake.line, 1);
/// # Ok::<(), sbox_bounds::DesignError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Design {
    state_names: Vec<String>,
    message_words: usize,
    /// Each constant's name, and its value if the file gives one.
    constants: Vec<(String, Option<Word>)>,
    operations: Vec<Operation>,
    next_state: Vec<usize>,
    is_open_ended: bool,
    /// The operations whose S-boxes do not count.
    uncounted: Vec<usize>,
}

impl Design {
    /// The state words' names in capitals, in the order in which the file assigns them.
    pub fn state_names(&self) -> &[String] {
        &self.state_names
    }

    /// How many message words a step takes.
    pub fn message_words(&self) -> usize {
        self.message_words
    }

    /// Whether the design takes no message, so that its trails start with a difference in the state.
    pub fn is_permutation(&self) -> bool {
        self.message_words == 0
    }

    /// The same step, with trails that may end in any difference, as the LeMac paper counts them.
    /// Their bound over some steps is at most that of collisions.
    pub fn open_ended(self) -> Self {
        Self {
            is_open_ended: true,
            ..self
        }
    }

    /// Whether a trail ends with no difference in the state.
    pub fn must_collide(&self) -> bool {
        !self.is_permutation() && !self.is_open_ended
    }

    /// The words of a step: the state, the message, and then the rest, each after its operands.
    pub fn operations(&self) -> &[Operation] {
        &self.operations
    }

    /// For each state word, the index in [`operations`](Self::operations) of its next value.
    pub fn next_state(&self) -> &[usize] {
        &self.next_state
    }

    pub(crate) fn constants(&self) -> &[(String, Option<Word>)] {
        &self.constants
    }

    /// The operation with this index as an expression, in which `P` is any shuffle and `..` a long operand.
    pub fn describe_operation(&self, index: usize) -> String {
        self.describe_to_depth(index, 4)
    }

    fn describe_to_depth(&self, index: usize, depth: usize) -> String {
        let describe = |&operand: &usize| self.describe_to_depth(operand, depth - 1);
        match &self.operations[index] {
            Operation::State(word) => self.state_names[*word].clone(),
            Operation::Message(word) => format!("M{word}"),
            Operation::Constant(word) => self.constants[*word].0.clone(),
            Operation::Sum(terms) if terms.is_empty() => "0".into(),
            Operation::Sum(terms) if depth > 0 && terms.len() <= 8 => {
                terms.iter().map(describe).join(" + ")
            }
            Operation::Apply(layer, input) if depth > 0 => {
                let name = match layer {
                    Layer::Round => "A",
                    Layer::LastRound => "S",
                    Layer::MixColumns => "MC",
                    Layer::Shuffle(_) => "P",
                };
                format!("{name}({})", describe(input))
            }
            _ => "..".into(),
        }
    }

    /// Whether the operation with this index is a layer whose active S-boxes count.
    pub(crate) fn is_counted(&self, index: usize) -> bool {
        matches!(self.operations[index], Operation::Apply(layer, _) if layer.has_sboxes())
            && !self.uncounted.contains(&index)
    }

    /// The index of the input of each such layer.
    pub(crate) fn counted_inputs(&self) -> impl Iterator<Item = usize> {
        let operations = self.operations.iter().enumerate();
        operations.filter_map(|(index, operation)| match *operation {
            Operation::Apply(_, input) if self.is_counted(index) => Some(input),
            _ => None,
        })
    }

    /// How many layers a step has.
    pub(crate) fn count_layers(&self) -> usize {
        let is_layer = |operation: &&Operation| matches!(operation, Operation::Apply(..));
        self.operations.iter().filter(is_layer).count()
    }
}

/// A mistake in a design file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DesignError {
    /// The line of the mistake, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

impl DesignError {
    fn new(line: usize, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self { line, cause }
    }
}

impl fmt::Display for DesignError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for DesignError {}
