//! The jobs of a batch.

use core::fmt;

/// One message of a batch, with its own key and nonce.
pub struct Job<'a, K, N = [u8; 16]> {
    /// The expanded key.
    pub key: &'a K,
    /// The nonce, which a sender must not use twice under one key.
    pub nonce: &'a N,
    /// The message, of any length.
    pub message: &'a [u8],
}

impl<K, N> Clone for Job<'_, K, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, N> Copy for Job<'_, K, N> {}

impl<K, N> fmt::Debug for Job<'_, K, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").finish_non_exhaustive()
    }
}

/// A batch had a different number of outputs than of inputs. Nothing was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthMismatch {
    /// The number of inputs.
    pub inputs: usize,
    /// The number of outputs.
    pub outputs: usize,
}

impl LengthMismatch {
    /// Compares the lengths of two slices.
    ///
    /// # Errors
    ///
    /// If they differ.
    #[inline]
    pub fn check<A, B>(inputs: &[A], outputs: &[B]) -> Result<(), Self> {
        let (inputs, outputs) = (inputs.len(), outputs.len());
        if inputs == outputs {
            Ok(())
        } else {
            Err(Self { inputs, outputs })
        }
    }
}

impl fmt::Display for LengthMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { inputs, outputs } = self;
        write!(f, "the batch has {inputs} inputs but {outputs} outputs")
    }
}

impl core::error::Error for LengthMismatch {}
