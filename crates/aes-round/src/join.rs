//! A short message in several slices, joined without a store-forwarding stall.

use crate::bytes::{Message, word_at};
use crate::partial::SHIFTS;
use crate::{Cpu, Kernel, Vector, Word, dispatch, wipe};
use core::mem::MaybeUninit;

/// A message that is given in several slices.
#[derive(Clone, Copy)]
pub struct Parts<'a> {
    /// A part before the others.
    pub prefix: Option<&'a [u8]>,
    /// The other parts.
    pub slices: &'a [&'a [u8]],
    /// Whether each part follows its length, as 8 little-endian bytes.
    pub is_framed: bool,
}

impl<'a> Parts<'a> {
    /// The slices, end to end.
    #[inline(always)]
    pub fn joined(slices: &'a [&'a [u8]]) -> Self {
        Self {
            prefix: None,
            slices,
            is_framed: false,
        }
    }

    /// The slices, each after its length.
    #[inline(always)]
    pub fn framed(slices: &'a [&'a [u8]]) -> Self {
        Self {
            prefix: None,
            slices,
            is_framed: true,
        }
    }

    /// Every part, in order.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &'a [u8]> {
        self.prefix.into_iter().chain(self.slices.iter().copied())
    }
}

/// The bytes of the longest message that [`with_joined`] takes.
pub const MAX_JOINED_LEN: usize = 192;

type Storage = [MaybeUninit<Word>; MAX_JOINED_LEN / 16 + 1];

/// Gives the message to `consume` as one slice, which it then wipes.
///
/// # Panics
///
/// If the message exceeds [`MAX_JOINED_LEN`] by a word or more.
#[inline(always)]
pub fn with_joined<R>(parts: &Parts<'_>, consume: impl FnOnce(Message<'_>) -> R) -> R {
    let mut storage: Storage = [MaybeUninit::uninit(); _];
    let len = join(parts, &mut storage);
    // SAFETY: `Join` has written every word up to the one at `len / 16`.
    let words = unsafe { storage[..=len / 16].assume_init_mut() };
    let result = consume(Message::within(words, len));
    // Word by word, since a `memset` of variable length is a call.
    words.iter_mut().for_each(|word| wipe(word));
    result
}

#[inline(never)]
fn join(parts: &Parts<'_>, storage: &mut Storage) -> usize {
    dispatch(Join(parts, storage))
}

/// Returns the length of the message.
struct Join<'a>(&'a Parts<'a>, &'a mut Storage);

impl Kernel for Join<'_> {
    type Output = usize;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> usize {
        let Join(parts, storage) = self;
        // The bytes of the word that is not complete yet, and the count of all so far.
        let (mut partial, mut len) = (C::X1::zero(), 0);
        let mut append = core::convert::identity(
            #[inline(always)]
            |piece: C::X1, piece_len: usize| {
                let offset = len % 16;
                partial ^= piece.shuffle(&SHIFTS[16 - offset..].as_chunks().0[0]);
                if offset + piece_len >= 16 {
                    storage[len / 16].write(partial.word(0));
                    partial = piece.shuffle(&SHIFTS[32 - offset..].as_chunks().0[0]);
                }
                len += piece_len;
            },
        );
        let mut slices = parts.slices.iter().copied();
        let mut next = parts.prefix.or_else(|| slices.next());
        while let Some(part) = next {
            next = slices.next();
            if parts.is_framed {
                append(C::X1::splat_halves(part.len() as u64, 0), 8);
            }
            let (whole, rest) = part.as_chunks();
            for word in whole {
                append(C::X1::splat(word), 16);
            }
            if !rest.is_empty() {
                append(word_at::<C>(part, 16 * whole.len()), rest.len());
            }
        }
        storage[len / 16].write(partial.word(0));
        len
    }
}
