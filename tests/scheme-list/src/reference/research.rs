//! The research designs: ten more steps in LeMac's frame.

use super::aes::r;
use super::ewcdm::Frame;
use super::{Word, split};
use alloc::{vec, vec::Vec};

/// Our reading of Appendix C.1 of the LeMac paper.
pub const CANDIDATE_C1: Frame = Frame {
    keyed: 10,
    folded: 10,
    words: 15,
    block: 64,
    blank_steps: 5,
    domain: 0,
    step: |state, block| {
        let ((x, memory), m) = (state.split_at(10), split::<4>(block));
        vec![
            r(x[2]) ^ m[0],
            r(x[8]) ^ m[1],
            x[2] ^ x[9] ^ m[2],
            x[1] ^ m[3],
            r(x[0]) ^ m[0],
            r(x[7]) ^ m[3],
            r(x[4]) ^ memory[4],
            r(x[3]) ^ m[1],
            r(x[5]) ^ memory[1] ^ m[0],
            x[6],
            m[2],
            memory[0],
            memory[1] ^ m[3],
            memory[2],
            memory[3],
        ]
    },
};

/// Our reading of Appendix C.2.
pub const CANDIDATE_C2: Frame = Frame {
    keyed: 7,
    folded: 7,
    words: 11,
    block: 48,
    blank_steps: 2,
    domain: 0,
    step: |state, block| {
        let ((x, memory), m) = (state.split_at(7), split::<3>(block));
        vec![
            r(x[1]) ^ m[0],
            x[1] ^ x[3] ^ m[1],
            r(x[0]) ^ m[2],
            r(x[4]),
            r(x[5]) ^ memory[3],
            r(x[6]) ^ m[0] ^ m[2],
            r(x[2]) ^ memory[1],
            m[1] ^ m[2],
            memory[0],
            m[1],
            memory[2],
        ]
    },
};

/// Our reading of Appendix C.3.
pub const CANDIDATE_C3: Frame = Frame {
    keyed: 6,
    folded: 10,
    words: 10,
    block: 32,
    blank_steps: 0,
    domain: 0,
    step: |state, block| {
        let ((x, memory), m) = (state.split_at(6), split::<2>(block));
        vec![
            x[0] ^ x[1] ^ m[0],
            r(x[4]) ^ m[1],
            r(x[5]) ^ m[1],
            r(x[0]) ^ m[0],
            r(x[2]) ^ memory[0],
            x[3],
            memory[3] ^ m[0],
            memory[0],
            memory[1],
            memory[2],
        ]
    },
};

/// Our reading of Appendix C.4.
pub const CANDIDATE_C4: Frame = Frame {
    keyed: 4,
    folded: 7,
    words: 7,
    block: 16,
    blank_steps: 0,
    domain: 0,
    step: |state, block| {
        let ((x, memory), [m]) = (state.split_at(4), split(block));
        vec![
            r(x[2]) ^ m,
            r(x[0]) ^ memory[2],
            x[2] ^ x[3] ^ m,
            x[1] ^ m,
            memory[2] ^ m,
            memory[0],
            memory[1],
        ]
    },
};

/// The ring of six words and six rounds.
pub const RING_S6_A6: Frame = ring(6, 2, |x, m| ring_step(x, m, "A0 A0 A0 A1 A0 AX"));
/// The ring of seven words and six rounds.
pub const RING_S7_A6: Frame = ring(7, 2, |x, m| ring_step(x, m, "X A0 AX A0 AX1 AX0 A1"));
/// The ring of eight words and six rounds.
pub const RING_S8_A6: Frame = ring(8, 2, |x, m| ring_step(x, m, "0 A1 A0 AX AX0 AX AX1 X"));
/// The ring of nine words and nine rounds.
pub const RING_S9_A9: Frame = ring(9, 3, |x, m| ring_step(x, m, "A0 A0 A1 A2 A1 A2 AX A0 A2"));
/// The ring of seven words and five rounds.
pub const RING_S7_A5: Frame = ring(7, 2, |x, m| ring_step(x, m, "- X0 A A1 AX AX1 AX0"));
/// The ring of eight words and five rounds.
pub const RING_S8_A5: Frame = ring(8, 2, |x, m| ring_step(x, m, "- AX0 1 X1 A0 A1 AX AX0"));

const fn ring(words: usize, message_words: usize, step: fn(&[Word], &[u8]) -> Vec<Word>) -> Frame {
    Frame {
        keyed: words,
        folded: words,
        words,
        block: 16 * message_words,
        blank_steps: 0,
        domain: 0,
        step,
    }
}

/// Each word takes the one before it, and then follows its own entry of `wires`: `A` is the round,
/// `X` adds the word's old value, a digit adds that message word, and `-` does nothing.
fn ring_step(x: &[Word], block: &[u8], wires: &str) -> Vec<Word> {
    let next = |(t, wire): (usize, &str)| {
        let before = x[(t + x.len() - 1) % x.len()];
        wire.bytes().fold(before, |word, symbol| match symbol {
            b'A' => r(word),
            b'X' => word ^ x[t],
            b'-' => word,
            digit => word ^ Word::zero_padded(&block[16 * usize::from(digit - b'0')..][..16]),
        })
    };
    wires.split(' ').enumerate().map(next).collect()
}
