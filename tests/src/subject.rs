//! What all kinds of scheme have in common, so that one suite serves them all.

use crate::input::{Input, Output, Spec};

/// The lengths of the associated data and of the message.
pub type Shape = (usize, usize);

/// Two buffers as long as the message, for a scheme to write to.
pub type Scratch<'a> = [&'a mut [u8]; 2];

/// A scheme that can be held to an expected output. The checks panic on a difference.
pub trait Subject: Sync {
    /// Its sizes and its reference.
    fn spec(&self) -> &Spec;

    /// The nearest shape that the scheme takes.
    fn fit(&self, (ad_len, len): Shape) -> Shape {
        (if self.spec().takes_ad { ad_len } else { 0 }, len)
    }

    /// Runs `input` through each of the scheme's kernels for single messages.
    fn check(&self, input: Input<'_>, expected: &Output, scratch: Scratch<'_>);

    /// Runs `input` through the interfaces that only wrap those, if any. Sweeps leave them out.
    fn check_wrappers(&self, _input: Input<'_>, _expected: &Output) {}

    /// Whether the scheme has batch calls.
    fn has_batches(&self) -> bool {
        true
    }

    /// Runs `copies` of `input` through the batch calls.
    fn check_batch(&self, input: Input<'_>, expected: &Output, copies: usize);
}

impl dyn Subject {
    /// [`check`](Subject::check), with buffers from the heap.
    pub fn check_singly(&self, input: Input<'_>, expected: &Output) {
        let [mut first, mut second] = [0xa5, 0x5a].map(|byte| vec![byte; input.message.len()]);
        self.check(input, expected, [&mut first, &mut second]);
    }

    /// All three checks.
    pub fn check_every_interface(&self, input: Input<'_>, expected: &Output) {
        self.check_singly(input, expected);
        self.check_wrappers(input, expected);
        self.check_in_lanes(input, expected);
    }

    /// [`check_batch`](Subject::check_batch) with enough copies to put the lanes to work.
    pub fn check_in_lanes(&self, input: Input<'_>, expected: &Output) {
        if self.has_batches() {
            self.check_batch(input, expected, self.spec().count_batch_jobs());
        }
    }
}
