//! Keys by name.

use crate::parts::PartsKey;
use crate::table::with_algorithms;
use crate::{Algorithm, DynMacKey, Error};
use aes_round::internal::{StackMark, wipe_after};
use alloc::boxed::Box;
use mac_common::internal::Wrapper;
#[cfg(feature = "smac")]
use smac::{Rate1, Rate12, Rate34, internal::AnyLanesKey};

/// Makes a key for the [`Algorithm`] of that name.
///
/// ```
/// let key = dyn_mac::by_name("smac-1x16", &[7; 32])?;
/// assert_eq!((key.nonce_len(), key.tag_len()), (15, 16));
/// # Ok::<(), dyn_mac::Error>(())
/// ```
///
/// # Errors
///
/// If the name chooses no algorithm, or the key has the wrong length.
pub fn by_name(name: &str, key: &[u8]) -> Result<Box<dyn DynMacKey>, Error> {
    name.parse::<Algorithm>()?.new_key(key)
}

/// Derives a key for the [`Algorithm`] of that name, from a random secret of any length from 16 bytes.
///
/// Each name and `context` gets an independent key: the same one as the scheme's own `derive` gives.
///
/// ```
/// let key = dyn_mac::derive("smac-1/2-zero-nonce", &[7; 32], b"webhooks")?;
/// assert_eq!(key.tag_len(), 32);
/// # Ok::<(), dyn_mac::Error>(())
/// ```
///
/// # Errors
///
/// If the name chooses no algorithm, or the secret has fewer than 16 bytes.
#[cfg(feature = "derive")]
pub fn derive(name: &str, secret: &[u8], context: &[u8]) -> Result<Box<dyn DynMacKey>, Error> {
    name.parse::<Algorithm>()?.derive(secret, context)
}

impl Algorithm {
    /// Derives a key, as the function [`derive()`] does.
    ///
    /// # Errors
    ///
    /// If the secret has fewer than 16 bytes.
    #[cfg(feature = "derive")]
    pub fn derive(self, secret: &[u8], context: &[u8]) -> Result<Box<dyn DynMacKey>, Error> {
        Ok(self
            .derive_parts_key(secret, context)
            .map_err(Error::Derive)?)
    }

    #[cfg(feature = "derive")]
    pub(crate) fn derive_parts_key(
        self,
        secret: &[u8],
        context: &[u8],
    ) -> Result<Box<dyn PartsKey>, mac_common::DeriveError> {
        let bytes = &mut [0; 32][..self.key_len()];
        mac_common::internal::derive_bytes(&self.name(), secret, context, bytes)?;
        let key = self.new_parts_key(bytes);
        aes_round::wipe(bytes);
        Ok(key.expect("the key has `key_len` bytes"))
    }

    /// Expands a key. Never use the same bytes for two algorithms.
    ///
    /// # Errors
    ///
    /// If the key has the wrong length.
    pub fn new_key(self, key: &[u8]) -> Result<Box<dyn DynMacKey>, Error> {
        let (expected, actual) = (self.key_len(), key.len());
        Ok(self
            .new_parts_key(key)
            .ok_or(Error::KeyLength { expected, actual })?)
    }

    fn new_parts_key(self, key: &[u8]) -> Option<Box<dyn PartsKey>> {
        // The key moves from the stack to the heap.
        wipe_after(|mark| self.boxed_key(key, mark))
    }
}

/// The key inside a zero-nonce MAC. Unlike `from_mac`, it is never copied, and has real batches.
#[allow(dead_code, reason = "a build may have no such form")]
type ZeroNonceKey<M> = mac_common::Key<<M as Wrapper>::Inner>;

#[allow(dead_code, reason = "a build may have no family")]
#[inline(never)]
fn boxed<K: digest::KeyInit + PartsKey + 'static>(
    key: &[u8],
    mark: &mut StackMark,
) -> Option<Box<dyn PartsKey>> {
    *mark = StackMark::here();
    Some(Box::new(K::new(key.try_into().ok()?)))
}

#[cfg(feature = "smac")]
#[inline(never)]
fn aggregated<R: smac::Rate, const T: usize>(
    key: &[u8],
    mark: &mut StackMark,
    lanes: u8,
) -> Option<Box<dyn PartsKey>>
where
    [u8; T]: smac::TagSize,
{
    *mark = StackMark::here();
    let mut key = Box::new(<AnyLanesKey<R, T> as digest::KeyInit>::new(
        key.try_into().ok()?,
    ));
    Wrapper::get_inner_mut(&mut *key).member.set_lanes(lanes);
    Some(key)
}

#[cfg(feature = "hmac")]
#[inline(never)]
fn hmac_sha256(key: &[u8], mark: &mut StackMark) -> Option<Box<dyn PartsKey>> {
    use crate::rustcrypto::{ClonedMac, MAX_HMAC_STACK};

    *mark = StackMark::here().extend(MAX_HMAC_STACK);
    let mac = <hmac::Hmac<sha2::Sha256> as digest::KeyInit>::new_from_slice(key).ok()?;
    Some(Box::new(ClonedMac {
        mac,
        algorithm: Some(Algorithm::HmacSha256),
    }))
}

macro_rules! constructors {
    ($($feature:literal { $($variant:ident = $name:literal, $lengths:expr, $new:path $(, $lanes:literal)?;)+ })+) => {
        impl Algorithm {
            #[allow(unused_variables, reason = "a build may have no family")]
            #[inline(never)]
            fn boxed_key(self, key: &[u8], mark: &mut StackMark) -> Option<Box<dyn PartsKey>> {
                match self {$($(
                    #[cfg(feature = $feature)]
                    Self::$variant => $new(key, mark $(, $lanes)?),
                )+)+}
            }
        }
    };
}

with_algorithms!(constructors);
