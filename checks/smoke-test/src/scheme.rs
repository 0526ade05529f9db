//! A scheme behind one function.

use alloc::{boxed::Box, string::String};
use scheme_list::input::{Input, Output, Spec};

/// A scheme's sizes, and the function that uses all its interfaces.
pub struct Scheme {
    /// A name for messages.
    pub name: String,
    /// The name of its vector file, if it has one.
    pub vectors: Option<&'static str>,
    /// The lane count of an aggregated SMAC.
    pub lanes: Option<usize>,
    /// The key's length in bytes.
    pub key_len: usize,
    /// The nonce's length in bytes.
    pub nonce_len: usize,
    /// The only length of message that it takes, if it does not take all.
    pub message_len: Option<usize>,
    /// Uses every interface. Those that verify get a valid tag and an invalid one.
    pub run: Box<dyn Fn(Input<'_>) -> Output>,
}

impl Scheme {
    /// A MAC or an AEAD from the list.
    pub(crate) fn from_spec(spec: Spec, run: impl Fn(Input<'_>) -> Output + 'static) -> Self {
        Self {
            name: spec.name,
            vectors: spec.vectors,
            lanes: spec.lanes,
            key_len: spec.key_len,
            nonce_len: spec.nonce_len,
            message_len: None,
            run: Box::new(run),
        }
    }

    /// A function without a nonce, named after its vector `file`.
    pub(crate) fn new(
        file: &'static str,
        key_len: usize,
        message_len: Option<usize>,
        run: fn(Input<'_>) -> Output,
    ) -> Self {
        Self {
            name: file.into(),
            vectors: Some(file),
            lanes: None,
            key_len,
            nonce_len: 0,
            message_len,
            run: Box::new(run),
        }
    }

    /// Runs on a key, associated data and a message cut from `secrets`. The nonce is public.
    pub fn run_on_secrets(&self, secrets: &[u8], ad_len: usize, message_len: usize) -> Output {
        let (key, rest) = secrets.split_at(self.key_len);
        let (ad, rest) = rest.split_at(ad_len);
        (self.run)(Input {
            key,
            nonce: &[1; 32][..self.nonce_len],
            ad,
            message: &rest[..self.message_len.unwrap_or(message_len)],
        })
    }
}
