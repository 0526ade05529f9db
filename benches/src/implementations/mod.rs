//! Everything that is timed: the list of schemes, the hashes, the peers and the limits.
//! Every report, and criterion, reads it.

mod aead_batches;
#[cfg(feature = "aegis")]
mod aegis_family;
#[cfg(feature = "areion")]
mod areion_family;
mod calls;
#[cfg(feature = "ewcdm")]
mod ewcdm_family;
#[cfg(feature = "ipsec-mb")]
mod ipsec_mb;
pub mod limits;
mod macs;
pub mod peers;
#[cfg(feature = "research")]
mod research;
mod sessions;
#[cfg(feature = "smac")]
mod smac_family;

use crate::implementation::{Implementation, Work};
use std::marker::PhantomData;

pub fn all() -> Vec<Implementation> {
    let mut all = Vec::new();
    macro_rules! add {
        (mac ewcdm [$($types:ty),*] $spec:expr) => {
            #[cfg(feature = "ewcdm")]
            all.push(ewcdm_family::with_every_interface::<$($types),*>($spec));
        };
        (mac smac [$key:ty, $nonced:ty] $spec:expr) => {
            #[cfg(feature = "smac")]
            all.push(smac_family::one_lane::<_, _, $nonced>(PhantomData::<$key>, $spec));
        };
        (mac zero_nonce [$key:ty, $zero_nonce:ty] $spec:expr) => {
            #[cfg(feature = "smac")]
            all.push(smac_family::zero_iv::<$key>($spec));
        };
        (mac smac_lanes [$key:ty, $nonced:ty] $spec:expr) => {
            #[cfg(feature = "smac")]
            all.push(smac_family::aggregated::<_, _, _, $nonced>(PhantomData::<$key>, $spec));
        };
        (aead ctr_smac [$key:ty] $spec:expr) => {
            #[cfg(feature = "smac")]
            all.push(smac_family::ctr_smac(PhantomData::<$key>, $spec));
        };
        (aead smac [$key:ty] $spec:expr) => {
            #[cfg(feature = "smac")]
            all.push(calls::our_aead::<$key>($spec, Work::ELSEWHERE));
        };
        (aead aegis [$key:ty] $spec:expr) => {
            #[cfg(feature = "aegis")]
            all.push(aegis_family::with_batches::<$key>($spec));
        };
        (aead areion [$key:ty] $spec:expr) => {
            #[cfg(feature = "areion")]
            all.push(areion_family::aead::<$key>($spec));
        };
        (aead $family:ident [$key:ty] $spec:expr) => {
            all.push(calls::our_aead::<$key>($spec, Work::ELSEWHERE));
        };
    }
    scheme_list::for_each_scheme!(bench, add);
    #[cfg(feature = "areion")]
    all.extend(areion_family::all());
    #[cfg(feature = "research")]
    all.extend(research::all());
    all.extend(peers::all());
    all.extend(limits::all());
    all
}
