//! SMAC at its three rates: plain, aggregated, and with a stream cipher.

use super::aes::{aes, r};
use super::{Word, join, split, xor};
use alloc::vec::Vec;

/// What tells the three rates apart.
#[derive(Clone, Copy)]
pub struct Rate {
    sigma: [u8; 16],
    /// Whether a dummy clock follows word `i`.
    dummy_after: fn(usize) -> bool,
    longest_tag: usize,
}

/// SMAC-1.
pub const RATE_1: Rate = Rate {
    sigma: [0, 7, 14, 11, 4, 13, 10, 1, 8, 15, 6, 3, 12, 5, 2, 9],
    dummy_after: |_| false,
    longest_tag: 16,
};

/// SMAC-3/4.
pub const RATE_3_4: Rate = Rate {
    sigma: [7, 14, 15, 10, 12, 13, 3, 0, 4, 6, 1, 5, 8, 11, 2, 9],
    dummy_after: |i| i % 3 == 2,
    longest_tag: 20,
};

/// SMAC-1/2.
pub const RATE_1_2: Rate = Rate {
    sigma: [0, 11, 7, 14, 6, 4, 1, 15, 9, 3, 8, 5, 13, 2, 10, 12],
    dummy_after: |_| true,
    longest_tag: 32,
};

type State = [Word; 3];

fn xor_states(a: State, b: State) -> State {
    [a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2]]
}

/// Both parts, each padded with zeros, and then their lengths in bits.
fn words<'a>(ad: &'a [u8], message: &'a [u8]) -> impl Iterator<Item = Word> {
    let bits = |part: &[u8]| (8 * part.len() as u64).to_le_bytes();
    let lengths = Word::zero_padded(&[bits(ad), bits(message)].concat());
    let parts = ad.chunks(16).chain(message.chunks(16));
    parts.map(Word::zero_padded).chain([lengths])
}

fn start(key: &[u8], iv: &[u8]) -> State {
    let ([k0, k1], [iv]) = (split(key), split(iv));
    [k1, k0, iv]
}

impl Rate {
    fn clock(&self, [a1, a2, a3]: State, m: Word) -> State {
        [(a2 ^ a3 ^ m).shuffle(&self.sigma), r(a1) ^ m, r(a2) ^ m]
    }

    fn dummy_clocks(&self, state: State, count: usize) -> State {
        (0..count).fold(state, |state, _| self.clock(state, Word::zero_padded(&[1])))
    }

    fn mix(&self, state: State) -> State {
        xor_states(self.dummy_clocks(state, 9), state)
    }

    fn compress(&self, mut state: State, words: impl Iterator<Item = Word>) -> State {
        for (i, word) in words.enumerate() {
            state = self.clock(state, word);
            if (self.dummy_after)(i) {
                state = self.dummy_clocks(state, 1);
            }
        }
        state
    }

    fn finish(&self, state: State) -> Vec<u8> {
        let [_, a2, a3] = self.mix(state);
        join(&[a2, a3])[..self.longest_tag].to_vec()
    }

    /// The longest tag of the plain mode.
    pub fn tag(&self, key: &[u8], iv: &[u8], ad: &[u8], message: &[u8]) -> Vec<u8> {
        self.finish(self.compress(self.mix(start(key, iv)), words(ad, message)))
    }

    /// The longest tag of the aggregated mode with `n` lanes.
    pub fn aggregated_tag(
        &self,
        n: usize,
        key: &[u8],
        iv: &[u8],
        ad: &[u8],
        message: &[u8],
    ) -> Vec<u8> {
        let t = |k: usize| start(key, &[iv, &[(16 * (n - 1) + k) as u8]].concat());
        let rows = (ad.len().div_ceil(16) + message.len().div_ceil(16) + 1).div_ceil(n);
        let mut sum = [Word::ZERO; 3];
        for k in 0..n {
            let w = words(ad, message).chain(core::iter::repeat(Word::ZERO));
            let lane = xor_states(self.dummy_clocks(t(k), 9), t(0));
            let lane = self.compress(lane, w.skip(k).step_by(n).take(rows));
            sum = xor_states(sum, self.dummy_clocks(lane, 6));
        }
        self.finish(sum)
    }

    /// The ciphertext and the longest tag, from `48 + message.len()` bytes of key stream.
    pub fn seal(&self, key_stream: &[u8], ad: &[u8], message: &[u8]) -> (Vec<u8>, Vec<u8>) {
        let (state, rest) = key_stream.split_at(48);
        let ciphertext = xor(message, rest);
        let tag = self.finish(self.compress(split(state), words(ad, &ciphertext)));
        (ciphertext, tag)
    }
}

/// At least `len` bytes of AES in counter mode, under a 12-byte nonce.
pub fn aes_ctr(key: &[u8], nonce: &[u8], len: usize) -> Vec<u8> {
    let cipher = aes(key);
    let block = |i: u32| split::<1>(&[nonce, &i.to_be_bytes()].concat())[0];
    let blocks = (0..).take(len.div_ceil(16));
    blocks.flat_map(|i| cipher(block(i)).0).collect()
}
