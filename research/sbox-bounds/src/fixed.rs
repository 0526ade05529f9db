//! Bounds in the papers' models, where a fixed number of rounds is one SAT problem.

use crate::budget::WorkBudget;
use crate::bytes::{Answer, Solver, System};
use crate::design::Design;
use crate::interval::{Bound, Interval, Obstacle, most_sboxes};
use crate::pattern::Model;
use crate::trail::{Trail, ZERO};
use itertools::Itertools;
use std::time::Instant;

/// The work after which each solver learns the other's results.
const WORK_PER_ITERATION: u64 = 20_000;

pub(crate) fn solve(interval: &Interval, rounds: usize) {
    let (design, model) = (interval.design, interval.get().model);
    let mut least = vec![0];
    if design.is_permutation() && keeps_a_difference(design, model, interval.deadline) {
        // Any run of rounds is a trail too, so the bounds of short runs prune the long one.
        for run in 1..rounds {
            let report = |bound: &Bound| {
                let rest = least.get(rounds - run).copied();
                interval.prove(bound.proved + rest.unwrap_or(0));
            };
            let halfway = |end: Instant| end - end.saturating_duration_since(Instant::now()) / 2;
            let shorter = Interval {
                deadline: interval.deadline.map(halfway),
                enough: interval.enough,
                progress: &report,
                ..Interval::new(design, model)
            };
            narrow(&shorter, run, &least);
            least.push(shorter.get().proved);
            if interval.is_done() {
                return;
            }
        }
    }
    narrow(interval, rounds, &least);
}

/// Whether the model lets no round turn a difference into none.
fn keeps_a_difference(design: &Design, model: Model, deadline: Option<Instant>) -> bool {
    let goal = most_sboxes(design, 1) + 1;
    let system = system(&Trail::new(design, 1), true);
    let answer =
        Solver::new(&system, model, goal).below(goal, &WorkBudget::new(deadline, u64::MAX));
    matches!(answer, Answer::Impossible)
}

fn system(trail: &Trail, must_collide: bool) -> System {
    let end = if must_collide { &trail.end[..] } else { &[] };
    let zeros = end.iter().chain([&ZERO]).map(|&word| vec![word]);
    System {
        words: trail.words.clone(),
        links: trail.links.clone(),
        xors: trail.xors.iter().cloned().chain(zeros).collect(),
        differences: vec![trail.start.clone()],
    }
}

/// Closes in from both ends. Any `n` rounds in a row are known to have `least[n]` S-boxes.
fn narrow(interval: &Interval, rounds: usize, least: &[u32]) {
    let (design, model) = (interval.design, interval.get().model);
    let splits = (1..least.len()).filter_map(|run| Some(least[run] + least.get(rounds - run)?));
    interval.prove(splits.max().unwrap_or(0));
    let trail = Trail::new(design, rounds);
    let system = system(&trail, design.must_collide());
    let links = trail.links_by_step().collect_vec();
    let any = most_sboxes(design, rounds) + 1;

    // The two solvers exchange results only between iterations, so a run does not depend on their timing.
    let mut solvers = [(None, 0), (None, 0)];
    while !interval.is_done() {
        let Bound { proved, found, .. } = interval.get();
        // The sum of S-boxes takes clauses in proportion to the goal, so that starts low.
        let upper_goal = interval.limit(found.unwrap_or(any.min(2 * proved + 32)));
        let iterate = |seed: usize, (solver, capacity): &mut (Option<Solver>, u32)| {
            let budget = WorkBudget::new(interval.deadline, WORK_PER_ITERATION);
            let (mut lower_end, mut upper_end, mut pattern) = (proved, upper_goal, None);
            while lower_end < upper_end {
                let goal = [upper_end, lower_end + 1][seed];
                if goal > *capacity {
                    (*solver, *capacity) = (None, upper_goal);
                }
                let solver = solver.get_or_insert_with(|| {
                    Solver::with_known_runs(&system, model, *capacity, &links, least, seed)
                });
                match solver.below(goal, &budget) {
                    Answer::Pattern(words) => {
                        let found = trail.pattern(design, model, |word| words[word]);
                        upper_end = pattern.insert(found).sboxes(design);
                        if interval.enough.is_some() {
                            break;
                        }
                    }
                    Answer::Impossible => lower_end = goal,
                    Answer::OutOfBudget => break,
                }
            }
            (lower_end, pattern)
        };
        let [upper, lower] = &mut solvers;
        let results = match interval.is_parallel {
            true => rayon::join(|| iterate(0, upper), || iterate(1, lower)),
            false => (iterate(0, upper), iterate(1, lower)),
        };
        for (proved, pattern) in <[_; 2]>::from(results) {
            interval.prove(proved);
            pattern
                .into_iter()
                .for_each(|pattern| interval.offer(pattern));
        }
        if interval.get().proved == any {
            interval.meet(Obstacle::NoCollision);
        }
    }
}
