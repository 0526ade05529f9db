//! Looks for short collisions, so that an interval has an upper end long before it closes.

use crate::budget::WorkBudget;
use crate::interval::{Interval, most_sboxes};
use crate::trail::Trail;
use crate::tree::Extent;

/// Less work than this finds nothing.
const LEAST_WORK: u64 = 1000;
/// How far above the proved bound the cheapest pattern is sought first.
const NEAR: u32 = 6;

pub(crate) struct Finder<'a> {
    interval: &'a Interval<'a>,
    /// No collision of fewer steps beats the best pattern.
    shortest: usize,
    longest: usize,
    /// Work that is granted and not yet used.
    credit: u64,
    /// What the next attempt gets. It doubles, since every attempt starts afresh.
    work_limit: u64,
}

impl<'a> Finder<'a> {
    pub fn new(interval: &'a Interval<'a>, rounds: Option<usize>) -> Self {
        let longest = rounds.unwrap_or(Trail::max_steps(interval.design));
        let shortest = if !interval.design.must_collide() {
            longest
        } else {
            1
        };
        Self {
            interval,
            shortest,
            longest,
            credit: 0,
            work_limit: 2 * LEAST_WORK,
        }
    }

    /// Grants more work, and makes an attempt if that is enough for one.
    pub fn run(&mut self, work: u64) {
        self.credit = self.credit.saturating_add(work);
        if self.credit >= self.work_limit {
            // A goal near the proof keeps the trees small, and a far one finds something at all.
            let near = self.interval.get().proved + NEAR;
            self.attempt(near, self.credit / 2);
            self.attempt(u32::MAX, self.credit / 2);
            self.work_limit = std::mem::take(&mut self.credit).saturating_mul(2);
        }
    }

    /// Goes on until every length is exhausted, or the time is up.
    pub fn finish(&mut self) {
        while self.shortest <= self.longest && !self.interval.is_done() {
            self.run(self.work_limit);
        }
    }

    /// Gives each length half the work that is left.
    fn attempt(&mut self, goal: u32, mut work: u64) {
        let interval = self.interval;
        for steps in self.shortest..=self.longest {
            if interval.is_done() || work < LEAST_WORK {
                return;
            }
            let any = interval.limit(most_sboxes(interval.design, steps) + 1);
            let budget = WorkBudget::new(interval.deadline, work / 2);
            let outcome = interval.walk(Extent::Whole, steps, goal.min(any), &budget);
            if outcome.is_complete && goal >= interval.limit(any) {
                self.shortest = steps + 1;
            }
            work = work.saturating_sub(budget.spent());
        }
    }
}
