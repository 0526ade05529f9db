//! The use of PetitMac whose code and stack are measured.
#![no_std]

use core::hint::black_box;
use petitmac::{KeyInit, Mac, PetitMacKey};

/// Sets up a key on the stack, tags `message` as a stream, and verifies it in one call.
#[inline(never)]
pub fn tag_and_verify(message: &[u8]) -> bool {
    let key = PetitMacKey::new(black_box(&[7; 16].into()));
    let nonce = black_box(&[1; 16]);
    let mut state = key.start(nonce);
    state.update(message);
    let tag = state.finalize().into_bytes();
    key.verify(nonce, message, &tag.0).is_ok()
}
