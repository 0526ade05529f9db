//! The universal hash of the EWCDM construction, without the final encryptions.

use crate::Scheme;
use crate::key::{Expanded, NoMask};
use crate::state::Restartable;
use core::fmt;
use digest::common::{AlgorithmName, BlockSizeUser, KeySizeUser, ParBlocksSizeUser};
use digest::{FixedOutputReset, KeyInit, OutputSizeUser, Reset, Update, array::Array, consts::U16};
use mac_common::Stream;
use mac_common::internal::{Keyed, Wrapper, write_debug};
use universal_hash::{Block, ParBlocks, UhfBackend, UhfClosure, UniversalHash};

/// The hash `h` that the MAC encrypts, padding and blank steps included.
///
/// **This is not a MAC.** Its output must stay secret. And `update_padded` adds zeros, so it
/// gives inputs that differ only in trailing zeros the same hash.
#[derive(Clone)]
pub struct Hash<S: Scheme>(Stream<Restartable<S, NoMask>>);

impl<S: Scheme> KeySizeUser for Hash<S> {
    type KeySize = U16;
}

impl<S: Scheme> OutputSizeUser for Hash<S> {
    type OutputSize = U16;
}

impl<S: Scheme> KeyInit for Hash<S> {
    #[inline]
    fn new(key: &digest::Key<Self>) -> Self {
        aes_round::internal::in_place(
            || Self(Wrapper::wrap(Expanded::zeroed())),
            |hash| Wrapper::get_inner_mut(&mut hash.0).set_key(key),
        )
    }
}

impl<S: Scheme> Reset for Hash<S> {
    #[inline]
    fn reset(&mut self) {
        self.0.reset();
    }
}

impl<S: Scheme> AlgorithmName for Hash<S> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(S::NAME)
    }
}

impl<S: Scheme> fmt::Debug for Hash<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_debug::<Self>(f)
    }
}

#[cfg(feature = "zeroize")]
impl<S: Scheme> digest::zeroize::ZeroizeOnDrop for Hash<S> {}

// The trait's output is one block, so a block is one word, whatever the scheme's own.
impl<S: Scheme> BlockSizeUser for Hash<S> {
    type BlockSize = U16;
}

impl<S: Scheme> UniversalHash for Hash<S> {
    fn update_with_backend(&mut self, f: impl UhfClosure<BlockSize = U16>) {
        f.call(&mut Blocks(self));
    }

    #[inline]
    fn update(&mut self, blocks: &[Block<Self>]) {
        self.0.update(Array::slice_as_flattened(blocks));
    }

    #[inline]
    fn finalize(mut self) -> Block<Self> {
        self.finalize_reset()
    }

    #[inline]
    fn finalize_reset(&mut self) -> Block<Self> {
        self.0.finalize_fixed_reset()
    }
}

struct Blocks<'a, S: Scheme>(&'a mut Hash<S>);

impl<S: Scheme> BlockSizeUser for Blocks<'_, S> {
    type BlockSize = U16;
}

impl<S: Scheme> ParBlocksSizeUser for Blocks<'_, S> {
    type ParBlocksSize = digest::consts::U48;
}

impl<S: Scheme> UhfBackend for Blocks<'_, S> {
    fn proc_block(&mut self, block: &Block<Self>) {
        self.0.update(core::slice::from_ref(block));
    }

    fn proc_par_blocks(&mut self, blocks: &ParBlocks<Self>) {
        self.0.update(blocks);
    }
}
