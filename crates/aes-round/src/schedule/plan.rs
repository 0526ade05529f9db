//! Which jobs of a window share a vector.
//!
//! Jobs are sorted by size, so that neighbours end at about the same time. A job that would leave
//! most lanes idle is left to a single call.

use super::ranks::Ranks;
use super::window::WINDOW;
use crate::{dispatch::Dispatcher, index_set::IndexSet, secret::in_place};

/// What decides whether a group is faster. Times are in eighths of a single call's step.
#[derive(Clone, Copy)]
pub struct Cost {
    /// The lanes of a group. With one, no job is grouped.
    pub lanes: u8,
    /// A single call, apart from its steps.
    pub single: u16,
    /// A group, apart from its steps.
    pub group: u16,
    /// One step of a group, which is at least eight.
    pub step: u16,
}

impl Cost {
    /// Whether a group beats single calls. Its longest job takes about the time of a single call's
    /// steps, and the rest of a group's step is shared among the jobs.
    #[inline(always)]
    fn is_group_faster(self, job_count: usize, step_count: u64, longest: u64) -> bool {
        let job_count = job_count as u64;
        let singles = job_count * u64::from(self.single) + 8 * step_count;
        let chain = u64::from(self.group) + 8 * longest;
        job_count * singles > job_count * chain + u64::from(self.step - 8) * step_count
    }
}

/// The lengths of a job in bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size {
    /// The associated data. Jobs share a vector only if theirs take as many steps.
    pub ad: usize,
    /// The message.
    pub message: usize,
}

impl Size {
    /// A job without associated data.
    #[inline(always)]
    pub fn of(message: &[u8]) -> Self {
        let message = message.len();
        Self { ad: 0, message }
    }

    /// The job's kind, which it must share with its group, and the steps of its message.
    #[inline(always)]
    fn classify(self, padding: Padding) -> (usize, usize) {
        match padding {
            Padding::Marker(step_len) => (0, self.message / step_len),
            Padding::Zeros(step_len) => {
                let count_steps = |len: usize| len.wrapping_add(step_len - 1) / step_len;
                let steps = count_steps(self.message);
                (2 * count_steps(self.ad) + usize::from(steps > 0), steps)
            }
        }
    }
}

/// How a scheme fills its last step, with the bytes of a step.
#[derive(Clone, Copy)]
pub enum Padding {
    /// The whole blocks are followed by one more step, in any case. There is no associated data.
    Marker(usize),
    /// Each part ends with a step of at least one byte. An empty part has none, so an empty message
    /// shares a vector only with others.
    Zeros(usize),
}

const IN_ORDER: [u8; WINDOW] = {
    let mut order = [0; WINDOW];
    let mut i = 0;
    while i < WINDOW {
        order[i] = i as u8;
        i += 1;
    }
    order
};

/// The groups of one window.
pub struct Plan {
    /// The indices of the grouped jobs, group after group.
    order: [u8; WINDOW],
    /// Bit `i` is set if a group ends with `order[i]`.
    ends: u64,
    indices: IndexSet,
    is_uniform: bool,
}

impl Plan {
    const EMPTY: Self = Self {
        order: IN_ORDER,
        ends: 0,
        indices: IndexSet::EMPTY,
        is_uniform: false,
    };

    /// Plans for at most [`WINDOW`] jobs.
    #[inline(always)]
    pub(super) fn new(
        dispatcher: Dispatcher,
        sizes: impl ExactSizeIterator<Item = Size> + Clone,
        cost: Cost,
        padding: Padding,
    ) -> Self {
        let (count, lanes) = (sizes.len(), usize::from(cost.lanes));
        assert!(count <= WINDOW);
        let mut plan = Self::EMPTY;
        let (Some(first), 2..) = (sizes.clone().next(), lanes) else {
            return plan;
        };
        if sizes.clone().all(|size| size == first) {
            plan.is_uniform = true;
            let steps = first.classify(padding).1 as u64;
            let is_faster = |len: usize| cost.is_group_faster(len, len as u64 * steps, steps);
            let (mut grouped, is_full_group_faster) = (0, is_faster(lanes));
            while is_full_group_faster && grouped + lanes <= count {
                grouped += lanes;
                plan.ends |= 1 << (grouped - 1);
            }
            if is_full_group_faster && grouped < count && is_faster(count - grouped) {
                grouped = count;
                plan.ends |= 1 << (grouped - 1);
            }
            plan.indices = IndexSet::first(grouped);
            return plan;
        }
        let mut ranks = Ranks::default();
        if !ranks.fill_from(sizes.map(|size| size.classify(padding))) {
            return plan;
        }
        // Apart from `plan`, which then stays in registers. A copy would stall on its stores.
        in_place(
            || Self::EMPTY,
            |plan| plan.add_groups(dispatcher, &mut ranks, cost),
        )
    }

    #[inline(never)]
    fn add_groups(&mut self, dispatcher: Dispatcher, ranks: &mut Ranks, cost: Cost) {
        let (mut remaining, layout) = ranks.sort(dispatcher);
        let (mut grouped, mut indices, mut ends) = (0, IndexSet::EMPTY, 0);
        while let [longest, rest @ ..] = remaining {
            let mut members = &remaining[..remaining.len().min(cost.lanes.into())];
            while let [others @ .., last] = members
                && !layout.is_same_kind(*last, *longest)
            {
                members = others;
            }
            let (mut step_count, mut with_members) = (0, indices);
            for (slot, &rank) in self.order[grouped..].iter_mut().zip(members) {
                step_count += layout.get_steps(rank);
                *slot = layout.get_index(rank);
                with_members.insert_if((*slot).into(), true);
            }
            if cost.is_group_faster(members.len(), step_count, layout.get_steps(*longest)) {
                grouped += members.len();
                (indices, ends) = (with_members, ends | 1 << (grouped - 1));
                remaining = &remaining[members.len()..];
            } else {
                remaining = rest;
            }
        }
        (self.indices, self.ends) = (indices, ends);
    }

    /// The grouped jobs.
    #[inline(always)]
    pub fn indices(&self) -> IndexSet {
        self.indices
    }

    /// The grouped jobs, group after group.
    #[inline(always)]
    pub fn order(&self) -> &[u8] {
        &self.order[..WINDOW - self.ends.leading_zeros() as usize]
    }

    /// The groups, each with its longest job first.
    #[inline(always)]
    pub fn groups(&self) -> impl Iterator<Item = Members<'_>> {
        self.get_groups_from(0)
    }

    /// The groups that are *uniform*, and then the others. A uniform group has a job for each of the
    /// `lane_count` lanes, all consecutive and of one size.
    #[inline(always)]
    pub fn split_groups(
        &self,
        lane_count: usize,
    ) -> (
        impl Iterator<Item = Members<'_>>,
        impl Iterator<Item = Members<'_>>,
    ) {
        let (order, mut position) = (self.order(), 0);
        let count = if self.is_uniform {
            order.len() / lane_count * lane_count
        } else {
            0
        };
        let uniform = core::iter::from_fn(move || {
            let (indices, upcoming) = order
                .get(position..)
                .filter(|_| position < count)?
                .split_at_checked(lane_count)?;
            position += lane_count;
            Some(Members { indices, upcoming })
        });
        (uniform, self.get_groups_from(count))
    }

    #[inline(always)]
    fn get_groups_from(&self, position: usize) -> impl Iterator<Item = Members<'_>> {
        let (mut upcoming, mut ends) = (
            &self.order()[position..],
            self.ends.unbounded_shr(position as u32),
        );
        core::iter::from_fn(move || {
            let len = ends.trailing_zeros() + 1;
            ends = ends.unbounded_shr(len);
            let indices = upcoming.split_off(..len as usize)?;
            Some(Members { indices, upcoming })
        })
    }
}

/// The jobs of one group, by their indices in the window.
#[derive(Clone, Copy)]
pub struct Members<'a> {
    /// One for each lane in use, of which there is at least one.
    pub indices: &'a [u8],
    /// Those of the later groups.
    pub upcoming: &'a [u8],
}

impl Members<'_> {
    /// A lane's job. Spare lanes repeat the last one.
    #[inline(always)]
    pub fn get_index(self, lane: usize) -> usize {
        self.indices[lane.min(self.indices.len().wrapping_sub(1))].into()
    }

    /// One of the later groups' jobs, counted from zero.
    #[inline(always)]
    pub fn get_upcoming_index(self, position: usize) -> Option<usize> {
        self.upcoming.get(position).map(|&index| index.into())
    }
}
