//! The process-wide choice of a back end, and how a kernel reaches it.

use crate::backend::write_list;
use crate::{Backend, Kernel, hardware};
use core::fmt;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Runs a kernel on the [current](Backend::current) back end.
#[inline(always)]
pub fn dispatch<K: Kernel>(kernel: K) -> K::Output {
    Dispatcher::current().run(kernel)
}

/// A back end that the processor supports. A call that runs several kernels reads it once, so
/// that [`Backend::select`] on another thread cannot come between them.
#[derive(Clone, Copy)]
pub struct Dispatcher(Backend);

impl Dispatcher {
    /// The [current](Backend::current) back end.
    #[inline(always)]
    pub fn current() -> Self {
        Self(Backend::current())
    }

    /// Runs a kernel on this back end.
    #[inline(always)]
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // SAFETY: a back end becomes current only after `hardware::supports` has accepted it.
        unsafe { hardware::run_on(self.0, kernel) }
    }

    /// Whether a register holds four words.
    #[inline(always)]
    pub(crate) fn has_widest_registers(self) -> bool {
        self.0 == Backend::Vaes512
    }
}

/// A back end's number, or none of them until the first use.
/// It only ever names a back end that the processor supports.
static CURRENT: AtomicU8 = AtomicU8::new(u8::MAX);

impl Backend {
    /// The back end in use: the best available one, unless another was selected.
    #[inline(always)]
    pub fn current() -> Self {
        if let Some(only) = hardware::ONLY {
            return only;
        }
        match Self::from_number(CURRENT.load(Relaxed)) {
            Some(backend) => backend,
            None => Self::detect(),
        }
    }

    #[cold]
    #[inline(never)]
    fn detect() -> Self {
        let best = Self::available().last().unwrap_or(Self::Portable);
        // An exchange, so that a racing `select` wins. Targets without one
        // have no hardware back end, and so nothing to remember.
        #[cfg(target_has_atomic = "8")]
        let _ = CURRENT.compare_exchange(u8::MAX, best as u8, Relaxed, Relaxed);
        best
    }

    /// The back ends that this processor and this build support, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|&b| hardware::supports(b))
    }

    /// Makes this the back end of the whole process.
    ///
    /// Keys and half-finished messages stay valid, since they are stored as plain bytes.
    ///
    /// # Errors
    ///
    /// If the processor or the build lacks this back end. The current one then stays.
    pub fn select(self) -> Result<(), Unavailable> {
        if !hardware::supports(self) {
            return Err(Unavailable(self));
        }
        CURRENT.store(self as u8, Relaxed);
        Ok(())
    }
}

/// The error of [`Backend::select`]: the back end that cannot run here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unavailable(pub Backend);

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this processor or build lacks the {} back end", self.0)?;
        write_list(f, "; available: ", Backend::available())
    }
}

impl core::error::Error for Unavailable {}
