//! The loop over back ends.

use super::during;
use super::effort::is_set;
use aes_round::Backend;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The sole right to choose the back end, which is one choice for the whole process.
/// Dropping it restores the detected one.
pub struct BackendLock {
    detected: Backend,
    _guard: MutexGuard<'static, ()>,
}

impl BackendLock {
    pub fn acquire() -> Self {
        static LOCK: Mutex<()> = Mutex::new(());
        // One failing test must not fail the others.
        let _guard = LOCK.lock().unwrap_or_else(PoisonError::into_inner);
        let detected = Backend::current();
        Self { detected, _guard }
    }

    /// Runs `body` on `backend`.
    pub fn on<T>(&self, backend: Backend, body: impl FnOnce() -> T) -> T {
        backend.select().unwrap();
        let result = during(format_args!("back end {backend}"), body);
        assert_eq!(Backend::current(), backend);
        result
    }
}

impl Drop for BackendLock {
    fn drop(&mut self) {
        self.detected.select().unwrap();
    }
}

/// Those that this processor has. `CONFORMANCE_BEST_BACKEND=1` leaves only the best, for an emulated
/// processor whose others have run on another.
pub fn list_backends() -> Vec<Backend> {
    let mut backends = Vec::from_iter(Backend::available());
    if is_set("CONFORMANCE_BEST_BACKEND") {
        backends.drain(..backends.len() - 1);
    }
    backends
}

/// Runs `body`, a test of `subject`, once on each back end that this run covers.
pub fn on_each_backend(subject: &str, mut body: impl FnMut()) {
    let lock = BackendLock::acquire();
    for backend in list_backends() {
        during(subject, || lock.on(backend, &mut body));
    }
}
