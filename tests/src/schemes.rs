//! Every scheme under test, behind its trait objects.

use crate::aead::AeadScheme;
use crate::hashes::{BlockFunction, Md};
use crate::key_wrap::WrapScheme;
use crate::mac::{MacScheme, MayTakeAd};
use crate::subject::Subject;
use scheme_list::for_each_scheme;
use std::sync::LazyLock;

macro_rules! impl_may_take_ad {
    (mac smac $($rest:tt)*) => {};
    (mac smac_lanes $($rest:tt)*) => {};
    (mac $family:ident [$key:ty, $($others:ty),*] $spec:expr) => {
        impl MayTakeAd for $key {}
    };
    (aead $($rest:tt)*) => {};
}
for_each_scheme!(suite, impl_may_take_ad);

/// Every MAC. SMAC is here at every rate and lane count, and with some truncated tags.
pub static MACS: LazyLock<Vec<MacScheme>> = LazyLock::new(|| {
    let mut macs = Vec::new();
    macro_rules! add {
        (mac zero_nonce [$key:ty, $zero_nonce:ty] $spec:expr) => {
            macs.push(MacScheme::without_nonce::<$key, $zero_nonce>($spec))
        };
        (mac $family:ident [$key:ty, $nonced:ty] $spec:expr) => {
            macs.push(MacScheme::new::<$key, $nonced>($spec))
        };
        (mac $family:ident [$key:ty, $nonced:ty, $zero_nonce:ty $(, $hash:ty)?] $spec:expr) => {
            macs.push(MacScheme::with_zero_nonce::<$key, $nonced, $zero_nonce>(
                $spec,
            ))
        };
        (aead $($rest:tt)*) => {};
    }
    for_each_scheme!(suite, add);
    #[cfg(feature = "research")]
    macs.extend(research::list_designs());
    macs
});

/// The research designs. They have no vectors, since their tags are no stored format.
#[cfg(feature = "research")]
mod research {
    use crate::input::Spec;
    use crate::mac::{MacScheme, MayTakeAd};
    use crate::reference::research::*;
    use ewcdm::{Key, Nonced, Scheme, ZeroNonce};
    use research_macs::*;

    macro_rules! designs {
        ($($step:ident $construction:ident,)*) => {
            $(impl MayTakeAd for Key<$step> {})*

            pub fn list_designs() -> Vec<MacScheme> {
                vec![$(MacScheme::with_zero_nonce::<Key<$step>, Nonced<$step>, ZeroNonce<$step>>(Spec {
                    vectors: None,
                    ..scheme_list::specs::ewcdm($step::NAME, $step::NAME, $construction)
                })),*]
            }
        };
    }
    designs! {
        CandidateC1 CANDIDATE_C1, CandidateC2 CANDIDATE_C2, CandidateC3 CANDIDATE_C3, CandidateC4 CANDIDATE_C4,
        RingS6A6 RING_S6_A6, RingS7A6 RING_S7_A6, RingS8A6 RING_S8_A6, RingS9A9 RING_S9_A9,
        RingS7A5 RING_S7_A5, RingS8A5 RING_S8_A5,
    }
}

/// Every AEAD.
pub static AEADS: LazyLock<Vec<AeadScheme>> = LazyLock::new(|| {
    let mut aeads = Vec::new();
    macro_rules! add {
        (mac $($rest:tt)*) => {};
        (aead $family:ident [$key:ty] $spec:expr) => {
            aeads.push(AeadScheme::new::<$key>($spec))
        };
    }
    for_each_scheme!(suite, add);
    aeads
});

/// The key wrap, for 0 to 16 bytes in that order.
pub static KEY_WRAPS: LazyLock<Vec<WrapScheme>> = LazyLock::new(|| {
    macro_rules! wraps {
        ($($n:literal)*) => { vec![$(WrapScheme::new::<$n>()),*] };
    }
    wraps!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16)
});

/// Areion's permutations, their inverses and the two DM hashes.
pub static BLOCK_FUNCTIONS: LazyLock<Vec<BlockFunction>> = LazyLock::new(BlockFunction::all);

/// Areion512-MD.
pub static MD: LazyLock<Md> = LazyLock::new(Md::default);

/// Every scheme of every kind.
pub fn subjects() -> Vec<&'static dyn Subject> {
    let mut all: Vec<&dyn Subject> = vec![&*MD];
    all.extend(MACS.iter().map(|scheme| scheme as &dyn Subject));
    all.extend(AEADS.iter().map(|scheme| scheme as &dyn Subject));
    all.extend(KEY_WRAPS.iter().map(|scheme| scheme as &dyn Subject));
    all.extend(BLOCK_FUNCTIONS.iter().map(|scheme| scheme as &dyn Subject));
    all
}
