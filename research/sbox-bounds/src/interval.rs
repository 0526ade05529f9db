//! The interval that holds a design's least number of active S-boxes.

use crate::budget::{WorkBudget, has_passed};
use crate::check::check;
use crate::design::Design;
use crate::pattern::{Model, Pattern};
use crate::tree::{Extent, Order, Outcome, Walk};
use anyhow::{Context, Result, ensure};
use std::sync::Mutex;
use std::time::Instant;

/// What is known of the cheapest trail.
#[derive(Clone, Debug)]
pub struct Bound {
    /// The model to which both numbers belong.
    pub model: Model,
    /// Every trail has at least this many active S-boxes.
    pub proved: u32,
    /// The count of the cheapest pattern that was found. Real differences may be unable to follow it.
    pub found: Option<u32>,
    /// That pattern.
    pub pattern: Option<Pattern>,
    /// Why more time would not raise `proved` to `found`, if it would not.
    pub obstacle: Option<Obstacle>,
}

/// What keeps an interval from closing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Cheap trails go on without colliding for more steps than can be unrolled.
    EndlessTrail,
    /// The model has no collision within the given steps.
    NoCollision,
}

/// A bound in the making, which threads share.
pub(crate) struct Interval<'a> {
    pub design: &'a Design,
    pub deadline: Option<Instant>,
    pub enough: Option<u32>,
    pub is_parallel: bool,
    /// Whether the pattern must not depend on the threads' timing.
    pub is_reproducible: bool,
    pub progress: &'a (dyn Fn(&Bound) + Sync),
    pub bound: Mutex<Bound>,
}

impl<'a> Interval<'a> {
    /// An interval of which nothing is known yet, with no limits and no reports.
    pub fn new(design: &'a Design, model: Model) -> Self {
        let bound = Bound {
            model,
            proved: 0,
            found: None,
            pattern: None,
            obstacle: None,
        };
        Self {
            design,
            deadline: None,
            enough: None,
            is_parallel: true,
            is_reproducible: false,
            progress: &|_| (),
            bound: Mutex::new(bound),
        }
    }

    pub fn get(&self) -> Bound {
        self.bound.lock().expect("no thread panics").clone()
    }

    /// `goal`, or less if a pattern has less or less is enough.
    pub fn limit(&self, goal: u32) -> u32 {
        self.enough
            .into_iter()
            .chain(self.get().found)
            .fold(goal, u32::min)
    }

    /// The bound, once the checker has confirmed its pattern.
    pub fn checked(&self) -> Result<Bound> {
        let bound = self.get();
        if let Some(pattern) = &bound.pattern {
            let sboxes = check(self.design, pattern).context("the checker rejects the pattern")?;
            let agrees = bound.found == Some(sboxes) && bound.proved <= sboxes;
            ensure!(
                agrees,
                "the checker's count of {sboxes} contradicts the solver's bound"
            );
        }
        Ok(bound)
    }

    fn update(&self, change: impl FnOnce(&mut Bound)) {
        let mut bound = self.bound.lock().expect("no thread panics");
        change(&mut bound);
        (self.progress)(&bound);
    }

    pub fn prove(&self, least: u32) {
        self.update(|bound| bound.proved = bound.proved.max(least));
    }

    pub fn meet(&self, obstacle: Obstacle) {
        self.update(|bound| bound.obstacle = Some(obstacle));
    }

    pub fn offer(&self, pattern: Pattern) {
        let sboxes = pattern.sboxes(self.design);
        self.update(|bound| {
            if bound.found.is_none_or(|found| sboxes < found) {
                (bound.found, bound.pattern) = (Some(sboxes), Some(pattern));
            }
        });
    }

    /// Takes a pattern even if it is no cheaper.
    pub fn replace_pattern(&self, pattern: Pattern) {
        let found = pattern.sboxes(self.design);
        self.update(|bound| (bound.found, bound.pattern) = (Some(found), Some(pattern)));
    }

    /// Walks the tree, and takes the patterns that turn up.
    pub fn walk(&self, extent: Extent, steps: usize, goal: u32, budget: &WorkBudget) -> Outcome {
        self.run_walk(self.plan_walk(extent, steps, goal), budget)
    }

    pub fn plan_walk(&self, extent: Extent, steps: usize, goal: u32) -> Walk<'a> {
        let Bound { model, proved, .. } = self.get();
        let too_few = self.enough.map_or(0, |enough| enough.saturating_sub(1));
        Walk {
            design: self.design,
            model,
            steps,
            extent,
            goal,
            good_enough: proved.max(too_few),
            tails: &[],
            order: if self.is_parallel {
                Order::Parallel
            } else {
                Order::Sequential
            },
        }
    }

    pub fn run_walk(&self, walk: Walk, budget: &WorkBudget) -> Outcome {
        walk.run(budget, &|pattern| self.offer(pattern))
    }

    /// Whether the question is answered, or the time is up.
    pub fn is_done(&self) -> bool {
        let Bound {
            proved,
            found,
            obstacle,
            ..
        } = self.get();
        let is_decided = |enough| proved >= enough || found.is_some_and(|found| found < enough);
        found.is_some_and(|found| found <= proved)
            || obstacle == Some(Obstacle::NoCollision)
            || self.enough.is_some_and(is_decided)
            || has_passed(self.deadline)
    }
}

/// The count with every byte active.
pub(crate) fn most_sboxes(design: &Design, steps: usize) -> u32 {
    (16 * design.counted_inputs().count() * steps) as u32
}
