//! Takes every scheme through every interface, and panics if two of them disagree.
//!
//! The conformance suite needs `std`, and branches on what it computes. This crate does neither,
//! so it runs on bare metal, and under a tool that follows secrets.
#![no_std]

extern crate alloc;

mod aeads;
mod bytes;
mod hashes;
mod macs;
mod scheme;

pub use scheme::Scheme;

use alloc::vec::Vec;
use core::marker::PhantomData;

/// Every scheme. The first is LeMac.
pub fn list_schemes() -> Vec<Scheme> {
    let mut schemes = Vec::new();
    macro_rules! add {
        (mac ewcdm [$($types:ty),*] $spec:expr) => {
            schemes.push(macs::ewcdm::<$($types),*>($spec))
        };
        (mac zero_nonce [$($types:ty),*] $spec:expr) => {
            schemes.push(macs::zero_nonce::<$($types),*>($spec))
        };
        (mac $family:ident [$key:ty, $nonced:ty] $spec:expr) => {
            schemes.push(macs::$family(PhantomData::<$key>, $spec))
        };
        (aead $family:ident [$key:ty] $spec:expr) => {
            schemes.push(aeads::aead::<$key>($spec))
        };
    }
    scheme_list::for_each_scheme!(smoke, add);
    schemes.extend(aeads::list_key_wraps());
    schemes.extend(hashes::list_hashes());
    schemes
}
