//! The format of a frame: `header || counter || ciphertext || tag`.

use crate::cipher::{Cipher, encode_nonce};
use aes_round::Array;
use mac_common::internal::{AeadAlgorithm, AsPacket, PacketRef};

/// The bytes between a frame's header and its payload. They hold a big-endian counter.
pub const COUNTER_LEN: usize = 8;

/// The bytes of a frame beside its header and its payload.
pub(crate) const fn get_overhead<A: Cipher>() -> usize {
    COUNTER_LEN + A::TagBytes::LEN
}

/// A frame that is long enough for its parts, with its session's key.
pub(crate) struct Parsed<'k, 'f, A: Cipher> {
    key: &'k A,
    nonce: A::Nonce,
    pub bytes: &'f mut [u8],
    header_len: usize,
}

impl<'k, 'f, A: Cipher> Parsed<'k, 'f, A> {
    /// `get_counter` takes the bytes after the header. This returns `None` for a short frame.
    #[inline(always)]
    pub fn new(
        key: &'k A,
        bytes: &'f mut [u8],
        header_len: usize,
        get_counter: impl FnOnce([u8; COUNTER_LEN]) -> u64,
    ) -> Option<Self> {
        let body = bytes
            .get(header_len..)
            .filter(|body| body.len() >= get_overhead::<A>())?;
        let nonce = encode_nonce::<A>(get_counter(*body.first_chunk()?));
        Some(Self {
            key,
            nonce,
            bytes,
            header_len,
        })
    }

    #[inline(always)]
    pub fn get_counter(&self) -> u64 {
        self.nonce
            .as_ref()
            .last_chunk()
            .map_or(0, |&bytes| u64::from_be_bytes(bytes))
    }

    #[inline(always)]
    pub fn write_counter(&mut self, counter: u64) {
        self.bytes[self.header_len..][..COUNTER_LEN].copy_from_slice(&counter.to_be_bytes());
    }

    #[inline(always)]
    pub fn get_tag_mut(&mut self) -> &mut A::TagBytes {
        let start = self.bytes.len() - A::TagBytes::LEN;
        &mut Array::whole_mut(&mut self.bytes[start..])[0]
    }

    /// Whether the cipher takes a payload of this length.
    #[inline(always)]
    pub fn has_accepted_len(&self) -> bool {
        A::get_inner(self.key).accepts_len(&self.nonce, self.get_len())
    }

    #[inline(always)]
    pub fn take_payload(&mut self) -> &'f mut [u8] {
        let len = self.get_len();
        &mut core::mem::take(&mut self.bytes)[self.header_len + COUNTER_LEN..][..len]
    }
}

impl<A: Cipher> AsPacket for Parsed<'_, '_, A> {
    type Algorithm = A::Inner;

    #[inline(always)]
    fn get_len(&self) -> usize {
        self.bytes.len() - self.header_len - get_overhead::<A>()
    }

    #[inline(always)]
    fn as_packet(&mut self) -> PacketRef<'_, A::Inner> {
        let len = self.get_len();
        let (ad, body) = self.bytes.split_at_mut(self.header_len);
        PacketRef {
            key: A::get_inner(self.key),
            nonce: &self.nonce,
            ad,
            buffer: &mut body[COUNTER_LEN..][..len],
        }
    }
}
