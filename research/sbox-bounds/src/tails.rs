//! Bounds on the last steps of collisions, which leave less of a goal for the steps before them.

use crate::budget::WorkBudget;
use crate::interval::Interval;
use crate::tree::Extent;

/// The work that raising any bound may take.
const MIN_WORK: u64 = 2000;

/// Item `k` of each vector is for the last `k` steps.
pub(crate) struct Tails {
    bounds: Vec<u32>,
    /// The work that the next proof takes at least. `u64::MAX` once a tail has met the bound.
    next_work: Vec<u64>,
}

impl Tails {
    pub fn new() -> Self {
        Self {
            bounds: vec![0],
            next_work: vec![u64::MAX],
        }
    }

    pub fn get_bounds(&self) -> &[u32] {
        &self.bounds
    }

    /// Raises the bounds for under `steps` steps towards `goal`, with proofs of at most `max_work` each.
    pub fn raise_bounds(
        &mut self,
        interval: &Interval,
        steps: usize,
        goal: u32,
        max_work: u64,
    ) -> &[u32] {
        let (length, max_work) = (steps.max(self.bounds.len()), max_work.max(MIN_WORK));
        self.bounds.resize(length, 0);
        self.next_work.resize(length, 0);
        for k in 1..steps {
            self.bounds[k] = self.bounds[k].max(self.bounds[k - 1]);
            while self.bounds[k] < goal && self.next_work[k] <= max_work / 2 {
                let budget = WorkBudget::new(interval.deadline, max_work);
                let outcome = interval.walk(Extent::Tail, k, self.bounds[k] + 1, &budget);
                self.bounds[k] += u32::from(outcome.is_complete);
                self.next_work[k] = if outcome.needs_more_steps {
                    u64::MAX
                } else {
                    budget.spent()
                };
                if !outcome.is_complete {
                    break;
                }
            }
            // A longer tail is harder to prove.
            if self.bounds[k] >= goal || self.next_work[k] != u64::MAX {
                break;
            }
        }
        for k in 1..length {
            self.bounds[k] = self.bounds[k].max(self.bounds[k - 1]);
        }
        &self.bounds
    }
}
