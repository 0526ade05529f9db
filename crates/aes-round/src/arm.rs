//! The back end for the AES instructions of 64-bit ARM.

use crate::kernel::{Tuning, cpu};
use crate::vector::{Round, Rounds, one_lane, operators};
use crate::{Backend, Group, Kernel, Vector, Word, portable, shuffle};
use core::arch::{aarch64::*, asm};

pub(crate) const ONLY: Option<Backend> = None;

const TUNING: Tuning = Tuning {
    software: false,
    compact: false,
    registers: 32,
    rotation: 3, // AESE overwrites its operand
    prefetches_freely: true,
    store_lag: 1,
};

cpu!(Armv8 is Armv8 in run_armv8:
    Neon, Group<Neon, 2>, Group<Neon, 4>, wide = Neon, several = 4, TUNING);
cpu!(Armv8Eor3 is Armv8 in run_armv8_eor3:
    Neon, Group<Neon, 2>, Group<Neon, 4>, wide = Neon, several = 4, TUNING);

macro_rules! detected {
    ($feature:tt) => {
        cfg_select! {
            // `cpufeatures` cannot ask these systems, and all of them have `std`.
            any(windows, target_os = "freebsd", target_os = "openbsd") => {{
                extern crate std;
                std::arch::is_aarch64_feature_detected!($feature)
            }}
            _ => {{
                cpufeatures::new!(detected, $feature);
                detected::get()
            }}
        }
    };
}

pub(crate) fn supports(backend: Backend) -> bool {
    match backend {
        Backend::Armv8 => detected!("aes"),
        _ => matches!(backend, Backend::Portable | Backend::Shuffle),
    }
}

/// # Safety
///
/// [`supports`] must have accepted `backend`.
#[inline(always)]
pub(crate) unsafe fn run_on<K: Kernel>(backend: Backend, kernel: K) -> K::Output {
    match backend {
        // SAFETY: `supports` has found AES, and the guard has found SHA3.
        Backend::Armv8 if detected!("sha3") => unsafe { run_armv8_eor3(kernel) },
        // SAFETY: `supports` has found AES.
        Backend::Armv8 => unsafe { run_armv8(kernel) },
        // SAFETY: this module is compiled only with NEON, which has the shuffles.
        Backend::Shuffle => unsafe { shuffle::run(kernel) },
        _ => portable::run(kernel),
    }
}

#[inline(never)]
#[target_feature(enable = "aes")]
fn run_armv8<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Armv8>()
}

/// The same, but the compiler may merge two XORs into the SHA3 extension's EOR3.
#[inline(never)]
#[target_feature(enable = "aes,sha3")]
fn run_armv8_eor3<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Armv8Eor3>()
}

/// The word `state ^ pending`.
///
/// Schemes add a key after the round, but AESE adds one before it. So a round leaves its key
/// pending, and the next one takes it in for free. Where nothing is pending, the compiler
/// drops the zero.
///
/// The type leaves this crate only as a vector of `Armv8`, whose feature was detected.
#[derive(Clone, Copy)]
struct Neon {
    state: uint8x16_t,
    pending: uint8x16_t,
}

impl Neon {
    #[inline(always)]
    fn new(state: uint8x16_t) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        let pending = unsafe { vdupq_n_u8(0) };
        Self { state, pending }
    }

    #[inline(always)]
    fn value(self) -> uint8x16_t {
        // SAFETY: this module is compiled only for targets with NEON.
        unsafe { veorq_u8(self.state, self.pending) }
    }
}

operators!([] Neon, |a, b|
    // SAFETY: this module is compiled only for targets with NEON.
    xor: unsafe { Self { state: veorq_u8(a.state, b.state), pending: veorq_u8(a.pending, b.pending) } },
    // SAFETY: this module is compiled only for targets with NEON.
    and: Self::new(unsafe { vandq_u8(a.value(), b.value()) })
);

/// Declares a function that runs `$code` on `state ^ key`. Processors fuse AESE with an
/// AESMC that follows it at once, and only an `asm!` block keeps the two together.
macro_rules! instructions {
    ($name:ident: $($code:literal),+) => {
        #[inline]
        #[target_feature(enable = "aes")]
        fn $name(mut state: uint8x16_t, key: uint8x16_t) -> uint8x16_t {
            // SAFETY: the instructions touch their operands only.
            unsafe {
                asm!(
                    $($code),+,
                    state = inout(vreg) state,
                    key = in(vreg) key,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
            state
        }
    };
}

instructions!(aese_mc: "aese {state:v}.16b, {key:v}.16b", "aesmc {state:v}.16b, {state:v}.16b");
instructions!(aese: "aese {state:v}.16b, {key:v}.16b");
instructions!(aesd_imc: "aesd {state:v}.16b, {key:v}.16b", "aesimc {state:v}.16b, {state:v}.16b");
instructions!(aesd: "aesd {state:v}.16b, {key:v}.16b");

impl Rounds for Neon {
    #[inline(always)]
    fn apply(self, round: Round, key: Self) -> Self {
        // SAFETY: only the kernels of `run_armv8` have this type, and that requires AES.
        let state = unsafe {
            match round {
                Round::Full => aese_mc(self.state, self.pending),
                Round::Last => aese(self.state, self.pending),
                Round::InverseFull => aesd_imc(self.state, self.pending),
                Round::InverseLast => aesd(self.state, self.pending),
            }
        };
        let pending = key.value();
        Self { state, pending }
    }
}

impl Vector for Neon {
    type Register = Self;
    type RegisterOf<G: Vector<Lane = Self::Lane>> = Self;

    one_lane!();

    /// Leaves the pending key alone, which is often known to be zero.
    #[inline(always)]
    fn pin(mut self) -> Self {
        // SAFETY: no instruction runs.
        unsafe { asm!("/* {:v} */", inout(vreg) self.state, options(nostack, preserves_flags)) };
        self
    }

    #[inline(always)]
    fn splat_halves(low: u64, high: u64) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self::new(unsafe { vcombine_u8(vcreate_u8(low), vcreate_u8(high)) })
    }

    #[inline(always)]
    fn load(words: &[Word]) -> Self {
        // SAFETY: the target has NEON, and the load reads the 16 bytes of a word at any address.
        Self::new(unsafe { vld1q_u8(words[0].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, words: &mut [Word]) {
        // SAFETY: the target has NEON, and the store writes the 16 bytes of a word at any address.
        unsafe { vst1q_u8(words[0].as_mut_ptr(), self.value()) }
    }

    #[inline(always)]
    fn shuffle_by(self, patterns: Self) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self::new(unsafe { vqtbl1q_u8(self.value(), patterns.value()) })
    }

    #[inline(always)]
    fn add_columns(self, other: Self) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self::new(unsafe {
            let (a, b) = (
                vreinterpretq_u32_u8(self.value()),
                vreinterpretq_u32_u8(other.value()),
            );
            vreinterpretq_u8_u32(vaddq_u32(a, b))
        })
    }

    #[inline(always)]
    fn low_halves(self, other: Self) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self::new(unsafe { vcombine_u8(vget_low_u8(self.value()), vget_low_u8(other.value())) })
    }

    #[inline(always)]
    fn high_halves(self, other: Self) -> Self {
        // SAFETY: this module is compiled only for targets with NEON.
        Self::new(unsafe { vcombine_u8(vget_high_u8(self.value()), vget_high_u8(other.value())) })
    }
}
