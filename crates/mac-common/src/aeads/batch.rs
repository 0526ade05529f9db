//! The public form of batches.

use super::algorithm::{AeadAlgorithm, Nonce, PacketRef};
use super::packets::{AsPacket, open_packets, seal_packets};
use crate::BatchError;
use crate::batch::check_lens;
use crate::keyed::Wrapper;
use aead::array::ArraySize;
use aes_round::{Array, LengthMismatch};
use core::fmt;

/// The key of any AEAD in this family, for code that is generic over the scheme and needs batches.
///
/// Each AEAD also has these functions itself, and documents them. Only this family's crates
/// implement the trait.
pub trait AeadKey:
    Wrapper<
    Inner: AeadAlgorithm<
        NonceSize: ArraySize<ArrayType<u8> = <Self as AeadKey>::Nonce>,
        TagBytes = <Self as AeadKey>::TagBytes,
    >,
>
{
    /// The nonce, as a plain array.
    type Nonce;
    /// A tag, as a plain array.
    type TagBytes: Array<u8>;

    /// Seals many packets in place.
    #[inline]
    fn seal_batch(
        packets: &mut [Packet<'_, Self>],
        tags: &mut [Self::TagBytes],
    ) -> Result<(), BatchError> {
        LengthMismatch::check(packets, tags)?;
        check_packet_lens(packets)?;
        seal_packets(packets, tags);
        Ok(())
    }

    /// Opens many packets in place, and sets `valid[i]` for each.
    #[inline]
    fn open_batch(
        packets: &mut [Packet<'_, Self>],
        tags: &[Self::TagBytes],
        valid: &mut [bool],
    ) -> Result<(), BatchError> {
        check_lens(packets, tags, valid)?;
        check_packet_lens(packets).inspect_err(|_| valid.fill(false))?;
        open_packets(packets, tags, valid)
    }
}

/// One packet of a batch, with its own key, nonce, header and length. It is changed in place.
pub struct Packet<'a, A: AeadKey> {
    /// The expanded key.
    pub key: &'a A,
    /// The nonce, which a sender must not use twice under one key.
    pub nonce: &'a A::Nonce,
    /// The associated data, which is authenticated and not encrypted.
    pub ad: &'a [u8],
    /// The plaintext or the ciphertext, without the tag.
    pub buffer: &'a mut [u8],
}

impl<A: AeadKey> AsPacket for Packet<'_, A> {
    type Algorithm = A::Inner;

    #[inline(always)]
    fn get_len(&self) -> usize {
        self.buffer.len()
    }

    #[inline(always)]
    fn as_packet(&mut self) -> PacketRef<'_, A::Inner> {
        let nonce: &Nonce<A::Inner> = self.nonce;
        PacketRef {
            key: A::get_inner(self.key),
            nonce,
            ad: self.ad,
            buffer: self.buffer,
        }
    }
}

impl<A: AeadKey> fmt::Debug for Packet<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Packet").finish_non_exhaustive()
    }
}

#[inline(always)]
fn check_packet_lens<A: AeadKey>(packets: &[Packet<'_, A>]) -> Result<(), BatchError> {
    let is_rejected = |packet: &Packet<'_, A>| {
        !A::get_inner(packet.key).accepts_len(packet.nonce, packet.buffer.len())
    };
    packets
        .iter()
        .position(is_rejected)
        .map_or(Ok(()), |index| Err(BatchError::TooLong(index)))
}
