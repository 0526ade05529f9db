//! Half-finished MACs as trait objects.

use crate::allocations::unallocating;
use digest::{FixedOutput, FixedOutputReset, Mac};
use std::fmt::Debug;
use std::io::{self, IoSlice, Write};

/// The calls of [`Mac`] that check a tag.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each stands for the method of that name")]
pub enum Verify {
    Slice,
    TruncatedLeft,
    TruncatedRight,
}

/// A [`Mac`], which may borrow its key.
pub trait Stream: Debug + Send + Sync {
    /// [`Mac::update`].
    fn absorb(&mut self, data: &[u8]);
    /// [`Write::write_vectored`], then [`Write::flush`].
    fn write_and_flush(&mut self, slices: &[IoSlice<'_>]) -> io::Result<usize>;
    /// [`Mac::chain_update`], which moves the state to another address.
    fn chain<'k>(self: Box<Self>, data: &[u8]) -> Box<dyn Stream + 'k>
    where
        Self: 'k;
    /// [`Mac::finalize`].
    fn tag(self: Box<Self>) -> Vec<u8>;
    /// [`FixedOutput::finalize_into`].
    fn tag_into(self: Box<Self>, tag: &mut [u8]);
    /// Checks a tag.
    fn accepts(self: Box<Self>, how: Verify, tag: &[u8]) -> bool;
}

impl<M: Mac + FixedOutput + Debug + Write + Send + Sync> Stream for M {
    fn absorb(&mut self, data: &[u8]) {
        unallocating(|| update(self, data));
    }

    fn write_and_flush(&mut self, slices: &[IoSlice<'_>]) -> io::Result<usize> {
        let written = unallocating(|| self.write_vectored(slices))?;
        self.flush().map(|()| written)
    }

    fn chain<'k>(self: Box<Self>, data: &[u8]) -> Box<dyn Stream + 'k>
    where
        Self: 'k,
    {
        Box::new(self.chain_update(data))
    }

    fn tag(self: Box<Self>) -> Vec<u8> {
        unallocating(|| self.finalize().into_bytes()).to_vec()
    }

    fn tag_into(self: Box<Self>, tag: &mut [u8]) {
        self.finalize_into(tag.try_into().unwrap());
    }

    fn accepts(self: Box<Self>, how: Verify, tag: &[u8]) -> bool {
        let result = match how {
            Verify::Slice => unallocating(|| self.verify_slice(tag)),
            Verify::TruncatedLeft => self.verify_truncated_left(tag),
            Verify::TruncatedRight => self.verify_truncated_right(tag),
        };
        result.is_ok()
    }
}

#[inline(never)]
fn update(mac: &mut impl Mac, data: &[u8]) {
    mac.update(data);
}

/// A MAC without a nonce, which can be cloned, and start again under the same key.
pub trait Restartable: Stream {
    /// A clone.
    fn fork(&self) -> Box<dyn Restartable>;
    /// [`Mac::reset`].
    fn restart(&mut self);
    /// [`Mac::finalize_reset`].
    fn tag_and_restart(&mut self) -> Vec<u8>;
    /// [`Mac::verify_slice_reset`].
    fn accepts_and_restarts(&mut self, tag: &[u8]) -> bool;
}

impl<M: Stream + Mac + FixedOutputReset + Clone + 'static> Restartable for M {
    fn fork(&self) -> Box<dyn Restartable> {
        Box::new(unallocating(|| self.clone()))
    }

    fn restart(&mut self) {
        unallocating(|| Mac::reset(self));
    }

    fn tag_and_restart(&mut self) -> Vec<u8> {
        unallocating(|| self.finalize_reset().into_bytes()).to_vec()
    }

    fn accepts_and_restarts(&mut self, tag: &[u8]) -> bool {
        unallocating(|| self.verify_slice_reset(tag)).is_ok()
    }
}

/// An SMAC that is still taking associated data.
pub trait AdStream: Debug {
    /// Adds associated data.
    fn absorb(&mut self, data: &[u8]);
    /// Moves on to the message.
    fn message(self: Box<Self>) -> Box<dyn Stream>;
}
