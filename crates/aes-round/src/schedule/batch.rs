//! The loop of every batch call.

use super::plan::{Cost, Padding, Plan, Size};
use super::window::WINDOW;
use crate::dispatch::Dispatcher;
use crate::index_set::IndexSet;
use crate::stack::StackMark;
use crate::{Cpu, Kernel};
use core::marker::PhantomData;
use core::ops::{Range, RangeInclusive};

/// From how many jobs on a scheme's groups can beat single calls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grouping {
    /// A single call already fills the registers.
    Never,
    /// A single call keeps the AES units busy, so lanes gain little unless they are the widest.
    Marginal,
    /// A group gains only when it is nearly full.
    Late,
    /// A single call is one chain of rounds, so a few long jobs gain too.
    Early,
    /// A step takes much longer than planning.
    Always,
}

/// The arguments of one batch call, in the caller's types.
pub trait Batch {
    /// When to look for groups at all.
    const GROUPING: Grouping;

    /// The length of each job's message.
    fn get_message_lens(&self) -> impl ExactSizeIterator<Item = usize>;

    /// Runs one job by a single call.
    fn run_single(&mut self, index: usize) -> StackMark;

    /// Gives the jobs of one window to the scheme's [`BatchKernel`].
    fn run_window(&mut self, dispatcher: Dispatcher, window: Range<usize>) -> Grouped;
}

/// What a [`BatchKernel`] has done with a window.
#[derive(Clone, Copy)]
pub struct Grouped {
    /// The jobs that it has run, counted from the start of the window.
    pub indices: IndexSet,
    /// The stack that they used.
    pub mark: StackMark,
}

impl Grouped {
    /// Every job is left to single calls.
    pub const NONE: Self = Self {
        indices: IndexSet::EMPTY,
        mark: StackMark::NONE,
    };
}

/// Runs every job of a batch: in groups where those are faster, and otherwise by single calls.
#[inline(always)]
pub fn run_batch<B: Batch>(batch: &mut B) -> StackMark {
    let (job_count, mut mark) = (batch.get_message_lens().len(), StackMark::NONE);
    let Some(dispatcher) = should_batch(batch) else {
        for index in 0..job_count {
            mark = mark.merge(batch.run_single(index));
        }
        return mark;
    };
    run_windows(batch, dispatcher)
}

/// Out of line, so that a few single calls do not pay for this frame.
#[inline(never)]
fn run_windows<B: Batch>(batch: &mut B, dispatcher: Dispatcher) -> StackMark {
    let job_count = batch.get_message_lens().len();
    let (mut start, mut mark) = (0, StackMark::here());
    while start < job_count {
        let end = job_count.min(start + WINDOW);
        let grouped = batch.run_window(dispatcher, start..end);
        mark = mark.merge(grouped.mark);
        for index in IndexSet::first(end - start).difference(grouped.indices) {
            mark = mark.merge(batch.run_single(start + index));
        }
        start = end;
    }
    mark
}

/// The back end for all groups, unless the jobs would be done in the time that planning takes.
#[inline(always)]
fn should_batch<B: Batch>(batch: &B) -> Option<Dispatcher> {
    let job_count = batch.get_message_lens().len();
    if B::GROUPING == Grouping::Always {
        return Some(Dispatcher::current());
    }
    if B::GROUPING == Grouping::Never || job_count <= 2 {
        return None;
    }
    let dispatcher = Dispatcher::current();
    let is_widest = dispatcher.has_widest_registers();
    let min_count = if is_widest { 8 } else { 4 };
    let first = batch.get_message_lens().next()?;
    let are_all_within =
        |lens: RangeInclusive<usize>| batch.get_message_lens().all(|len| lens.contains(&len));
    // Equal lengths cost less to plan, and end together.
    let fills_one_group = || job_count >= min_count && first >= 64 && are_all_within(first..=first);
    let is_faster = match B::GROUPING {
        // Longer messages stream from memory better one after the other.
        Grouping::Marginal if first >= 2048 => false,
        Grouping::Marginal if !is_widest => match job_count {
            ..8 => fills_one_group(),
            8..16 => are_all_within(first..=first),
            _ => are_all_within(first / 2..=2 * first),
        },
        _ if job_count >= 2 * min_count || fills_one_group() => true,
        Grouping::Early => batch.get_message_lens().fold(0, usize::saturating_add) >= 3072,
        _ => false,
    };
    is_faster.then_some(dispatcher)
}

/// A scheme's code for one window, with one job per lane.
pub trait BatchKernel {
    /// How the lengths of a job become steps.
    const PADDING: Padding;

    /// The times of groups and of single calls on a back end.
    fn estimate_cost<C: Cpu>() -> Cost;

    /// The size of each job, of at most [`WINDOW`].
    fn get_sizes(&self) -> impl ExactSizeIterator<Item = Size> + Clone;

    /// Runs the plan's groups, of which there is at least one.
    fn run_groups(&mut self, dispatcher: Dispatcher, plan: &Plan) -> StackMark;

    /// Plans the window, and runs its groups. Call it from a function that is not generic.
    #[inline(always)]
    fn plan_and_run(&mut self, dispatcher: Dispatcher) -> Grouped {
        let cost = dispatcher.run(EstimateCost::<Self>(PhantomData));
        let plan = &Plan::new(dispatcher, self.get_sizes(), cost, Self::PADDING);
        if plan.indices() == IndexSet::EMPTY {
            return Grouped::NONE;
        }
        Grouped {
            indices: plan.indices(),
            mark: self.run_groups(dispatcher, plan),
        }
    }
}

struct EstimateCost<K: ?Sized>(PhantomData<K>);

impl<K: BatchKernel + ?Sized> Kernel for EstimateCost<K> {
    type Output = Cost;

    #[inline(always)]
    fn run<C: Cpu>(self) -> Cost {
        K::estimate_cost::<C>()
    }
}
