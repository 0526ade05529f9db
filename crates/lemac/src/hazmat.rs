//! Building blocks and a superseded scheme. Easy to misuse.

use crate::MacKey;
use ewcdm::internal::{ExpandedKey, forward};

pub use crate::step::LeMac0Step;

/// The universal hash inside LeMac. **Not a MAC**: its output must stay secret.
///
/// ```
/// use lemac::{KeyInit, UniversalHash, hazmat::LeMacHash};
///
/// let mut hash = LeMacHash::new(&[7; 16].into());
/// hash.update(&[[1; 16].into()]);
/// assert_ne!(hash.finalize_reset(), hash.finalize());
/// ```
pub type LeMacHash = ewcdm::Hash<crate::LeMacStep>;

/// The universal hash inside LeMac-x2. **Not a MAC**: its output must stay secret.
///
/// ```
/// use lemac::{KeyInit, UniversalHash, hazmat::LeMacX2Hash};
///
/// let mut hash = LeMacX2Hash::new(&[7; 16].into());
/// hash.update(&[[1; 16].into()]);
/// assert_ne!(hash.finalize_reset(), hash.finalize());
/// ```
pub type LeMacX2Hash = ewcdm::Hash<crate::LeMacX2Step>;

/// An expanded key of LeMac-0, the version that the paper first printed.
///
/// The designers replaced it, because its bound is 25 active S-boxes and not 26. It is here to
/// check tags that other programs made from that text.
///
/// ```
/// use lemac::{KeyInit, hazmat::LeMac0Key};
///
/// let tag = 0xd93e95c0_8ef1f632_64d925c3_210112b7_u128.to_be_bytes();
/// assert!(LeMac0Key::new(&[0; 16].into()).verify(&[0; 16], b"", &tag).is_ok());
/// ```
#[derive(Clone)]
pub struct LeMac0Key(ExpandedKey<LeMac0Step>);

forward!(keyed [] LeMac0Key(ExpandedKey<LeMac0Step>));
forward!(mac_key [] LeMac0Key, nonce: [u8; 16], tag_len: 16);

/// A LeMac-0 message in progress, from [`LeMac0Key::start`].
pub type LeMac0State<'k> = <LeMac0Key as MacKey>::State<&'k LeMac0Key>;

/// [`LeMac`](crate::LeMac)'s counterpart for [LeMac-0](LeMac0Key).
pub struct LeMac0(ewcdm::ZeroNonce<LeMac0Step>);

forward!(zero_nonce LeMac0(ewcdm::ZeroNonce<LeMac0Step>), tag_len: 16);

/// [`NoncedLeMac`](crate::NoncedLeMac)'s counterpart for [LeMac-0](LeMac0Key).
pub type NoncedLeMac0 = <LeMac0Key as MacKey>::State<LeMac0Key>;

/// [`LeMacHash`]'s counterpart for [LeMac-0](LeMac0Key).
pub type LeMac0Hash = ewcdm::Hash<LeMac0Step>;
