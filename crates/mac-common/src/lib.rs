#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "aead")]
mod aeads;
mod algorithm;
mod batch;
#[cfg(feature = "derive")]
mod derive;
mod forward;
mod key;
mod keyed;
mod mac_batch;
mod mac_key;
mod parts;
mod stream;
mod tag;
#[cfg(feature = "hex")]
mod text;
mod verify;
mod zero_nonce;

#[cfg(feature = "aead")]
pub use aeads::{AeadKey, Packet};
pub use batch::BatchError;
#[cfg(feature = "derive")]
pub use derive::DeriveError;
pub use key::Key;
pub use mac_key::MacKey;
pub use stream::{MacState, Stream};
pub use tag::{Tag, TagError};

/// What the users of any keyed scheme need beside its types.
pub mod keys {
    #[cfg(feature = "derive")]
    pub use crate::DeriveError;
    pub use aes_round::{Backend, LengthMismatch};
    #[cfg(feature = "getrandom")]
    pub use digest::common::Generate;
    pub use digest::{self, Key, KeyInit};
}

/// What the users of a MAC need beside its types.
pub mod prelude {
    pub use crate::keys::*;
    pub use crate::{BatchError, MacKey, MacState, Stream, Tag, TagError};
    pub use aes_round::Job;
    pub use digest::{Mac, MacError, common::KeyIvInit};
}

/// What the crates of this family implement and call. Any release may change it.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "aead")]
    pub use crate::aeads::{
        AeadAlgorithm, AsPacket, Direction, Nonce, Opened, PacketRef, START_COUNT, open,
        open_packets, restore_ciphertext, seal, seal_packets, unmerged_buffer,
    };
    pub use crate::algorithm::{Algorithm, Holder, JobRef, KeyHolder};
    #[cfg(feature = "derive")]
    pub use crate::derive::{derive_bytes, derive_into, derive_key};
    pub use crate::keyed::{Derivable, Keyed, Wrapper, new_key, write_debug};
    pub use crate::mac_batch::{verify_jobs, write_tags};
    pub use crate::parts::{update_field, update_parts, write_parts_tag};
    pub use crate::stream::{
        Absorb, AssociatedData, InitWithIv, copy_progress, end_associated_data, finalize_slot,
        get_state, verify_slot,
    };
    #[cfg(feature = "hex")]
    pub use crate::text::{decode_hex, write_hex};
    pub use crate::verify::{
        compute_tag, match_and_wipe, to_ct_output, verify_tag, wipe_if_invalid,
    };
    pub use crate::zero_nonce::{Restart, verify_messages, write_message_tags};
    #[cfg(feature = "aead")]
    pub use aead;
    pub use aes_round::{Job, internal::update_and_move};
    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
    pub use alloc::sync::Arc;
    pub use digest;
    #[cfg(feature = "std")]
    pub use std::io;
}
