#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

mod algorithm;
mod drivers;
#[cfg(feature = "hazmat")]
mod hash;
mod key;
mod scheme;
mod state;
mod tasks;

#[cfg(feature = "hazmat")]
pub use hash::Hash;
pub use scheme::Scheme;

use internal::ExpandedKey;
use mac_common::{MacKey, Stream};

/// An expanded key of the scheme `S`. Make it once, and share it between threads.
pub type Key<S> = mac_common::Key<ExpandedKey<S>>;

/// One message in progress, under a key that is held by an `H`: a reference, an `Arc`, or the key itself.
pub type StateOf<S, H> = <Key<S> as MacKey>::State<H>;

/// One message in progress, under a borrowed key. `start` makes it.
pub type State<'k, S> = StateOf<S, &'k Key<S>>;

/// One message in progress, with its own copy of the key. `KeyIvInit` makes it.
pub type Nonced<S> = StateOf<S, Key<S>>;

/// A MAC whose nonce is always zero, which stands where `Hmac` or `Cmac` stood.
pub type ZeroNonce<S> = Stream<state::Restartable<S, key::ZeroMask>>;

/// What the users of a scheme need beside its types. Each scheme's crate re-exports this.
pub mod prelude {
    pub use mac_common::prelude::*;
    #[cfg(feature = "hazmat")]
    pub use universal_hash::{self, UniversalHash};
}

/// For [`compile_kernels`] and the crates of this family. Any release may change it.
#[doc(hidden)]
pub mod internal {
    use crate::key::{Expanded, NonceCipher, ZeroMask};
    pub use crate::tasks::{Batch, Finish, Update};
    pub use aes_round::dispatch;
    pub use aes_round::internal::{BatchKernel, Dispatcher, Grouped, StackMark};
    pub use mac_common::forward;

    /// What a key type with nonces wraps.
    pub type ExpandedKey<S> = Expanded<S, NonceCipher>;
    /// The key of a zero-nonce form.
    pub type ZeroNonceKey<S> = Expanded<S, ZeroMask>;
}
