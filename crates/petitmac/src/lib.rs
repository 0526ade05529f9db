#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

mod step;

use ewcdm::internal::{ExpandedKey, forward};

pub use ewcdm::prelude::*;
pub use step::PetitMacStep;

/// An expanded PetitMac key: make it once, and share it between threads.
///
/// ```
/// use petitmac::{KeyInit, PetitMacKey};
///
/// let key = PetitMacKey::new(&[7; 16].into());
/// let nonce = [9; 16]; // unique to this message
/// let tag = key.mac(&nonce, b"hello");
/// assert!(key.verify(&nonce, b"hello", &tag).is_ok());
/// ```
#[derive(Clone)]
pub struct PetitMacKey(ExpandedKey<PetitMacStep>);

forward!(keyed [] PetitMacKey(ExpandedKey<PetitMacStep>));
forward!(mac_key [] PetitMacKey, nonce: [u8; 16], tag_len: 16);

/// A PetitMac message in progress, from [`PetitMacKey::start`].
pub type PetitMacState<'k> = <PetitMacKey as MacKey>::State<&'k PetitMacKey>;

/// A PetitMac message in progress under a key behind `H`, such as the `Arc` of `start_owned`.
pub type PetitMacStateOf<H> = <PetitMacKey as MacKey>::State<H>;

/// PetitMac with a zero nonce, where `Hmac` or `Cmac` stood.
///
/// ```
/// use petitmac::{KeyInit, Mac, PetitMac};
///
/// let mut mac = PetitMac::new(&[7; 16].into()).chain_update(b"hello");
/// let tag = mac.finalize_reset().into_bytes();
/// assert!(mac.chain_update(b"hello").verify(&tag).is_ok());
/// ```
pub struct PetitMac(ewcdm::ZeroNonce<PetitMacStep>);

forward!(zero_nonce PetitMac(ewcdm::ZeroNonce<PetitMacStep>), tag_len: 16);

/// PetitMac for one message, from a key and a nonce.
///
/// ```
/// use petitmac::{KeyIvInit, Mac, NoncedPetitMac};
///
/// let mac = |nonce| NoncedPetitMac::new(&[7; 16].into(), &[nonce; 16].into());
/// assert_ne!(mac(1).finalize(), mac(2).finalize());
/// ```
pub type NoncedPetitMac = <PetitMacKey as MacKey>::State<PetitMacKey>;

/// Building blocks that are easy to misuse.
#[cfg(feature = "hazmat")]
pub mod hazmat {
    /// The universal hash inside PetitMac. **Not a MAC**: its output must stay secret.
    ///
    /// ```
    /// use petitmac::{KeyInit, UniversalHash, hazmat::PetitMacHash};
    ///
    /// let mut hash = PetitMacHash::new(&[7; 16].into());
    /// hash.update(&[[1; 16].into()]);
    /// assert_ne!(hash.finalize_reset(), hash.finalize());
    /// ```
    pub type PetitMacHash = ewcdm::Hash<crate::PetitMacStep>;
}
