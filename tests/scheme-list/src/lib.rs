//! What the suites, the cross-target checks, the fuzz target and the benchmarks know about the
//! schemes. A MAC or an AEAD joins them all by one entry in [`for_each_scheme!`].
#![no_std]

extern crate alloc;

pub mod input;
mod list;
pub mod reference;
mod select;
pub mod specs;
#[cfg(feature = "vectors")]
pub mod vectors;
