//! Batches of MAC jobs, whatever the caller's type of job.

use crate::BatchError;
use crate::algorithm::{Algorithm, JobRef};
use crate::batch::{check_lens, wipe_unless_all_valid};
use crate::verify::match_and_wipe;
use aes_round::Array;
use aes_round::internal::{Batch, Dispatcher, Grouped, Grouping, Message, StackMark};
use aes_round::internal::{check_window, run_batch};
use core::ops::Range;

/// Writes a tag for each job. The slices have one length.
#[inline]
pub fn write_tags<'a, A: Algorithm, J>(
    jobs: &[J],
    tags: &mut [A::TagBytes],
    to_job_ref: impl Fn(&J) -> JobRef<'a, A>,
) -> StackMark {
    run_batch(&mut MacBatch {
        jobs,
        tags: &mut tags[..jobs.len()],
        to_job_ref,
    })
}

struct MacBatch<'b, J, T, F> {
    jobs: &'b [J],
    tags: &'b mut [T],
    to_job_ref: F,
}

impl<'a, A: Algorithm, J, F: Fn(&J) -> JobRef<'a, A>> Batch for MacBatch<'_, J, A::TagBytes, F> {
    const GROUPING: Grouping = A::GROUPING;

    #[inline(always)]
    fn get_message_lens(&self) -> impl ExactSizeIterator<Item = usize> {
        self.jobs
            .iter()
            .map(|job| (self.to_job_ref)(job).message.len())
    }

    #[inline(always)]
    fn run_single(&mut self, index: usize) -> StackMark {
        write_tag((self.to_job_ref)(&self.jobs[index]), &mut self.tags[index])
    }

    #[inline(always)]
    fn run_window(&mut self, dispatcher: Dispatcher, window: Range<usize>) -> Grouped {
        let jobs = self.jobs[window.clone()].iter().map(&self.to_job_ref);
        A::write_grouped_tags(dispatcher, jobs, &mut self.tags[window])
    }
}

/// Checks a tag for each job, and sets `valid[i]`.
#[inline]
pub fn verify_jobs<'a, A: Algorithm, J>(
    jobs: &[J],
    tags: &[A::TagBytes],
    valid: &mut [bool],
    to_job_ref: impl Fn(&J) -> JobRef<'a, A>,
) -> Result<(), BatchError> {
    check_lens(jobs, tags, valid)?;
    let mark = run_batch(&mut VerifyBatch {
        jobs,
        tags,
        valid,
        to_job_ref,
    });
    wipe_unless_all_valid(valid, mark)
}

struct VerifyBatch<'b, J, T, F> {
    jobs: &'b [J],
    tags: &'b [T],
    valid: &'b mut [bool],
    to_job_ref: F,
}

impl<'a, A: Algorithm, J, F: Fn(&J) -> JobRef<'a, A>> Batch for VerifyBatch<'_, J, A::TagBytes, F> {
    const GROUPING: Grouping = A::GROUPING;

    #[inline(always)]
    fn get_message_lens(&self) -> impl ExactSizeIterator<Item = usize> {
        self.jobs
            .iter()
            .map(|job| (self.to_job_ref)(job).message.len())
    }

    #[inline(always)]
    fn run_single(&mut self, index: usize) -> StackMark {
        let mut expected_tag = A::TagBytes::filled(0);
        let mark = write_tag((self.to_job_ref)(&self.jobs[index]), &mut expected_tag);
        self.valid[index] = match_and_wipe(expected_tag.as_mut(), self.tags[index].as_ref());
        mark
    }

    #[inline(always)]
    fn run_window(&mut self, dispatcher: Dispatcher, window: Range<usize>) -> Grouped {
        let jobs = self.jobs[window.clone()].iter().map(&self.to_job_ref);
        let (tags, valid) = (
            Array::flatten(&self.tags[window.clone()]),
            &mut self.valid[window],
        );
        let write_tags = |expected_tags: &mut [u8]| {
            A::write_grouped_tags(dispatcher, jobs, Array::whole_mut(expected_tags))
        };
        check_window(tags, A::TagBytes::LEN, valid, write_tags)
    }
}

#[inline(always)]
fn write_tag<A: Algorithm>(job: JobRef<'_, A>, tag: &mut A::TagBytes) -> StackMark {
    job.key.write_tag(
        job.nonce,
        job.ad,
        Message::passed(job.message),
        tag.as_mut(),
    )
}
