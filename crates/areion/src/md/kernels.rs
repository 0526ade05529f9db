//! Areion512-MD's chain and padding.

use crate::Areion512;
use crate::block::{load, store};
use crate::permutation::Permutation;
use aes_round::internal::{Message, Padded, unroll};
use aes_round::{Cpu, Kernel, Vector, Word, dispatch};

/// SHA-256's initial value, as bytes from left to right.
pub(super) const IV: [Word; 2] = [
    0x6a09e667_bb67ae85_3c6ef372_a54ff53a_u128.to_be_bytes(),
    0x510e527f_9b05688c_1f83d9ab_5be0cd19_u128.to_be_bytes(),
];

#[cfg_attr(optimised, inline(always))]
pub(super) fn compress<V: Vector>([h0, h1]: [V; 2], [m0, m1]: [V; 2]) -> [V; 2] {
    Areion512::davies_meyer([m0, m1, h0, h1])
}

/// The byte that follows a message.
pub(super) const MARKER: u8 = 0x80;

/// Whether the length needs a block of its own.
#[inline(always)]
pub(super) fn length_overflows(message: &[u8]) -> bool {
    message.len() % 32 >= 24
}

/// The length in bits, as the last 8 bytes of a word, big-endian.
#[inline(always)]
pub(super) fn length_word<V: Vector>(length: u64) -> V {
    V::splat_halves(0, (length << 3).swap_bytes())
}

/// Compresses each lane's padded last block, and its length. `overflows` has a bit for each lane.
#[cfg_attr(optimised, inline(always))]
pub(super) fn pad<V: Vector>(mut h: [V; 2], mut m: [V; 2], overflows: u32, length: V) -> [V; 2] {
    if overflows != 0 {
        let (next, overflows) = (compress(h, m), V::lane_mask(overflows));
        unroll!(2, |w| {
            h[w] = next[w].select(overflows, h[w]);
            m[w] = V::zero().select(overflows, m[w]);
        });
    }
    compress(h, [m[0], m[1] ^ length])
}

/// Compresses the whole blocks of `message`. Given the total length, it then pads, so that `h` is the digest.
pub(super) struct Chain<'a> {
    pub h: &'a mut [Word; 2],
    pub message: &'a [u8],
    pub total_length: Option<u64>,
}

impl Chain<'_> {
    #[inline(never)]
    pub fn run(&mut self) {
        dispatch(self);
    }
}

impl Kernel for &mut Chain<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) {
        let mut h = load::<C::X1, _>(self.h);
        for block in self.message.as_chunks().0.as_chunks::<2>().0 {
            h = compress(h, load(block));
        }
        if let Some(length) = self.total_length {
            let padded = Padded::new::<MARKER>(Message::new(self.message), 2);
            let overflows = u32::from(length_overflows(self.message));
            h = pad(
                h,
                [padded.word(0), padded.word(1)],
                overflows,
                length_word(length),
            );
        }
        store(h, self.h);
    }
}

/// The digest of a message that ends with `message`, after the blocks that led to `h`.
#[inline]
pub(super) fn finish(mut h: [Word; 2], message: &[u8], length: u64) -> [u8; 32] {
    Chain {
        h: &mut h,
        message,
        total_length: Some(length),
    }
    .run();
    let mut digest = [0; 32];
    digest.copy_from_slice(h.as_flattened());
    digest
}
