//! A thread whose stack can be read afterwards.

use super::pages::Pages;
use std::collections::HashSet;
use std::ffi::c_void;
use std::hint::black_box;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::sync::LazyLock;

/// What a fresh stack is filled with.
const PAINT: u8 = 0xa5;

/// The stack that `call` has written to, and some constant length above it.
fn record_stack(call: &(dyn Fn() + Sync)) -> Vec<u8> {
    #[inline(never)]
    fn run_below_gap(call: &dyn Fn()) {
        // The thread's start, its first allocation and its end write to the top of its stack.
        drop(black_box(Box::new(0)));
        let gap = [PAINT; 16 << 10];
        black_box(&gap);
        black_box(call)();
        black_box(&gap);
    }
    let stack = stack_after(&|| run_below_gap(call));
    let mut used = &stack[..];
    for paint in [&[PAINT; 4096][..], &[PAINT; 16]] {
        while let Some(rest) = used.strip_prefix(paint) {
            used = rest;
        }
    }
    used.to_vec()
}

/// The most bytes of stack that `call` uses.
pub fn measure_peak_stack(call: impl Fn() + Sync) -> usize {
    static BASELINE: LazyLock<usize> = LazyLock::new(|| record_stack(&|| ()).len());
    record_stack(&call).len().saturating_sub(*BASELINE)
}

/// How often `call` leaves one of the 8-byte chunks of `secret` on the stack.
pub fn count_residue(secret: &[u8], call: impl Fn() + Sync) -> usize {
    let chunks = HashSet::<&[u8; 8]>::from_iter(secret.as_chunks().0);
    let stack = record_stack(&call);
    stack
        .array_windows()
        .filter(|window| chunks.contains(window))
        .count()
}

/// The stack of a thread that has run `body`.
fn stack_after(mut body: &(dyn Fn() + Sync)) -> Pages {
    /// Returns its argument, or null after a panic.
    extern "C" fn run(body: *mut c_void) -> *mut c_void {
        // SAFETY: the argument is the address of `body` below, which outlives the thread.
        let call = unsafe { *body.cast::<&(dyn Fn() + Sync)>() };
        catch_unwind(AssertUnwindSafe(call)).map_or(ptr::null_mut(), |()| body)
    }

    let mut stack = Pages::new(512 << 10);
    stack.fill(PAINT);
    let (mut attributes, mut thread) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    let (attributes, mut returned) = (attributes.as_mut_ptr(), ptr::null_mut());
    // SAFETY: each value is initialised before its use, and the thread is joined while its
    // stack and `body`, which is `Sync`, still live.
    unsafe {
        assert_eq!(libc::pthread_attr_init(attributes), 0);
        assert_eq!(
            libc::pthread_attr_setstack(attributes, stack.as_mut_ptr().cast(), stack.len()),
            0
        );
        let argument = (&raw mut body).cast();
        assert_eq!(
            libc::pthread_create(thread.as_mut_ptr(), attributes, run, argument),
            0
        );
        assert_eq!(libc::pthread_join(thread.assume_init(), &mut returned), 0);
        libc::pthread_attr_destroy(attributes);
    }
    assert!(!returned.is_null(), "the measured call panicked");
    stack
}
