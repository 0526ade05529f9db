//! The stored form of a hash in progress.

use super::{Areion512Md, Areion512MdCore};
use aes_round::tags_match;
use core::ops::Range;
use digest::block_api::Buffer;
use digest::common::hazmat::{DeserializeStateError, SerializableState, SerializedState};
use digest::{Digest, typenum::U81};

const VERSION: u8 = 1;
const CHAIN: Range<usize> = 1..33;
const LENGTH: Range<usize> = 33..41;
const PENDING: Range<usize> = 41..73;
const CHECK: Range<usize> = 73..81;

/// The state takes 81 bytes:
///
/// | Bytes | Content |
/// |---|---|
/// | 1 | the format's version, `01` |
/// | 32 | the chaining value |
/// | 8 | the number of bytes so far, little-endian |
/// | 32 | the bytes after the last whole block, padded with zeros |
/// | 8 | the start of the Areion512-MD digest of the above |
///
/// The last field detects damage, not forgery. The state reveals up to 31 bytes of the message.
impl SerializableState for Areion512Md {
    type SerializedStateSize = U81;

    fn serialize(&self) -> SerializedState<Self> {
        let pending = self.buffer.get_data();
        let length = self.core.length + pending.len() as u64;
        let mut state = [0; CHECK.end];
        state[0] = VERSION;
        state[CHAIN].copy_from_slice(self.core.h.as_flattened());
        state[LENGTH].copy_from_slice(&length.to_le_bytes());
        state[PENDING][..pending.len()].copy_from_slice(pending);
        let check = Self::digest(&state[..CHECK.start]);
        state[CHECK].copy_from_slice(&check[..CHECK.len()]);
        state.into()
    }

    fn deserialize(state: &SerializedState<Self>) -> Result<Self, DeserializeStateError> {
        let state = &state.0;
        let length = u64::from_le_bytes(core::array::from_fn(|i| state[LENGTH][i]));
        let pending = &state[PENDING][..(length % 32) as usize];
        let mut core = Areion512MdCore::default();
        core.h.as_flattened_mut().copy_from_slice(&state[CHAIN]);
        core.length = length - length % 32;
        let buffer = Buffer::<Areion512MdCore>::new(pending);
        let hasher = Self { core, buffer };
        // Writing it out again checks the version, the padding and the digest at once.
        let intact = length < 1 << 61 && tags_match(&hasher.serialize().0, state);
        intact.then_some(hasher).ok_or(DeserializeStateError)
    }
}
