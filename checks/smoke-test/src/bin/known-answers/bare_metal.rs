//! A heap, an entry point and a panic handler.

use core::panic::PanicInfo;
use linked_list_allocator::LockedHeap;

#[global_allocator]
static HEAP: LockedHeap = LockedHeap::empty();

fn check() -> alloc::string::String {
    const LEN: usize = 2 << 20;
    static mut SPACE: [u8; LEN] = [0; LEN];
    // SAFETY: the entry point calls this once, and nothing else can name `SPACE`.
    unsafe { HEAP.lock().init((&raw mut SPACE).cast(), LEN) };
    crate::answers::check()
}

#[cfg(target_arch = "arm")]
#[cortex_m_rt::entry]
fn main() -> ! {
    semihosting::println!("{}", check());
    semihosting::process::exit(0)
}

/// Only linked, never run.
#[cfg(not(target_arch = "arm"))]
#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    panic!("{}", check())
}

#[panic_handler]
fn panic(info: &PanicInfo) -> ! {
    #[cfg(target_arch = "arm")]
    {
        semihosting::println!("{info}");
        semihosting::process::exit(1)
    }
    #[cfg(not(target_arch = "arm"))]
    loop {
        core::hint::black_box(info);
    }
}
