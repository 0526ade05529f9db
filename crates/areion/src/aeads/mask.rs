//! The masks `D(i, j, k) = phi^i(beta^j(gamma^k(L)))`.

use crate::permutation::Permutation;
use crate::{Areion256, Areion512};
use aes_round::internal::{Items, Ranges, unroll};
use aes_round::{Array, Vector, Word};
use core::sync::atomic::{Ordering::SeqCst, compiler_fence};

/// A permutation with its map `phi`, a shift register of 64-bit words.
pub(crate) trait Masked: Permutation {
    type Register: Array<u64>;

    /// The word that `phi` shifts in.
    fn feedback(x: &Self::Register) -> u64;
}

impl Masked for Areion256 {
    type Register = [u64; 4];

    #[inline(always)]
    fn feedback(x: &[u64; 4]) -> u64 {
        x[0].rotate_left(3) ^ (x[3] >> 5)
    }
}

impl Masked for Areion512 {
    type Register = [u64; 8];

    #[inline(always)]
    fn feedback(x: &[u64; 8]) -> u64 {
        x[0].rotate_left(29) ^ (x[1] << 9)
    }
}

/// A mask. Any one of them reveals the key.
#[derive(Clone, Copy)]
pub(crate) struct Mask<P: Masked>(P::Register);

impl<P: Masked> Mask<P> {
    /// `L`, which is `D(0, 0, 0)`.
    #[cfg_attr(optimised, inline(always))]
    pub fn new<V: Vector>(l: P::Block<V>) -> Self {
        let mut x = P::Register::filled(0);
        unroll!(P::Register::LEN, |i| {
            let word = u128::from_le_bytes(l.at(i / 2).word(0));
            x.put(i, (word >> (i % 2 * 64)) as u64);
        });
        Self(x)
    }

    #[inline(always)]
    pub fn phi(&self) -> Self {
        let mut next = P::Register::filled(P::feedback(&self.0));
        unroll!(P::Register::LEN - 1, |i| next.put(i, self.0.at(i + 1)));
        Self(next)
    }

    /// `x ^ phi(x)`.
    #[inline(always)]
    pub fn beta(&self) -> Self {
        self.plus(self.phi())
    }

    /// `x ^ phi(x) ^ phi(phi(x))`.
    #[inline(always)]
    pub fn gamma(&self) -> Self {
        self.plus(self.beta().phi())
    }

    #[inline(always)]
    fn plus(&self, mut other: Self) -> Self {
        unroll!(P::Register::LEN, |i| {
            other.0.put(i, other.0.at(i) ^ self.0.at(i));
        });
        other
    }

    /// The first `V::LANES` masks, one per lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn in_lanes<V: Vector>(masks: &[Self]) -> P::Block<V> {
        let mut block = P::Block::filled(V::zero());
        unroll!(P::Block::<V>::LEN, |w| {
            let word = V::from_lanes(
                #[inline(always)]
                |lane| Vector::splat_halves(masks[lane].0.at(2 * w), masks[lane].0.at(2 * w + 1)),
            );
            block.put(w, word);
        });
        block
    }

    /// Advances by `steps`, and writes the first word of each mask on the way. It writes a few
    /// more, which are the later words of the last masks.
    #[cfg_attr(optimised, inline(always))]
    pub fn write_table(&mut self, table: &mut [Word], steps: usize) {
        for word in &mut table[..steps] {
            self.write_halves(0, word);
            *self = self.phi();
        }
        self.write_table_end(&mut table[steps..]);
    }

    /// [`write_table`](Self::write_table) for all the lanes of a vector.
    #[cfg_attr(optimised, inline(always))]
    pub fn write_whole_table<V: Vector>(&mut self, table: &mut [Word]) {
        unroll!(V::LANES, unless V::IS_COMPACT, |i| {
            self.write_halves(0, &mut table[i]);
            *self = self.phi();
        });
        self.write_table_end(table.skip_mut(V::LANES));
    }

    #[inline(always)]
    fn write_table_end(&self, table: &mut [Word]) {
        unroll!(P::Register::LEN - 1, |i| self
            .write_halves(i, &mut table[i]));
    }

    #[inline(always)]
    fn write_halves(&self, first: usize, word: &mut Word) {
        let (halves, _) = word.as_chunks_mut();
        halves[0] = self.0.at(first).to_le_bytes();
        // The fences keep the compiler from joining halves in vector units, which are all busy.
        compiler_fence(SeqCst);
        halves[1] = self.0.at(first + 1).to_le_bytes();
        compiler_fence(SeqCst);
    }
}
