//! Makes the pattern independent of the threads' timing.
//!
//! Threads race for patterns, but pruning never removes one. So once the result is known, the first leaf
//! of the shortest tree that has such a pattern is the same in every run.

use crate::budget::{WorkBudget, has_passed};
use crate::interval::{Bound, Interval};
use crate::pattern::Pattern;
use crate::tree::{Extent, Order, Walk};
use std::sync::Mutex;

/// Replaces the pattern of `interval`, unless the time runs out. `tails` is as in [`Walk`].
pub(crate) fn select_first_pattern(interval: &Interval, tails: &[u32]) {
    let Bound {
        found: Some(found),
        pattern: Some(pattern),
        ..
    } = interval.get()
    else {
        return;
    };
    // A run that only had to refute `enough` ends at any count below that.
    let (goal, min_count) = interval
        .enough
        .map_or((found + 1, found), |enough| (enough, 0));
    let budget = WorkBudget::new(interval.deadline, u64::MAX);
    let find_pattern = |steps: usize, order: Order, good_enough: u32| {
        let last: Mutex<Option<Pattern>> = Mutex::default();
        let walk = Walk {
            good_enough,
            tails,
            order,
            ..interval.plan_walk(Extent::Whole, steps, goal)
        };
        walk.run(&budget, &|pattern| {
            *last.lock().expect("no thread panics") = Some(pattern)
        });
        last.into_inner().expect("no thread panics")
    };
    let max_steps = pattern.steps.len();
    let mut shorter = (1..max_steps).filter(|_| interval.design.must_collide());
    let steps = shorter.find(|&steps| find_pattern(steps, Order::Parallel, goal).is_some());
    if let Some(pattern) = find_pattern(steps.unwrap_or(max_steps), Order::FirstLeaf, min_count)
        && !has_passed(interval.deadline)
    {
        interval.replace_pattern(pattern);
    }
}
