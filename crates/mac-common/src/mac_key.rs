//! The calls of every MAC key.

use crate::algorithm::{Algorithm, JobRef, KeyHolder};
use crate::keyed::Wrapper;
use crate::mac_batch::{verify_jobs, write_tags};
use crate::stream::MacState;
use crate::verify::{compute_tag, verify_tag};
use crate::{BatchError, parts};
use aes_round::internal::{Message, Parts, StackMark};
use aes_round::{Array, Job, LengthMismatch};
use core::borrow::Borrow;
use digest::{KeyInit, MacError};

/// The expanded key of a MAC with nonces, for code that is generic over the scheme.
///
/// Each key type also has these methods itself, and documents them. The
/// [crate's front page](crate) has an example. Only this family's crates implement the trait.
pub trait MacKey:
    Wrapper<
        Inner: Algorithm<Nonce = <Self as MacKey>::Nonce, TagBytes = <Self as MacKey>::TagBytes>,
    > + KeyInit
    + Send
    + Sync
    + 'static
{
    /// The nonce: `[u8; NONCE_LEN]`.
    type Nonce: Array<u8> + Send + Sync;
    /// A tag as it is received, and as a batch writes it: `[u8; TAG_LEN]`.
    type TagBytes: Array<u8> + Send + Sync;
    /// A tag as it is computed: [`Tag<TAG_LEN>`](crate::Tag).
    type Tag: From<Self::TagBytes>
        + Into<Self::TagBytes>
        + core::ops::Deref<Target = Self::TagBytes>
        + AsRef<[u8]>
        + AsMut<[u8]>
        + Eq
        + core::fmt::Debug;
    /// A message in progress, which reaches the key through an `H`.
    type State<H: Borrow<Self> + Send + Sync>: MacState;

    /// The length of a nonce in bytes.
    const NONCE_LEN: usize = Self::Nonce::LEN;
    /// The length of a tag in bytes.
    const TAG_LEN: usize = Self::TagBytes::LEN;

    /// Begins a message, under a key behind any kind of pointer.
    fn start_with<H: Borrow<Self> + Send + Sync>(key: H, nonce: &Self::Nonce) -> Self::State<H>;

    /// Begins a message that arrives in pieces.
    #[inline(always)]
    fn start(&self, nonce: &Self::Nonce) -> Self::State<&Self> {
        Self::start_with(self, nonce)
    }

    /// Begins a message that borrows nothing.
    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
    #[inline(always)]
    fn start_owned(
        self: alloc::sync::Arc<Self>,
        nonce: &Self::Nonce,
    ) -> Self::State<alloc::sync::Arc<Self>> {
        Self::start_with(self, nonce)
    }

    /// Computes the tag of a message.
    #[inline(always)]
    fn mac(&self, nonce: &Self::Nonce, message: &[u8]) -> Self::Tag {
        compute_tag::<Self::TagBytes, _>(
            #[inline(always)]
            |tag| write_tag(self, nonce, message, tag),
        )
    }

    /// Computes the tag of the parts joined.
    #[inline]
    fn mac_parts(&self, nonce: &Self::Nonce, parts: &[&[u8]]) -> Self::Tag {
        compute_tag::<Self::TagBytes, _>(|tag| {
            write_parts_tag(self, nonce, &Parts::joined(parts), tag)
        })
    }

    /// Computes the tag of the fields, each after its length.
    #[inline]
    fn mac_fields(&self, nonce: &Self::Nonce, fields: &[&[u8]]) -> Self::Tag {
        compute_tag::<Self::TagBytes, _>(|tag| {
            write_parts_tag(self, nonce, &Parts::framed(fields), tag)
        })
    }

    /// Checks the tag of a message, in constant time.
    #[inline(always)]
    fn verify(
        &self,
        nonce: &Self::Nonce,
        message: &[u8],
        tag: &Self::TagBytes,
    ) -> Result<(), MacError> {
        self.verify_slice(nonce, message, tag)
    }

    /// Checks a tag of any length, which is invalid unless it has exactly `TAG_LEN` bytes.
    #[inline(always)]
    fn verify_slice(
        &self,
        nonce: &Self::Nonce,
        message: &[u8],
        tag: &(impl AsRef<[u8]> + ?Sized),
    ) -> Result<(), MacError> {
        verify_tag::<Self::TagBytes>(
            tag.as_ref(),
            #[inline(always)]
            |tag| write_tag(self, nonce, message, tag),
        )
    }

    /// Checks the tag of the parts joined.
    #[inline]
    fn verify_parts(
        &self,
        nonce: &Self::Nonce,
        parts: &[&[u8]],
        tag: &(impl AsRef<[u8]> + ?Sized),
    ) -> Result<(), MacError> {
        verify_tag::<Self::TagBytes>(tag.as_ref(), |tag| {
            write_parts_tag(self, nonce, &Parts::joined(parts), tag)
        })
    }

    /// Checks the tag of the fields, each after its length.
    #[inline]
    fn verify_fields(
        &self,
        nonce: &Self::Nonce,
        fields: &[&[u8]],
        tag: &(impl AsRef<[u8]> + ?Sized),
    ) -> Result<(), MacError> {
        verify_tag::<Self::TagBytes>(tag.as_ref(), |tag| {
            write_parts_tag(self, nonce, &Parts::framed(fields), tag)
        })
    }

    /// Computes the tags of many messages side by side.
    #[inline]
    fn mac_batch(
        jobs: &[Job<'_, Self, Self::Nonce>],
        tags: &mut [Self::TagBytes],
    ) -> Result<(), LengthMismatch> {
        LengthMismatch::check(jobs, tags)?;
        write_tags(jobs, tags, to_job_ref);
        Ok(())
    }

    /// Checks the tags of many messages side by side, and sets `valid[i]` for each job.
    #[inline]
    fn verify_batch(
        jobs: &[Job<'_, Self, Self::Nonce>],
        tags: &[Self::TagBytes],
        valid: &mut [bool],
    ) -> Result<(), BatchError> {
        verify_jobs(jobs, tags, valid, to_job_ref)
    }
}

#[inline(always)]
fn write_tag<K: MacKey>(key: &K, nonce: &K::Nonce, message: &[u8], tag: &mut [u8]) -> StackMark {
    K::get_inner(key).write_tag(nonce, &[], Message::passed(message), tag)
}

#[inline(always)]
fn write_parts_tag<K: MacKey>(
    key: &K,
    nonce: &K::Nonce,
    parts: &Parts<'_>,
    tag: &mut [u8],
) -> StackMark {
    parts::write_parts_tag(KeyHolder::<K, _>::new(key), nonce, parts, tag)
}

#[inline(always)]
fn to_job_ref<'a, K: MacKey>(job: &Job<'a, K, K::Nonce>) -> JobRef<'a, K::Inner> {
    let Job {
        key,
        nonce,
        message,
    } = *job;
    JobRef {
        key: K::get_inner(key),
        nonce,
        ad: &[],
        message,
    }
}
