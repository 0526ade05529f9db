//! The inputs and outputs of any scheme.

use crate::reference::ewcdm::Frame;
use alloc::{boxed::Box, string::String, vec::Vec};

/// What a scheme is given. Parts that it does not take are empty.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    /// The key, before any expansion.
    pub key: &'a [u8],
    /// The nonce, or SMAC's IV.
    pub nonce: &'a [u8],
    /// The associated data.
    pub ad: &'a [u8],
    /// The message or plaintext.
    pub message: &'a [u8],
}

/// What a scheme returns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// Empty unless the scheme is an AEAD.
    pub ciphertext: Vec<u8>,
    /// The tag, the digest or the wrapped key.
    pub tag: Vec<u8>,
}

/// A scheme as its specification describes it.
pub struct Spec {
    /// A name for failure messages, which tells the variants of a scheme apart.
    pub name: String,
    /// The name in tables of speed. The benchmark's saved results are keyed by it.
    pub label: String,
    /// The file in `vectors/` that has its known answers, if any does.
    pub vectors: Option<&'static str>,
    /// The lane count of an aggregated SMAC.
    pub lanes: Option<usize>,
    /// The key's length in bytes.
    pub key_len: usize,
    /// The nonce's length in bytes.
    pub nonce_len: usize,
    /// The length of [`Output::tag`].
    pub tag_len: usize,
    /// The bytes that one step takes in.
    pub row: usize,
    /// Whether there is associated data.
    pub takes_ad: bool,
    /// Whether a batch is more than single calls, so that testing it takes many jobs.
    pub has_groups: bool,
    /// The reference's parameters, if the scheme is in the EWCDM construction.
    pub ewcdm: Option<Frame>,
    /// The reference, whose tag may be longer than `tag_len`.
    pub reference: Box<dyn Fn(Input<'_>) -> Output + Send + Sync>,
}

impl Spec {
    /// A scheme in one lane that takes associated data, and is named after its vector `file`.
    pub fn new(
        file: &'static str,
        [key_len, nonce_len, tag_len]: [usize; 3],
        row: usize,
        reference: impl Fn(Input<'_>) -> Output + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: file.into(),
            label: file.into(),
            vectors: Some(file),
            lanes: None,
            key_len,
            nonce_len,
            tag_len,
            row,
            takes_ad: true,
            has_groups: true,
            ewcdm: None,
            reference: Box::new(reference),
        }
    }

    /// Enough jobs to fill the lanes of a batch, and one more.
    pub fn count_batch_jobs(&self) -> usize {
        if self.has_groups {
            16 / self.lanes.unwrap_or(1) + 1
        } else {
            2
        }
    }

    /// What the reference makes of `input`.
    pub fn expect(&self, input: Input<'_>) -> Output {
        let mut output = (self.reference)(input);
        output.tag.truncate(self.tag_len);
        output
    }
}

impl From<Vec<u8>> for Output {
    fn from(tag: Vec<u8>) -> Self {
        (Vec::new(), tag).into()
    }
}

impl From<(Vec<u8>, Vec<u8>)> for Output {
    fn from((ciphertext, tag): (Vec<u8>, Vec<u8>)) -> Self {
        Self { ciphertext, tag }
    }
}

/// A slice as an array, at the same address.
///
/// # Panics
///
/// If the length is wrong.
#[track_caller]
pub fn array<'a, A>(bytes: &'a [u8]) -> &'a A
where
    &'a A: TryFrom<&'a [u8]>,
{
    bytes.try_into().ok().expect("a slice of the wrong length")
}
