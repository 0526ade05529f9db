//! The block cipher, in the forward direction.

use crate::indexing::Ranges;
use crate::key_schedule::{Expand, expand};
use crate::secret::{Wiped, in_place};
use crate::{Cpu, Group, Kernel, Vector, Word, dispatch, schedule, unroll};
use core::fmt;

/// An expanded AES key, wiped on drop. Use it as [`Aes128`] or [`Aes256`].
///
/// ```
/// use aes_round::Aes128;
///
/// let mut blocks = [[0; 16]];
/// Aes128::new(&[0; 16]).encrypt_words(&mut blocks);
/// assert_eq!(u128::from_be_bytes(blocks[0]), 0x66e94bd4_ef8a2c3b_884cfa59_ca342b2e);
/// ```
#[derive(Clone)]
pub struct Aes<const ROUND_KEYS: usize>(Wiped<KeySchedule<ROUND_KEYS>>);

/// AES with a 16-byte key.
pub type Aes128 = Aes<11>;

/// AES with a 32-byte key.
pub type Aes256 = Aes<15>;

impl Aes128 {
    /// Expands a key.
    #[inline]
    pub fn new(key: &Word) -> Self {
        Self::expand(key)
    }
}

impl Aes256 {
    /// Expands a key.
    #[inline]
    pub fn new(key: &[u8; 32]) -> Self {
        Self::expand(key)
    }
}

impl<const ROUND_KEYS: usize> Aes<ROUND_KEYS> {
    #[inline(always)]
    fn expand(key: &[u8]) -> Self {
        in_place(
            || Self(Wiped::new(KeySchedule::ZEROS)),
            |aes| aes.0.set_key(key),
        )
    }

    /// Encrypts each word on its own.
    #[inline]
    pub fn encrypt_words(&self, words: &mut [Word]) {
        self.0.round_keys().encrypt_words(words);
    }

    /// Encrypts every lane, inside a kernel.
    #[cfg_attr(optimised, inline(always))]
    pub fn encrypt<V: Vector>(&self, blocks: V) -> V {
        self.0.encrypt(blocks)
    }
}

/// An expanded key as plain words, for a struct that copies and wipes all its keys at once.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct KeySchedule<const ROUND_KEYS: usize>([Word; ROUND_KEYS]);

impl<const ROUND_KEYS: usize> KeySchedule<ROUND_KEYS> {
    /// No key yet.
    pub const ZEROS: Self = {
        assert!(matches!(ROUND_KEYS, 11 | 15));
        Self([[0; 16]; ROUND_KEYS])
    };

    /// Expands a key of 16 bytes for 11 round keys, or of 32 bytes for 15.
    #[inline(always)]
    pub fn set_key(&mut self, key: &[u8]) {
        // Not generic, so that each kernel is compiled in this crate.
        #[inline(never)]
        fn expand_128(key: &[Word], round_keys: &mut [Word; 11]) {
            dispatch(&mut Expand(key, round_keys));
        }

        #[inline(never)]
        fn expand_256(key: &[Word], round_keys: &mut [Word; 15]) {
            dispatch(&mut Expand(key, round_keys));
        }

        if let Some(round_keys) = self.0.as_mut_array() {
            expand_128(key.as_chunks().0, round_keys);
        } else if let Some(round_keys) = self.0.as_mut_array() {
            expand_256(key.as_chunks().0, round_keys);
        }
    }

    /// Encrypts every lane, inside a kernel.
    #[cfg_attr(optimised, inline(always))]
    pub fn encrypt<V: Vector>(&self, blocks: V) -> V {
        V::shared(
            #[inline(always)]
            move || {
                let mut state = blocks ^ V::splat(&self.0[0]);
                unroll!(ROUND_KEYS - 2, unless V::IS_COMPACT, |i| state = state.round(V::splat(&self.0[i + 1])));
                state.last_round(V::splat(&self.0[ROUND_KEYS - 1]))
            },
        )
    }

    /// The same keys, with their number as a value.
    #[inline(always)]
    pub fn round_keys(&self) -> RoundKeys<'_> {
        RoundKeys(&self.0)
    }
}

impl KeySchedule<11> {
    /// Expands the key in each of a vector's `N` lanes, inside a kernel.
    #[cfg_attr(optimised, inline(always))]
    pub fn set_keys<V: Vector, const N: usize>(ciphers: [&mut Self; N], keys: V) {
        expand([keys, keys], ciphers.map(|aes| &mut aes.0));
    }

    /// Encrypts every lane under its own key, inside a kernel.
    #[cfg_attr(optimised, inline(always))]
    pub fn encrypt_lanes<'a, V: Vector>(aes: impl Fn(usize) -> &'a Self, blocks: V) -> V {
        let (mut state, mut pair) = (blocks, [V::zero(), V::zero()]);
        unroll!(5, unless V::IS_COMPACT, |i| {
            V::gather_runs(&mut pair, #[inline(always)] |lane| aes(lane).0.skip(2 * i));
            state = if i == 0 { state ^ pair[0] } else { state.round(pair[0]) };
            state = state.round(pair[1]);
        });
        state.last_round(V::gather(|lane| &aes(lane).0[10]))
    }
}

/// The round keys of AES-128 or of AES-256, so that one kernel serves both.
#[derive(Clone, Copy)]
pub struct RoundKeys<'a>(pub(crate) &'a [Word]);

impl<'a> RoundKeys<'a> {
    /// How many times [`encrypt_beside`](Self::encrypt_beside) calls its closure.
    pub const SLOTS: usize = 15;

    /// Encrypts each word on its own.
    #[inline(never)]
    pub fn encrypt_words(self, words: &mut [Word]) {
        dispatch(EncryptWords { keys: self, words });
    }

    /// The first key, the four that only AES-256 has, and the last ten.
    #[inline(always)]
    fn split(self) -> (&'a Word, Option<&'a [Word; 4]>, &'a [Word; 10]) {
        match self.0.split_last_chunk() {
            Some(([first, extra @ ..], last)) => (first, extra.first_chunk(), last),
            _ => unreachable!(),
        }
    }

    /// Encrypts every lane, inside a kernel.
    #[cfg_attr(optimised, inline(always))]
    pub fn encrypt<V: Vector>(self, blocks: V) -> V {
        V::shared(
            #[inline(always)]
            move || {
                let (first, extra, last) = self.split();
                let mut state = blocks ^ V::splat(first);
                if let Some(extra) = extra {
                    unroll!(4, unless V::IS_COMPACT, |i| state = state.round(V::splat(&extra[i])));
                }
                unroll!(9, unless V::IS_COMPACT, |i| state = state.round(V::splat(&last[i])));
                state.last_round(V::splat(&last[9]))
            },
        )
    }

    /// Like [`encrypt`](Self::encrypt), with `other_work(slot)` spread between the rounds.
    /// A chain of dependent operations then runs in the cipher's shadow.
    #[cfg_attr(optimised, inline(always))]
    pub fn encrypt_beside<V: Vector>(self, mut state: V, mut other_work: impl FnMut(usize)) -> V {
        let (first, extra, last) = self.split();
        unroll!(RoundKeys::SLOTS, |slot| {
            other_work(slot);
            state = match (slot, extra) {
                (0, _) => state ^ V::splat(first),
                (1..5, Some(extra)) => state.round(V::splat(&extra[slot - 1])),
                (1..5, None) => state,
                (5..14, _) => state.round(V::splat(&last[slot - 5])),
                _ => state.last_round(V::splat(&last[9])),
            };
        });
        state
    }
}

#[cfg(feature = "zeroize")]
impl<const ROUND_KEYS: usize> zeroize::ZeroizeOnDrop for Aes<ROUND_KEYS> {}

impl<const ROUND_KEYS: usize> fmt::Debug for Aes<ROUND_KEYS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Aes").finish_non_exhaustive()
    }
}

struct EncryptWords<'a> {
    keys: RoundKeys<'a>,
    words: &'a mut [Word],
}

impl Kernel for EncryptWords<'_> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(mut self) {
        schedule::each_block::<C, Group<C::Wide, 8>>(self.words.len(), &mut self);
    }
}

impl schedule::Blockwise for EncryptWords<'_> {
    #[cfg_attr(optimised, inline(always))]
    fn blocks<V: Vector>(&mut self, first: usize) {
        let words = &mut self.words[first..];
        self.keys.encrypt(V::load(words)).store(words);
    }
}
