//! The three models written down directly: one variable per byte, every relation listed, and no
//! counts, symmetry or branching on words. It shares only the parser and the SAT solver.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use itertools::Itertools;
use sbox_bounds::{Design, Layer, Model, Operation};

/// A word's bytes, then those of its form before ShiftRows and MixColumns.
type Word = [Lit; 32];

struct Problem {
    solver: BasicSolver,
    words: Vec<Word>,
}

impl Problem {
    fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.solver
            .add_clause_reuse(&mut clause.into_iter().collect());
    }

    fn not_just_one(&mut self, bytes: &[Lit]) {
        for (index, &byte) in bytes.iter().enumerate() {
            self.add([&bytes[..index], &[!byte], &bytes[index + 1..]].concat());
        }
    }

    fn mix_columns(&mut self, before: &[Lit], after: &[Lit]) {
        for column in [0..4, 4..8, 8..12, 12..16] {
            let bytes = [&before[column.clone()], &after[column]].concat();
            for five in bytes.into_iter().combinations(5) {
                self.not_just_one(&five);
            }
        }
    }

    fn apply(&mut self, layer: Layer, input: &Word, output: &Word, model: Model) {
        let moved = match layer {
            Layer::Round | Layer::LastRound => shift_rows(input),
            Layer::MixColumns => input[..16].to_vec(),
            Layer::Shuffle(order) => order.map(|i| input[usize::from(i)]).to_vec(),
        };
        let equal = match layer {
            Layer::Round | Layer::MixColumns if model == Model::Plain => {
                return self.mix_columns(&moved, output);
            }
            Layer::Round | Layer::MixColumns => shift_rows(&output[16..]),
            _ => output[..16].to_vec(),
        };
        moved
            .into_iter()
            .zip(equal)
            .for_each(|(a, b)| self.not_just_one(&[a, b]));
    }

    fn allow_at_most(&mut self, most: usize, bytes: &[Lit]) {
        let mut exceeds: Vec<Lit> = Vec::new();
        for &byte in bytes {
            let next = (0..=most).map(|_| self.variable()).collect_vec();
            self.add([!byte, next[0]]);
            for (count, &before) in exceeds.iter().enumerate().take(most) {
                self.add([!before, next[count]]);
                self.add([!before, !byte, next[count + 1]]);
            }
            self.add([!next[most]]);
            exceeds = next;
        }
    }
}

fn shift_rows(bytes: &[Lit]) -> Vec<Lit> {
    (0..16).map(|i| bytes[(i + 4 * (i % 4)) % 16]).collect()
}

/// Every sum of the relations that contains no other one.
fn all_relations(basis: &[u128]) -> Vec<u128> {
    let sums = basis
        .iter()
        .powerset()
        .map(|some| some.into_iter().fold(0, |sum, r| sum ^ r));
    let mut relations: Vec<u128> = Vec::new();
    for sum in sums
        .filter(|&sum| sum != 0)
        .sorted_by_key(|sum| sum.count_ones())
    {
        if relations.iter().all(|shorter| shorter & !sum != 0) {
            relations.push(sum);
        }
    }
    relations
}

/// Whether the model has a trail of `steps` steps with at most `most` active S-boxes.
pub fn has_trail(design: &Design, model: Model, steps: usize, most: u32) -> bool {
    let mut problem = Problem {
        solver: BasicSolver::default(),
        words: Vec::new(),
    };
    let new_word = |problem: &mut Problem| {
        let word = [(); 32].map(|()| problem.variable());
        if model != Model::Plain {
            problem.mix_columns(&shift_rows(&word[16..]), &word);
        }
        problem.words.push(word);
        problem.words.len() - 1
    };
    // Words are sets of one, and the zero word is the empty set.
    let only = |word: u128| word.trailing_zeros() as usize;
    let mut state = vec![0u128; design.next_state().len()];
    if design.is_permutation() {
        state.fill_with(|| 1 << new_word(&mut problem));
    }
    let (mut relations, mut sboxes) = (Vec::new(), Vec::new());
    for step in 0..steps {
        let mut words: Vec<u128> = Vec::new();
        for operation in design.operations() {
            words.push(match *operation {
                Operation::State(index) => state[index],
                Operation::Constant(_) => 0,
                Operation::Message(_) => 1 << new_word(&mut problem),
                Operation::Sum(ref terms) => match terms.iter().fold(0, |sum, &t| sum ^ words[t]) {
                    terms if terms.count_ones() < 2 => terms,
                    terms => {
                        let sum = 1 << new_word(&mut problem);
                        relations.push(terms | sum);
                        sum
                    }
                },
                Operation::Apply(_, input) if words[input] == 0 => 0,
                Operation::Apply(layer, input) => {
                    let word = new_word(&mut problem);
                    let [input, output] = [only(words[input]), word].map(|w| problem.words[w]);
                    problem.apply(layer, &input, &output, model);
                    sboxes.extend(input[..16].iter().filter(|_| layer.has_sboxes()));
                    1 << word
                }
            });
        }
        if step == 0 {
            let inputs = words[..state.len() + design.message_words()]
                .iter()
                .filter(|&&w| w != 0);
            let bytes = inputs.flat_map(|&word| problem.words[only(word)][..16].to_vec());
            problem.add(bytes.collect_vec());
        }
        state = design
            .next_state()
            .iter()
            .map(|&word| words[word])
            .collect();
    }

    if model == Model::Linear {
        relations = all_relations(&relations);
    }
    if !design.is_permutation() {
        relations.extend(state);
    }
    let bytes = if model == Model::Plain { 16 } else { 32 };
    for (relation, byte) in relations.into_iter().cartesian_product(0..bytes) {
        let words = problem
            .words
            .iter()
            .enumerate()
            .filter(|(w, _)| relation >> w & 1 == 1);
        problem.not_just_one(&words.map(|(_, word)| word[byte]).collect_vec());
    }
    problem.allow_at_most(most as usize, &sboxes);
    problem.solver.solve_limited(&[]) == lbool::TRUE
}
