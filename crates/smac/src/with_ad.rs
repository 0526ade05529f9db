//! The calls that take associated data.

use crate::key_words::KeyWords;
use crate::member::Fixed;
use crate::{Mode, Smac, SmacKey, TagSize};
use aes_round::LengthMismatch;
use aes_round::internal::{Message, StackMark, unmerged};
use core::fmt;
use digest::common::AlgorithmName;
use digest::{MacError, Update};
use mac_common::internal::{
    Algorithm, JobRef, compute_tag, end_associated_data, verify_jobs, verify_tag, write_debug,
    write_tags,
};
use mac_common::{BatchError, Tag};

/// One message of a batch, with its own key, nonce and associated data.
///
/// ```
/// use smac::{AdJob, KeyInit, Smac1Key};
///
/// let key = &Smac1Key::new(&[7; 32].into());
/// let jobs = [
///     AdJob { key, nonce: &[8; 16], ad: b"to alice", message: b"short" },
///     AdJob { key, nonce: &[9; 16], ad: b"to bob", message: &[0; 1500] },
/// ];
/// let mut tags = [[0; 16]; 2];
/// Smac1Key::mac_batch_with_ad(&jobs, &mut tags)?;
/// assert_eq!(key.mac_with_ad(&[8; 16], b"to alice", b"short"), tags[0]);
/// Smac1Key::verify_batch_with_ad(&jobs, &tags, &mut [false; 2])?;
/// # Ok::<(), smac::BatchError>(())
/// ```
pub struct AdJob<'a, K, N = [u8; 16]> {
    /// The key.
    pub key: &'a K,
    /// The nonce, which a sender must not use twice under one key.
    pub nonce: &'a N,
    /// The associated data, such as a header. Jobs run side by side where it is about equally long.
    pub ad: &'a [u8],
    /// The message, of any length.
    pub message: &'a [u8],
}

impl<K, N> Clone for AdJob<'_, K, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, N> Copy for AdJob<'_, K, N> {}

impl<K, N> fmt::Debug for AdJob<'_, K, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AdJob").finish_non_exhaustive()
    }
}

/// Associated data in progress, from [`SmacKey::start_with_ad`].
///
/// ```
/// use smac::{KeyInit, Mac, Smac1Key, digest::Update};
///
/// let key = Smac1Key::new(&[7; 32].into());
/// let nonce = [9; 16]; // unique to this message
/// let ad = key.start_with_ad(&nonce).chain(b"hea").chain(b"der");
/// let tag = ad.into_message().chain_update(b"body").finalize();
/// assert!(key.verify_slice_with_ad(&nonce, b"header", b"body", tag.as_bytes()).is_ok());
/// ```
///
/// It holds a nonce too, so it has no `Clone`.
pub struct SmacAd<M: Mode, const T: usize>(Smac<M, T>)
where
    [u8; T]: TagSize;

impl<M: Mode, const T: usize> SmacAd<M, T>
where
    [u8; T]: TagSize,
{
    /// Ends the associated data. There is no way back.
    #[inline]
    pub fn into_message(self) -> Smac<M, T> {
        end_associated_data(self.0)
    }
}

impl<M: Mode, const T: usize> Update for SmacAd<M, T>
where
    [u8; T]: TagSize,
{
    #[inline(always)]
    fn update(&mut self, ad: &[u8]) {
        self.0.update(ad);
    }
}

impl<M: Mode, const T: usize> AlgorithmName for SmacAd<M, T>
where
    [u8; T]: TagSize,
{
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Smac::<M, T>::write_alg_name(f)
    }
}

impl<M: Mode, const T: usize> fmt::Debug for SmacAd<M, T>
where
    [u8; T]: TagSize,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_debug::<Self>(f)
    }
}

#[cfg(feature = "zeroize")]
impl<M: Mode, const T: usize> digest::zeroize::ZeroizeOnDrop for SmacAd<M, T> where [u8; T]: TagSize {}

mac_common::forward!(io_write [M: Mode, const T: usize] SmacAd<M, T> where [u8; T]: TagSize);

impl<M: Mode, const T: usize> SmacKey<M, T>
where
    [u8; T]: TagSize,
{
    /// Computes the tag of associated data and a message. The tag also fixes where one ends
    /// and the other begins.
    #[inline(always)]
    pub fn mac_with_ad(&self, nonce: &M::Nonce, ad: &[u8], message: &[u8]) -> Tag<T> {
        compute_tag::<[u8; T], _>(
            #[inline(always)]
            |tag| self.write_tag(nonce, ad, message, tag),
        )
    }

    /// Checks the tag of associated data and a message, in constant time. `tag` is a `Tag` or an array.
    ///
    /// # Errors
    ///
    /// If the tag is invalid.
    #[inline(always)]
    pub fn verify_with_ad(
        &self,
        nonce: &M::Nonce,
        ad: &[u8],
        message: &[u8],
        tag: &[u8; T],
    ) -> Result<(), MacError> {
        self.verify_slice_with_ad(nonce, ad, message, tag)
    }

    /// [`verify_with_ad`](Self::verify_with_ad) for a `Tag`, an array, or a slice as it was received.
    ///
    /// # Errors
    ///
    /// If the tag is invalid, or does not have the exact length.
    #[inline(always)]
    pub fn verify_slice_with_ad(
        &self,
        nonce: &M::Nonce,
        ad: &[u8],
        message: &[u8],
        tag: &(impl AsRef<[u8]> + ?Sized),
    ) -> Result<(), MacError> {
        verify_tag::<[u8; T]>(
            tag.as_ref(),
            #[inline(always)]
            |tag| self.write_tag(nonce, ad, message, tag),
        )
    }

    /// Begins associated data and a message that arrive in pieces.
    #[inline]
    pub fn start_with_ad(&self, nonce: &M::Nonce) -> SmacAd<M, T> {
        SmacAd(self.start(nonce))
    }

    /// Computes many tags side by side. They equal those of [`mac_with_ad`](Self::mac_with_ad).
    /// [`AdJob`] has an example.
    ///
    /// # Errors
    ///
    /// If the slices differ in length. No tag is written then.
    #[inline]
    pub fn mac_batch_with_ad(
        jobs: &[AdJob<'_, Self, M::Nonce>],
        tags: &mut [[u8; T]],
    ) -> Result<(), LengthMismatch> {
        LengthMismatch::check(jobs, tags)?;
        write_tags(jobs, tags, Self::to_job_ref);
        Ok(())
    }

    /// Checks many tags side by side, and sets `valid[i]` for each job.
    ///
    /// # Errors
    ///
    /// [`BatchError::WrongTag`] if any tag is invalid. [`BatchError::Length`] if the slices differ in
    /// length, which marks every job invalid.
    #[inline]
    pub fn verify_batch_with_ad(
        jobs: &[AdJob<'_, Self, M::Nonce>],
        tags: &[[u8; T]],
        valid: &mut [bool],
    ) -> Result<(), BatchError> {
        verify_jobs(jobs, tags, valid, Self::to_job_ref)
    }

    #[inline(always)]
    fn write_tag(&self, nonce: &M::Nonce, ad: &[u8], message: &[u8], tag: &mut [u8]) -> StackMark {
        self.0
            .write_tag(nonce, unmerged(ad), Message::passed(message), tag)
    }

    #[inline(always)]
    fn to_job_ref<'a>(job: &AdJob<'a, Self, M::Nonce>) -> JobRef<'a, KeyWords<Fixed<M>, T>> {
        let AdJob {
            key,
            nonce,
            ad,
            message,
        } = *job;
        JobRef {
            key: &key.0,
            nonce,
            ad,
            message,
        }
    }
}
