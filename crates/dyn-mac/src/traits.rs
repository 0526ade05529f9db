//! The two traits, and the rules that every batch follows.

use crate::error::{check_nonce, check_tag};
use crate::{Algorithm, Error};
use aes_round::internal::Parts;
use alloc::boxed::Box;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use core::fmt;
use digest::Update;
use mac_common::internal::update_parts;

/// The key of any MAC: what a service keeps in an `Arc` and shares between threads.
///
/// Every call checks its lengths before it computes or writes a tag. On this crate's keys, only
/// `algorithm` and the calls that begin a stream allocate.
///
/// A typed key, here from `aes-smac`, is one already:
///
/// ```
/// use dyn_mac::DynMacKey;
/// use std::sync::Arc;
///
/// // This one has 8-byte tags, and so no name.
/// let key = smac::SmacKey::<smac::Rate1, 8>::from_128_bit_key(&[7; 16]);
/// let key: Arc<dyn DynMacKey> = Arc::new(key);
/// assert_eq!((key.nonce_len(), key.tag_len()), (16, 8));
/// ```
pub trait DynMacKey: Send + Sync {
    /// The algorithm, unless it has no name: a key from [`from_mac`](crate::from_mac), or with a short tag.
    fn algorithm(&self) -> Option<Algorithm> {
        None
    }

    /// The length of a nonce in bytes. Zero if the MAC takes none.
    fn nonce_len(&self) -> usize;

    /// The length of a tag in bytes.
    fn tag_len(&self) -> usize;

    /// Computes the tag of a message.
    ///
    /// # Errors
    ///
    /// If `nonce` or `tag` has the wrong length.
    fn mac(&self, nonce: &[u8], message: &[u8], tag: &mut [u8]) -> Result<(), Error>;

    /// Checks the tag of a message, in constant time.
    ///
    /// # Errors
    ///
    /// If the tag is invalid, or if `nonce` or `tag` has the wrong length.
    fn verify(&self, nonce: &[u8], message: &[u8], tag: &[u8]) -> Result<(), Error>;

    /// Begins a message that arrives in pieces.
    ///
    /// # Errors
    ///
    /// If `nonce` has the wrong length.
    fn start(&self, nonce: &[u8]) -> Result<Box<dyn DynMac + '_>, Error>;

    /// Like [`start`](Self::start), but the stream holds the key, and is `'static + Send + Sync`.
    ///
    /// ```
    /// use {dyn_mac::{DynMac, DynMacKey}, std::sync::Arc};
    ///
    /// struct Upload {
    ///     mac: Box<dyn DynMac>,
    /// }
    ///
    /// let key: Arc<dyn DynMacKey> = dyn_mac::by_name("lemac", &[7; 16])?.into();
    /// let mut upload = Upload { mac: key.clone().start_owned(&[1; 16])? };
    /// upload.mac.update(b"hello");
    /// let mut tag = [0; 16];
    /// upload.mac.finish(&mut tag)?;
    /// key.verify(&[1; 16], b"hello", &tag)?;
    /// # Ok::<(), dyn_mac::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `nonce` has the wrong length.
    #[cfg(target_has_atomic = "ptr")]
    fn start_owned(self: Arc<Self>, nonce: &[u8]) -> Result<Box<dyn DynMac>, Error>
    where
        Self: 'static;

    /// Computes the tag that [`mac`](Self::mac) gives for the parts joined.
    ///
    /// # Errors
    ///
    /// If `nonce` or `tag` has the wrong length.
    fn mac_parts(&self, nonce: &[u8], parts: &[&[u8]], tag: &mut [u8]) -> Result<(), Error> {
        update_all(self.start(nonce)?, Parts::joined(parts)).finish(tag)
    }

    /// Checks a tag of [`mac_parts`](Self::mac_parts), in constant time.
    ///
    /// # Errors
    ///
    /// If the tag is invalid, or if `nonce` or `tag` has the wrong length.
    fn verify_parts(&self, nonce: &[u8], parts: &[&[u8]], tag: &[u8]) -> Result<(), Error> {
        update_all(self.start(nonce)?, Parts::joined(parts)).check(tag)
    }

    /// Computes the tag of the fields, each after its length as 8 little-endian bytes.
    ///
    /// # Errors
    ///
    /// If `nonce` or `tag` has the wrong length.
    fn mac_fields(&self, nonce: &[u8], fields: &[&[u8]], tag: &mut [u8]) -> Result<(), Error> {
        update_all(self.start(nonce)?, Parts::framed(fields)).finish(tag)
    }

    /// Checks a tag of [`mac_fields`](Self::mac_fields), in constant time.
    ///
    /// # Errors
    ///
    /// If the tag is invalid, or if `nonce` or `tag` has the wrong length.
    fn verify_fields(&self, nonce: &[u8], fields: &[&[u8]], tag: &[u8]) -> Result<(), Error> {
        update_all(self.start(nonce)?, Parts::framed(fields)).check(tag)
    }

    /// Computes the tags of many `(nonce, message)` pairs, side by side where the scheme can.
    /// They equal those of [`mac`](Self::mac), and go end to end into `tags`.
    ///
    /// # Errors
    ///
    /// If `tags` or any nonce has the wrong length. No tag is written then.
    fn mac_batch(&self, jobs: &[(&[u8], &[u8])], tags: &mut [u8]) -> Result<(), Error> {
        let len = self.tag_len();
        check_batch(self.nonce_len(), len, jobs, tags)?;
        for (i, (nonce, message)) in jobs.iter().enumerate() {
            self.mac(nonce, message, &mut tags[i * len..][..len])?;
        }
        Ok(())
    }

    /// Checks the tags of many `(nonce, message)` pairs, and sets `valid[i]` for each job.
    /// The tags lie end to end in `tags`.
    ///
    /// # Errors
    ///
    /// [`Error::WrongTag`] if any tag is invalid; `valid` then tells which. Another error if `tags`,
    /// `valid` or any nonce has the wrong length, which marks every job invalid.
    fn verify_batch(
        &self,
        jobs: &[(&[u8], &[u8])],
        tags: &[u8],
        valid: &mut [bool],
    ) -> Result<(), Error> {
        let len = self.tag_len();
        reset_results(jobs, valid)?;
        check_batch(self.nonce_len(), len, jobs, tags)?;
        for (i, (nonce, message)) in jobs.iter().enumerate() {
            valid[i] = self.verify(nonce, message, &tags[i * len..][..len]).is_ok();
        }
        all_valid(valid)
    }
}

/// One message in progress, from [`DynMacKey::start`]. Every RustCrypto MAC implements it.
///
/// Its methods are not named like those of [`Mac`](digest::Mac), so that both can be in scope.
///
/// ```
/// let key = dyn_mac::by_name("petitmac-zero-nonce", &[7; 16])?;
/// let mut mac = key.start(&[])?;
/// mac.update(b"hel");
/// mac.update(b"lo");
/// let mut tag = [0; 16];
/// mac.finish(&mut tag)?;
/// key.verify(&[], b"hello", &tag)?;
/// # Ok::<(), dyn_mac::Error>(())
/// ```
pub trait DynMac: Update + Send + Sync {
    /// Adds a field as [`DynMacKey::mac_fields`] does: its length, and then its bytes.
    fn update_field(&mut self, field: &[u8]) {
        mac_common::internal::update_field(self, field);
    }

    /// The length of the tag in bytes.
    fn tag_len(&self) -> usize;

    /// Ends the message, and computes its tag.
    ///
    /// # Errors
    ///
    /// If `tag` has the wrong length. Nothing is written then.
    fn finish(self: Box<Self>, tag: &mut [u8]) -> Result<(), Error>;

    /// Ends the message, and checks its tag in constant time.
    ///
    /// # Errors
    ///
    /// If the tag is invalid, or has the wrong length.
    fn check(self: Box<Self>, tag: &[u8]) -> Result<(), Error>;

    /// Copies a stream from one of this crate's keys, with its input so far. `None` if it has a nonce,
    /// which the copy would repeat, and for any other stream.
    ///
    /// ```
    /// let key = dyn_mac::by_name("smac-1/2-zero-nonce", &[7; 32])?;
    /// let mut mac = key.start(&[])?;
    /// mac.update(b"hello");
    /// let prefix_tag = mac.try_clone().expect("it has no nonce").into_tag()?;
    /// mac.update(b", world");
    /// key.verify(&[], b"hello", &prefix_tag)?;
    /// # Ok::<(), dyn_mac::Error>(())
    /// ```
    fn try_clone<'a>(&self) -> Option<Box<dyn DynMac + 'a>>
    where
        Self: 'a,
    {
        None
    }
}

impl fmt::Debug for dyn DynMacKey + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DynMacKey")
            .field("nonce_len", &self.nonce_len())
            .field("tag_len", &self.tag_len())
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for dyn DynMac + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DynMac").finish_non_exhaustive()
    }
}

mac_common::forward!(io_write [] dyn DynMac + '_);

fn update_all<'k>(mut mac: Box<dyn DynMac + 'k>, parts: Parts<'_>) -> Box<dyn DynMac + 'k> {
    update_parts(&mut *mac, &parts);
    mac
}

/// Checks every length of a batch, so that a bad job cannot leave it half done.
pub(crate) fn check_batch(
    nonce_len: usize,
    tag_len: usize,
    jobs: &[(&[u8], &[u8])],
    tags: &[u8],
) -> Result<(), Error> {
    check_tag(tag_len.saturating_mul(jobs.len()), tags)?;
    jobs.iter()
        .try_for_each(|(nonce, _)| check_nonce(nonce_len, nonce))
}

/// Marks every job invalid, so that no error leaves an old `true` behind.
pub(crate) fn reset_results(jobs: &[(&[u8], &[u8])], valid: &mut [bool]) -> Result<(), Error> {
    valid.fill(false);
    let (expected, actual) = (jobs.len(), valid.len());
    (actual == expected)
        .then_some(())
        .ok_or(Error::VerdictCount { expected, actual })
}

fn all_valid(valid: &[bool]) -> Result<(), Error> {
    (!valid.contains(&false))
        .then_some(())
        .ok_or(Error::WrongTag)
}
