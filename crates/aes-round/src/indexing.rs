//! Indexing that is inlined in every build.
//!
//! At `opt-level = "z"`, `array[i]` on a generic array and `slice[start..]` stay calls. Each spills
//! every vector register, and keeps its array in memory.

use crate::Array;

/// `array[i]` in generic code.
pub trait Items<T: Copy>: Array<T> {
    /// `self[index]`.
    #[inline(always)]
    fn at(&self, index: usize) -> T {
        self.as_ref()[index]
    }

    /// `self[index] = item`.
    #[inline(always)]
    fn put(&mut self, index: usize, item: T) {
        self.as_mut()[index] = item;
    }
}

impl<T: Copy, A: Array<T>> Items<T> for A {}

/// Parts of a slice. They panic where indexing by a range would.
pub trait Ranges {
    /// `&self[start..]`.
    fn skip(&self, start: usize) -> &Self;

    /// `&mut self[start..]`.
    fn skip_mut(&mut self, start: usize) -> &mut Self;

    /// `&mut self[..end]`.
    fn take_mut(&mut self, end: usize) -> &mut Self;
}

impl<T> Ranges for [T] {
    #[inline(always)]
    fn skip(&self, start: usize) -> &Self {
        assert!(start <= self.len());
        // SAFETY: the range lies in the slice.
        unsafe { self.get_unchecked(start..) }
    }

    #[inline(always)]
    fn skip_mut(&mut self, start: usize) -> &mut Self {
        assert!(start <= self.len());
        // SAFETY: the range lies in the slice.
        unsafe { self.get_unchecked_mut(start..) }
    }

    #[inline(always)]
    fn take_mut(&mut self, end: usize) -> &mut Self {
        assert!(end <= self.len());
        // SAFETY: the range lies in the slice.
        unsafe { self.get_unchecked_mut(..end) }
    }
}

#[cfg(test)]
mod tests {
    use super::Ranges;

    #[test]
    fn ranges_reach_both_ends() {
        let (mut bytes, same) = ([1, 2, 3], [1, 2, 3]);
        for at in 0..=3 {
            assert_eq!(bytes.skip(at), &same[at..]);
            assert_eq!(bytes.skip_mut(at), &same[at..]);
            assert_eq!(bytes.take_mut(at), &same[..at]);
        }
    }

    #[test]
    #[should_panic = "start <= self.len()"]
    fn skip_stays_inside() {
        [0; 3].skip(4);
    }

    #[test]
    #[should_panic = "start <= self.len()"]
    fn skip_mut_stays_inside() {
        [0; 3].skip_mut(4);
    }

    #[test]
    #[should_panic = "end <= self.len()"]
    fn take_mut_stays_inside() {
        [0; 3].take_mut(4);
    }
}
