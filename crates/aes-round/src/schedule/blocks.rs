//! Lanes for blocks of one size.

use crate::{Cpu, Group, Vector};

/// Work on independent blocks, one per lane.
pub trait Blockwise {
    /// Processes blocks `first..first + V::LANES`.
    fn blocks<V: Vector>(&mut self, first: usize);
}

/// Covers blocks `0..count` in order, inside a kernel: in vectors of type `Bulk`, and then what
/// is left in ever narrower ones, so that no lane is empty.
#[cfg_attr(optimised, inline(always))]
pub fn each_block<C: Cpu, Bulk: Vector>(count: usize, work: &mut impl Blockwise) {
    let mut done = 0;
    while cover::<Bulk>(&mut done, count, work) {}
    if const { C::TUNING.compact } {
        while cover::<C::X1>(&mut done, count, work) {}
        return;
    }
    if const { Bulk::LANES > 2 * C::Wide::LANES } {
        while cover::<Group<C::Wide, 2>>(&mut done, count, work) {}
    }
    // Each of these has half the lanes of the one before, so once is enough.
    if const { C::Wide::LANES >= 4 } {
        cover::<C::X4>(&mut done, count, work);
    }
    if const { C::Wide::LANES >= 2 } {
        cover::<C::X2>(&mut done, count, work);
    }
    cover::<C::X1>(&mut done, count, work);
}

/// Processes one vector of blocks, if that many are left.
#[cfg_attr(optimised, inline(always))]
fn cover<V: Vector>(done: &mut usize, count: usize, work: &mut impl Blockwise) -> bool {
    let fits = count - *done >= V::LANES;
    if fits {
        work.blocks::<V>(*done);
        *done += V::LANES;
    }
    fits
}
