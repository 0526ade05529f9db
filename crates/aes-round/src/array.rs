//! Arrays whose length a trait implementation picks.

use core::mem::MaybeUninit;
use core::ops::{Index, IndexMut};

/// `[T; N]` for any `N`.
///
/// Generic code cannot spell `[T; S::LEN]`, so a scheme names its state and its block as
/// associated types with this bound. `unsafe` code trusts the length, so the trait is sealed.
pub trait Array<T>:
    Sealed<T> + Copy + AsRef<[T]> + AsMut<[T]> + Index<usize, Output = T> + IndexMut<usize>
{
    /// `N`.
    const LEN: usize;

    /// `[value; N]`.
    fn filled(value: T) -> Self;

    /// A slice of exactly `N` items.
    #[doc(hidden)]
    fn from_slice(items: &[T]) -> &Self;

    /// The whole arrays at the start of a slice.
    #[doc(hidden)]
    fn whole(items: &[T]) -> &[Self];

    /// The same, to write to.
    #[doc(hidden)]
    fn whole_mut(items: &mut [T]) -> &mut [Self];

    /// A slice of arrays as a slice of their items.
    #[doc(hidden)]
    fn flatten(arrays: &[Self]) -> &[T];

    /// The same, to write to.
    #[doc(hidden)]
    fn flatten_mut(arrays: &mut [Self]) -> &mut [T];
}

pub trait Sealed<T> {}

impl<T, const N: usize> Sealed<T> for [T; N] {}

impl<T: Copy, const N: usize> Array<T> for [T; N] {
    const LEN: usize = N;

    #[cfg_attr(optimised, inline(always))]
    fn filled(value: T) -> Self {
        // A repetition is a loop, which builds that optimise for size would keep.
        let mut array = [const { MaybeUninit::uninit() }; N];
        crate::unroll!(N, |i| array[i] = MaybeUninit::new(value));
        // SAFETY: every item has been written, and `MaybeUninit` is transparent.
        unsafe { *(&raw const array).cast() }
    }

    #[inline(always)]
    fn from_slice(items: &[T]) -> &Self {
        items.as_array().expect("a slice of N items")
    }

    #[inline(always)]
    fn whole(items: &[T]) -> &[Self] {
        items.as_chunks().0
    }

    #[inline(always)]
    fn whole_mut(items: &mut [T]) -> &mut [Self] {
        items.as_chunks_mut().0
    }

    #[inline(always)]
    fn flatten(arrays: &[Self]) -> &[T] {
        arrays.as_flattened()
    }

    #[inline(always)]
    fn flatten_mut(arrays: &mut [Self]) -> &mut [T] {
        arrays.as_flattened_mut()
    }
}
