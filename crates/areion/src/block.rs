//! Blocks of several words, with one block per lane.

use aes_round::internal::{Items, Ranges, unroll};
use aes_round::{Array, Vector, Word};

#[cfg_attr(optimised, inline(always))]
pub(crate) fn xor<V: Vector, B: Array<V>>(mut a: B, b: B) -> B {
    unroll!(B::LEN, |w| a.put(w, a.at(w) ^ b.at(w)));
    a
}

/// Loads `count` consecutive blocks, one per lane. Spare lanes repeat the last one.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn load_first<V: Vector, B: Array<V>>(words: &[Word], count: usize) -> B {
    V::shared(
        #[inline(always)]
        move || {
            let words = &words[..count * B::LEN];
            let mut block = B::filled(V::zero());
            V::gather_runs(
                &mut block,
                #[inline(always)]
                |lane| words.skip(lane.min(count - 1) * B::LEN),
            );
            unroll!(B::LEN, |w| block.put(w, block.at(w).pin()));
            block
        },
    )
}

/// Stores the blocks of the first `count` lanes, one every `stride` words.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn store_first<V: Vector, B: Array<V>>(
    block: B,
    words: &mut [Word],
    stride: usize,
    count: usize,
) {
    V::shared(
        #[inline(always)]
        move || {
            let words = words.take_mut((count - 1) * stride + B::LEN);
            unroll!(B::LEN / 2, |p| {
                V::scatter_pairs(
                    [block.at(2 * p), block.at(2 * p + 1)],
                    words,
                    #[inline(always)]
                    |lane| lane.min(count - 1) * stride + 2 * p,
                );
            });
        },
    )
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn load<V: Vector, B: Array<V>>(words: &[Word]) -> B {
    load_first(words, V::LANES)
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn store<V: Vector, B: Array<V>>(block: B, words: &mut [Word]) {
    store_first(block, words, B::LEN, V::LANES);
}

/// XORs the blocks of the first `count` lanes into `sum`.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn add_first<V: Vector, B: Array<V>>(sum: &mut [Word], mut block: B, count: usize) {
    V::shared(
        #[inline(always)]
        move || {
            if count < V::LANES {
                unroll!(B::LEN, |w| {
                    block.put(w, block.at(w) & V::first_lanes(count));
                });
            }
            add_to(sum, block);
        },
    )
}

/// XORs the blocks of all lanes into `sum`.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn add_to<V: Vector, B: Array<V>>(sum: &mut [Word], block: B) {
    unroll!(B::LEN, |w| {
        (V::Lane::splat(&sum[w]) ^ block.at(w).fold()).store(sum.skip_mut(w));
    });
}
