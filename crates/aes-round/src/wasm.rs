//! WebAssembly with simd128. A module cannot ask for features, so the build decides.

use crate::{Backend, Kernel, shuffle};

pub(crate) const ONLY: Option<Backend> = Some(Backend::Shuffle);

pub(crate) fn supports(backend: Backend) -> bool {
    Some(backend) == ONLY
}

/// # Safety
///
/// [`supports`] must have accepted `backend`.
#[inline(always)]
pub(crate) unsafe fn run_on<K: Kernel>(_backend: Backend, kernel: K) -> K::Output {
    // SAFETY: this module is compiled only with simd128, which has the shuffles.
    unsafe { shuffle::run(kernel) }
}
