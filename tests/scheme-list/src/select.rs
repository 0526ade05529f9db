//! Filters the list by consumer. An entry that is left out is never compiled.

/// Passes each entry to [`select_entry!`].
#[doc(hidden)]
#[macro_export]
macro_rules! select_entries {
    ($consumer:ident $callback:ident $($consumers:tt $kind:ident $family:ident $types:tt $spec:expr;)*) => {$(
        $crate::select_entry!($consumer $consumers $callback!($kind $family $types {
            use $crate::specs::*;
            $spec
        }););
    )*};
}

/// Makes an entry of each lane count of an aggregated SMAC.
#[doc(hidden)]
#[macro_export]
macro_rules! select_lane_counts {
    ($consumer:ident $callback:ident $($consumers:tt $key:ident $nonced:ident $rate:ident $tag_len:literal: $($lanes:literal)*;)*) => {
        $crate::select_entries! { $consumer $callback $($(
            $consumers mac smac_lanes [smac::$key<$lanes>, smac::$nonced<$lanes>] smac($rate, Some($lanes), $tag_len);
        )*)* }
    };
}

/// Expands to `call` if the consumer is among those in brackets. An unknown name is an error.
#[doc(hidden)]
#[macro_export]
macro_rules! select_entry {
    (suite [$(all)? $(smoke)? $(bench)? $(profiles)? $(wasm)? $(parts)?] $($call:tt)*) => { $($call)* };
    (suite $consumers:tt $($call:tt)*) => {
        compile_error!(concat!(stringify!($consumers), " must be a subset of [smoke bench profiles wasm parts], in that order"));
    };
    ($consumer:ident [all] $($call:tt)*) => { $($call)* };
    (smoke [smoke $($rest:ident)*] $($call:tt)*) => { $($call)* };
    (bench [bench $($rest:ident)*] $($call:tt)*) => { $($call)* };
    (profiles [profiles $($rest:ident)*] $($call:tt)*) => { $($call)* };
    (wasm [wasm $($rest:ident)*] $($call:tt)*) => { $($call)* };
    (parts [parts $($rest:ident)*] $($call:tt)*) => { $($call)* };
    ($consumer:ident [$other:ident $($rest:ident)*] $($call:tt)*) => {
        $crate::select_entry!($consumer [$($rest)*] $($call)*);
    };
    ($consumer:ident [] $($call:tt)*) => {};
}
