//! The x86 back ends: detection and entry points.

mod masked;
mod vectors;

use crate::kernel::{Tuning, cpu};
use crate::{Backend, Cpu, Group, Kernel, Vector, portable, shuffle};
use core::mem::MaybeUninit;
use vectors::{Xmm, Ymm, Zmm};

pub(crate) const ONLY: Option<Backend> = None;

const AVX: Tuning = Tuning {
    software: false,
    compact: false,
    registers: 16,
    rotation: 1,
    prefetches_freely: true,
    store_lag: 1,
};

cpu!(AesNi is AesNi in run_aes_ni:
    Xmm, Group<Xmm, 2>, Group<Xmm, 4>, wide = Xmm, several = 2,
    Tuning { rotation: 3, ..AVX } // the round overwrites its operand
);
cpu!(AesNiAvx is AesNiAvx in run_aes_ni_avx:
    Xmm, Group<Xmm, 2>, Group<Xmm, 4>, wide = Xmm, several = 2, AVX
);
cpu!(Vaes256 is Vaes256 in run_vaes_256:
    Xmm, Ymm, Group<Ymm, 2>, wide = Ymm, several = 2, AVX
);
cpu!(Vaes512 is Vaes512 in run_vaes_512:
    Xmm, Ymm, Zmm, wide = Zmm, several = 4,
    Tuning {
        registers: 32,
        rotation: 2, // the three-way XOR overwrites an operand
        prefetches_freely: false,
        store_lag: 2,
        ..AVX
    }
);

/// Makes the compiler align the stack frame, and with it the slots that wide registers spill to.
/// Otherwise a spill that straddles two cache lines slows a loop down at some call depths.
#[inline(always)]
fn align_stack<C: Cpu>() {
    #[repr(align(64))]
    struct CacheLine(#[expect(dead_code)] MaybeUninit<u8>);
    if C::Wide::LANES > 1 {
        zeroize::optimization_barrier(&CacheLine(MaybeUninit::uninit()));
    }
}

/// Gives each back end its test and its entry point from one list of features,
/// so that the two cannot disagree.
macro_rules! entry_points {
    ($($backend:ident as $entry:ident: $($feature:tt),+;)+) => {
        pub(crate) fn supports(backend: Backend) -> bool {
            match backend {
                $(Backend::$backend => {
                    cpufeatures::new!(detected, $($feature),+);
                    detected::get()
                })+
                Backend::Shuffle => {
                    cpufeatures::new!(detected, "ssse3");
                    detected::get()
                }
                _ => backend == Backend::Portable,
            }
        }

        /// # Safety
        ///
        /// [`supports`] must have accepted `backend`.
        #[inline(always)]
        pub(crate) unsafe fn run_on<K: Kernel>(backend: Backend, kernel: K) -> K::Output {
            match backend {
                // SAFETY: `supports` has found the features that the entry point enables.
                $(Backend::$backend => unsafe { $entry(kernel) },)+
                // SAFETY: `supports` has found SSSE3.
                Backend::Shuffle => unsafe { shuffle::run(kernel) },
                _ => portable::run(kernel),
            }
        }

        $(
            #[inline(never)]
            $(#[target_feature(enable = $feature)])+
            fn $entry<K: Kernel>(kernel: K) -> K::Output {
                align_stack::<$backend>();
                kernel.run::<$backend>()
            }
        )+
    };
}

entry_points! {
    AesNi as run_aes_ni: "aes", "ssse3", "sse4.1";
    AesNiAvx as run_aes_ni_avx: "aes", "avx";
    Vaes256 as run_vaes_256: "aes", "avx2", "bmi2", "vaes";
    Vaes512 as run_vaes_512: "aes", "avx2", "bmi2", "vaes", "avx512f", "avx512vl", "avx512bw", "avx512vbmi";
}
