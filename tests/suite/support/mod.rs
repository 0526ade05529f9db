//! What the tests are written with.

mod backends;
mod effort;
#[cfg(unix)]
pub mod pages;
mod report;
mod sample;
#[cfg(unix)]
pub mod thread;
#[cfg(all(unix, target_pointer_width = "64"))]
pub mod untouched;
pub mod vectors;

pub use backends::{BackendLock, list_backends, on_each_backend};
pub use effort::{aeads, macs, quick, stride, subjects, subsampled};
pub use report::{announce, during};
pub use sample::{Sample, answers, flip, forge, noise};
