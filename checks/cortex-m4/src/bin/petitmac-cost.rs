//! Prints PetitMac's stack use and instruction counts. Needs qemu's `-icount`, under which the
//! clock advances with each instruction.
#![no_std]
#![no_main]

use core::hint::black_box;
use cortex_m::peripheral::{SYST, syst::SystClkSource};
use petitmac::{KeyInit, PetitMacKey};
use semihosting::{println, process};

static MESSAGE: [u8; 8192] = [0x5a; 8192];

/// The bytes of stack that `body` writes to.
#[inline(never)]
fn stack_used(body: fn()) -> usize {
    const WORDS: usize = 16 << 10;
    const PAINT: u32 = 0xa5a5_a5a5;
    let top = cortex_m::register::msp::read() as *mut u32;
    // SAFETY: the RAM below the stack pointer is free, and no interrupt is enabled.
    unsafe {
        for depth in 1..=WORDS {
            top.sub(depth).write_volatile(PAINT);
        }
        black_box(body)();
        let mut depth = WORDS;
        while top.sub(depth).read_volatile() == PAINT {
            depth -= 1;
        }
        4 * depth
    }
}

fn ticks<T>(body: impl FnOnce() -> T) -> u64 {
    let before = SYST::get_current();
    black_box(black_box(body)());
    (before.wrapping_sub(SYST::get_current()) & 0xff_ffff).into()
}

/// Runs twice `turns` instructions.
fn spin(turns: u32) {
    // SAFETY: changes one register and the flags.
    unsafe { core::arch::asm!("2: subs {0}, #1", "bne 2b", inout(reg) turns => _) }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut timer = cortex_m::Peripherals::take().unwrap().SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(0xff_ffff);
    timer.clear_current();
    timer.enable_counter();
    let per_million = ticks(|| spin(500_000));
    let instructions = |ticks| ticks * 1_000_000 / per_million;

    let new_key = || PetitMacKey::new(black_box(&[7; 16].into()));
    let key = new_key();
    let tag = |len| instructions(ticks(|| key.mac(&[1; 16], black_box(&MESSAGE[..len]))));
    let stack = stack_used(|| assert!(cortex_m4::tag_and_verify(&MESSAGE[..1000])));

    let derive = || _ = black_box(&PetitMacKey::derive(black_box(&[7; 32]), b"context"));

    println!("bytes of stack: {stack}");
    println!("bytes of stack for derive: {}", stack_used(derive));
    println!("instructions for a key: {}", instructions(ticks(new_key)));
    println!("instructions for 64 bytes: {}", tag(64));
    let per_byte = (tag(8192) - tag(4096)) as f32 / 4096.0;
    println!("instructions per further byte: {per_byte:.1}");
    process::exit(0)
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    println!("{info}");
    process::exit(1)
}
