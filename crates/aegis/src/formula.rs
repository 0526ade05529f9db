//! The state updates of AEGIS-128L and AEGIS-256.

use crate::{Variant128L, Variant256};
use aes_round::{Array, Vector, Word};

/// The Fibonacci numbers modulo 256.
const C0: Word = 0x00010102_0305080d_15223759_90e97962_u128.to_be_bytes();
const C1: Word = 0xdb3d1855_6dc22ff1_20113142_73b528dd_u128.to_be_bytes();

/// What tells the variants apart.
pub trait Formula {
    /// A key or a nonce.
    type Key<T: Copy>: Array<T>;
    type State<T: Copy>: Array<T>;
    type Block<T: Copy>: Array<T>;
    /// Blocks that are absorbed in turn, `START_REPEATS` times, before any input.
    type StartBlocks<T: Copy>: Array<Self::Block<T>>;

    /// Where each word of a block enters the state.
    const ENTRIES: Self::Block<usize>;
    const START_REPEATS: usize;
    /// The word of the state that is XORed with the lengths.
    const FINAL_WORD: usize;
    /// How many words of the state make a 16-byte tag. A 32-byte tag takes each half of the state.
    const SHORT_TAG_WORDS: usize;

    fn start<V: Vector>(k: Self::Key<V>, n: Self::Key<V>)
    -> (Self::State<V>, Self::StartBlocks<V>);

    /// `R(s[i - 1]) ^ keys[i]` for each `i`. An update is this with the state as its own keys, and then
    /// an XOR of the block into the words `ENTRIES`.
    fn rotate<V: Vector>(s: Self::State<V>, keys: Self::State<V>) -> Self::State<V>;

    fn get_key_stream<V: Vector>(s: &Self::State<V>) -> Self::Block<V>;
}

impl Formula for Variant128L {
    type Key<T: Copy> = [T; 1];
    type State<T: Copy> = [T; 8];
    type Block<T: Copy> = [T; 2];
    type StartBlocks<T: Copy> = [[T; 2]; 1];

    const ENTRIES: [usize; 2] = [0, 4];
    const START_REPEATS: usize = 10;
    const FINAL_WORD: usize = 2;
    const SHORT_TAG_WORDS: usize = 7;

    #[inline(always)]
    fn start<V: Vector>([k]: [V; 1], [n]: [V; 1]) -> ([V; 8], [[V; 2]; 1]) {
        let (c0, c1) = (V::splat(&C0), V::splat(&C1));
        ([k ^ n, c1, c0, c1, k ^ n, k ^ c0, k ^ c1, k ^ c0], [[n, k]])
    }

    #[inline(always)]
    fn rotate<V: Vector>(s: [V; 8], keys: [V; 8]) -> [V; 8] {
        V::rounds([
            (s[7], keys[0]),
            (s[0], keys[1]),
            (s[1], keys[2]),
            (s[2], keys[3]),
            (s[3], keys[4]),
            (s[4], keys[5]),
            (s[5], keys[6]),
            (s[6], keys[7]),
        ])
    }

    #[inline(always)]
    fn get_key_stream<V: Vector>(s: &[V; 8]) -> [V; 2] {
        [s[1] ^ s[6] ^ (s[2] & s[3]), s[2] ^ s[5] ^ (s[6] & s[7])]
    }
}

impl Formula for Variant256 {
    type Key<T: Copy> = [T; 2];
    type State<T: Copy> = [T; 6];
    type Block<T: Copy> = [T; 1];
    type StartBlocks<T: Copy> = [[T; 1]; 4];

    const ENTRIES: [usize; 1] = [0];
    const START_REPEATS: usize = 4;
    const FINAL_WORD: usize = 3;
    const SHORT_TAG_WORDS: usize = 6;

    #[inline(always)]
    fn start<V: Vector>([k0, k1]: [V; 2], [n0, n1]: [V; 2]) -> ([V; 6], [[V; 1]; 4]) {
        let (c0, c1) = (V::splat(&C0), V::splat(&C1));
        let blocks = [[k0], [k1], [k0 ^ n0], [k1 ^ n1]];
        ([k0 ^ n0, k1 ^ n1, c1, c0, k0 ^ c0, k1 ^ c1], blocks)
    }

    #[inline(always)]
    fn rotate<V: Vector>(s: [V; 6], keys: [V; 6]) -> [V; 6] {
        V::rounds([
            (s[5], keys[0]),
            (s[0], keys[1]),
            (s[1], keys[2]),
            (s[2], keys[3]),
            (s[3], keys[4]),
            (s[4], keys[5]),
        ])
    }

    #[inline(always)]
    fn get_key_stream<V: Vector>(s: &[V; 6]) -> [V; 1] {
        [s[1] ^ s[4] ^ s[5] ^ (s[2] & s[3])]
    }
}
