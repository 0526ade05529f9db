//! The injected fault that AddressSanitizer must catch: a whole word is read from 13 bytes.

use std::hint::black_box;

fn main() {
    let message = black_box(vec![0_u8; 13]);
    // SAFETY: none, on purpose.
    black_box(unsafe { message.as_ptr().cast::<[u8; 16]>().read_volatile() });
}
