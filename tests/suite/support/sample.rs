//! Inputs that look random, and are the same in every run.

use conformance::input::{Input, Output};
use conformance::subject::{Shape, Subject};
use std::collections::BTreeSet;
use std::fmt;

/// `len` bytes that depend only on `seed`.
pub fn noise(seed: u64, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

/// `bytes` with one bit changed.
pub fn flip(bytes: &[u8], bit: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[bit / 8] ^= 1 << (bit % 8);
    bytes
}

/// An [`Input`] that owns its bytes.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub key: Vec<u8>,
    pub nonce: Vec<u8>,
    pub ad: Vec<u8>,
    pub message: Vec<u8>,
}

impl Sample {
    /// An input for `subject`, as near to `shape` as it allows.
    pub fn new(subject: &dyn Subject, seed: u64, shape: Shape) -> Self {
        let (ad_len, len) = subject.fit(shape);
        let mut seeds = fastrand::Rng::with_seed(seed);
        Self {
            key: noise(seeds.u64(..), subject.spec().key_len),
            nonce: noise(seeds.u64(..), subject.spec().nonce_len),
            ad: noise(seeds.u64(..), ad_len),
            message: noise(seeds.u64(..), len),
        }
    }

    pub fn input(&self) -> Input<'_> {
        Input {
            key: &self.key,
            nonce: &self.nonce,
            ad: &self.ad,
            message: &self.message,
        }
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ad_len, len) = (self.ad.len(), self.message.len());
        write!(f, "{len} bytes of message, {ad_len} of associated data")
    }
}

/// A sample of each distinct shape that `subject` takes, with the reference's output.
pub fn answers(
    subject: &dyn Subject,
    shapes: impl IntoIterator<Item = Shape>,
) -> Vec<(Sample, Output)> {
    let shapes = shapes.into_iter();
    let mut seen = BTreeSet::new();
    let distinct = shapes.filter(|&shape| seen.insert(subject.fit(shape)));
    let answer = |(shape, seed)| {
        let sample = Sample::new(subject, seed, shape);
        let expected = subject.spec().expect(sample.input());
        (sample, expected)
    };
    distinct.zip(0..).map(answer).collect()
}

/// An invalid tag that differs from `tag` in every byte, so that no search takes one for the other.
pub fn forge(tag: &[u8]) -> Vec<u8> {
    tag.iter().map(|byte| !byte).collect()
}
