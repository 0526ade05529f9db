//! Areion512-MD behind the `digest` traits.

mod batch;
mod kernels;
mod serial;

use crate::LengthMismatch;
use aes_round::{Word, wipe};
use core::fmt;
use digest::block_api::{AlgorithmName, Block, BlockSizeUser, Buffer, BufferKindUser};
use digest::block_api::{Eager, FixedOutputCore, UpdateCore};
use digest::consts::{U16, U32};
use digest::{CollisionResistance, HashMarker, Output, OutputSizeUser, Reset, array::Array};
use kernels::{Chain, IV};

digest::buffer_fixed!(
    /// Areion512-MD: a 256-bit hash of messages shorter than 2^61 bytes.
    ///
    /// Like SHA-256, **it allows length extension**. To make a MAC of it, use `Hmac<Areion512Md>`.
    ///
    /// ```
    /// use areion::{Areion512Md, Digest};
    ///
    /// let digest = Areion512Md::new().chain_update(b"hel").chain_update(b"lo").finalize();
    ///
    /// let mut digests = [[0; 32]; 2];
    /// Areion512Md::digest_batch(&[b"hello", b"other"], &mut digests)?;
    /// assert_eq!(digest, digests[0]);
    /// # Ok::<(), areion::LengthMismatch>(())
    /// ```
    pub struct Areion512Md(Areion512MdCore);
    impl: BaseFixedTraits AlgorithmName Default Clone HashMarker Reset FixedOutputReset ZeroizeOnDrop;
);

impl Areion512Md {
    /// Hashes many messages side by side.
    ///
    /// # Errors
    ///
    /// If the slices differ in length. Nothing is written then.
    #[inline]
    pub fn digest_batch(
        messages: &[&[u8]],
        digests: &mut [[u8; 32]],
    ) -> Result<(), LengthMismatch> {
        LengthMismatch::check(messages, digests)?;
        batch::digest_each(messages, digests);
        Ok(())
    }
}

impl CollisionResistance for Areion512Md {
    type CollisionResistance = U16;
}

mac_common::forward!(io_write [] Areion512Md);

/// [`Areion512Md`] on whole blocks, as `Hmac` needs it.
#[derive(Clone)]
pub struct Areion512MdCore {
    h: [Word; 2],
    /// Bytes compressed, in 64 bits on every target.
    length: u64,
}

impl Default for Areion512MdCore {
    #[inline]
    fn default() -> Self {
        Self { h: IV, length: 0 }
    }
}

impl UpdateCore for Areion512MdCore {
    #[inline]
    fn update_blocks(&mut self, blocks: &[Block<Self>]) {
        let message = Array::slice_as_flattened(blocks);
        self.length += message.len() as u64;
        Chain {
            h: &mut self.h,
            message,
            total_length: None,
        }
        .run();
    }
}

impl FixedOutputCore for Areion512MdCore {
    #[inline]
    fn finalize_fixed_core(&mut self, buffer: &mut Buffer<Self>, out: &mut Output<Self>) {
        let rest = buffer.get_data();
        out.0 = kernels::finish(self.h, rest, self.length + rest.len() as u64);
    }
}

impl Reset for Areion512MdCore {
    #[inline]
    fn reset(&mut self) {
        *self = Self::default();
    }
}

impl HashMarker for Areion512MdCore {}

impl BlockSizeUser for Areion512MdCore {
    type BlockSize = U32;
}

impl BufferKindUser for Areion512MdCore {
    type BufferKind = Eager;
}

impl OutputSizeUser for Areion512MdCore {
    type OutputSize = U32;
}

impl AlgorithmName for Areion512MdCore {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Areion512-MD")
    }
}

impl fmt::Debug for Areion512MdCore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Areion512MdCore").finish_non_exhaustive()
    }
}

impl Drop for Areion512MdCore {
    #[inline]
    fn drop(&mut self) {
        wipe(self.h.as_flattened_mut());
    }
}

#[cfg(feature = "zeroize")]
impl digest::zeroize::ZeroizeOnDrop for Areion512MdCore {}
