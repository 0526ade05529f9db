#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

mod drivers;
mod formula;
mod key;
mod variant;

pub use aead::{self, AeadInOut};
pub use key::{Aegis, Aegis128L, Aegis128LWithTag, Aegis256, Aegis256WithTag, TagSize};
pub use mac_common::{AeadKey, BatchError, Packet, keys::*};
pub use variant::{Variant, Variant128L, Variant256};
