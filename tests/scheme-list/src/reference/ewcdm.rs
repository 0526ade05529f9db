//! LeMac, LeMac-0, LeMac-x2, PetitMac and Jean-Nikolić: one frame, five steps.

use super::aes::{aes, r};
use super::{Word, split};
use alloc::{vec, vec::Vec};

/// The parameters that tell the schemes apart.
#[derive(Clone, Copy)]
pub struct Frame {
    /// How many words of the state start as subkeys.
    pub(super) keyed: usize,
    /// How many words of the state enter the hash.
    pub(super) folded: usize,
    /// The size of the state in words, delay lines included.
    pub(super) words: usize,
    /// The bytes that one step absorbs.
    pub block: usize,
    pub(super) blank_steps: usize,
    pub(super) domain: u8,
    /// The next state, from the state and a block.
    pub(super) step: fn(&[Word], &[u8]) -> Vec<Word>,
}

/// LeMac, as its designers corrected it.
pub const LEMAC: Frame = Frame {
    keyed: 9,
    folded: 9,
    words: 13,
    block: 64,
    blank_steps: 4,
    domain: 0,
    step: |state, block| lemac_step(state, split(block)),
};

/// LeMac as first printed.
pub const LEMAC_0: Frame = Frame {
    words: 12,
    blank_steps: 3,
    step: lemac_0_step,
    ..LEMAC
};

/// Two LeMac lanes that take alternate words.
pub const LEMAC_X2: Frame = Frame {
    keyed: 18,
    folded: 18,
    words: 26,
    block: 128,
    blank_steps: 4,
    domain: 1,
    step: lemac_x2_step,
};

/// PetitMac.
pub const PETITMAC: Frame = Frame {
    keyed: 1,
    folded: 6,
    words: 6,
    block: 16,
    blank_steps: 0,
    domain: 0,
    step: petitmac_step,
};

/// The rate-2 step of Jean and Nikolić's Figure 11.
pub const JEAN_NIKOLIC: Frame = Frame {
    keyed: 12,
    folded: 12,
    words: 12,
    block: 48,
    blank_steps: 0,
    domain: 0,
    step: jean_nikolic_step,
};

/// The nine words that LeMac and LeMac-0 update alike.
fn lemac_words(x: &[Word], r1: Word, r2: Word, [m0, m1, m2, m3]: [Word; 4]) -> [Word; 9] {
    [
        x[0] ^ x[8] ^ m2,
        r(x[0]) ^ m3,
        r(x[1]) ^ m3,
        r(x[2]) ^ r1 ^ r2,
        r(x[3]) ^ m0,
        r(x[4]) ^ m0,
        r(x[5]) ^ m1,
        r(x[6]) ^ m1,
        r(x[7]) ^ m3,
    ]
}

fn lemac_step(state: &[Word], m: [Word; 4]) -> Vec<Word> {
    let [q, r0, r1, r2] = state[9..].try_into().unwrap();
    let delay = [m[2], q ^ m[1], r0, r1];
    [&lemac_words(state, r1, r2, m)[..], &delay].concat()
}

fn lemac_0_step(state: &[Word], block: &[u8]) -> Vec<Word> {
    let m = split(block);
    let [r0, r1, r2] = state[9..].try_into().unwrap();
    let delay = [m[2], r0 ^ m[1], r1];
    [&lemac_words(state, r1, r2, m)[..], &delay].concat()
}

/// The state is lane 0's nine words, lane 1's, and then the two delay lines.
fn lemac_x2_step(state: &[Word], block: &[u8]) -> Vec<Word> {
    let m: [Word; 8] = split(block);
    let [even, odd] = [0, 1].map(|k| {
        let lane = [&state[9 * k..][..9], &state[18 + 4 * k..][..4]].concat();
        lemac_step(&lane, [m[k], m[k + 2], m[k + 4], m[k + 6]])
    });
    [&even[..9], &odd[..9], &even[9..], &odd[9..]].concat()
}

fn petitmac_step(state: &[Word], block: &[u8]) -> Vec<Word> {
    let [m] = split(block);
    let [x, r0, r1, r2, r3, r4] = state.try_into().unwrap();
    let u = m ^ r3;
    vec![r(r(x) ^ m ^ r4) ^ u, u, r4 ^ u, r4 ^ r0, r1, r2]
}

fn jean_nikolic_step(x: &[Word], block: &[u8]) -> Vec<Word> {
    let m: [Word; 3] = split(block);
    let mut next = x.to_vec();
    for g in 0..3 {
        next[3 * g] = x[(3 * g + 11) % 12] ^ m[g];
        next[3 * g + 1] = r(x[3 * g]) ^ m[g];
        next[3 * g + 2] = r(x[3 * g + 1]) ^ x[3 * g + 2] ^ m[g];
        next[9 + g] = x[8 + g] ^ m[g];
    }
    next
}

impl Frame {
    /// The universal hash h of `message`, padding and blank steps included.
    pub fn hash(&self, key: &[u8], message: &[u8]) -> Vec<u8> {
        self.hash_with(&self.subkeys(key), message).0.to_vec()
    }

    /// The 16-byte tag.
    pub fn tag(&self, key: &[u8], nonce: &[u8], message: &[u8]) -> Vec<u8> {
        let z = self.subkeys(key);
        let h = self.hash_with(&z, message);
        let [n] = split(nonce);
        let inner = aes(&z[self.keyed + self.folded + 9].0);
        let outer = aes(&z[self.keyed + self.folded + 10].0);
        outer(h ^ inner(n) ^ n).0.to_vec()
    }

    /// The subkeys Z.
    pub fn subkeys(&self, key: &[u8]) -> Vec<Word> {
        assert_eq!(key.len(), 16);
        (0..self.keyed + self.folded + 11)
            .map(|i| Word::zero_padded(&[i as u8, self.domain]))
            .map(aes(key))
            .collect()
    }

    fn hash_with(&self, z: &[Word], message: &[u8]) -> Word {
        let mut x = z[..self.keyed].to_vec();
        x.resize(self.words, Word::ZERO);

        let mut padded = [message, &[0x01]].concat();
        let steps = padded.len().div_ceil(self.block) + self.blank_steps;
        padded.resize(steps * self.block, 0);
        for block in padded.chunks(self.block) {
            x = (self.step)(&x, block);
        }

        let mut h = Word::ZERO;
        for j in 0..self.folded {
            let mut y = x[j];
            for i in 0..10 {
                y = r(y ^ z[self.keyed + j + i]);
            }
            h = h ^ y;
        }
        h
    }
}
