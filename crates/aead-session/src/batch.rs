//! Takes any number of frames, a window at a time.

use aes_round::internal::{WINDOW, Window};
use core::fmt;

/// One frame of a batch, with its own session: a [`Sealer`](crate::Sealer) or an [`Opener`](crate::Opener).
/// Many frames may borrow the same one.
pub struct Frame<'s, 'f, S> {
    /// The session.
    pub session: &'s S,
    /// The whole frame, from its header to its tag.
    pub bytes: &'f mut [u8],
    /// The bytes of the header, which is authenticated and not encrypted.
    pub header_len: usize,
}

impl<S> fmt::Debug for Frame<'_, '_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame").finish_non_exhaustive()
    }
}

/// The three steps of sealing or opening a batch.
pub(crate) trait Direction<'s, 'f>: Sized + 's {
    /// A frame that goes on to the cipher.
    type Admitted;
    /// What the cipher makes of it: a tag, or whether its tag is valid.
    type Output: Copy;
    type Error: Copy;

    fn admit(frame: Frame<'s, 'f, Self>) -> Result<Self::Admitted, Self::Error>;

    fn crypt(frames: &mut [Self::Admitted], outputs: &mut Window<Self::Output>);

    fn complete(
        frame: &mut Self::Admitted,
        output: Self::Output,
    ) -> Result<&'f mut [u8], Self::Error>;
}

#[inline(always)]
pub(crate) fn run_batch<'s, 'f, S: Direction<'s, 'f>>(
    mut frames: impl Iterator<Item = Frame<'s, 'f, S>>,
    mut on_result: impl FnMut(usize, Result<&'f mut [u8], S::Error>),
) {
    for first_index in (0..).step_by(WINDOW) {
        let (mut admitted, mut outputs) = (Window::default(), Window::default());
        let (mut errors, mut count) = ([None; WINDOW], 0);
        for (error, frame) in errors.iter_mut().zip(&mut frames) {
            count += 1;
            match S::admit(frame) {
                Ok(frame) => admitted.push(frame),
                Err(cause) => {
                    core::hint::cold_path();
                    *error = Some(cause);
                }
            }
        }
        S::crypt(&mut admitted, &mut outputs);
        let mut remaining = admitted.iter_mut().zip(outputs.iter());
        for (index, &error) in errors[..count].iter().enumerate() {
            if let Some(cause) = error {
                core::hint::cold_path();
                on_result(first_index + index, Err(cause));
            } else if let Some((frame, &output)) = remaining.next() {
                on_result(first_index + index, S::complete(frame, output));
            }
        }
        if count < WINDOW {
            return;
        }
    }
}
