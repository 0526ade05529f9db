#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod algorithm;
mod construct;
mod error;
#[cfg(feature = "keyring")]
mod keyring;
mod keys;
mod names;
mod parts;
mod rustcrypto;
mod table;
mod tag;
#[cfg(feature = "serde")]
mod text;
mod traits;

pub use aes_round::Backend;
#[cfg(feature = "derive")]
pub use construct::derive;
pub use digest::Update;
pub use error::Error;
#[cfg(feature = "keyring")]
pub use keyring::{KeyConfig, Keyring, KeyringError, Signature, SignatureError};
pub use mac_common::TagError;
#[cfg(feature = "derive")]
pub use mac_common::keys::DeriveError;
#[cfg(feature = "getrandom")]
pub use mac_common::keys::Generate;
pub use mac_common::keys::{Key, KeyInit, digest};
pub use names::NameError;
pub use rustcrypto::from_mac;
pub use tag::Tag;
pub use traits::{DynMac, DynMacKey};
pub use {algorithm::Algorithm, construct::by_name};
