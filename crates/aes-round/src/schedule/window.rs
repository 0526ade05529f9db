//! A short list on the stack.

use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

/// How many jobs are looked at together. This bounds the stack use of a batch.
pub const WINDOW: usize = 64;

/// Up to [`WINDOW`] items. Unlike an array, it costs a small batch nothing to fill.
/// It never drops an item.
pub struct Window<T> {
    items: [MaybeUninit<T>; WINDOW],
    len: usize,
}

impl<T> Default for Window<T> {
    #[inline(always)]
    fn default() -> Self {
        let items = [const { MaybeUninit::uninit() }; WINDOW];
        Self { items, len: 0 }
    }
}

impl<T> Window<T> {
    /// Adds an item.
    ///
    /// # Panics
    ///
    /// If the window is full.
    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.items[self.len].write(item);
        self.len += 1;
    }

    /// Holds these items instead of any others, up to its capacity.
    #[inline(always)]
    pub fn fill_from(&mut self, items: impl Iterator<Item = T>) -> &mut [T] {
        let mut len = 0;
        for (slot, item) in self.items.iter_mut().zip(items) {
            slot.write(item);
            len += 1;
        }
        self.len = len;
        self
    }
}

impl<T> Deref for Window<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `len` is at most `WINDOW`, and the first `len` items have been written.
        unsafe { self.items.get_unchecked(..self.len).assume_init_ref() }
    }
}

impl<T> DerefMut for Window<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: `len` is at most `WINDOW`, and the first `len` items have been written.
        unsafe { self.items.get_unchecked_mut(..self.len).assume_init_mut() }
    }
}
