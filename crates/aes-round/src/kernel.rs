//! How generic code reaches a back end.

use crate::stack::StackMark;
use crate::{Backend, Vector};

/// A back end as a type: the vectors that it offers.
///
/// The implementing types are private, and [`dispatch`](crate::dispatch()) passes one to a kernel only on a
/// processor that supports it. Being able to name a vector type is thus the proof that its
/// instructions exist, which is why every [`Vector`] operation is safe. So the trait is sealed.
pub trait Cpu: Sealed {
    /// Which back end this is.
    const BACKEND: Backend;
    /// One word.
    type X1: Vector<Lane = Self::X1>;
    /// Two words, in as many registers as that takes.
    type X2: Vector<Lane = Self::X1>;
    /// Four words, in as many registers as that takes.
    type X4: Vector<Lane = Self::X1>;
    /// The widest single register: one, two or four words.
    type Wide: Vector<Lane = Self::X1>;
    /// As many wide registers as let a state of six such vectors stay in registers: two or four.
    /// In bit slices it is the eight words that fill them.
    type Several: Vector<Lane = Self::X1>;

    /// What the drivers need to know about the processor.
    #[doc(hidden)]
    const TUNING: Tuning;

    /// Runs another kernel on this back end, out of line, so that several can share its code.
    #[doc(hidden)]
    fn call<K: Kernel>(kernel: K) -> K::Output;

    /// Covers the frame of the running kernel. A compact back end wipes that by itself.
    #[doc(hidden)]
    #[inline(always)]
    fn mark_stack() -> StackMark {
        if const { Self::TUNING.compact } {
            StackMark::NONE
        } else {
            StackMark::here()
        }
    }
}

/// What steers the drivers. No result depends on any of it.
pub struct Tuning {
    /// Rounds are bit slices. They come cheaper together, and pass through the stack.
    pub software: bool,
    /// Small code matters more than the last cycle, so loops stay loops and widths are few.
    pub compact: bool,
    /// How many vector registers there are.
    pub registers: usize,
    /// Where an instruction overwrites an operand, three words of state change registers with each
    /// step. After this many steps they are back in place, so such a loop needs no copies.
    pub rotation: usize,
    /// Whether a loop that keeps every vector unit busy still has time to prefetch.
    pub prefetches_freely: bool,
    /// How many iterations of a cipher's loop pass before its stores can be loaded without a store-forwarding stall.
    pub store_lag: usize,
}

pub trait Sealed {}

/// A computation that is written once and compiled for every back end.
///
/// The fields are its arguments. The [crate's front page](crate) has an example.
pub trait Kernel {
    /// The result.
    type Output;

    /// The computation.
    ///
    /// This method, and everything that it calls with vectors, must be inlined into the back
    /// end's entry point, or it runs many times slower. Mark each such function
    /// as the [crate's front page](crate#keeping-it-fast) says.
    fn run<C: Cpu>(self) -> Self::Output;
}

/// Declares a back end's type. `$entry` is its entry point, which may enable its instructions.
macro_rules! cpu {
    (
        $name:ident is $backend:ident in $entry:ident:
        $x1:ty, $x2:ty, $x4:ty, wide = $wide:ty, several = $several:literal, $tuning:expr
    ) => {
        enum $name {}

        impl $crate::kernel::Sealed for $name {}

        impl $crate::Cpu for $name {
            const BACKEND: $crate::Backend = $crate::Backend::$backend;
            const TUNING: $crate::kernel::Tuning = $tuning;
            type X1 = $x1;
            type X2 = $x2;
            type X4 = $x4;
            type Wide = $wide;
            type Several = $crate::Group<$wide, $several>;

            // The entry point's own `inline(never)` counts only for callers that enable its features.
            #[inline(never)]
            #[allow(unused_unsafe, reason = "the portable entry point is safe")]
            fn call<K: $crate::Kernel>(kernel: K) -> K::Output {
                // SAFETY: only a kernel that this entry point runs can name the type.
                unsafe { $entry(kernel) }
            }
        }
    };
}
pub(crate) use cpu;
