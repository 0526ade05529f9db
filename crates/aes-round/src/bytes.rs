//! From byte strings of any length to whole words.

use crate::hints::{self, optimization_barrier, unmerged};
use crate::indexing::Ranges;
use crate::partial::{SHIFTS, shift_down, word_in};
use crate::vector::short_word;
use crate::{Array, Cpu, Vector, Word, unroll};

/// A message, or the end of one.
#[derive(Clone, Copy)]
pub struct Message<'a> {
    /// Its bytes.
    pub bytes: &'a [u8],
    /// In a buffer, the word that starts with the bytes after the last whole word.
    pub(crate) last: Option<&'a Word>,
}

impl<'a> Message<'a> {
    /// Bytes that are the caller's.
    #[inline(always)]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, last: None }
    }

    /// [`new`](Self::new) on the way into a kernel.
    #[inline(always)]
    pub fn passed(bytes: &'a [u8]) -> Self {
        Self::new(unmerged(bytes))
    }

    /// The first `len` bytes of some words.
    #[inline(always)]
    pub fn within(words: &'a [Word], len: usize) -> Self {
        let (bytes, last) = (&words.as_flattened()[..len], words.get(len / 16));
        Self { bytes, last }
    }
}

/// The end of a message, then a marker byte, then zeros without end, read as one-word vectors.
///
/// Copying the last bytes into a padded buffer would make the loads that follow wait for the
/// copy, which costs more than all the rounds of a short message. This pads in registers.
#[derive(Clone, Copy)]
pub struct Padded<'a, V> {
    whole: &'a [Word],
    last: V,
}

impl<'a, V: Vector<Lane = V>> Padded<'a, V> {
    /// Pads the bytes after the message's last whole block of `block_words` words, which is not zero.
    #[cfg_attr(optimised, inline(always))]
    pub fn new<const MARKER: u8>(message: Message<'a>, block_words: usize) -> Self {
        let (words, rest) = message.bytes.as_chunks();
        let mut last = match (message.last, message.bytes.last_chunk()) {
            (Some(last), _) => V::splat(last) & first_bytes(rest.len()),
            // Load the last 16 bytes, and shift out those of the last whole word.
            (_, Some(end)) if !V::IS_SOFTWARE => V::splat(end).shuffle(shift_down(rest.len())),
            _ => short_word(rest),
        };
        if MARKER != 0 {
            last ^= V::splat(word_in(const { &marked::<32>(MARKER) }, 16 - rest.len()));
        }
        let whole = &words[words.len() - words.len() % block_words..];
        Self { whole, last }
    }

    /// Word `index` of the padded bytes.
    #[inline(always)]
    pub fn word(&self, index: usize) -> V {
        match self.whole.get(index) {
            Some(word) => V::splat(word),
            None if index == self.whole.len() => self.last,
            None => V::zero(),
        }
    }
}

/// Writes what follows a message's last whole block of up to 16 words, a marker byte, and zeros.
///
/// Unlike [`Padded`], this does not branch on the length, which differs from lane to lane in a batch.
#[cfg_attr(optimised, inline(always))]
pub fn pad_block<C: Cpu, Block: Array<Word>, const MARKER: u8>(message: &[u8], block: &mut Block) {
    let rest = message.len() % (16 * Block::LEN);
    let (at, marks) = (
        message.len() - rest,
        const { &marked::<{ 2 * MARK }>(MARKER) },
    );
    if const { Block::LEN == 4 && C::Wide::LANES == 4 } {
        let marker = C::X4::load(marks[MARK - rest..].as_chunks().0);
        (C::X4::load_rest(message, at) ^ marker).store(block.as_mut());
    } else {
        unroll!(Block::LEN, |w| {
            let mut word = word_at::<C>(message, at + 16 * w);
            if MARKER != 0 {
                word ^= C::X1::splat(word_in(marks, MARK - rest + 16 * w));
            }
            word.store(&mut block.as_mut()[w..]);
        });
    }
}

/// Up to 16 bytes from `at` on, padded with zeros, in the back end's quickest way.
#[cfg_attr(optimised, inline(always))]
pub fn word_at<C: Cpu>(message: &[u8], at: usize) -> C::X1 {
    if const { C::Wide::LANES == 4 } {
        C::X4::load_rest(message, at).lane(0)
    } else {
        C::X1::load_rest(message, at)
    }
}

/// XORs the first bytes of `words` into `bytes[start..]`, which is no longer than they are.
#[cfg_attr(optimised, inline(always))]
pub fn xor_end<V: Vector>(bytes: &mut [u8], start: usize, words: V) {
    const { assert!(V::LANES <= 4) };
    let len = bytes.len();
    if const { V::Register::LANES == 4 || V::IS_COMPACT } || len < 16 {
        (V::load_rest(bytes, start) ^ words).store_rest(bytes.skip_mut(start));
    } else {
        // Without a branch on the length. A word that would overrun moves back to end with the bytes,
        // and where it then overlaps an earlier word, that one is stored later.
        let (mut sums, mut offsets) = (<[_; 4]>::filled(V::Lane::zero()), [0; 4]);
        unroll!(V::LANES, |w| {
            let offset = start.wrapping_add(16 * w);
            offsets[w] = offset.min(len - 16);
            let shift = word_in(&SHIFTS, 16 - offset.wrapping_sub(offsets[w]).min(16));
            sums[w] = V::Lane::splat(word_in(bytes, offsets[w])) ^ words.lane(w).shuffle(shift);
        });
        unroll!(V::LANES, |back| {
            let w = V::LANES - 1 - back;
            sums[w].store(bytes.skip_mut(offsets[w]).as_chunks_mut().0);
        });
    }
}

/// Loads a nonce in halves. It is often a counter that was just stored so, for which one wide load
/// would wait until all earlier work is done.
#[cfg_attr(optimised, inline(always))]
pub fn load_nonce<V: Vector>(nonce: &Word) -> V {
    if const { V::IS_COMPACT } {
        return V::splat(nonce);
    }
    let [low, high] = halves(nonce);
    let low = V::splat_halves(low, 0).pin();
    low.low_halves(V::splat_halves(high, 0))
}

/// The same outside a kernel.
#[inline(always)]
pub fn copy_nonce(nonce: &Word) -> Word {
    let ([low, high], mut copy) = (halves(nonce), [0; 16]);
    hints::store_halves(low, high, &mut copy);
    copy
}

/// A 12-byte nonce and four zeros, outside a kernel.
#[inline(always)]
pub fn copy_short_nonce(nonce: &[u8; 12]) -> Word {
    let ([low, high], mut copy) = (load_short_nonce(nonce), [0; 16]);
    hints::store_halves(low, high, &mut copy);
    copy
}

/// The halves of a 12-byte nonce and four zeros. It is loaded in thirds, since a prefix and a counter
/// may just have been stored, in either order.
#[inline(always)]
pub fn load_short_nonce(nonce: &[u8; 12]) -> [u64; 2] {
    let third =
        |i: usize| optimization_barrier(u32::from_le_bytes(nonce.as_chunks().0[i]) as usize) as u64;
    [third(0) | third(1) << 32, third(2)]
}

#[inline(always)]
fn halves(word: &Word) -> [u64; 2] {
    let (halves, _) = word.as_chunks();
    [u64::from_le_bytes(halves[0]), u64::from_le_bytes(halves[1])]
}

/// A mask of ones in the first `len` bytes of each word, or in all of them from 16 up.
#[inline(always)]
pub fn first_bytes<V: Vector>(len: usize) -> V {
    const ONES: [Word; 2] = [[0xff; 16], [0; 16]];
    V::splat(word_in(ONES.as_flattened(), 16 - len.min(16)))
}

/// Where the marker stands among zeros. A block has at most this many bytes.
const MARK: usize = 256;

const fn marked<const LEN: usize>(marker: u8) -> [u8; LEN] {
    let mut table = [0; LEN];
    table[LEN / 2] = marker;
    table
}
