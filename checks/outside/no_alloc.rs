//! Firmware with no allocator. It does not compile if anything links `alloc` or `std`.

#![no_std]

use lemac::{KeyInit, LeMacKey};

pub fn is_genuine(key: [u8; 16], nonce: &[u8; 16], message: &[u8], tag: &[u8]) -> bool {
    let key = LeMacKey::new(&key.into());
    key.verify_slice(nonce, message, tag).is_ok()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
