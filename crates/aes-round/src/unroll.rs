//! Loops that are certain to be unrolled.

/// `for i in 0..count { body }` for a constant `count`, with the first 36 iterations written out.
///
/// An array stays in registers only if every index into it is a constant, and the compiler unrolls
/// neither long bodies nor anything at all when it optimises for size. The calling crate's
/// `cfg(optimised)` decides: without it this is a plain loop.
#[doc(hidden)]
#[macro_export]
macro_rules! unroll {
    ($count:expr, |$i:ident| $body:expr) => {{
        #[cfg(optimised)]
        {
            #[allow(unused_mut)]
            let mut body = ::core::convert::identity(
                #[inline(always)]
                |$i: usize| {
                    $body;
                },
            );
            $crate::unroll!(@each $count, body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
            if const { 16 < $count } {
                $crate::unroll!(@each $count, body, 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35);
            }
            if const { 36 < $count } {
                for i in 36..$count {
                    body(i);
                }
            }
        }
        #[cfg(not(optimised))]
        {
            let mut $i: usize = 0;
            while $i < $count {
                $body;
                $i += 1;
            }
        }
    }};
    // A loop that stays one, on compact back ends.
    ($count:expr, unless $compact:expr, |$i:ident| $body:expr) => {
        if const { $compact } {
            for $i in 0..$crate::internal::optimization_barrier($count).min($count) {
                $body;
            }
        } else {
            $crate::unroll!($count, |$i| $body);
        }
    };
    (@each $count:expr, $body:ident, $($index:literal)+) => {$(
        if const { $index < $count } {
            $body($index);
        }
    )+};
}
