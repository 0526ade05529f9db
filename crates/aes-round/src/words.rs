//! Stored words whose number a scheme picks.

use crate::hints::{SMALL_CORE, copy_whole};
use crate::{Array, Word, wipe};
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};

/// Up to this many words are copied one by one.
pub(crate) const FEW: usize = 16;

/// An array `Outer` of arrays `Inner` of words. Generic code then knows that they are plain bytes.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Words<Inner: Array<Word>, Outer: Array<Inner> = [Inner; 1]>(Outer, PhantomData<Inner>);

// SAFETY: `Array` is sealed, so the value is plain bytes.
unsafe impl<Inner: Array<Word>, Outer: Array<Inner>> Send for Words<Inner, Outer> {}
// SAFETY: `Array` is sealed, so the value is plain bytes.
unsafe impl<Inner: Array<Word>, Outer: Array<Inner>> Sync for Words<Inner, Outer> {}

impl<Inner: Array<Word>, Outer: Array<Inner>> Words<Inner, Outer> {
    /// How many there are.
    pub const LEN: usize = Outer::LEN * Inner::LEN;

    /// All zeros.
    // SAFETY: `Array` is sealed, so the value is plain bytes, for which zeros are valid.
    pub const ZEROS: Self = unsafe { core::mem::zeroed() };

    /// All of them.
    #[inline(always)]
    pub fn flat(&self) -> &[Word] {
        // SAFETY: `Array` is sealed and arrays have no padding, so the field is `LEN` words.
        unsafe { &*core::ptr::slice_from_raw_parts((&raw const self.0).cast(), Self::LEN) }
    }

    /// All of them, to write to.
    #[inline(always)]
    pub fn flat_mut(&mut self) -> &mut [Word] {
        // SAFETY: `Array` is sealed and arrays have no padding, so the field is `LEN` words.
        unsafe { &mut *core::ptr::slice_from_raw_parts_mut((&raw mut self.0).cast(), Self::LEN) }
    }

    /// Zeroes them in a way that the compiler keeps.
    #[inline(always)]
    pub fn wipe(&mut self) {
        wipe(self.flat_mut().as_flattened_mut());
    }

    /// Copies words that may just have been stored. The wide loads of a `memcpy` would stall on them.
    #[inline(always)]
    pub fn copy_from(&mut self, source: &Self) {
        if SMALL_CORE || Self::LEN > FEW {
            *self = *source;
            return;
        }
        for (to, from) in self.flat_mut().iter_mut().zip(source.flat()) {
            copy_whole(from, to);
        }
    }
}

impl<Inner: Array<Word>, Outer: Array<Inner>> Index<usize> for Words<Inner, Outer> {
    type Output = Inner;

    #[inline(always)]
    fn index(&self, index: usize) -> &Inner {
        &self.0.as_ref()[index]
    }
}

impl<Inner: Array<Word>, Outer: Array<Inner>> IndexMut<usize> for Words<Inner, Outer> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut Inner {
        &mut self.0.as_mut()[index]
    }
}
