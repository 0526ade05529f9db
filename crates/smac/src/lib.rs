#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "aead")]
mod aeads;
mod algorithm;
mod clock;
mod drivers;
mod key;
mod key_words;
mod member;
mod mode;
mod state;
mod with_ad;
mod zero_iv;

#[cfg(feature = "chacha20")]
pub use chacha20;
#[cfg(feature = "aead")]
pub use {
    aead::{self, AeadInOut},
    aeads::*,
    cipher,
    mac_common::{AeadKey, Packet},
};

pub use key::{Smac, SmacKey};
pub use mac_common::prelude::*;
pub use mode::{Aggregated, Mode, Rate, Rate1, Rate12, Rate34, TagSize};
pub use with_ad::{AdJob, SmacAd};
pub use zero_iv::Smac256;

/// For `dyn-mac` and the tests. Any release may change it.
#[doc(hidden)]
pub mod internal {
    use crate::{key_words::KeyWords, member::AnyLanes};

    /// A key of the rate `R` whose lane count is a value.
    pub type AnyLanesKey<R, const T: usize> = mac_common::Key<KeyWords<AnyLanes<R>, T>>;

    /// The key inside an `Smac256`, with an empty nonce.
    pub type ZeroIvKey = mac_common::Key<crate::zero_iv::MixedState>;
}

/// A SMAC-1 key, with 16-byte tags. [`SmacKey`] has an example.
pub type Smac1Key = SmacKey<Rate1, 16>;
/// A SMAC-3/4 key, with 20-byte tags.
pub type Smac34Key = SmacKey<Rate34, 20>;
/// A SMAC-1/2 key, with 32-byte tags.
pub type Smac12Key = SmacKey<Rate12, 32>;
/// A key of SMAC-1 in `N` lanes, with 16-byte tags. [`Aggregated`] has an example.
pub type Smac1xKey<const N: usize> = SmacKey<Aggregated<Rate1, N>, 16>;
/// A key of SMAC-3/4 in `N` lanes, with 20-byte tags.
pub type Smac34xKey<const N: usize> = SmacKey<Aggregated<Rate34, N>, 20>;
/// A key of SMAC-1/2 in `N` lanes, with 32-byte tags.
pub type Smac12xKey<const N: usize> = SmacKey<Aggregated<Rate12, N>, 32>;

/// A SMAC-1 message in progress. [`Smac`] has an example.
pub type Smac1 = Smac<Rate1, 16>;
/// A SMAC-3/4 message in progress.
pub type Smac34 = Smac<Rate34, 20>;
/// A SMAC-1/2 message in progress.
pub type Smac12 = Smac<Rate12, 32>;
/// A message in progress, for SMAC-1 in `N` lanes.
pub type Smac1x<const N: usize> = Smac<Aggregated<Rate1, N>, 16>;
/// A message in progress, for SMAC-3/4 in `N` lanes.
pub type Smac34x<const N: usize> = Smac<Aggregated<Rate34, N>, 20>;
/// A message in progress, for SMAC-1/2 in `N` lanes.
pub type Smac12x<const N: usize> = Smac<Aggregated<Rate12, N>, 32>;
