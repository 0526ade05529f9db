//! The byte models, as SAT problems.

mod circuits;
mod cnf;
mod grid;
mod layout;

use crate::budget::WorkBudget;
use crate::design::{Layer, SHIFT_ROWS};
use crate::linear::{Span, Sum};
use crate::pattern::{Activity, Model};
use crate::trail::Link;
use circuits::{Algebra, Byte};
use cnf::{Cnf, Unary};
use grid::{Grid, xor_counts};
use itertools::Itertools;
use layout::{Layout, MIXED, UNMIXED};
use std::sync::Arc;

/// A longer XOR bounds the counts too weakly to pay for its clauses.
const MAX_COUNTED_TERMS: usize = 5;

/// Words, and the rules among them.
#[derive(Clone, Default)]
pub(crate) struct System {
    pub words: Vec<Sum>,
    pub links: Vec<Link>,
    /// Sets of words that add up to zero. A set of one is a word without a difference.
    pub xors: Vec<Vec<usize>>,
    /// Sets of words in which some word has a difference.
    pub differences: Vec<Vec<usize>>,
}

/// What a search for a pattern came to.
pub(crate) enum Answer {
    /// The activity of each word.
    Pattern(Vec<Activity>),
    Impossible,
    OutOfBudget,
}

/// Looks for patterns of one system, and keeps what it learns from one question to the next.
pub(crate) struct Solver {
    system: Arc<System>,
    model: Model,
    cnf: Cnf,
    grids: Vec<Grid>,
    /// For each word, the index of the grid of each form that has one.
    forms: Vec<[Option<usize>; 2]>,
    sboxes: Unary,
    has_byte_rules: bool,
    /// Built for the exact model, at its first pattern.
    algebra: Option<Algebra>,
}

impl Solver {
    /// A solver for patterns with fewer than `goal` active S-boxes, or fewer than a lower goal.
    pub fn new(system: &System, model: Model, goal: u32) -> Self {
        let mut solver = Self::with_count_rules(system, model, 0);
        let terms = solver.sbox_counts(&system.links);
        solver.sboxes = solver.cnf.upper_sum(&terms, goal as usize);
        solver
    }

    /// The same for `rounds` equal rounds, of which any `n` in a row have at least `least[n]`.
    pub fn with_known_runs(
        system: &System,
        model: Model,
        goal: u32,
        rounds: &[&[Link]],
        least: &[u32],
        seed: usize,
    ) -> Self {
        let mut solver = Self::with_count_rules(system, model, seed);
        let mut totals: Vec<Unary> = vec![Vec::new()];
        for round in rounds {
            let terms = solver.sbox_counts(round);
            let cnf = &mut solver.cnf;
            let in_round = cnf.upper_sum(&terms, goal as usize);
            let total = cnf.number(goal as usize);
            cnf.at_least_sum(&total, &totals[totals.len() - 1], &in_round);
            for (earlier, &least) in totals.iter().rev().zip(&least[1..]) {
                let least = least.min(goal) as usize;
                total[..least].iter().for_each(|&more| cnf.add([more]));
                for (&before, &after) in earlier.iter().zip(&total[least..]) {
                    cnf.add([!before, after]);
                }
            }
            totals.push(total);
        }
        solver.sboxes = totals.pop().unwrap_or_default();
        solver
    }

    fn sbox_counts(&self, links: &[Link]) -> Vec<Unary> {
        let counted = links.iter().filter(|link| link.is_counted);
        counted
            .map(|link| self.get_grid(link.input).count.clone())
            .collect()
    }

    /// The grid of a layer's input, or of a word that must have a difference.
    fn get_grid(&self, word: usize) -> &Grid {
        &self.grids[self.forms[word][MIXED].expect("the layout gives it one")]
    }

    fn with_count_rules(system: &System, model: Model, seed: usize) -> Self {
        let Layout { system, has_form } = Layout::new(system, model);
        let (mut cnf, mut grids) = (Cnf::new(seed), Vec::new());
        let mut add_grid = || {
            grids.push(Grid::new(&mut cnf));
            grids.len() - 1
        };
        let mut forms = has_form
            .iter()
            .map(|has| [has[MIXED].then(&mut add_grid), None])
            .collect_vec();
        // SubBytes keeps a pattern, so a round's input is its output's other form.
        for link in system
            .links
            .iter()
            .filter(|link| link.layer == Layer::Round)
        {
            forms[link.output][UNMIXED] = forms[link.input][MIXED];
        }
        for (grids, _) in forms
            .iter_mut()
            .zip(&has_form)
            .filter(|(_, has)| has[UNMIXED])
        {
            grids[UNMIXED].get_or_insert_with(&mut add_grid);
        }
        let mut solver = Self {
            system: Arc::new(system),
            model,
            cnf,
            grids,
            forms,
            sboxes: Vec::new(),
            has_byte_rules: false,
            algebra: None,
        };
        solver.add_count_rules();
        solver
    }

    fn add_count_rules(&mut self) {
        let system = Arc::clone(&self.system);
        system.links.iter().for_each(|link| self.add_link(link));
        for forms in &self.forms {
            if let [Some(mixed), Some(unmixed)] = *forms {
                self.grids[unmixed].mix_counts(&mut self.cnf, &self.grids[mixed]);
            }
        }
        for words in system
            .xors
            .iter()
            .filter(|words| words.len() <= MAX_COUNTED_TERMS)
        {
            for ((_, grids), kind) in self.list_grids(words).iter().cartesian_product(0..3) {
                let counts = grids.iter().map(|&grid| self.grids[grid].counts()[kind]);
                xor_counts(&mut self.cnf, &counts.collect_vec());
            }
        }
        for words in &system.differences {
            let literals = words.iter().map(|&word| self.get_grid(word).is_active());
            self.cnf.add(literals.collect_vec());
        }
    }

    fn add_link(&mut self, link: &Link) {
        let output = self.forms[link.output][usize::from(link.layer.mixes())];
        let [input, output] = [self.forms[link.input][MIXED], output]
            .map(|grid| &self.grids[grid.expect("the layout gives it one")]);
        let cnf = &mut self.cnf;
        cnf.equate(&input.count, &output.count);
        match link.layer {
            Layer::Round => {
                cnf.equate(&input.bytes, &output.bytes);
                input.columns.equate(cnf, &output.columns);
                input.diagonals.equate(cnf, &output.diagonals);
            }
            Layer::LastRound => {
                cnf.equate(&input.gather(SHIFT_ROWS), &output.bytes);
                input.diagonals.equate(cnf, &output.columns);
                // A column of the input and a diagonal of the output share two bytes or none.
                let (columns, diagonals) = (&input.columns.count, &output.diagonals.count);
                cnf.add([columns[1], !diagonals[2]]);
                cnf.add([diagonals[1], !columns[2]]);
                cnf.add([columns[1], diagonals[1], !input.count[2]]);
            }
            Layer::MixColumns => {
                cnf.equate(&input.bytes, &output.gather(SHIFT_ROWS));
                input.columns.equate(cnf, &output.diagonals);
            }
            Layer::Shuffle(order) => cnf.equate(&input.gather(order), &output.bytes),
        }
    }

    /// The grids of `words`, in each form in which their XOR holds.
    fn list_grids(&self, words: &[usize]) -> Vec<(usize, Vec<usize>)> {
        let form_count = if self.model == Model::Plain { 1 } else { 2 };
        let list_form = |form: usize| {
            Some((
                form,
                words
                    .iter()
                    .map(|&word| self.forms[word][form])
                    .collect::<Option<_>>()?,
            ))
        };
        (0..form_count).filter_map(list_form).collect()
    }

    fn add_byte_rules(&mut self) {
        self.has_byte_rules = true;
        self.grids
            .iter_mut()
            .for_each(|grid| grid.count_bytes(&mut self.cnf));
        for forms in &self.forms {
            if let [Some(mixed), Some(unmixed)] = *forms {
                self.grids[unmixed].mix_bytes(&mut self.cnf, &self.grids[mixed]);
            }
        }
        let system = Arc::clone(&self.system);
        system.xors.iter().for_each(|words| self.add_xor(words));
        if system
            .links
            .iter()
            .all(|link| commutes_with_rotation(link.layer))
        {
            self.break_symmetry();
        }
    }

    /// A pattern with its columns rotated is a pattern too. The first word from the middle whose active
    /// lines tell the rotations apart selects one of them.
    fn break_symmetry(&mut self) {
        let inputs = self
            .system
            .links
            .iter()
            .map(|link| link.input)
            .unique()
            .collect_vec();
        let mut is_symmetric = self.cnf.variable();
        self.cnf.add([is_symmetric]);
        for index in (0..inputs.len()).sorted_by_key(|index| index.abs_diff(inputs.len() / 2)) {
            let grid = self.get_grid(inputs[index]).clone();
            for lines in [&grid.columns, &grid.diagonals] {
                is_symmetric = lines.break_symmetry(&mut self.cnf, is_symmetric);
            }
        }
    }

    fn add_xor(&mut self, words: &[usize]) {
        for (form, grids) in self.list_grids(words) {
            let grids = grids.iter().map(|&grid| &self.grids[grid]);
            for byte in 0..16 {
                self.cnf
                    .not_just_one(&grids.clone().map(|grid| grid.bytes[byte]).collect_vec());
            }
            // The lines that meet in MixColumns.
            for line in (0..4).filter(|_| words.len() <= MAX_COUNTED_TERMS) {
                let sizes = grids
                    .clone()
                    .map(|grid| &[&grid.columns, &grid.diagonals][form].sizes[line]);
                xor_counts(&mut self.cnf, &sizes.collect_vec());
            }
        }
    }

    /// Looks for a pattern with fewer than `goal` active S-boxes.
    pub fn below(&mut self, goal: u32, budget: &WorkBudget) -> Answer {
        let Some(most) = (goal as usize).checked_sub(1) else {
            return Answer::Impossible;
        };
        let within_goal = self.sboxes.get(most).map(|&more| !more);
        loop {
            match self.cnf.solve(within_goal, budget) {
                None => return Answer::OutOfBudget,
                Some(false) => return Answer::Impossible,
                Some(true) if !self.has_byte_rules => self.add_byte_rules(),
                Some(true) => {
                    let words = (0..self.forms.len())
                        .map(|w| self.activity(w))
                        .collect_vec();
                    let broken = self.broken_relations(&words);
                    broken.iter().for_each(|relation| self.add_xor(relation));
                    if broken.is_empty()
                        && let Some(words) = self.confirm_pattern(words, budget)
                    {
                        return Answer::Pattern(words);
                    }
                }
            }
        }
    }

    /// Returns the pattern, or in the exact model adds rules that exclude it if it is not real.
    fn confirm_pattern(
        &mut self,
        words: Vec<Activity>,
        budget: &WorkBudget,
    ) -> Option<Vec<Activity>> {
        if self.model < Model::Exact {
            return Some(words);
        }
        budget.spend(words.len() as u64);
        let algebra = self
            .algebra
            .get_or_insert_with(|| Algebra::new(&self.system, &self.forms));
        let circuits = match algebra.solve_pattern(&words, &self.system.differences) {
            Ok(solution) => return Some(solution),
            Err(circuits) => circuits,
        };
        for circuit in circuits {
            let to_literal = |Byte { word, bit }| {
                let grid: Option<usize> = self.forms[word][bit / 16];
                self.grids[grid.expect("a circuit has only bytes with variables")].bytes[bit % 16]
            };
            self.cnf
                .not_just_one(&circuit.into_iter().map(to_literal).collect_vec());
        }
        None
    }

    fn activity(&self, word: usize) -> Activity {
        let bytes = |grid: usize| self.cnf.values(&self.grids[grid].bytes);
        let [bytes, unmixed] = self.forms[word].map(|grid| grid.map_or(0, bytes));
        Activity { bytes, unmixed }
    }

    /// The linear model has too many relations to list, so they join as solutions break them.
    fn broken_relations(&self, activity: &[Activity]) -> Vec<Vec<usize>> {
        if self.model != Model::Linear {
            return Vec::new();
        }
        let words = &self.system.words;
        let mut broken = Vec::new();
        for byte in 0..32 {
            let both_forms = |a: Activity| u32::from(a.bytes) << 16 | u32::from(a.unmixed);
            let (active, mut basis): (Vec<_>, Vec<_>) =
                (0..words.len()).partition(|&word| both_forms(activity[word]) >> byte & 1 == 1);
            let mut span = Span::default();
            basis.retain(|&word| span.extend(words[word]));
            let relations = active.into_iter().filter_map(|word| {
                let terms = span.terms(words[word])?.map(|term| basis[term]);
                Some(terms.chain([word]).sorted().collect_vec())
            });
            broken.extend(relations.min_by_key(Vec::len));
        }
        broken.into_iter().unique().collect()
    }
}

fn commutes_with_rotation(layer: Layer) -> bool {
    let Layer::Shuffle(order) = layer else {
        return true;
    };
    (0..16).all(|i| order[(i + 4) % 16] == (order[i] + 4) % 16)
}
