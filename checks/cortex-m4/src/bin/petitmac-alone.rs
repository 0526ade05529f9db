//! Firmware with nothing in it but PetitMac, so that its size is PetitMac's.
#![no_std]
#![no_main]

use core::hint::black_box;
use semihosting::process::{abort, exit};

#[cortex_m_rt::entry]
fn main() -> ! {
    let valid = cortex_m4::tag_and_verify(black_box(b"message"));
    exit((!valid).into())
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    abort()
}
