//! One message, in one lane.

use super::phases::{
    Sizes, absorb_last, collect_words, crypt, encode_lens, finish, start, store_tag, update,
};
use crate::formula::Formula;
use aead::inout::InOutBuf;
use aes_round::internal::{
    Items, Ranges, StackMark, first_bytes, load_nonce, prefetch, unroll, word_at,
};
use aes_round::{Cpu, Kernel, Vector, Word, dispatch};
use mac_common::internal::Direction;

/// Seals or opens one message, and writes its tag.
pub struct Message<'a, A: Formula> {
    pub(crate) direction: Direction,
    /// The state after the start, if a sealer has computed it ahead.
    pub(crate) start: Option<&'a A::State<Word>>,
    pub(crate) key: &'a A::Key<Word>,
    pub(crate) nonce: &'a A::Key<Word>,
    pub(crate) ad: &'a [u8],
    pub(crate) buffer: InOutBuf<'a, 'a, u8>,
    pub(crate) tag: &'a mut [u8],
}

impl<A: Formula> Message<'_, A> {
    #[inline(always)]
    pub(crate) fn run(&mut self) -> StackMark {
        match self.direction {
            Direction::Seal => dispatch(Single::<A, true>(self)),
            Direction::Open => dispatch(Single::<A, false>(self)),
        }
    }
}

struct Single<'m, 'a, A: Formula, const SEALS: bool>(&'m mut Message<'a, A>);

impl<A: Formula, const SEALS: bool> Kernel for Single<'_, '_, A, SEALS> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        let Message {
            key,
            nonce,
            ad,
            ref mut buffer,
            ref mut tag,
            ..
        } = *self.0;
        let mut state = match self.0.start {
            Some(state) if SEALS => collect_words(
                #[inline(always)]
                |w| Vector::splat(&state.as_ref()[w]),
            ),
            _ => start::<A, C, C::X1>(
                collect_words(
                    #[inline(always)]
                    |w| Vector::splat(&key.as_ref()[w]),
                ),
                collect_words(
                    #[inline(always)]
                    |w| load_nonce(&nonce.as_ref()[w]),
                ),
            ),
        };
        let mut words = ad.as_chunks().0;
        while let Some((block, rest)) = words.split_at_checked(A::BLOCK_WORDS) {
            (state, words) = (update::<A, _>(state, load_block::<A, _>(block)), rest);
        }
        if !ad.len().is_multiple_of(A::BLOCK_LEN) {
            state = update::<A, _>(state, load_partial_block::<A, C>(ad));
        }
        state = crypt_buffer::<A, C, SEALS>(state, buffer.reborrow());
        store_tag(
            finish::<A, C, _>(state, encode_lens(ad.len(), buffer.len()), tag.len()),
            tag,
        );
        C::mark_stack()
    }
}

#[cfg_attr(optimised, inline(always))]
fn crypt_buffer<A: Formula, C: Cpu, const SEALS: bool>(
    mut state: A::State<C::X1>,
    mut buffer: InOutBuf<'_, '_, u8>,
) -> A::State<C::X1> {
    let (word_count, partial_len) = (buffer.len() / 16, buffer.len() % A::BLOCK_LEN);
    // Read now, while no store to its neighbours is in flight.
    let mut last = aes_round::Array::filled(C::X1::zero());
    if partial_len > 0 {
        last = load_partial_block::<A, C>(buffer.get_in());
    }
    let mut at = 0;
    while const { !C::TUNING.compact } && word_count - at >= 4 {
        prefetch(&buffer.get_in().as_chunks().0[at]);
        unroll!(4 / A::BLOCK_WORDS, |i| state = crypt_block::<A, _, SEALS>(
            state,
            &mut buffer,
            at + i * A::BLOCK_WORDS
        ));
        at += 4;
    }
    while word_count - at >= A::BLOCK_WORDS {
        state = crypt_block::<A, _, SEALS>(state, &mut buffer, at);
        at += A::BLOCK_WORDS;
    }
    if partial_len > 0 {
        let key_stream;
        (state, key_stream) = absorb_last::<A, _, SEALS>(
            state,
            last,
            #[inline(always)]
            |w| first_bytes(partial_len.saturating_sub(16 * w)),
        );
        let output = buffer.get_out().skip_mut(16 * at);
        unroll!(A::BLOCK_WORDS, |w| if 16 * w < output.len() {
            (last.at(w) ^ key_stream.at(w)).store_first_bytes(output.skip_mut(16 * w));
        });
    }
    state
}

/// Encrypts or decrypts the block from word `at` on.
#[cfg_attr(optimised, inline(always))]
fn crypt_block<A: Formula, V: Vector, const SEALS: bool>(
    state: A::State<V>,
    buffer: &mut InOutBuf<'_, '_, u8>,
    at: usize,
) -> A::State<V> {
    let (state, output) = crypt::<A, V, SEALS>(
        state,
        load_block::<A, V>(buffer.get_in().as_chunks().0.skip(at)),
    );
    let words = buffer.get_out().as_chunks_mut().0.skip_mut(at);
    unroll!(A::BLOCK_WORDS, |w| output.at(w).store(words.skip_mut(w)));
    state
}

#[cfg_attr(optimised, inline(always))]
fn load_block<A: Formula, V: Vector>(words: &[Word]) -> A::Block<V> {
    collect_words(
        #[inline(always)]
        |w| V::splat(&words[w]),
    )
}

/// The bytes after the last whole block, padded with zeros.
#[cfg_attr(optimised, inline(always))]
fn load_partial_block<A: Formula, C: Cpu>(bytes: &[u8]) -> A::Block<C::X1> {
    let start = bytes.len() - bytes.len() % A::BLOCK_LEN;
    collect_words(
        #[inline(always)]
        |w| word_at::<C>(bytes, start + 16 * w),
    )
}
