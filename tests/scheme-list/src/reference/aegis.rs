//! AEGIS-128L and AEGIS-256.

use super::aes::r;
use super::{Word, join, split, xor};
use alloc::{vec, vec::Vec};
use hex_literal::hex;

const C0: Word = Word(hex!("000101020305080d1522375990e97962"));
const C1: Word = Word(hex!("db3d18556dc22ff12011314273b528dd"));

/// Eight words for AEGIS-128L, and six for AEGIS-256.
struct State(Vec<Word>);

impl State {
    fn start(key: &[u8], nonce: &[u8]) -> Self {
        let (words, blocks, repeats);
        if key.len() == 16 {
            let ([k], [n]) = (split(key), split(nonce));
            words = vec![k ^ n, C1, C0, C1, k ^ n, k ^ C0, k ^ C1, k ^ C0];
            (blocks, repeats) = (join(&[n, k]), 10);
        } else {
            let ([k0, k1], [n0, n1]) = (split(key), split(nonce));
            words = vec![k0 ^ n0, k1 ^ n1, C1, C0, k0 ^ C0, k1 ^ C1];
            (blocks, repeats) = (join(&[k0, k1, k0 ^ n0, k1 ^ n1]), 4);
        }
        let mut state = Self(words);
        state.absorb(&blocks.repeat(repeats));
        state
    }

    fn get_block_len(&self) -> usize {
        if self.0.len() == 8 { 32 } else { 16 }
    }

    /// One update for each block, of which the last is padded with zeros.
    fn absorb(&mut self, bytes: &[u8]) {
        for block in bytes.chunks(self.get_block_len()) {
            let (s, n) = (&self.0, self.0.len());
            self.0 = (0..n).map(|i| r(s[(i + n - 1) % n]) ^ s[i]).collect();
            for (i, word) in [0, 4].into_iter().zip(block.chunks(16)) {
                self.0[i] = self.0[i] ^ Word::zero_padded(word);
            }
        }
    }

    fn get_key_stream(&self) -> Vec<u8> {
        let s = &self.0;
        let and = |i: usize, j: usize| Word(core::array::from_fn(|b| s[i].0[b] & s[j].0[b]));
        match s.len() {
            8 => join(&[s[1] ^ s[6] ^ and(2, 3), s[2] ^ s[5] ^ and(6, 7)]),
            _ => join(&[s[1] ^ s[4] ^ s[5] ^ and(2, 3)]),
        }
    }
}

/// The ciphertext and the tag. The key's length selects the variant.
pub fn seal(
    key: &[u8],
    nonce: &[u8],
    ad: &[u8],
    message: &[u8],
    tag_len: usize,
) -> (Vec<u8>, Vec<u8>) {
    let (mut state, mut ciphertext) = (State::start(key, nonce), Vec::new());
    state.absorb(ad);
    for block in message.chunks(state.get_block_len()) {
        ciphertext.extend(xor(block, &state.get_key_stream()));
        state.absorb(block);
    }

    let is_128l = key.len() == 16;
    let lengths = [ad, message].map(|part| (8 * part.len() as u64).to_le_bytes());
    let t = state.0[if is_128l { 2 } else { 3 }] ^ Word::zero_padded(lengths.as_flattened());
    state.absorb(&t.0.repeat(if is_128l { 14 } else { 7 }));
    let (s, sum) = (&state.0, |words: &[Word]| {
        words.iter().fold(Word::ZERO, |sum, &word| sum ^ word)
    });
    let tag = match tag_len {
        16 => join(&[sum(&s[..if is_128l { 7 } else { 6 }])]),
        _ => join(&[sum(&s[..s.len() / 2]), sum(&s[s.len() / 2..])]),
    };
    (ciphertext, tag)
}
