//! The operations that schemes are written in.

use crate::hints::SMALL_CORE;
use crate::indexing::{Items, Ranges};
use crate::partial::{shift_down, short_value, zero_pad};
use crate::{Array, Word, unroll};
use core::ops::{BitAnd, BitXor, BitXorAssign};

/// One or more words, each in its own *lane*. Operations act on every lane separately,
/// unless they say otherwise, and take the same time for all values.
///
/// Below, `S` is SubBytes then ShiftRows, and `R` is `S` then MixColumns.
///
/// The trait is sealed.
pub trait Vector:
    Rounds + Copy + BitXor<Output = Self> + BitXorAssign + BitAnd<Output = Self>
{
    /// The number of words.
    const LANES: usize;

    /// The one-word vector of the same back end.
    type Lane: Vector<Lane = Self::Lane>;

    /// What the back end works on at once: a register, or on the portable one the whole vector.
    type Register: Vector<Lane = Self::Lane>;

    /// The [`Register`](Self::Register) of a group `G` of these vectors.
    #[doc(hidden)]
    type RegisterOf<G: Vector<Lane = Self::Lane>>: Vector<Lane = Self::Lane>;

    /// The vector's registers, in the order of their lanes.
    #[doc(hidden)]
    #[inline(always)]
    fn registers(&mut self) -> &mut [Self::Register] {
        let count = Self::LANES / Self::Register::LANES;
        // SAFETY: the trait is sealed, and each of its types is either its own register or
        // transparent arrays, perhaps nested, of `count` registers.
        unsafe { core::slice::from_raw_parts_mut(core::ptr::from_mut(self).cast(), count) }
    }

    /// Builds a vector lane by lane, in order.
    fn from_lanes(lane: impl FnMut(usize) -> Self::Lane) -> Self;

    /// One lane.
    ///
    /// # Panics
    ///
    /// If there is no such lane.
    fn lane(self, index: usize) -> Self::Lane;

    /// The same word in every lane.
    fn splat(word: &Word) -> Self;

    /// Loads consecutive words from the start of a slice, at any address.
    ///
    /// # Panics
    ///
    /// If the slice has fewer than [`LANES`](Self::LANES) words.
    fn load(words: &[Word]) -> Self;

    /// Stores the lanes at the start of a slice, at any address.
    ///
    /// # Panics
    ///
    /// If the slice has fewer than [`LANES`](Self::LANES) words.
    fn store(self, words: &mut [Word]);

    /// Byte `i` of each word becomes its byte `pattern[i]`, or zero where that is `0x80`.
    ///
    /// The pattern must not be secret. Other values from 16 up give unspecified bytes.
    #[inline(always)]
    fn shuffle(self, pattern: &Word) -> Self {
        self.shuffle_by(Self::splat(pattern))
    }

    /// [`shuffle`](Self::shuffle) with each lane's pattern in a vector.
    #[doc(hidden)]
    fn shuffle_by(self, patterns: Self) -> Self;

    /// Bytes 0 to 7 of `self`, then bytes 0 to 7 of `other`.
    fn low_halves(self, other: Self) -> Self;

    /// Bytes 8 to 15 of `self`, then bytes 8 to 15 of `other`.
    fn high_halves(self, other: Self) -> Self;

    /// Adds the four little-endian 32-bit columns of each word, each modulo 2^32.
    fn add_columns(self, other: Self) -> Self;

    /// The XOR of all lanes.
    fn fold(self) -> Self::Lane;

    /// All zeros.
    #[inline(always)]
    fn zero() -> Self {
        // SAFETY: the trait is sealed, and each of its types is plain integers.
        unsafe { core::mem::MaybeUninit::zeroed().assume_init() }
    }

    /// The same two little-endian halves in every lane, straight from integer registers.
    #[inline(always)]
    fn splat_halves(low: u64, high: u64) -> Self {
        let word = Self::Lane::splat_halves(low, high);
        Self::from_lanes(
            #[inline(always)]
            |_| word,
        )
    }

    /// Loads each lane from its own place.
    #[inline(always)]
    fn gather<'a>(mut word: impl FnMut(usize) -> &'a Word) -> Self {
        Self::from_lanes(
            #[inline(always)]
            |lane| Self::Lane::splat(word(lane)),
        )
    }

    /// Loads two neighbouring words for each lane: the first words, and the second words.
    ///
    /// The widest registers do this with half the loads of two [`gather`](Self::gather)s.
    #[doc(hidden)]
    #[cfg_attr(optimised, inline(always))]
    fn gather_pairs<'a>(pair: impl Fn(usize) -> &'a [Word; 2]) -> [Self; 2] {
        [
            Self::gather(
                #[inline(always)]
                |lane| &pair(lane)[0],
            ),
            Self::gather(
                #[inline(always)]
                |lane| &pair(lane)[1],
            ),
        ]
    }

    /// Loads a run of neighbouring words for each lane: `out[w]` gets word `w` of every run.
    ///
    /// # Panics
    ///
    /// If a run is shorter than `out`.
    #[doc(hidden)]
    #[cfg_attr(optimised, inline(always))]
    fn gather_runs<'a, A: Array<Self>>(out: &mut A, run: impl Fn(usize) -> &'a [Word]) {
        unroll!(A::LEN / 2, |p| {
            let [first, second] = Self::gather_pairs(
                #[inline(always)]
                |lane| match run(lane).skip(2 * p).first_chunk() {
                    Some(pair) => pair,
                    None => panic!("a run is too short"),
                },
            );
            out.put(2 * p, first);
            out.put(2 * p + 1, second);
        });
        if const { A::LEN % 2 == 1 } {
            let last = Self::gather(
                #[inline(always)]
                |lane| &run(lane)[A::LEN - 1],
            );
            out.put(A::LEN - 1, last);
        }
    }

    /// Loads the bytes from `at` on, as far as there are any, and zeros after them.
    #[doc(hidden)]
    #[cfg_attr(optimised, inline(always))]
    fn load_rest(message: &[u8], at: usize) -> Self {
        Self::from_lanes(
            #[inline(always)]
            |lane| overlapping_word(message, at + 16 * lane),
        )
    }

    /// Stores as many of the first bytes as `out` has room for.
    #[doc(hidden)]
    #[cfg_attr(optimised, inline(always))]
    fn store_rest(self, out: &mut [u8]) {
        unroll!(
            Self::LANES,
            |lane| if let Some(out @ [_, ..]) = out.get_mut(16 * lane..) {
                self.lane(lane).store_first_bytes(out);
            }
        );
    }

    /// Stores the first bytes of the first word: as many as `out` has, or all 16.
    ///
    /// Unlike a copy of variable length this calls nothing, and so spills no register.
    #[doc(hidden)]
    #[inline(always)]
    fn store_first_bytes(self, mut out: &mut [u8]) {
        if let Some(word) = out.first_chunk_mut() {
            return self.lane(0).store(core::slice::from_mut(word));
        }
        let mut bits = u128::from_le_bytes(self.word(0));
        unroll!(4, |i| {
            if let Some(piece) = out.split_off_mut(..8 >> i) {
                piece.copy_from_slice(&bits.to_le_bytes()[..8 >> i]);
                bits >>= 64 >> i;
            }
        });
    }

    /// The reverse of [`gather_pairs`](Self::gather_pairs): each lane's two words go to
    /// `words[start(lane)..]`. Where lanes share a place, the first of them wins.
    ///
    /// # Panics
    ///
    /// If they do not fit there.
    #[doc(hidden)]
    #[cfg_attr(optimised, inline(always))]
    fn scatter_pairs(pairs: [Self; 2], words: &mut [Word], start: impl Fn(usize) -> usize) {
        unroll!(Self::LANES, |back| {
            let lane = Self::LANES - 1 - back;
            let pair = words.skip_mut(start(lane)).take_mut(2);
            pairs[0].lane(lane).store(pair);
            pairs[1].lane(lane).store(pair.skip_mut(1));
        });
    }

    /// Hands each lane to `visit` with its index, in order.
    #[doc(hidden)]
    #[inline(always)]
    fn scatter(self, mut visit: impl FnMut(usize, Self::Lane)) {
        unroll!(Self::LANES, |lane| visit(lane, self.lane(lane)));
    }

    /// The same value, as a hint: have it in registers here, and move no work across this point.
    ///
    /// Left alone, the compiler may run independent chains one after the other, or spill the very
    /// values that the next round waits for. Pinning a state after each step prevents both.
    #[inline(always)]
    fn pin(self) -> Self {
        self
    }

    /// Runs `step(i, state)` on register `i` of each vector of a state, one `i` after the other.
    ///
    /// An operation on a whole [`Group`](crate::Group) needs a group of temporaries. A step that
    /// runs in this way needs single ones, so that the state can nearly fill the register file.
    #[cfg_attr(optimised, inline(always))]
    fn by_register<const N: usize>(
        mut state: [Self; N],
        mut step: impl FnMut(usize, [Self::Register; N]) -> [Self::Register; N],
    ) -> [Self; N] {
        unroll!(Self::LANES / Self::Register::LANES, |i| {
            let mut registers = <[_; N]>::filled(Self::Register::zero());
            unroll!(N, |j| registers[j] = state[j].registers()[i]);
            registers = step(i, registers);
            unroll!(N, |j| state[j].registers()[i] = registers[j]);
        });
        state
    }

    /// Runs `work`. Where rounds are much code it stays out of line, so that callers share one copy.
    #[doc(hidden)]
    #[inline(always)]
    fn shared<R>(work: impl FnOnce() -> R) -> R {
        Self::Lane::out_of_line(work)
    }

    /// The bytes of one lane.
    ///
    /// # Panics
    ///
    /// If there is no such lane.
    #[inline(always)]
    fn word(self, lane: usize) -> Word {
        let mut word = [[0; 16]];
        self.lane(lane).store(&mut word);
        word[0]
    }

    /// All ones in the lanes whose bits are set in `chosen`, and zeros in the others.
    /// The choice must not be secret.
    #[doc(hidden)]
    #[inline(always)]
    fn lane_mask(chosen: u32) -> Self {
        Self::gather(
            #[inline(always)]
            |lane| &[[0; 16], [0xff; 16]][(chosen >> lane & 1) as usize],
        )
    }

    /// All ones in the first `count` lanes, and zeros in the others. For vectors of up to 32 lanes.
    #[doc(hidden)]
    #[inline(always)]
    fn first_lanes(count: usize) -> Self {
        const MASKS: [[Word; 32]; 2] = [[[0xff; 16]; 32], [[0; 16]; 32]];
        const { assert!(Self::LANES <= 32) };
        Self::load(MASKS.as_flattened().skip(32 - count.min(32)))
    }

    /// Takes the bits of `self` where `mask` has ones, and those of `other` elsewhere.
    #[inline(always)]
    fn select(self, mask: Self, other: Self) -> Self {
        other ^ ((self ^ other) & mask)
    }

    /// `R(self) ^ key`, which x86 calls AESENC.
    #[inline(always)]
    fn round(self, key: Self) -> Self {
        self.apply(Round::Full, key)
    }

    /// `S(self) ^ key`, which x86 calls AESENCLAST.
    #[inline(always)]
    fn last_round(self, key: Self) -> Self {
        self.apply(Round::Last, key)
    }

    /// `InvMixColumns(S⁻¹(self)) ^ key`, which x86 calls AESDEC.
    #[inline(always)]
    fn inverse_round(self, key: Self) -> Self {
        self.apply(Round::InverseFull, key)
    }

    /// `S⁻¹(self) ^ key`, which x86 calls AESDECLAST.
    #[inline(always)]
    fn inverse_last_round(self, key: Self) -> Self {
        self.apply(Round::InverseLast, key)
    }

    /// `R(x) ^ key` for each pair `(x, key)`.
    ///
    /// Prefer this for rounds that do not depend on each other: the portable back end does
    /// up to eight words for little more than the price of one.
    #[cfg_attr(optimised, inline(always))]
    fn rounds<const N: usize>(pairs: [(Self, Self); N]) -> [Self; N] {
        let mut states = <[_; N]>::filled(Self::zero());
        if const { Self::IS_SOFTWARE } {
            let mut keys = states;
            unroll!(N, |i| (states[i], keys[i]) = pairs[i]);
            Self::round_each(&mut states, &keys);
        } else {
            unroll!(N, |i| states[i] = pairs[i].0.round(pairs[i].1));
        }
        states
    }

    /// [`rounds`](Self::rounds) in place: `states[i]` becomes `R(states[i]) ^ keys[i]`.
    ///
    /// # Panics
    ///
    /// If there are fewer keys than states.
    #[inline(always)]
    fn round_each(states: &mut [Self], keys: &[Self]) {
        Self::apply_each(states, Round::Full, keys);
    }
}

/// Up to 16 bytes from `at` on, padded with zeros, by a load that starts early rather than end late.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn overlapping_word<V: Vector>(message: &[u8], at: usize) -> V {
    let end = message.len().min(at.wrapping_add(16));
    let len = end.saturating_sub(at).min(16);
    match message[..end].last_chunk() {
        Some(word) if !V::IS_SOFTWARE => V::splat(word).shuffle(shift_down(len)),
        Some(word) if len == 16 => V::splat(word),
        _ => short_word(&message[end - len..end]),
    }
}

#[cfg_attr(optimised, inline(always))]
pub(crate) fn short_word<V: Vector>(bytes: &[u8]) -> V {
    if SMALL_CORE {
        let mut word = [0; 16];
        zero_pad(bytes, &mut word);
        return V::splat(&word);
    }
    let value = short_value(bytes);
    V::splat_halves(value as u64, (value >> 64) as u64)
}

#[derive(Clone, Copy)]
pub enum Round {
    Full,
    Last,
    InverseFull,
    InverseLast,
}

/// The back ends' side of the four rounds. Being private, it also seals [`Vector`].
pub trait Rounds: Copy {
    /// Whether rounds and shuffles take many instructions, and rounds come cheaper together.
    const IS_SOFTWARE: bool = false;
    /// Whether a round is so much code that a loop over rounds must stay a loop.
    const IS_COMPACT: bool = Self::IS_SOFTWARE;

    fn apply(self, round: Round, key: Self) -> Self;

    /// A compact back end runs `work` in a frame of its own, with its instructions, and wipes that frame.
    #[inline(always)]
    fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[cfg_attr(optimised, inline(always))]
    fn apply_each(states: &mut [Self], round: Round, keys: &[Self]) {
        for i in 0..states.len() {
            states[i] = states[i].apply(round, keys[i]);
        }
    }
}

/// Implements `^`, `^=` and `&` from two expressions.
macro_rules! operators {
    ([$($generics:tt)*] $vector:ty, |$a:ident, $b:ident| xor: $xor:expr, and: $and:expr) => {
        impl<$($generics)*> core::ops::BitXor for $vector {
            type Output = Self;

            #[inline(always)]
            fn bitxor(self, $b: Self) -> Self {
                let $a = self;
                $xor
            }
        }

        impl<$($generics)*> core::ops::BitXorAssign for $vector {
            #[inline(always)]
            fn bitxor_assign(&mut self, other: Self) {
                *self = *self ^ other;
            }
        }

        impl<$($generics)*> core::ops::BitAnd for $vector {
            type Output = Self;

            #[inline(always)]
            fn bitand(self, $b: Self) -> Self {
                let $a = self;
                $and
            }
        }
    };
}
pub(crate) use operators;

/// The items of [`Vector`] that are trivial for one word.
macro_rules! one_lane {
    () => {
        const LANES: usize = 1;
        type Lane = Self;

        #[inline(always)]
        fn from_lanes(mut lane: impl FnMut(usize) -> Self) -> Self {
            lane(0)
        }

        #[inline(always)]
        fn lane(self, index: usize) -> Self {
            [self][index]
        }

        #[inline(always)]
        fn splat(word: &$crate::Word) -> Self {
            Self::load(core::slice::from_ref(word))
        }

        #[inline(always)]
        fn fold(self) -> Self {
            self
        }
    };
}
pub(crate) use one_lane;
