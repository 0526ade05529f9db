//! A counting allocator. The adapters make every call to a scheme through [`unallocating`],
//! so every test is also a test that nothing allocates.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static COUNT: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every request goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        COUNT.set(COUNT.get() + 1);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    // The default would write to every page of a huge buffer.
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        COUNT.set(COUNT.get() + 1);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Runs `call`, and panics if it used the heap.
#[track_caller]
pub fn unallocating<T>(call: impl FnOnce() -> T) -> T {
    let before = count();
    let result = call();
    assert_count_is(before);
    result
}

// These two stay out of `unallocating`, which has hundreds of instances.
#[inline(never)]
fn count() -> u64 {
    COUNT.get()
}

#[inline(never)]
#[track_caller]
fn assert_count_is(before: u64) {
    assert!(count() == before, "the call allocated");
}
