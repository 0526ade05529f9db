//! What every AEAD has: single calls, batches, and the handling of an invalid tag.

mod algorithm;
mod batch;
mod packets;
mod single;

pub use algorithm::{
    AeadAlgorithm, Direction, Nonce, Opened, PacketRef, START_COUNT, unmerged_buffer,
};
pub use batch::{AeadKey, Packet};
pub use packets::{AsPacket, open_packets, seal_packets};
pub use single::{open, restore_ciphertext, seal};
