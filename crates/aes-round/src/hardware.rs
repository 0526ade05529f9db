//! Stands in where only the portable back end is compiled.

use crate::{Backend, Kernel, portable};

pub(crate) const ONLY: Option<Backend> = Some(Backend::Portable);

pub(crate) fn supports(backend: Backend) -> bool {
    Some(backend) == ONLY
}

/// # Safety
///
/// [`supports`] must have accepted `backend`.
#[inline(always)]
pub(crate) unsafe fn run_on<K: Kernel>(_backend: Backend, kernel: K) -> K::Output {
    portable::run(kernel)
}
