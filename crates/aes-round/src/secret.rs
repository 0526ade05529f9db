//! Comparing and erasing secrets.

use crate::hints::{MAX_FRESH_LEN, read_fresh};
use cmov::CmovEq;
use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use zeroize::Zeroize;

/// Whether two tags are equal, in a time that depends on `N` alone.
///
/// The result is the only thing derived from a secret that these crates branch on.
///
/// ```
/// assert!(aes_round::tags_match(b"same", b"same"));
/// assert!(!aes_round::tags_match(b"same", b"sane"));
/// ```
#[inline]
#[must_use]
pub fn tags_match<const N: usize>(a: &[u8; N], b: &[u8; N]) -> bool {
    bytes_match(a, b)
}

/// [`tags_match`] for slices. Their lengths are public, and must be equal.
#[inline(never)]
#[must_use]
pub fn bytes_match(a: &[u8], b: &[u8]) -> bool {
    compare(a, b)
}

#[inline(always)]
pub(crate) fn compare(a: &[u8], b: &[u8]) -> bool {
    if a.len() != b.len() {
        return false;
    }
    let difference = match a.len() {
        // The usual lengths are constants here.
        16 => or_differences(&a[..16], &b[..16]),
        32 => or_differences(&a[..32], &b[..32]),
        _ => or_differences(a, b),
    };
    let mut result = 0;
    difference.cmoveq(&0, 1, &mut result);
    #[cfg(aes_round_declassify)]
    let result = declassify(result);
    result == 1
}

/// Zero if the slices are equal.
#[inline(always)]
fn or_differences(a: &[u8], b: &[u8]) -> u64 {
    let ((a_words, a_rest), (b_words, b_rest)) = (a.as_chunks(), b.as_chunks());
    let mut difference = 0;
    for (a, b) in a_words.iter().zip(b_words) {
        difference |= u64::from_ne_bytes(*a) ^ u64::from_ne_bytes(*b);
    }
    for (a, b) in a_rest.iter().zip(b_rest) {
        difference |= u64::from(a ^ b);
    }
    difference
}

/// Tells a taint tracker that the result is public. The test harness defines the hook.
#[cfg(aes_round_declassify)]
fn declassify(mut result: u8) -> u8 {
    unsafe extern "C" {
        fn aes_round_declassify(result: &mut u8);
    }
    // SAFETY: whoever sets the cfg flag supplies a function with this signature.
    unsafe { aes_round_declassify(&mut result) };
    result
}

/// Zeroes a secret in a way that the compiler keeps.
#[inline(always)]
pub fn wipe(secret: &mut [u8]) {
    secret.zeroize();
}

/// Returns `zeroed()` after `fill` has worked on it, and leaves no copy of it on the stack.
///
/// A local variable would be copied to the caller's destination. A value that only one call writes
/// to is built there by the optimiser, unless that call has a landing pad. Out of line it has none.
#[inline(never)]
pub fn in_place<T>(zeroed: impl FnOnce() -> T, fill: impl FnOnce(&mut T)) -> T {
    /// Drops the value, which wipes it, if `fill` panics.
    struct DropGuard<'a, T>(&'a mut T);

    impl<T> Drop for DropGuard<'_, T> {
        fn drop(&mut self) {
            // SAFETY: the value is initialised, and its `MaybeUninit` never drops it again.
            unsafe { core::ptr::drop_in_place(self.0) }
        }
    }

    #[inline(never)]
    fn build<T>(slot: &mut MaybeUninit<T>, zeroed: impl FnOnce() -> T, fill: impl FnOnce(&mut T)) {
        let guard = DropGuard(slot.write(zeroed()));
        fill(guard.0);
        core::mem::forget(guard);
    }

    let mut slot = MaybeUninit::uninit();
    build(&mut slot, zeroed, fill);
    // SAFETY: `build` has returned, so it has written the value and not dropped it.
    unsafe { slot.assume_init() }
}

/// Runs `update`, and moves the value on. Unlike a plain move, this wipes the source.
#[inline(always)]
pub fn update_and_move<T>(value: T, update: impl FnOnce(&mut T)) -> T {
    #[inline(always)]
    fn relocate<T>(mut source: Wiped<T>, update: impl FnOnce(&mut T)) -> T {
        update(&mut source);
        // SAFETY: the value is initialised, and `source` is never read or dropped afterwards.
        let moved = unsafe { read_fresh(&source.0) };
        source.zero_bytes();
        core::mem::forget(source);
        moved
    }

    /// The optimiser merges the caller's copies of a value only if none of them is borrowed there.
    #[inline(never)]
    fn relocate_out_of_line<T>(source: Wiped<T>, update: impl FnOnce(&mut T)) -> T {
        relocate(source, update)
    }

    if const { size_of::<T>() <= MAX_FRESH_LEN } {
        relocate(Wiped::new(value), update)
    } else {
        relocate_out_of_line(Wiped::new(value), update)
    }
}

/// A value whose bytes are zeroed after it has been dropped.
#[repr(transparent)]
pub struct Wiped<T>(MaybeUninit<T>);

impl<T> Wiped<T> {
    /// Takes the value.
    #[inline(always)]
    pub fn new(value: T) -> Self {
        Self(MaybeUninit::new(value))
    }

    /// Ends the value's life without dropping it.
    #[inline(always)]
    fn zero_bytes(&mut self) {
        // SAFETY: the pointer is valid for one `T`, and a `MaybeUninit` may hold any bytes.
        unsafe { self.0.as_mut_ptr().write_bytes(0, 1) };
        zeroize::optimization_barrier(&self.0);
    }
}

/// One flat copy, which leaves no temporary one behind.
impl<T: Copy> Clone for Wiped<T> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<T> Deref for Wiped<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the value is initialised from `new` until `zero_bytes`, after which it is not used.
        unsafe { self.0.assume_init_ref() }
    }
}

impl<T> DerefMut for Wiped<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the value is initialised from `new` until `zero_bytes`, after which it is not used.
        unsafe { self.0.assume_init_mut() }
    }
}

impl<T> Drop for Wiped<T> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the value is initialised, and nothing reads the bytes as a `T` afterwards.
        unsafe { self.0.assume_init_drop() };
        self.zero_bytes();
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::in_place;
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

    #[test]
    fn in_place_drops_the_value_if_fill_panics() {
        static DROPPED: AtomicU8 = AtomicU8::new(0);
        struct Secret(u8);
        impl Drop for Secret {
            fn drop(&mut self) {
                DROPPED.fetch_add(self.0, Relaxed);
            }
        }
        let fill = |secret: &mut Secret| {
            secret.0 = 7;
            panic!("injected");
        };
        assert!(std::panic::catch_unwind(|| in_place(|| Secret(0), fill)).is_err());
        assert_eq!(DROPPED.load(Relaxed), 7);
    }
}
