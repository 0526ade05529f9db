//! Limits on time and work.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A deadline, and a limit on work that threads share.
///
/// One unit of work is about one node of the tree.
pub(crate) struct WorkBudget {
    pub deadline: Option<Instant>,
    work_limit: u64,
    spent: AtomicU64,
}

impl WorkBudget {
    pub fn new(deadline: Option<Instant>, work_limit: u64) -> Self {
        let spent = AtomicU64::new(0);
        Self {
            deadline,
            work_limit,
            spent,
        }
    }

    pub fn spend(&self, work: u64) {
        self.spent.fetch_add(work, Relaxed);
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn left(&self) -> u64 {
        self.work_limit.saturating_sub(self.spent())
    }

    pub fn is_over(&self) -> bool {
        self.left() == 0 || has_passed(self.deadline)
    }
}

pub(crate) fn has_passed(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}

/// A time too long to represent is no limit.
pub(crate) fn deadline_after(time: Option<Duration>) -> Option<Instant> {
    Instant::now().checked_add(time?)
}
