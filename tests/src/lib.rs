//! What the suites and the fuzzer share: a plain [`reference`](mod@reference) of every scheme, and
//! the real schemes behind trait objects that take byte slices.
//!
//! [`schemes`] takes the MACs and AEADs from [`scheme_list::for_each_scheme!`].

pub mod aead;
pub mod allocations;
pub mod hashes;
pub mod key_wrap;
pub mod mac;
pub mod schemes;
pub mod stream;
pub mod subject;

pub use scheme_list::{input, reference};
