//! Any RustCrypto MAC, as a message in progress and as a key.

use crate::error::{check_nonce, check_tag};
use crate::parts::{PartsKey, parts_methods};
use crate::{Algorithm, DynMac, DynMacKey, Error};
use aes_round::internal::{Parts, StackMark};
use alloc::boxed::Box;
use digest::{KeyInit, Mac, Output, Update};
use mac_common::internal::update_parts;

/// Makes a key of a keyed MAC that takes no nonce, such as `Hmac` or `Cmac`.
///
/// Each message gets a clone of `mac`, so whatever it has absorbed precedes every message.
/// With the crates `cmac` and `aes`:
///
/// ```
/// use dyn_mac::KeyInit;
///
/// let key = dyn_mac::from_mac(cmac::Cmac::<aes::Aes128>::new(&[7; 16].into()));
/// let mut tag = [0; 16];
/// key.mac(&[], b"hello", &mut tag)?;
/// assert!(key.mac(b"a nonce", b"hello", &mut tag).is_err());
/// # Ok::<(), dyn_mac::Error>(())
/// ```
///
/// A state that holds a nonce would repeat it. Such states lack `KeyInit`, and do not compile.
pub fn from_mac<M>(mac: M) -> Box<dyn DynMacKey>
where
    M: Mac + Update + KeyInit + Clone + Send + Sync + 'static,
{
    Box::new(ClonedMac {
        mac,
        algorithm: None,
    })
}

/// An upper bound on the bytes of stack below a caller of `Hmac<Sha256>`, which returns no mark.
pub(crate) const MAX_HMAC_STACK: usize = 512;

/// A keyed MAC that is cloned for each message.
pub(crate) struct ClonedMac<M> {
    pub mac: M,
    pub algorithm: Option<Algorithm>,
}

impl<M: Mac + Update + Clone> ClonedMac<M> {
    #[inline]
    fn clone_mac(&self, nonce: &[u8]) -> Result<M, Error> {
        check_nonce(0, nonce)?;
        Ok(self.mac.clone())
    }
}

/// Checks the tag of `parts` under a clone of `mac`. After an invalid tag it wipes the stack.
#[inline]
fn verify_clone<M: Mac + Update + Clone>(
    mac: &M,
    parts: &Parts<'_>,
    tag: &[u8],
) -> Result<(), Error> {
    #[inline(never)]
    fn verify<M: Mac + Update + Clone>(
        mac: &M,
        parts: &Parts<'_>,
        tag: &[u8],
        mark: &mut StackMark,
    ) -> Result<(), Error> {
        *mark = StackMark::here().extend(MAX_HMAC_STACK);
        let mut mac = mac.clone();
        update_parts(&mut mac, parts);
        check(mac, tag)
    }

    let mut mark = StackMark::NONE;
    verify(mac, parts, tag, &mut mark).inspect_err(|_| mark.wipe())
}

/// Finishes a clone, since a move out of the box would leave the keyed state on the heap.
struct BoxedStream<M>(M);

impl<M: Update> Update for BoxedStream<M> {
    fn update(&mut self, data: &[u8]) {
        self.0.update(data);
    }
}

impl<M: Mac + Update + Clone + Send + Sync> DynMac for BoxedStream<M> {
    fn tag_len(&self) -> usize {
        M::output_size()
    }

    fn finish(self: Box<Self>, tag: &mut [u8]) -> Result<(), Error> {
        finish(self.0.clone(), tag)
    }

    fn check(self: Box<Self>, tag: &[u8]) -> Result<(), Error> {
        verify_clone(&self.0, &Parts::joined(&[]), tag)
    }

    fn try_clone<'a>(&self) -> Option<Box<dyn DynMac + 'a>>
    where
        Self: 'a,
    {
        Some(Box::new(Self(self.0.clone())))
    }
}

impl<M: Mac + Update + Clone + Send + Sync> PartsKey for ClonedMac<M> {
    fn compute_parts_tag(
        &self,
        nonce: &[u8],
        parts: &Parts<'_>,
        tag: &mut [u8],
    ) -> Result<(), Error> {
        let mut mac = self.clone_mac(nonce)?;
        update_parts(&mut mac, parts);
        finish(mac, tag)
    }

    fn verify_parts_tag(&self, nonce: &[u8], parts: &Parts<'_>, tag: &[u8]) -> Result<(), Error> {
        check_nonce(0, nonce)?;
        verify_clone(&self.mac, parts, tag)
    }
}

impl<M: Mac + Update + Clone + Send + Sync> DynMacKey for ClonedMac<M> {
    parts_methods!();

    fn algorithm(&self) -> Option<Algorithm> {
        self.algorithm
    }

    fn nonce_len(&self) -> usize {
        0
    }

    fn tag_len(&self) -> usize {
        M::output_size()
    }

    fn mac(&self, nonce: &[u8], message: &[u8], tag: &mut [u8]) -> Result<(), Error> {
        self.mac_parts(nonce, &[message], tag)
    }

    fn verify(&self, nonce: &[u8], message: &[u8], tag: &[u8]) -> Result<(), Error> {
        self.verify_parts(nonce, &[message], tag)
    }

    fn start(&self, nonce: &[u8]) -> Result<Box<dyn DynMac + '_>, Error> {
        Ok(Box::new(BoxedStream(self.clone_mac(nonce)?)))
    }

    #[cfg(target_has_atomic = "ptr")]
    fn start_owned(self: alloc::sync::Arc<Self>, nonce: &[u8]) -> Result<Box<dyn DynMac>, Error>
    where
        Self: 'static,
    {
        Ok(Box::new(BoxedStream(self.clone_mac(nonce)?)))
    }
}

impl<M: Mac + Update + Send + Sync> DynMac for M {
    fn tag_len(&self) -> usize {
        M::output_size()
    }

    fn finish(self: Box<Self>, tag: &mut [u8]) -> Result<(), Error> {
        finish(*self, tag)
    }

    fn check(self: Box<Self>, tag: &[u8]) -> Result<(), Error> {
        check(*self, tag)
    }
}

#[inline]
fn finish<M: Mac>(mac: M, tag: &mut [u8]) -> Result<(), Error> {
    check_tag(M::output_size(), tag)?;
    tag.copy_from_slice(mac.finalize().as_bytes());
    Ok(())
}

#[inline]
fn check<M: Mac>(mac: M, tag: &[u8]) -> Result<(), Error> {
    check_tag(M::output_size(), tag)?;
    // Unlike `verify_slice`, `verify` wipes the expected tag.
    let tag = Output::<M>::from_fn(|i| tag[i]);
    mac.verify(&tag).map_err(|_| Error::WrongTag)
}
