#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "hazmat")]
pub mod hazmat;
mod step;

use ewcdm::internal::{ExpandedKey, forward};

pub use ewcdm::prelude::*;
pub use step::{LeMacStep, LeMacX2Step};

/// An expanded LeMac key: make it once, and share it between threads.
///
/// ```
/// use lemac::{KeyInit, LeMacKey};
///
/// let key = LeMacKey::new(&[7; 16].into());
/// let nonce = [9; 16]; // unique to this message
/// let tag = key.mac(&nonce, b"hello");
/// assert!(key.verify(&nonce, b"hello", &tag).is_ok());
/// ```
#[derive(Clone)]
pub struct LeMacKey(ExpandedKey<LeMacStep>);

forward!(keyed [] LeMacKey(ExpandedKey<LeMacStep>));
forward!(mac_key [] LeMacKey, nonce: [u8; 16], tag_len: 16);

/// A LeMac message in progress, from [`LeMacKey::start`].
pub type LeMacState<'k> = <LeMacKey as MacKey>::State<&'k LeMacKey>;

/// A LeMac message in progress under a key behind `H`, such as the `Arc` of `start_owned`.
pub type LeMacStateOf<H> = <LeMacKey as MacKey>::State<H>;

/// LeMac with a zero nonce, where `Hmac` or `Cmac` stood.
///
/// ```
/// use lemac::{KeyInit, Mac, LeMac};
///
/// let mut mac = LeMac::new(&[7; 16].into()).chain_update(b"hello");
/// let tag = mac.finalize_reset().into_bytes();
/// assert!(mac.chain_update(b"hello").verify(&tag).is_ok());
/// ```
pub struct LeMac(ewcdm::ZeroNonce<LeMacStep>);

forward!(zero_nonce LeMac(ewcdm::ZeroNonce<LeMacStep>), tag_len: 16);

/// LeMac for one message, from a key and a nonce.
///
/// ```
/// use lemac::{KeyIvInit, Mac, NoncedLeMac};
///
/// let mac = |nonce| NoncedLeMac::new(&[7; 16].into(), &[nonce; 16].into());
/// assert_ne!(mac(1).finalize(), mac(2).finalize());
/// ```
pub type NoncedLeMac = <LeMacKey as MacKey>::State<LeMacKey>;

/// An expanded LeMac-x2 key: make it once, and share it between threads.
///
/// ```
/// use lemac::{KeyInit, LeMacX2Key};
///
/// let key = LeMacX2Key::new(&[7; 16].into());
/// let nonce = [9; 16]; // unique to this message
/// let tag = key.mac(&nonce, b"hello");
/// assert!(key.verify(&nonce, b"hello", &tag).is_ok());
/// ```
#[derive(Clone)]
pub struct LeMacX2Key(ExpandedKey<LeMacX2Step>);

forward!(keyed [] LeMacX2Key(ExpandedKey<LeMacX2Step>));
forward!(mac_key [] LeMacX2Key, nonce: [u8; 16], tag_len: 16);

/// A LeMac-x2 message in progress, from [`LeMacX2Key::start`].
pub type LeMacX2State<'k> = <LeMacX2Key as MacKey>::State<&'k LeMacX2Key>;

/// A LeMac-x2 message in progress under a key behind `H`, such as the `Arc` of `start_owned`.
pub type LeMacX2StateOf<H> = <LeMacX2Key as MacKey>::State<H>;

/// LeMac-x2 with a zero nonce, where `Hmac` or `Cmac` stood.
///
/// ```
/// use lemac::{KeyInit, Mac, LeMacX2};
///
/// let mut mac = LeMacX2::new(&[7; 16].into()).chain_update(b"hello");
/// let tag = mac.finalize_reset().into_bytes();
/// assert!(mac.chain_update(b"hello").verify(&tag).is_ok());
/// ```
pub struct LeMacX2(ewcdm::ZeroNonce<LeMacX2Step>);

forward!(zero_nonce LeMacX2(ewcdm::ZeroNonce<LeMacX2Step>), tag_len: 16);

/// LeMac-x2 for one message, from a key and a nonce.
///
/// ```
/// use lemac::{KeyIvInit, Mac, NoncedLeMacX2};
///
/// let mac = |nonce| NoncedLeMacX2::new(&[7; 16].into(), &[nonce; 16].into());
/// assert_ne!(mac(1).finalize(), mac(2).finalize());
/// ```
pub type NoncedLeMacX2 = <LeMacX2Key as MacKey>::State<LeMacX2Key>;
