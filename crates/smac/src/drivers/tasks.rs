//! The arguments of the kernels for one message.

use crate::{Mode, Rate};
use aes_round::Word;
use aes_round::internal::Message;

/// A member of the family.
#[derive(Clone, Copy)]
pub struct Parameters {
    pub(crate) sigma: Word,
    /// After how many words a dummy clock follows, or zero for never.
    pub(crate) dummy_every: u8,
    /// The lane count of an aggregated mode.
    pub(crate) lanes: Option<u8>,
}

impl Parameters {
    pub(crate) const fn of<M: Mode>() -> Self {
        let dummy_every = match M::Rate::DUMMY_EVERY {
            Some(period) => period,
            None => 0,
        };
        Self {
            sigma: M::Rate::SIGMA,
            dummy_every,
            lanes: M::LANES,
        }
    }
}

/// What a message starts from.
#[derive(Clone, Copy)]
pub(crate) struct Start<'a> {
    /// `K0` and `K1`.
    pub key: &'a [Word; 2],
    /// 16 bytes, or at least 15 for an aggregated mode.
    pub nonce: &'a [u8],
}

/// A state between two calls.
pub(crate) struct SavedState<'a> {
    /// The register A1 of every lane, then A2, then A3.
    pub words: &'a mut [Word],
    /// How many more words come before a dummy clock.
    pub until_dummy: &'a mut usize,
}

/// Where the end of a message takes its state from.
pub(crate) enum Origin<'a> {
    Key(Start<'a>),
    SavedState(SavedState<'a>),
}

/// The lengths in bytes of the two parts of the input, in 64 bits on every target.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lengths {
    pub ad: u64,
    pub message: u64,
}

impl Lengths {
    #[inline(always)]
    pub fn of(ad: &[u8], message: &[u8]) -> Self {
        let (ad, message) = (ad.len() as u64, message.len() as u64);
        Self { ad, message }
    }
}

/// Compresses two runs of whole rows.
pub(crate) struct Update<'a> {
    pub parameters: &'a Parameters,
    /// Given for the first rows, before which there is no state.
    pub start: Option<Start<'a>>,
    pub saved: SavedState<'a>,
    pub runs: [&'a [Word]; 2],
}

/// Compresses the input that is left, from the start of a row, and writes the tag.
pub(crate) struct Finish<'a> {
    pub parameters: &'a Parameters,
    pub origin: Origin<'a>,
    pub ad: &'a [u8],
    pub message: Message<'a>,
    /// Of the whole input.
    pub lengths: Lengths,
    /// As long as the tag.
    pub tag: &'a mut [u8],
}

impl<'a> Finish<'a> {
    /// For an input of which nothing has been compressed.
    #[inline(always)]
    pub fn whole(
        parameters: &'a Parameters,
        origin: Origin<'a>,
        ad: &'a [u8],
        message: Message<'a>,
        tag: &'a mut [u8],
    ) -> Self {
        let lengths = Lengths::of(ad, message.bytes);
        Self {
            parameters,
            origin,
            ad,
            message,
            lengths,
            tag,
        }
    }
}
