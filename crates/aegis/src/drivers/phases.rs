//! The start, the blocks and the end of a message, in every lane of a vector.

use crate::formula::Formula;
use aes_round::internal::{Items, Ranges, optimization_barrier, unroll};
use aes_round::{Array, Cpu, Vector};

/// Sizes that follow from a variant's own.
pub(super) trait Sizes: Formula {
    const STATE_WORDS: usize = Self::State::<()>::LEN;
    const BLOCK_WORDS: usize = Self::Block::<()>::LEN;
    const BLOCK_LEN: usize = 16 * Self::BLOCK_WORDS;
}

impl<A: Formula> Sizes for A {}

/// An array of `get_word(w)` for each of its indices.
#[cfg_attr(optimised, inline(always))]
pub(super) fn collect_words<V: Vector, Words: Array<V>>(get_word: impl Fn(usize) -> V) -> Words {
    let mut words = Words::filled(V::zero());
    unroll!(Words::LEN, |w| words.put(w, get_word(w)));
    words
}

#[cfg_attr(optimised, inline(always))]
fn xor_block<A: Formula, V: Vector>(mut state: A::State<V>, block: A::Block<V>) -> A::State<V> {
    unroll!(A::BLOCK_WORDS, |w| state
        .put(A::ENTRIES.at(w), state.at(A::ENTRIES.at(w)) ^ block.at(w)));
    state
}

/// One update. The block and the words that it enters change roles, so that none of those waits for
/// both a round and an XOR of its own last value.
#[cfg_attr(optimised, inline(always))]
pub(super) fn update<A: Formula, V: Vector>(state: A::State<V>, block: A::Block<V>) -> A::State<V> {
    let mut keys = state;
    unroll!(A::BLOCK_WORDS, |w| keys.put(A::ENTRIES.at(w), block.at(w)));
    xor_block::<A, V>(
        A::rotate(state, keys),
        collect_words(
            #[inline(always)]
            |w| state.at(A::ENTRIES.at(w)),
        ),
    )
}

/// `count` updates with one block, a constant up to 11. In the keys of every second one, the block cancels itself.
#[cfg_attr(optimised, inline(always))]
fn repeat_update<A: Formula, C: Cpu, V: Vector>(
    mut state: A::State<V>,
    block: A::Block<V>,
    count: usize,
) -> A::State<V> {
    if const { C::TUNING.compact } {
        for _ in 0..optimization_barrier(count) {
            state = update::<A, V>(state, block);
        }
        return state;
    }
    unroll!(5, |i| if i < count / 2 {
        let without_block = A::rotate(state, state);
        state = A::rotate(xor_block::<A, V>(without_block, block), without_block);
    });
    if count % 2 == 1 {
        update::<A, V>(state, block)
    } else {
        state
    }
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn start<A: Formula, C: Cpu, V: Vector>(
    key: A::Key<V>,
    nonce: A::Key<V>,
) -> A::State<V> {
    let (mut state, blocks) = A::start(key, nonce);
    if const { A::StartBlocks::<V>::LEN == 1 } {
        return repeat_update::<A, C, V>(state, blocks.at(0), A::START_REPEATS);
    }
    unroll!(A::START_REPEATS, unless C::TUNING.compact, |_repeat| {
        unroll!(A::StartBlocks::<V>::LEN, unless C::TUNING.compact, |i| state = update::<A, V>(state, blocks.at(i)));
    });
    state
}

/// Encrypts or decrypts a whole block, and absorbs its plaintext.
#[cfg_attr(optimised, inline(always))]
pub(super) fn crypt<A: Formula, V: Vector, const SEALS: bool>(
    state: A::State<V>,
    input: A::Block<V>,
) -> (A::State<V>, A::Block<V>) {
    let key_stream = A::get_key_stream(&state);
    let output = collect_words(
        #[inline(always)]
        |w| (input.at(w) ^ key_stream.at(w)).pin(),
    );
    let state = match SEALS {
        true => update::<A, V>(state, input),
        // This plaintext depends on the state, and so comes too late to be a round's key.
        false => xor_block::<A, V>(update::<A, V>(state, Array::filled(V::zero())), output),
    };
    (state, output)
}

/// Absorbs the plaintext of a last block, whose `input` has zeros outside each word's mask.
/// Returns the key stream too.
#[cfg_attr(optimised, inline(always))]
pub(super) fn absorb_last<A: Formula, V: Vector, const SEALS: bool>(
    state: A::State<V>,
    input: A::Block<V>,
    get_mask: impl Fn(usize) -> V,
) -> (A::State<V>, A::Block<V>) {
    let key_stream = A::get_key_stream(&state);
    let plaintext = match SEALS {
        true => input,
        false => collect_words(
            #[inline(always)]
            |w| input.at(w) ^ (key_stream.at(w) & get_mask(w)),
        ),
    };
    (update::<A, V>(state, plaintext), key_stream)
}

/// The word `L`: both lengths in bits.
#[inline(always)]
pub(super) fn encode_lens<V: Vector>(ad_len: usize, message_len: usize) -> V {
    // One wide load of the two lengths would stall on their stores.
    V::splat_halves(
        (ad_len as u64) << 3,
        (optimization_barrier(message_len) as u64) << 3,
    )
}

/// The words of a tag of `tag_len` bytes, which is 16 or 32.
#[cfg_attr(optimised, inline(always))]
pub(super) fn finish<A: Formula, C: Cpu, V: Vector>(
    mut state: A::State<V>,
    lens: V,
    tag_len: usize,
) -> [V; 2] {
    let block = Array::filled(state.at(A::FINAL_WORD) ^ lens);
    state = repeat_update::<A, C, V>(state, block, 7);
    let (mut tag, half) = ([V::zero(), V::zero()], A::STATE_WORDS / 2);
    if tag_len == 16 {
        unroll!(A::SHORT_TAG_WORDS, |j| tag[j % 2] ^= state.at(j));
        tag[0] ^= tag[1];
    } else {
        unroll!(A::STATE_WORDS, |j| tag[j / half] ^= state.at(j));
    }
    tag
}

/// Writes one lane's tag.
#[cfg_attr(optimised, inline(always))]
pub(super) fn store_tag<L: Vector>([first, second]: [L; 2], tag: &mut [u8]) {
    let words = tag.as_chunks_mut().0;
    first.store(words);
    if words.len() > 1 {
        second.store(words.skip_mut(1));
    }
}
