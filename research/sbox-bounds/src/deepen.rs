//! Bounds in the linear and exact models, by proofs with a rising goal.
//!
//! The trees grow exponentially with the goal, so the proofs before the last cost little, and a
//! run that is cut short keeps the last goal that it reached.

use crate::budget::WorkBudget;
use crate::finder::Finder;
use crate::interval::{Interval, Obstacle, most_sboxes};
use crate::reproduce::select_first_pattern;
use crate::tails::Tails;
use crate::trail::Trail;
use crate::tree::{Extent, Outcome, Walk};

/// The work that any proof may take, however cheap another one looks.
const MIN_WORK_LIMIT: f64 = 20_000.0;
/// About the factor by which a tree grows with each further S-box.
const GROWTH: f64 = 1.6;

/// A way to prove that no trail is under a goal.
enum Method {
    /// One walk over the given number of steps.
    Whole { steps: usize },
    /// The first steps of every trail reach the goal.
    Head { steps: usize },
    /// The first and the last steps of a collision each reach half the goal. That leaves the
    /// collisions in which they overlap, whose two known ends make their tree small.
    BothEnds { head: usize, tail: usize },
}

struct Prover {
    method: Method,
    last_goal: u32,
    last_work: u64,
}

pub(crate) fn solve(interval: &Interval, rounds: Option<usize>) {
    let mut tails = Tails::new();
    raise_goal(interval, rounds, &mut tails);
    if interval.is_reproducible {
        select_first_pattern(interval, tails.get_bounds());
    }
}

fn raise_goal(interval: &Interval, rounds: Option<usize>, tails: &mut Tails) {
    let methods = match rounds {
        Some(steps) => vec![Method::Whole { steps }],
        None => vec![
            Method::Head { steps: 1 },
            Method::BothEnds { head: 1, tail: 1 },
        ],
    };
    let new = |method| Prover {
        method,
        last_goal: 0,
        last_work: 1,
    };
    let mut provers: Vec<Prover> = methods.into_iter().map(new).collect();
    let mut finder = Finder::new(interval, rounds);
    let mut stride = 1;
    while !interval.is_done() {
        let bound = interval.get();
        let goal = interval.limit(bound.proved + stride);
        provers.sort_by(|a, b| a.expected_work(goal).total_cmp(&b.expected_work(goal)));
        let rival = provers
            .get(1)
            .map_or(f64::MAX, |rival| rival.expected_work(goal));
        let Some(prover) = provers.first_mut() else {
            interval.meet(Obstacle::EndlessTrail);
            return finder.finish();
        };

        let budget = WorkBudget::new(interval.deadline, MIN_WORK_LIMIT.max(4.0 * rival) as u64);
        let outcome = prover
            .method
            .attempt(interval, goal, tails, prover.last_work / 4, &budget);
        // A larger stride pays only while the trees grow slowly.
        let grows_slowly = outcome.is_complete && budget.spent() < 2 * prover.last_work;
        stride = if grows_slowly { 2 } else { 1 };
        prover.last_goal = goal;
        prover.last_work = budget.spent().max(1) * if outcome.is_complete { 1 } else { 2 };

        if outcome.is_complete {
            interval.prove(interval.limit(goal));
            let is_past_all = |steps| interval.get().proved > most_sboxes(interval.design, steps);
            if rounds.is_some_and(is_past_all) {
                interval.meet(Obstacle::NoCollision);
            }
        } else if outcome.needs_more_steps && goal == bound.proved + 1 {
            provers.remove(0);
        }
        finder.run(budget.spent() / 4);
    }
}

impl Prover {
    fn expected_work(&self, goal: u32) -> f64 {
        self.last_work as f64 * GROWTH.powf(f64::from(goal) - f64::from(self.last_goal))
    }
}

impl Method {
    fn attempt(
        &mut self,
        interval: &Interval,
        goal: u32,
        tails: &mut Tails,
        tail_work: u64,
        budget: &WorkBudget,
    ) -> Outcome {
        let most = Trail::max_steps(interval.design);
        let far_enough = |extent, steps: &mut usize, goal| loop {
            let outcome = interval.walk(extent, *steps, goal, budget);
            if !outcome.needs_more_steps || *steps == most {
                break outcome;
            }
            *steps = most.min(*steps + 1 + *steps / 8);
        };
        let mut walk_whole =
            |steps| walk_each_length(interval, steps, goal, tails, tail_work, budget);
        match self {
            Self::Whole { steps } => walk_whole(*steps),
            Self::Head { steps } => far_enough(Extent::Head, steps, goal),
            Self::BothEnds { head, tail } => {
                let halves = [
                    (Extent::Head, &mut *head, goal.div_ceil(2)),
                    (Extent::Tail, &mut *tail, goal / 2),
                ];
                for (extent, steps, half) in halves {
                    let outcome = far_enough(extent, steps, half);
                    if !outcome.is_complete {
                        return outcome;
                    }
                }
                match *head + *tail - 1 {
                    steps if steps <= most => walk_whole(steps),
                    _ => Outcome {
                        is_complete: false,
                        needs_more_steps: true,
                    },
                }
            }
        }
    }
}

/// Takes collisions one length at a time, so that each walk knows which steps are the last.
fn walk_each_length(
    interval: &Interval,
    max_steps: usize,
    goal: u32,
    tails: &mut Tails,
    tail_work: u64,
    budget: &WorkBudget,
) -> Outcome {
    if !interval.design.must_collide() {
        return interval.walk(Extent::Whole, max_steps, goal, budget);
    }
    let tails = tails.raise_bounds(interval, max_steps, goal, tail_work);
    let is_complete = (1..=max_steps).all(|steps| {
        let walk = interval.plan_walk(Extent::Whole, steps, interval.limit(goal));
        interval
            .run_walk(Walk { tails, ..walk }, budget)
            .is_complete
    });
    Outcome {
        is_complete,
        needs_more_steps: false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Candidate;
    use crate::{Class, Family, Model, fixed};

    /// The suite's independent model is too slow for counts in the twenties, where the rules on
    /// columns and diagonals come into play. One SAT problem needs neither the tree nor its counts.
    #[test]
    fn the_tree_agrees_with_one_sat_problem() {
        let (family, steps) = (Family::JeanNikolic, 4);
        let class = Class {
            family,
            words: 4,
            rounds: 3,
            message_words: 1,
            memory: 0,
            xors: 2,
        };
        let mut highest = 0;
        for candidate in class.list_candidates(0).0.take(8) {
            let Candidate::Text(text) = candidate else {
                unreachable!()
            };
            let design = text.parse().unwrap();
            let [tree, sat] = [(); 2].map(|()| Interval::new(&design, Model::Linear));
            solve(&tree, Some(steps));
            fixed::solve(&sat, steps);
            let [tree, sat] = [tree, sat].map(|interval| interval.checked().unwrap().found);
            assert_eq!(tree, sat, "{text}");
            highest = highest.max(tree.unwrap_or(0));
        }
        assert!(highest > 20);
    }
}
