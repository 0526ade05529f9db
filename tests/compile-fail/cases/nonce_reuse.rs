//! Each of these traits would let a state repeat its nonce.

use smac::{KeyInit, Rate1, Smac1, SmacAd, digest::Reset};

fn require_clone<T: Clone>() {}
fn require_key_init<T: KeyInit>() {}
fn require_reset<T: Reset>() {}

fn clone_state<S: ewcdm::Scheme>() {
    require_clone::<ewcdm::State<'_, S>>();
}

fn main() {
    require_clone::<Smac1>();
    require_clone::<SmacAd<Rate1, 16>>();
    require_key_init::<Smac1>();
    require_reset::<Smac1>();
    require_clone::<aead_session::Sealer<smac::Aes256CtrSmac1>>();
    require_clone::<aead_session::Opener<smac::Aes256CtrSmac1>>();
}
