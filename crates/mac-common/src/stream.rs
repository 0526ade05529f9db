//! A message in progress, behind RustCrypto's `Mac`.
//!
//! `digest` implements `Mac` for every type with its `MacMarker`, and accepts a truncated tag of one
//! byte. So a stream has no marker, and implements `Mac` itself.

use crate::keyed::{Keyed, write_debug};
use crate::verify::{match_and_wipe, to_ct_output, verify_tag, wipe_if_invalid};
use aes_round::internal::{Buffer, Message, StackMark, in_place, update_and_move};
use aes_round::{Array, Word, wipe};
use core::fmt;
use digest::array::ArraySize;
use digest::common::{AlgorithmName, Iv, IvSizeUser, KeyIvInit, KeySizeUser};
use digest::{
    CtOutput, FixedOutput, FixedOutputReset, Key, Mac, MacError, Output, OutputSizeUser, Reset,
    Update,
};

/// A scheme's state between two rows of input. It wipes itself on drop.
pub trait Absorb: Send + Sync + Sized {
    /// The key that it starts from.
    type Key: Keyed;
    /// The bytes of a tag.
    type TagBytes: Array<u8>;
    /// Their number.
    type TagSize: ArraySize;
    /// What one lane absorbs in one step.
    type Block: Array<Word>;
    /// The longest row: one block for each lane.
    type Lanes: Array<Self::Block>;
    /// The buffer's words beyond one row, with which small updates call a kernel less often.
    type Spare: Array<Word>;

    /// Whether `finalize` may spill the key, so that the stream's end must wipe the stack.
    const SPILLS_KEY: bool = false;

    /// The words of a row.
    #[inline(always)]
    fn get_row_words(&self) -> usize {
        Self::Lanes::LEN * Self::Block::LEN
    }

    /// Absorbs two runs of whole rows, either of which may be empty.
    fn absorb(&mut self, runs: [&[Word]; 2]);

    /// Absorbs the rest of an input that has `total_len` bytes, and writes the tag.
    fn finalize(&mut self, total_len: u64, rest: Message<'_>, tag: &mut [u8]) -> StackMark;

    /// Gives a state that has absorbed nothing the input of `source`, whose key is the same.
    fn copy_progress(&mut self, source: &Self);
}

/// A state that needs no key beside it, so that `KeyIvInit` can make it.
pub trait InitWithIv: Absorb {
    /// The length of a nonce.
    type IvSize: ArraySize;

    /// Begins a stream from a raw key.
    fn start(
        key: &Key<Stream<Self>>,
        nonce: &digest::array::Array<u8, Self::IvSize>,
    ) -> Stream<Self>;
}

/// A state whose input starts with associated data, padded with zeros to whole words.
pub trait AssociatedData: Absorb {
    /// Notes that the associated data has `len` bytes.
    fn set_ad_len(&mut self, len: u64);
}

/// A message in progress under one of this family's MACs, for generic code. Its methods are those of [`Mac`].
pub trait MacState: Mac + Update + FixedOutput + Send + Sync {}

/// One message in progress. Its methods are those of [`Mac`], and it is wiped on drop.
///
/// `start` on a key makes it, and each scheme's crate has a name for its own kind. A stream that
/// holds a nonce has no `Clone` and no `Reset`, since either would repeat the nonce.
#[repr(C, align(16))]
pub struct Stream<S: Absorb> {
    pub(crate) buffer: Buffer<S::Block, S::Lanes, S::Spare>,
    pub(crate) state: S,
}

impl<S: Absorb> Stream<S> {
    /// A stream whose state has absorbed nothing.
    #[doc(hidden)]
    #[inline(always)]
    pub fn from_state(state: S) -> Self {
        Self {
            buffer: Buffer::default(),
            state,
        }
    }

    /// The same for a state that a kernel writes, which must leave no copy on the stack.
    #[doc(hidden)]
    #[inline(always)]
    pub fn from_state_in_place(zeroed: impl FnOnce() -> S, fill: impl FnOnce(&mut S)) -> Self {
        in_place(
            || Self::from_state(zeroed()),
            |stream| fill(&mut stream.state),
        )
    }

    /// The same for a state that has absorbed `absorbed_len` bytes, to test the limits of lengths.
    #[doc(hidden)]
    pub fn from_state_after(state: S, absorbed_len: u64) -> Self {
        let mut stream = Self::from_state(state);
        stream.buffer.set_lens(0, absorbed_len);
        stream
    }

    #[inline(always)]
    fn get_input_len(&self) -> u64 {
        self.buffer.get_absorbed_len() + self.buffer.message().bytes.len() as u64
    }

    #[inline(always)]
    fn overflow(&mut self, data: &[u8]) {
        self.buffer.overflow(
            self.state.get_row_words(),
            data,
            #[inline(always)]
            |runs| self.state.absorb(runs),
        );
    }

    #[inline(never)]
    fn overflow_out_of_line(&mut self, data: &[u8]) {
        self.overflow(data);
    }

    /// The stream must then be dropped or reset, or it would repeat its nonce.
    #[inline(always)]
    pub(crate) fn write_tag(&mut self, tag: &mut [u8]) -> StackMark {
        self.state.finalize(
            self.get_input_len(),
            self.buffer.message(),
            &mut tag[..S::TagBytes::LEN],
        )
    }

    /// [`write_tag`](Self::write_tag) for a stream that is about to be dropped.
    #[inline(always)]
    pub(crate) fn write_last_tag(&mut self, tag: &mut [u8]) -> StackMark {
        let mark = self.write_tag(tag);
        if S::SPILLS_KEY {
            mark.wipe();
            return StackMark::NONE;
        }
        mark
    }

    #[inline(always)]
    pub(crate) fn verify_last_tag(&mut self, tag: &[u8]) -> Result<(), MacError> {
        verify_tag::<S::TagBytes>(
            tag,
            #[inline(always)]
            |expected_tag| self.write_last_tag(expected_tag),
        )
    }

    /// Checks the leftmost or the rightmost bytes of the tag.
    #[inline]
    pub(crate) fn verify_truncated(
        &mut self,
        received: &[u8],
        is_left: bool,
    ) -> Result<(), MacError> {
        let tag_len = S::TagBytes::LEN;
        // RFC 2104 asks for half of the tag, and for 80 bits.
        if !(tag_len.div_ceil(2).max(10).min(tag_len)..=tag_len).contains(&received.len()) {
            return Err(MacError);
        }
        let mut expected_tag = S::TagBytes::filled(0);
        let mark = self.write_last_tag(expected_tag.as_mut());
        let start = if is_left { 0 } else { tag_len - received.len() };
        let is_valid = match_and_wipe(
            &mut expected_tag.as_mut()[start..][..received.len()],
            received,
        );
        wipe(expected_tag.as_mut());
        wipe_if_invalid(is_valid, mark)
    }
}

/// Pads what the stream has taken so far, as associated data. The message follows.
#[inline]
pub fn end_associated_data<S: AssociatedData>(stream: Stream<S>) -> Stream<S> {
    update_and_move(stream, |stream| {
        let len = stream.get_input_len();
        stream.state.set_ad_len(len);
        Update::update(stream, &[0; 16][..len.wrapping_neg() as usize % 16]);
    })
}

/// The state of `stream`.
#[inline(always)]
pub fn get_state<S: Absorb>(stream: &Stream<S>) -> &S {
    &stream.state
}

/// Gives a new stream the input of `source`, whose key is the same. Neither may have a nonce.
#[inline(always)]
pub fn copy_progress<S: Absorb>(stream: &mut Stream<S>, source: &Stream<S>) {
    stream.state.copy_progress(&source.state);
    stream.buffer.copy_from(&source.buffer);
}

/// Ends the stream in `slot`, if there is one, and drops it there. A move out of a `Box` would be
/// slow, and would leave the state on the heap. One copy also serves [`verify_slot`].
#[inline(never)]
pub fn finalize_slot<S: Absorb>(slot: &mut Option<Stream<S>>, tag: &mut [u8]) -> StackMark {
    let mark = slot
        .as_mut()
        .map_or(StackMark::NONE, |stream| stream.write_last_tag(tag));
    *slot = None;
    mark
}

/// [`finalize_slot`] that checks a tag. An empty slot accepts none.
#[inline(always)]
pub fn verify_slot<S: Absorb>(slot: &mut Option<Stream<S>>, tag: &[u8]) -> Result<(), MacError> {
    slot.as_ref().ok_or(MacError)?;
    verify_tag::<S::TagBytes>(tag, |expected_tag| finalize_slot(slot, expected_tag))
}

impl<S: Absorb> Update for Stream<S> {
    #[inline(always)]
    fn update(&mut self, data: &[u8]) {
        // A buffer without spare words overflows in nearly every first update.
        if S::Spare::LEN == 0 && self.buffer.message().bytes.is_empty() {
            self.overflow(data);
        } else if !self.buffer.try_push(self.state.get_row_words(), data) {
            self.overflow_out_of_line(data);
        }
    }
}

impl<S: Absorb> FixedOutput for Stream<S> {
    #[inline(always)]
    fn finalize_into(mut self, out: &mut Output<Self>) {
        self.write_last_tag(out);
    }
}

impl<S: Absorb> Mac for Stream<S> {
    #[inline(always)]
    fn update(&mut self, data: &[u8]) {
        Update::update(self, data);
    }

    #[inline(always)]
    fn chain_update(self, data: impl AsRef<[u8]>) -> Self {
        update_and_move(
            self,
            #[inline(always)]
            |stream| Update::update(stream, data.as_ref()),
        )
    }

    #[inline(always)]
    fn finalize(mut self) -> CtOutput<Self> {
        let mut tag = Output::<Self>::default();
        self.write_last_tag(&mut tag);
        to_ct_output(&tag)
    }

    #[inline(always)]
    fn finalize_reset(&mut self) -> CtOutput<Self>
    where
        Self: FixedOutputReset,
    {
        to_ct_output(&self.finalize_fixed_reset())
    }

    #[inline(always)]
    fn reset(&mut self)
    where
        Self: Reset,
    {
        Reset::reset(self);
    }

    #[inline(always)]
    fn verify(mut self, tag: &Output<Self>) -> Result<(), MacError> {
        self.verify_last_tag(tag)
    }

    #[inline(always)]
    fn verify_slice(mut self, tag: &[u8]) -> Result<(), MacError> {
        self.verify_last_tag(tag)
    }

    #[inline(always)]
    fn verify_reset(&mut self, tag: &Output<Self>) -> Result<(), MacError>
    where
        Self: FixedOutputReset,
    {
        self.verify_slice_reset(tag)
    }

    /// Resets after any tag, so that no rejected message joins the next one.
    #[inline(always)]
    fn verify_slice_reset(&mut self, tag: &[u8]) -> Result<(), MacError>
    where
        Self: FixedOutputReset,
    {
        let result = verify_tag::<S::TagBytes>(
            tag,
            #[inline(always)]
            |expected_tag| self.write_tag(expected_tag),
        );
        Reset::reset(self);
        result
    }

    /// Rejects less than half of the tag, and fewer than 10 bytes unless those are all of it.
    #[inline]
    fn verify_truncated_left(mut self, tag: &[u8]) -> Result<(), MacError> {
        self.verify_truncated(tag, true)
    }

    /// Rejects less than half of the tag, and fewer than 10 bytes unless those are all of it.
    #[inline]
    fn verify_truncated_right(mut self, tag: &[u8]) -> Result<(), MacError> {
        self.verify_truncated(tag, false)
    }
}

impl<S: Absorb> MacState for Stream<S> {}

impl<S: Absorb> OutputSizeUser for Stream<S> {
    type OutputSize = S::TagSize;
}

impl<S: Absorb> KeySizeUser for Stream<S> {
    type KeySize = <S::Key as Keyed>::KeySize;
}

impl<S: InitWithIv> IvSizeUser for Stream<S> {
    type IvSize = S::IvSize;
}

impl<S: InitWithIv> KeyIvInit for Stream<S> {
    #[inline(always)]
    fn new(key: &Key<Self>, nonce: &Iv<Self>) -> Self {
        S::start(key, nonce)
    }
}

impl<S: Absorb> AlgorithmName for Stream<S> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        S::Key::write_name(f)
    }
}

impl<S: Absorb> fmt::Debug for Stream<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_debug::<Self>(f)
    }
}

#[cfg(feature = "zeroize")]
impl<S: Absorb> digest::zeroize::ZeroizeOnDrop for Stream<S> {}

crate::forward!(io_write [S: Absorb] Stream<S>);
