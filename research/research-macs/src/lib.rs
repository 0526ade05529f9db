#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

// `sbox-bounds emit` writes these, and its tests check that they are current.
#[rustfmt::skip]
mod candidates;
#[rustfmt::skip]
mod rings;

pub use candidates::{CandidateC1, CandidateC2, CandidateC3, CandidateC4};
pub use rings::{RingS6A6, RingS7A5, RingS7A6, RingS8A5, RingS8A6, RingS9A9};
