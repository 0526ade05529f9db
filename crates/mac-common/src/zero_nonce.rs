//! A stream without a nonce. It owns its key, and so stands where `Hmac` or `Cmac` stood.

use crate::algorithm::{Algorithm, JobRef};
use crate::keyed::{Keyed, Wrapper, new_key};
use crate::mac_batch::{verify_jobs, write_tags};
use crate::stream::{Absorb, Stream, copy_progress};
use crate::{BatchError, Key};
use aes_round::LengthMismatch;
use aes_round::internal::in_place;
use digest::{FixedOutputReset, KeyInit, MacError, Output, Reset};

/// The state of a zero-nonce MAC, which may be copied and started again.
#[diagnostic::on_unimplemented(
    message = "a stream with a nonce has no `Clone`, `Reset` or `KeyInit`, which would repeat the nonce",
    label = "this stream has a nonce",
    note = "keep the key, and call `start` with a new nonce for each message"
)]
pub trait Restart: Absorb<Key: Algorithm<Nonce = [u8; 0], TagBytes = Self::TagBytes>> {
    /// A state that needs a reset.
    fn from_key(key: Key<Self::Key>) -> Self;

    /// The key.
    fn get_key(&self) -> &Key<Self::Key>;

    /// The key, after a change to which the state needs a reset.
    fn get_key_mut(&mut self) -> &mut Key<Self::Key>;

    /// Gives a zeroed state the key of `source`. A returned value would pass through the stack.
    fn copy_key(&mut self, source: &Self);

    /// Forgets the message, and keeps the key.
    fn reset(&mut self);
}

/// For a struct around the stream. Moving the field out to end it would leave a copy of the key.
#[doc(hidden)]
impl<S: Restart> Stream<S> {
    #[inline(always)]
    pub fn get_key(&self) -> &Key<S::Key> {
        self.state.get_key()
    }

    /// Builds the copy inside a `W`, to whose stream `get_stream` leads.
    #[inline(always)]
    pub fn clone_wrapped<W: Wrapper>(&self, get_stream: impl Fn(&mut W) -> &mut Self) -> W {
        let zeroed = || W::wrap(Keyed::zeroed());
        let fill = core::convert::identity(
            #[inline(always)]
            |copy: &mut W| {
                let copy = get_stream(copy);
                copy.state.copy_key(&self.state);
                copy_progress(copy, self);
            },
        );
        // The optimiser keeps a small one in registers.
        if const { size_of::<Self>() > 128 } {
            return in_place(zeroed, fill);
        }
        let mut copy = zeroed();
        fill(&mut copy);
        copy
    }

    #[inline(always)]
    pub fn finalize_in_place(&mut self, out: &mut Output<Self>) {
        self.write_last_tag(out);
    }

    #[inline(always)]
    pub fn verify_in_place(&mut self, tag: &[u8]) -> Result<(), MacError> {
        self.verify_last_tag(tag)
    }

    #[inline(always)]
    pub fn verify_truncated_in_place(&mut self, tag: &[u8], is_left: bool) -> Result<(), MacError> {
        self.verify_truncated(tag, is_left)
    }
}

impl<S: Restart> Wrapper for Stream<S> {
    type Inner = S::Key;

    #[inline(always)]
    fn wrap(key: S::Key) -> Self {
        let mut state = S::from_key(Key::wrap(key));
        state.reset();
        Self::from_state(state)
    }

    #[inline(always)]
    fn get_inner(this: &Self) -> &S::Key {
        Key::get_inner(this.state.get_key())
    }

    #[inline(always)]
    fn get_inner_mut(this: &mut Self) -> &mut S::Key {
        Key::get_inner_mut(this.state.get_key_mut())
    }

    #[inline(always)]
    fn set_key(this: &mut Self, key: &digest::Key<Self>) {
        Self::get_inner_mut(this).set_key(key);
        this.state.reset();
    }
}

impl<S: Restart> KeyInit for Stream<S> {
    #[inline(always)]
    fn new(key: &digest::Key<Self>) -> Self {
        new_key(key)
    }
}

crate::forward!(derive [S: Restart] Stream<S>);
crate::forward!(zero_nonce_key [S: Restart<TagBytes = [u8; N]>, const N: usize] Stream<S>, tag_len: N);

impl<S: Restart> Clone for Stream<S> {
    #[inline(always)]
    fn clone(&self) -> Self {
        self.clone_wrapped(|copy| copy)
    }
}

impl<S: Restart> Reset for Stream<S> {
    #[inline(always)]
    fn reset(&mut self) {
        self.buffer.clear();
        self.state.reset();
    }
}

impl<S: Restart> FixedOutputReset for Stream<S> {
    #[inline(always)]
    fn finalize_into_reset(&mut self, out: &mut Output<Self>) {
        self.write_tag(out);
        self.reset();
    }
}

/// Writes a tag for each message.
#[inline]
pub fn write_message_tags<A: Algorithm<Nonce = [u8; 0]>>(
    key: &Key<A>,
    messages: &[&[u8]],
    tags: &mut [A::TagBytes],
) -> Result<(), LengthMismatch> {
    LengthMismatch::check(messages, tags)?;
    write_tags(messages, tags, |message| to_job_ref(key, message));
    Ok(())
}

/// Checks a tag for each message, and sets `valid[i]`.
#[inline]
pub fn verify_messages<A: Algorithm<Nonce = [u8; 0]>>(
    key: &Key<A>,
    messages: &[&[u8]],
    tags: &[A::TagBytes],
    valid: &mut [bool],
) -> Result<(), BatchError> {
    verify_jobs(messages, tags, valid, |message| to_job_ref(key, message))
}

#[inline(always)]
fn to_job_ref<'a, A: Algorithm<Nonce = [u8; 0]>>(
    key: &'a Key<A>,
    message: &'a [u8],
) -> JobRef<'a, A> {
    JobRef {
        key: Key::get_inner(key),
        nonce: &[],
        ad: &[],
        message,
    }
}
