//! AES under several keys at once.

use crate::aes::RoundKeys;
use crate::schedule::MAX_LANES;
use crate::{Array, Vector, Word, unroll};
use core::marker::PhantomData;

/// Keys of one length, for up to [`MAX_LANES`] messages that are encrypted side by side.
pub struct LaneKeys<'a> {
    starts: [*const Word; MAX_LANES],
    /// The round keys at each start.
    len: usize,
    is_shared: bool,
    keys: PhantomData<RoundKeys<'a>>,
}

impl<'a> LaneKeys<'a> {
    /// Takes the keys of the first `count` indices, a constant. The others repeat the first.
    ///
    /// # Panics
    ///
    /// If the keys differ in length.
    #[cfg_attr(optimised, inline(always))]
    pub fn new(count: usize, get_keys: impl Fn(usize) -> RoundKeys<'a>) -> Self {
        let first = get_keys(0).0;
        let (mut starts, mut is_shared) = (<[_; MAX_LANES]>::filled(first.as_ptr()), true);
        unroll!(MAX_LANES, |index| if 0 < index && index < count {
            let keys = get_keys(index).0;
            assert!(keys.len() == first.len());
            starts[index] = keys.as_ptr();
            is_shared &= keys.as_ptr() == first.as_ptr();
        });
        Self {
            starts,
            len: first.len(),
            is_shared,
            keys: PhantomData,
        }
    }

    #[inline(always)]
    fn get_round_key(&self, index: usize, round: usize) -> &'a Word {
        // SAFETY: `new` took each start from a slice of `len` words that lives for `'a`.
        unsafe { &core::slice::from_raw_parts(self.starts[index], self.len)[round] }
    }

    /// Encrypts vector `i` under key `i`.
    #[cfg_attr(optimised, inline(always))]
    pub fn encrypt_vectors<V: Vector, const N: usize>(&self, mut blocks: [V; N]) -> [V; N] {
        unroll!(N, |i| blocks[i] ^= V::splat(self.get_round_key(i, 0)));
        let last = self.len - 1;
        for round in 1..last {
            unroll!(N, |i| blocks[i] = blocks[i]
                .round(V::splat(self.get_round_key(i, round)))
                .pin());
        }
        unroll!(N, |i| blocks[i] =
            blocks[i].last_round(V::splat(self.get_round_key(i, last))));
        blocks
    }

    /// Encrypts lane `i` of every vector under key `i`.
    #[cfg_attr(optimised, inline(always))]
    pub fn encrypt_lanes<V: Vector, const N: usize>(&self, mut blocks: [V; N]) -> [V; N] {
        blocks = self.apply(
            blocks,
            0,
            #[inline(always)]
            |block, key| block ^ key,
        );
        let last = self.len - 1;
        for round in 1..last {
            blocks = self.apply(
                blocks,
                round,
                #[inline(always)]
                |block, key| block.round(key).pin(),
            );
        }
        self.apply(
            blocks,
            last,
            #[inline(always)]
            |block, key| block.last_round(key),
        )
    }

    /// Combines each register of each vector with its lanes' keys for one round.
    #[cfg_attr(optimised, inline(always))]
    fn apply<V: Vector, const N: usize>(
        &self,
        blocks: [V; N],
        round: usize,
        combine: impl Fn(V::Register, V::Register) -> V::Register,
    ) -> [V; N] {
        V::by_register(
            blocks,
            #[inline(always)]
            |i, mut registers| {
                // Gathering two words costs less than a branch.
                let key = match const { V::Register::LANES > 2 } && self.is_shared {
                    true => Vector::splat(self.get_round_key(0, round)),
                    false => Vector::gather(
                        #[inline(always)]
                        |lane| self.get_round_key(i * V::Register::LANES + lane, round),
                    ),
                };
                unroll!(N, |j| registers[j] = combine(registers[j], key));
                registers
            },
        )
    }
}
