//! AES in counter mode, as the AEADs use it. The first blocks of key stream are SMAC's state.

use aes_round::internal::{RoundKeys, load_short_nonce};
use aes_round::{Vector, Word};

/// Words of key stream that become the state.
pub(crate) const STATE_WORDS: usize = 3;

/// Bytes of key stream under one nonce with a 32-bit counter.
pub(crate) const CTR_STREAM_LEN: u64 = 16 << 32;

/// 2^48 blocks, at which counter mode is told from random with an advantage under 2^-32.
pub(crate) const CTR_BYTES_PER_KEY: u64 = 16 << 48;

/// The key stream of one key and nonce.
#[derive(Clone, Copy)]
pub(super) struct KeyStream<'a, L> {
    pub keys: RoundKeys<'a>,
    nonce: L,
}

impl<'a, L: Vector<Lane = L>> KeyStream<'a, L> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(keys: RoundKeys<'a>, nonce: &[u8; 12]) -> Self {
        let [low, high] = load_short_nonce(nonce);
        Self::from_word(keys, L::splat_halves(low, high))
    }

    #[inline(always)]
    pub fn from_word(keys: RoundKeys<'a>, nonce: L) -> Self {
        Self { keys, nonce }
    }

    /// The blocks from which SMAC's state is taken.
    #[cfg_attr(optimised, inline(always))]
    pub fn first<V: Vector<Lane = L>>(self) -> V {
        self.keys.encrypt(self.blocks(0))
    }

    /// The key stream for the message from word `at` on.
    #[cfg_attr(optimised, inline(always))]
    pub fn at<V: Vector<Lane = L>>(self, at: usize) -> V {
        self.keys.encrypt(self.counters(at))
    }

    /// What [`at`](Self::at) encrypts.
    #[cfg_attr(optimised, inline(always))]
    pub fn counters<V: Vector<Lane = L>>(self, at: usize) -> V {
        self.blocks(at.wrapping_add(STATE_WORDS))
    }

    /// The blocks `nonce || i` from `i = first` on, with `i` as 4 big-endian bytes.
    #[cfg_attr(optimised, inline(always))]
    pub fn blocks<V: Vector<Lane = L>>(self, first: usize) -> V {
        const SWAP_COUNTER: Word = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 15, 14, 13, 12];
        let first = self.nonce ^ counter(first);
        V::from_lanes(
            #[inline(always)]
            |_| first,
        )
        .add_columns(V::from_lanes(
            #[inline(always)]
            |lane| counter(lane),
        ))
        .shuffle(&SWAP_COUNTER)
    }
}

#[inline(always)]
fn counter<L: Vector>(i: usize) -> L {
    L::splat_halves(0, (i as u64) << 32)
}
