//! Every scheme, written to be read: slow, and not constant-time.
//!
//! Nothing here uses the crates under test. Inputs and outputs are byte
//! strings, and an input of the wrong length panics.

pub mod aegis;
pub mod aes;
pub mod areion;
pub mod areion_aead;
pub mod ewcdm;
pub mod research;
pub mod smac;

use alloc::vec::Vec;
use core::ops::BitXor;

/// Sixteen bytes, in the order of FIPS 197.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word(pub [u8; 16]);

impl Word {
    /// The word of sixteen zero bytes.
    pub const ZERO: Self = Self([0; 16]);

    /// `bytes`, followed by as many zeros as fill a word.
    pub fn zero_padded(bytes: &[u8]) -> Self {
        let mut word = Self::ZERO;
        word.0[..bytes.len()].copy_from_slice(bytes);
        word
    }

    /// The word whose byte `i` is byte `indices[i]` of this one.
    pub fn shuffle(self, indices: &[u8; 16]) -> Self {
        let mut word = Self::ZERO;
        for i in 0..16 {
            word.0[i] = self.0[usize::from(indices[i])];
        }
        word
    }
}

impl BitXor for Word {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self((u128::from_ne_bytes(self.0) ^ u128::from_ne_bytes(other.0)).to_ne_bytes())
    }
}

/// Cuts exactly `16 * N` bytes into words.
pub fn split<const N: usize>(bytes: &[u8]) -> [Word; N] {
    assert_eq!(bytes.len(), 16 * N);
    core::array::from_fn(|i| Word::zero_padded(&bytes[16 * i..][..16]))
}

/// The bytes of `words`, in order.
pub fn join(words: &[Word]) -> Vec<u8> {
    words.iter().flat_map(|word| word.0).collect()
}

/// `a` XOR the first `a.len()` bytes of `b`.
pub fn xor(a: &[u8], b: &[u8]) -> Vec<u8> {
    a.iter().zip(&b[..a.len()]).map(|(a, b)| a ^ b).collect()
}
