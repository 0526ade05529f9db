#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

mod aeads;
mod block;
mod fixed;
mod kwf;
mod md;
mod permutation;
mod round;

pub use aead::{self, AeadInOut};
pub use aeads::{
    Areion256Opp, Areion256Otr, Areion512Opp, AreionAead, Mode, Opp, Opp256, Otr, Otr256,
};
pub use digest::Digest;
pub use fixed::*;
pub use kwf::{Areion512Kwf, Kwf, UnwrapError};
pub use mac_common::{AeadKey, BatchError, Packet, keys::*};
pub use md::{Areion512Md, Areion512MdCore};
pub use permutation::{Areion256, Areion512};
