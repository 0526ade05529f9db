#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

mod step;

use ewcdm::internal::{ExpandedKey, forward};

pub use ewcdm::prelude::*;
pub use step::JeanNikolicStep;

/// An expanded Jean-Nikolić key: make it once, and share it between threads.
///
/// ```
/// use jean_nikolic::{KeyInit, JeanNikolicKey};
///
/// let key = JeanNikolicKey::new(&[7; 16].into());
/// let nonce = [9; 16]; // unique to this message
/// let tag = key.mac(&nonce, b"hello");
/// assert!(key.verify(&nonce, b"hello", &tag).is_ok());
/// ```
#[derive(Clone)]
pub struct JeanNikolicKey(ExpandedKey<JeanNikolicStep>);

forward!(keyed [] JeanNikolicKey(ExpandedKey<JeanNikolicStep>));
forward!(mac_key [] JeanNikolicKey, nonce: [u8; 16], tag_len: 16);

/// A Jean-Nikolić message in progress, from [`JeanNikolicKey::start`].
pub type JeanNikolicState<'k> = <JeanNikolicKey as MacKey>::State<&'k JeanNikolicKey>;

/// A Jean-Nikolić message in progress under a key behind `H`, such as the `Arc` of `start_owned`.
pub type JeanNikolicStateOf<H> = <JeanNikolicKey as MacKey>::State<H>;

/// Jean-Nikolić with a zero nonce, where `Hmac` or `Cmac` stood.
///
/// ```
/// use jean_nikolic::{KeyInit, Mac, JeanNikolic};
///
/// let mut mac = JeanNikolic::new(&[7; 16].into()).chain_update(b"hello");
/// let tag = mac.finalize_reset().into_bytes();
/// assert!(mac.chain_update(b"hello").verify(&tag).is_ok());
/// ```
pub struct JeanNikolic(ewcdm::ZeroNonce<JeanNikolicStep>);

forward!(zero_nonce JeanNikolic(ewcdm::ZeroNonce<JeanNikolicStep>), tag_len: 16);

/// Jean-Nikolić for one message, from a key and a nonce.
///
/// ```
/// use jean_nikolic::{KeyIvInit, Mac, NoncedJeanNikolic};
///
/// let mac = |nonce| NoncedJeanNikolic::new(&[7; 16].into(), &[nonce; 16].into());
/// assert_ne!(mac(1).finalize(), mac(2).finalize());
/// ```
pub type NoncedJeanNikolic = <JeanNikolicKey as MacKey>::State<JeanNikolicKey>;

/// Building blocks that are easy to misuse.
#[cfg(feature = "hazmat")]
pub mod hazmat {
    /// The universal hash inside Jean-Nikolić. **Not a MAC**: its output must stay secret.
    ///
    /// ```
    /// use jean_nikolic::{KeyInit, UniversalHash, hazmat::JeanNikolicHash};
    ///
    /// let mut hash = JeanNikolicHash::new(&[7; 16].into());
    /// hash.update(&[[1; 16].into()]);
    /// assert_ne!(hash.finalize_reset(), hash.finalize());
    /// ```
    pub type JeanNikolicHash = ewcdm::Hash<crate::JeanNikolicStep>;
}
