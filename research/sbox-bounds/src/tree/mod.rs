//! Branches on whole words: each layer in turn has a difference or has none.
//!
//! A layer without one gives two linear equations, which decide other layers or contradict them.
//! A branch ends when the model of counts cannot keep its active layers under the goal. The byte
//! model settles whatever is left.

mod counts;
mod node;
mod parts;

use crate::budget::WorkBudget;
use crate::bytes::{Answer, Solver, System};
use crate::design::Design;
use crate::pattern::{Activity, Model, Pattern};
use crate::trail::Trail;
use node::{Core, Node};
use parts::may_cost_less;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// The work for cheaper patterns under [`Order::FirstLeaf`].
const FIRST_LEAF_WORK: u64 = 20_000;

/// Which trails a walk covers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// Collisions within the steps, or a permutation's trails over them.
    Whole,
    /// The first steps of collisions of any length: every trail, colliding or not.
    Head,
    /// The last steps of collisions of any length.
    Tail,
}

/// One walk through the tree, in search of patterns under a goal.
#[derive(Clone, Copy)]
pub(crate) struct Walk<'a> {
    pub design: &'a Design,
    /// The linear or the exact one.
    pub model: Model,
    pub steps: usize,
    pub extent: Extent,
    /// Each pattern that is found lowers the goal to its own count.
    pub goal: u32,
    /// A pattern with no more than this ends the walk.
    pub good_enough: u32,
    /// Item `k` bounds the last `k` steps. With these, the walk may miss collisions of fewer steps.
    pub tails: &'a [u32],
    pub order: Order,
}

/// How a walk takes the branches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Parallel,
    Sequential,
    /// Sequential, up to the first leaf with a pattern, which gets a fixed amount of work to improve it.
    FirstLeaf,
}

/// What a walk came to.
pub(crate) struct Outcome {
    /// Whether no trail is cheaper than both the goal and the patterns that were reported.
    pub is_complete: bool,
    /// Whether the walk stopped at a cheap head or tail that is no whole collision.
    pub needs_more_steps: bool,
}

impl Walk<'_> {
    fn must_collide(&self) -> bool {
        self.extent != Extent::Head && self.design.must_collide()
    }

    /// `report` takes each collision, or trail of a permutation, that is found under the goal.
    pub fn run(self, budget: &WorkBudget, report: &(dyn Fn(Pattern) + Sync)) -> Outcome {
        let walker = Walker {
            walk: self,
            trail: match self.extent {
                Extent::Tail => Trail::tail(self.design, self.steps),
                _ => Trail::new(self.design, self.steps),
            },
            budget,
            report,
            goal: AtomicU32::new(self.goal),
            has_stopped: AtomicBool::new(false),
            needs_more_steps: AtomicBool::new(false),
        };
        // Later words first: the earlier ones are zero there, so patterns turn up sooner.
        for first in (0..walker.trail.start.len()).rev() {
            let root = Node::root(&walker.trail, first, self.must_collide());
            walker.visit(root, 0);
        }
        Outcome {
            is_complete: !walker.has_stopped.into_inner(),
            needs_more_steps: walker.needs_more_steps.into_inner(),
        }
    }
}

struct Walker<'a> {
    walk: Walk<'a>,
    trail: Trail,
    budget: &'a WorkBudget,
    report: &'a (dyn Fn(Pattern) + Sync),
    goal: AtomicU32,
    has_stopped: AtomicBool,
    needs_more_steps: AtomicBool,
}

impl Walker<'_> {
    fn goal(&self) -> u32 {
        self.goal.load(Relaxed)
    }

    fn stop(&self) {
        self.has_stopped.store(true, Relaxed);
    }

    /// `last_layer` is the one that was decided last.
    fn visit(&self, node: Option<Node>, last_layer: usize) {
        let Some(node) = node else { return };
        if self.has_stopped.load(Relaxed) || self.budget.is_over() {
            return self.stop();
        }
        let find_open_core = |link_count: usize, rest: u32| {
            let (core, mut work) = (node.core(&self.trail, link_count), 1);
            let is_open = may_cost_less(&core, self.goal().saturating_sub(rest), &mut work);
            self.budget.spend(work);
            is_open.then_some(core)
        };
        if last_layer < self.trail.links.len() {
            let (steps, link_count) = self.trail.find_step_end(last_layer);
            if let Some(&rest @ 1..) = self.walk.tails.get(self.walk.steps - steps)
                && find_open_core(link_count, rest).is_none()
            {
                return;
            }
        }
        let Some(core) = find_open_core(usize::MAX, 0) else {
            return;
        };
        let Some(layer) = node.undecided() else {
            return self.settle(&node, &core);
        };
        let zero = || self.visit(node.clone().with_zero(layer), layer);
        let active = || self.visit(Some(node.clone().with_active(layer)), layer);
        if self.walk.order == Order::Parallel {
            rayon::join(zero, active);
        } else {
            zero();
            active();
        }
    }

    /// Decides a leaf, where it is known of every layer whether it is active.
    fn settle(&self, leaf: &Node, core: &Core) {
        let Walk { design, extent, .. } = self.walk;
        // Most leaves fail on their core, which is the smaller problem. The exact model encodes no more.
        if self.walk.model == Model::Linear && !self.has_pattern(&core.system()) {
            return;
        }
        if extent != Extent::Tail {
            let (system, indices) = leaf.system(&self.trail, design.must_collide());
            let mut solver = Solver::new(&system, self.walk.model, self.goal());
            let (limited_budget, mut budget) = (
                WorkBudget::new(self.budget.deadline, FIRST_LEAF_WORK),
                self.budget,
            );
            while let Some(words) = self.ask(&mut solver, budget) {
                self.record(&words, &indices);
                if self.walk.order == Order::FirstLeaf {
                    budget = &limited_budget;
                }
            }
            if self.walk.order == Order::FirstLeaf && self.goal() < self.walk.goal {
                self.stop();
            }
        }
        if extent != Extent::Whole
            && self.has_pattern(&leaf.system(&self.trail, self.walk.must_collide()).0)
        {
            self.needs_more_steps.store(true, Relaxed);
            self.stop();
        }
    }

    fn has_pattern(&self, system: &System) -> bool {
        !self.has_stopped.load(Relaxed)
            && self
                .ask(
                    &mut Solver::new(system, self.walk.model, self.goal()),
                    self.budget,
                )
                .is_some()
    }

    fn ask(&self, solver: &mut Solver, budget: &WorkBudget) -> Option<Vec<Activity>> {
        if self.has_stopped.load(Relaxed) {
            return None;
        }
        match solver.below(self.goal(), budget) {
            Answer::Pattern(words) => return Some(words),
            Answer::Impossible => {}
            Answer::OutOfBudget => self.stop(),
        }
        None
    }

    fn record(&self, words: &[Activity], indices: &[usize]) {
        let design = self.walk.design;
        let pattern = self
            .trail
            .pattern(design, self.walk.model, |word| words[indices[word]]);
        let sboxes = pattern.sboxes(design);
        (self.report)(pattern);
        self.goal.fetch_min(sboxes, Relaxed);
        if sboxes <= self.walk.good_enough {
            self.stop();
        }
    }
}
