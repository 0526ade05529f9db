//! What a MAC supplies, to get a key type, streams and batches.

use crate::keyed::{Derivable, Wrapper};
use crate::stream::{Absorb, Stream};
use aes_round::Array;
use aes_round::internal::{Dispatcher, Grouped, Grouping, Message, StackMark};
use core::borrow::Borrow;
use core::fmt;
use core::marker::PhantomData;

/// The expanded key of a MAC. Each method only fills in the arguments of a kernel, which the scheme's
/// own crate has compiled.
pub trait Algorithm: Derivable + Send + Sync + 'static {
    /// The nonce. It is empty in a zero-nonce form.
    type Nonce: Array<u8> + Send + Sync;
    /// The bytes of a tag.
    type TagBytes: Array<u8> + Send + Sync;
    /// The state of a stream. It keeps the holder if it needs the key again.
    type State<H: Holder<Algorithm = Self>>: Absorb;

    /// When batches are more than single calls.
    const GROUPING: Grouping;

    /// Writes the derivation name, with any part of it that is a value in this key.
    fn write_own_name(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Self::write_derivation_name(f)
    }

    /// Writes the tag of one message. `ad` is empty for a scheme without associated data.
    fn write_tag(
        &self,
        nonce: &Self::Nonce,
        ad: &[u8],
        message: Message<'_>,
        tag: &mut [u8],
    ) -> StackMark;

    /// Begins a stream.
    fn start<H: Holder<Algorithm = Self>>(key: H, nonce: &Self::Nonce) -> Stream<Self::State<H>>;

    /// A stream that `copy_progress` can make a copy of `source`. A form with a nonce has none.
    #[inline(always)]
    fn start_copy<H: Holder<Algorithm = Self> + Clone>(
        _source: &Stream<Self::State<H>>,
    ) -> Option<Stream<Self::State<H>>> {
        None
    }

    /// Writes the tags of the jobs that gain from a group, in one window of a batch.
    fn write_grouped_tags<'a>(
        dispatcher: Dispatcher,
        jobs: impl Iterator<Item = JobRef<'a, Self>>,
        tags: &mut [Self::TagBytes],
    ) -> Grouped;
}

/// One message of a batch, whatever the caller's type of job.
pub struct JobRef<'a, A: Algorithm> {
    /// The expanded key.
    pub key: &'a A,
    /// The nonce.
    pub nonce: &'a A::Nonce,
    /// The associated data.
    pub ad: &'a [u8],
    /// The message.
    pub message: &'a [u8],
}

/// How a stream reaches its key.
pub trait Holder: Send + Sync {
    /// The type of the key.
    type Algorithm;

    /// The key.
    fn get_key(&self) -> &Self::Algorithm;
}

/// A public key type `K` behind an `H`: a reference, an `Arc`, or the key itself.
pub struct KeyHolder<K, H>(pub H, PhantomData<fn() -> K>);

impl<K, H> KeyHolder<K, H> {
    /// Takes the pointer.
    #[inline(always)]
    pub fn new(key: H) -> Self {
        Self(key, PhantomData)
    }
}

impl<K, H: Clone> Clone for KeyHolder<K, H> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self::new(self.0.clone())
    }
}

impl<K: Wrapper, H: Borrow<K> + Send + Sync> Holder for KeyHolder<K, H> {
    type Algorithm = K::Inner;

    #[inline(always)]
    fn get_key(&self) -> &K::Inner {
        K::get_inner(self.0.borrow())
    }
}
