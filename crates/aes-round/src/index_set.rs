//! Sets of jobs within a window.

/// Indices below 64. They are iterated in ascending order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct IndexSet(u64);

impl IndexSet {
    /// No index.
    pub const EMPTY: Self = Self(0);

    /// The indices below `count`.
    #[inline(always)]
    pub fn first(count: usize) -> Self {
        Self(!u64::MAX.unbounded_shl(count as u32))
    }

    /// Inserts `index` if the condition holds, without a branch.
    #[inline(always)]
    pub fn insert_if(&mut self, index: usize, condition: bool) {
        self.0 |= u64::from(condition) << index;
    }

    /// Whether `index` is in the set.
    #[inline(always)]
    pub fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    /// The indices that are not in `other`.
    #[inline(always)]
    #[must_use]
    pub fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Iterator for IndexSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let index = (self.0 != 0).then_some(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(index)
    }
}
