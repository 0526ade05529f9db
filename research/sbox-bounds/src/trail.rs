//! A design, unrolled over a number of steps.

use crate::design::{Design, Layer, Operation};
use crate::linear::{Sum, UNKNOWNS, cancel_pairs};
use crate::pattern::{Activity, Model, Pattern};

/// The word that never has a difference.
pub(crate) const ZERO: usize = 0;
/// The most steps that are ever unrolled.
const MAX_STEPS: usize = 128;

/// A layer between two words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Link {
    pub layer: Layer,
    pub input: usize,
    pub output: usize,
    /// Whether each active byte of the input counts as an active S-box.
    pub is_counted: bool,
}

impl Link {
    pub fn renumbered(&self, number: impl Fn(usize) -> usize) -> Self {
        let (input, output) = (number(self.input), number(self.output));
        Self {
            input,
            output,
            ..*self
        }
    }
}

/// The differences of all words of some steps.
pub(crate) struct Trail {
    /// Each word as a sum of the message words, the layers' outputs and a permutation's input.
    pub words: Vec<Sum>,
    /// The layers, in time order.
    pub links: Vec<Link>,
    /// The design's XORs, each as the words that add up to zero.
    pub xors: Vec<Vec<usize>>,
    /// The words of which one at least has a difference: the first message block or state.
    pub start: Vec<usize>,
    /// The state after the last step.
    pub end: Vec<usize>,
    /// For each step, the word that each operation gives.
    pub steps: Vec<Vec<usize>>,
    /// How many layers there are up to the end of each step.
    link_counts: Vec<usize>,
    unknowns: usize,
}

impl Trail {
    /// The most steps whose unknowns fit in a [`Sum`].
    pub fn max_steps(design: &Design) -> usize {
        let per_step = design.message_words() + design.count_layers();
        Self::max_steps_for_sizes(design.state_names().len(), per_step)
    }

    /// The same, where each step has `per_step` message words and layers in total.
    pub fn max_steps_for_sizes(state_words: usize, per_step: usize) -> usize {
        ((UNKNOWNS - state_words) / per_step.max(1)).min(MAX_STEPS)
    }

    /// The first steps of a trail.
    pub fn new(design: &Design, steps: usize) -> Self {
        Self::unroll(design, steps, design.is_permutation(), 0)
    }

    /// The last steps of a collision, from any state. Its layers run backwards in time, and it
    /// "starts" with the last step, which has a difference unless the states had met before.
    pub fn tail(design: &Design, steps: usize) -> Self {
        let mut trail = Self::unroll(design, steps, true, steps - 1);
        trail.links.reverse();
        trail
    }

    fn unroll(design: &Design, steps: usize, from_any_state: bool, start: usize) -> Self {
        let state_words = design.state_names().len();
        let mut trail = Self {
            words: vec![Sum::default()],
            links: Vec::new(),
            xors: Vec::new(),
            start: Vec::new(),
            end: vec![ZERO; state_words],
            steps: Vec::new(),
            link_counts: Vec::new(),
            unknowns: 0,
        };
        if from_any_state {
            trail.end = (0..state_words).map(|_| trail.unknown()).collect();
        }
        for _ in 0..steps {
            trail.add_step(design);
        }
        let inputs = &trail.steps[start][..state_words + design.message_words()];
        trail.start = inputs.iter().copied().filter(|&w| w != ZERO).collect();
        trail
    }

    fn add_step(&mut self, design: &Design) {
        let mut step: Vec<usize> = Vec::new();
        for operation in design.operations() {
            step.push(match *operation {
                Operation::State(index) => self.end[index],
                Operation::Message(_) => self.unknown(),
                Operation::Constant(_) => ZERO,
                Operation::Sum(ref terms) => self.xor(terms.iter().map(|&term| step[term])),
                Operation::Apply(_, input) if step[input] == ZERO => ZERO,
                Operation::Apply(layer, input) => {
                    let (input, output) = (step[input], self.unknown());
                    self.links.push(Link {
                        layer,
                        input,
                        output,
                        is_counted: design.is_counted(step.len()),
                    });
                    output
                }
            });
        }
        self.end = design.select_next_state(&step);
        self.steps.push(step);
        self.link_counts.push(self.links.len());
    }

    fn unknown(&mut self) -> usize {
        self.words.push(Sum::unknown(self.unknowns));
        self.unknowns += 1;
        self.words.len() - 1
    }

    fn xor(&mut self, terms: impl Iterator<Item = usize>) -> usize {
        let mut terms = without_cancelled(terms);
        if terms.len() < 2 {
            return terms.pop().unwrap_or(ZERO);
        }
        let mut sum = Sum::default();
        terms.iter().for_each(|&term| sum ^= &self.words[term]);
        terms.push(self.words.len());
        self.xors.push(terms);
        self.words.push(sum);
        self.words.len() - 1
    }

    /// How many steps reach the layer with this index, and how many layers those have.
    pub fn find_step_end(&self, link: usize) -> (usize, usize) {
        let step = self.link_counts.partition_point(|&count| count <= link);
        (step + 1, self.link_counts[step])
    }

    pub fn links_by_step(&self) -> impl Iterator<Item = &[Link]> {
        self.link_counts.iter().scan(0, |first, &end| {
            Some(&self.links[std::mem::replace(first, end)..end])
        })
    }

    /// The pattern that gives each word this activity. A collision ends where the states first meet.
    pub fn pattern(
        &self,
        design: &Design,
        model: Model,
        of: impl Fn(usize) -> Activity,
    ) -> Pattern {
        let mut steps = Vec::new();
        for step in &self.steps {
            steps.push(step.iter().map(|&word| of(word)).collect());
            let states_meet = design.next_state().iter().all(|&i| of(step[i]).bytes == 0);
            if states_meet && design.must_collide() {
                break;
            }
        }
        Pattern { model, steps }
    }
}

/// The terms of a sum, without [`ZERO`] and without pairs of equal words.
pub(crate) fn without_cancelled(terms: impl Iterator<Item = usize>) -> Vec<usize> {
    cancel_pairs(terms.filter(|&term| term != ZERO))
}
