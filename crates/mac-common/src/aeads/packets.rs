//! Batches of packets, whatever the caller's type of packet.

use super::algorithm::{AeadAlgorithm, PacketRef};
use super::single::{open, restore_ciphertext};
use crate::BatchError;
use crate::batch::{are_all_valid, wipe_unless_all_valid};
use aes_round::internal::{Batch, Dispatcher, Grouped, Grouping, StackMark, run_batch};
use core::ops::Range;

/// One packet of a batch.
pub trait AsPacket {
    /// The type of its key.
    type Algorithm: AeadAlgorithm;

    /// The length of its buffer.
    fn get_len(&self) -> usize;

    /// Borrows its parts.
    fn as_packet(&mut self) -> PacketRef<'_, Self::Algorithm>;
}

type TagBytes<P> = <<P as AsPacket>::Algorithm as AeadAlgorithm>::TagBytes;

/// Seals packets whose lengths their keys accept. The slices have one length.
#[inline]
pub fn seal_packets<P: AsPacket>(packets: &mut [P], tags: &mut [TagBytes<P>]) {
    run_batch(&mut SealBatch { packets, tags });
}

/// Opens them, and sets `valid[i]` for each.
#[inline]
pub fn open_packets<P: AsPacket>(
    packets: &mut [P],
    tags: &[TagBytes<P>],
    valid: &mut [bool],
) -> Result<(), BatchError> {
    let mark = run_batch(&mut OpenBatch {
        packets,
        tags,
        valid,
    });
    wipe_unless_all_valid(valid, mark)
}

struct SealBatch<'b, P: AsPacket> {
    packets: &'b mut [P],
    tags: &'b mut [TagBytes<P>],
}

impl<P: AsPacket> Batch for SealBatch<'_, P> {
    const GROUPING: Grouping = P::Algorithm::GROUPING;

    #[inline(always)]
    fn get_message_lens(&self) -> impl ExactSizeIterator<Item = usize> {
        self.packets.iter().map(P::get_len)
    }

    #[inline(always)]
    fn run_single(&mut self, index: usize) -> StackMark {
        let packet = self.packets[index].as_packet();
        let tag = self.tags[index].as_mut();
        let result = packet
            .key
            .seal(packet.nonce, packet.ad, packet.buffer.into(), tag);
        result.expect("the caller has checked the length")
    }

    #[inline(always)]
    fn run_window(&mut self, dispatcher: Dispatcher, window: Range<usize>) -> Grouped {
        let packets = self.packets[window.clone()].iter_mut().map(P::as_packet);
        P::Algorithm::seal_grouped(dispatcher, packets, &mut self.tags[window])
    }
}

struct OpenBatch<'b, P: AsPacket> {
    packets: &'b mut [P],
    tags: &'b [TagBytes<P>],
    valid: &'b mut [bool],
}

impl<P: AsPacket> Batch for OpenBatch<'_, P> {
    const GROUPING: Grouping = P::Algorithm::GROUPING;

    #[inline(always)]
    fn get_message_lens(&self) -> impl ExactSizeIterator<Item = usize> {
        self.packets.iter().map(P::get_len)
    }

    #[inline(always)]
    fn run_single(&mut self, index: usize) -> StackMark {
        let packet = self.packets[index].as_packet();
        let tag = self.tags[index].as_ref();
        // This wipes its own stack.
        self.valid[index] = open(
            packet.key,
            packet.nonce,
            packet.ad,
            packet.buffer.into(),
            tag,
        )
        .is_ok();
        StackMark::NONE
    }

    #[inline(always)]
    fn run_window(&mut self, dispatcher: Dispatcher, window: Range<usize>) -> Grouped {
        let (packets, valid) = (
            &mut self.packets[window.clone()],
            &mut self.valid[window.clone()],
        );
        let refs = packets.iter_mut().map(P::as_packet);
        let mut grouped = P::Algorithm::open_grouped(dispatcher, refs, &self.tags[window], valid);
        if P::Algorithm::GROUPS_DECRYPT_FIRST && !are_all_valid(valid) {
            for index in grouped.indices.filter(|&index| !valid[index]) {
                let packet = packets[index].as_packet();
                let mark =
                    restore_ciphertext(packet.key, packet.nonce, packet.ad, packet.buffer.into());
                grouped.mark = grouped.mark.merge(mark);
            }
        }
        grouped
    }
}
