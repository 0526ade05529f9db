//! Clauses and unary numbers, on the SAT solver.

use crate::budget::{WorkBudget, has_passed};
use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};
use std::time::Instant;

/// A conflict takes about as long as this many nodes of the tree.
const WORK_PER_CONFLICT: u64 = 4;
/// This many clauses take about as long to add as one node.
const CLAUSES_PER_WORK: u64 = 100;

/// A number in unary: literal `i` says that it exceeds `i`.
pub(super) type Unary = Vec<Lit>;

#[derive(Default)]
struct Limits {
    work: u64,
    work_limit: u64,
    deadline: Option<Instant>,
    is_late: bool,
}

impl Callbacks for Limits {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        if matches!(kind, ClauseKind::Learnt) {
            self.work += WORK_PER_CONFLICT;
            self.is_late = has_passed(self.deadline);
        }
    }

    fn stop(&self) -> bool {
        self.is_late || self.work >= self.work_limit
    }
}

pub(super) struct Cnf {
    solver: Solver<Limits>,
    clause: Vec<Lit>,
    unpaid_clauses: u64,
}

impl Cnf {
    /// Solvers with different seeds search in different orders.
    pub fn new(seed: usize) -> Self {
        let options = SolverOpts {
            random_seed: 1e6 + seed as f64,
            rnd_init_act: seed > 0,
            ..SolverOpts::default()
        };
        Self {
            solver: Solver::new(options, Limits::default()),
            clause: Vec::new(),
            unpaid_clauses: 0,
        }
    }

    pub fn variable(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(clause);
        self.solver.add_clause_reuse(&mut self.clause);
        self.unpaid_clauses += 1;
    }

    pub fn equate(&mut self, a: &[Lit], b: &[Lit]) {
        for (&a, &b) in a.iter().zip(b).filter(|(a, b)| a != b) {
            self.add([!a, b]);
            self.add([a, !b]);
        }
    }

    /// Forbids exactly one of `literals` to be true.
    pub fn not_just_one(&mut self, literals: &[Lit]) {
        for alone in 0..literals.len() {
            self.add(literals.iter().enumerate().map(|(i, &l)| l ^ (i == alone)));
        }
    }

    /// A number from 0 to `most`.
    pub fn number(&mut self, most: usize) -> Unary {
        let number: Unary = (0..most).map(|_| self.variable()).collect();
        for pair in number.windows(2) {
            self.add([!pair[1], pair[0]]);
        }
        number
    }

    /// `total <= a + b`.
    pub fn at_most_sum(&mut self, total: &[Lit], a: &[Lit], b: &[Lit]) {
        for i in 0..=a.len() {
            for j in (0..=b.len()).take_while(|j| i + j < total.len()) {
                let larger = a.get(i).into_iter().chain(b.get(j));
                self.add(larger.copied().chain([!total[i + j]]));
            }
        }
    }

    /// `total >= a + b`, as far as `total` reaches.
    pub fn at_least_sum(&mut self, total: &[Lit], a: &[Lit], b: &[Lit]) {
        let reaches = |number: &[Lit], value: usize| value.checked_sub(1).map(|i| !number[i]);
        for i in 0..=a.len() {
            for j in (0..=b.len()).filter(|j| (1..=total.len()).contains(&(i + j))) {
                let premises = reaches(a, i).into_iter().chain(reaches(b, j));
                self.add(premises.chain([total[i + j - 1]]));
            }
        }
    }

    /// A number up to `cap` that is at least the sum of `terms`, or `cap`.
    pub fn upper_sum(&mut self, terms: &[Unary], cap: usize) -> Unary {
        match terms {
            [] => Vec::new(),
            [term] => term[..term.len().min(cap)].to_vec(),
            _ => {
                let (a, b) = terms.split_at(terms.len() / 2);
                let (a, b) = (self.upper_sum(a, cap), self.upper_sum(b, cap));
                let total = self.number((a.len() + b.len()).min(cap));
                self.at_least_sum(&total, &a, &b);
                total
            }
        }
    }

    /// Makes `total` the sum of `terms`, of which there are at least two.
    pub fn sum_into(&mut self, total: &[Lit], terms: &[Unary]) {
        let (a, b) = terms.split_at(terms.len() / 2);
        let [a, b] = [a, b].map(|half| {
            if let [term] = half {
                return term.clone();
            }
            let sum = self.number(half.iter().map(Vec::len).sum());
            self.sum_into(&sum, half);
            sum
        });
        self.at_least_sum(total, &a, &b);
        self.at_most_sum(total, &a, &b);
    }

    /// Whether the clauses can hold with `assumption`, or `None` if the budget ran out.
    pub fn solve(&mut self, assumption: Option<Lit>, budget: &WorkBudget) -> Option<bool> {
        budget.spend(1 + std::mem::take(&mut self.unpaid_clauses) / CLAUSES_PER_WORK);
        if budget.is_over() {
            return None;
        }
        *self.solver.cb_mut() = Limits {
            work_limit: budget.left(),
            deadline: budget.deadline,
            ..Limits::default()
        };
        let answer = self.solver.solve_limited(assumption.as_slice());
        budget.spend(self.solver.cb().work);
        (answer != lbool::UNDEF).then(|| answer == lbool::TRUE)
    }

    /// The values of 16 literals in the last solution.
    pub fn values(&self, literals: &[Lit]) -> u16 {
        let value = |i: usize| u16::from(self.solver.value_lit(literals[i]) == lbool::TRUE);
        (0..16).map(|i| value(i) << i).sum()
    }
}
