#![doc = include_str!("../README.md")]
#![no_std]

mod aes;
mod array;
mod backend;
mod buffer;
mod bytes;
mod dispatch;
mod group;
mod hints;
mod index_set;
mod indexing;
mod job;
mod join;
mod kernel;
mod key_schedule;
mod lane_keys;
mod names;
mod partial;
mod schedule;
mod secret;
mod stack;
mod unroll;
mod vector;
mod words;

// `hardware` detects and enters the back ends. `WordStorage` holds a word of the portable one.
cfg_select! {
    any(aes_round_portable, miri) => {
        mod hardware;
        mod portable;
        type WordStorage = u128;
    }
    // Soft-float targets cannot compile the intrinsics, hence the feature tests.
    all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2") => {
        mod portable;
        mod shuffle;
        mod x86;
        #[cfg(target_arch = "x86")]
        use core::arch::x86 as arch;
        #[cfg(target_arch = "x86_64")]
        use core::arch::x86_64 as arch;
        use x86 as hardware;
        type WordStorage = shuffle::Bytes;
    }
    all(target_arch = "aarch64", target_endian = "little", target_feature = "neon") => {
        mod arm;
        mod portable;
        mod shuffle;
        use arm as hardware;
        type WordStorage = shuffle::Bytes;
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        mod shuffle;
        mod wasm;
        use wasm as hardware;
    }
    _ => {
        mod hardware;
        mod portable;
        type WordStorage = u128;
    }
}

pub use aes::{Aes, Aes128, Aes256};
pub use array::Array;
pub use backend::{Backend, UnknownBackend};
pub use dispatch::{Unavailable, dispatch};
pub use group::Group;
pub use job::{Job, LengthMismatch};
pub use kernel::{Cpu, Kernel};
pub use secret::{tags_match, wipe};
pub use vector::Vector;

/// Sixteen bytes: one AES state, in the byte order of FIPS 197.
pub type Word = [u8; 16];

/// Helpers for the crates of this family. They are safe to call, but any release may change them.
#[doc(hidden)]
pub mod internal {
    pub use crate::aes::{KeySchedule, RoundKeys};
    pub use crate::buffer::Buffer;
    pub use crate::bytes::{
        Message, Padded, copy_nonce, copy_short_nonce, first_bytes, load_nonce, load_short_nonce,
        pad_block, word_at, xor_end,
    };
    pub use crate::dispatch::Dispatcher;
    pub use crate::hints::{optimization_barrier, prefetch, reload, unmerged};
    pub use crate::index_set::IndexSet;
    pub use crate::indexing::{Items, Ranges};
    pub use crate::join::{MAX_JOINED_LEN, Parts, with_joined};
    pub use crate::kernel::Tuning;
    pub use crate::lane_keys::LaneKeys;
    pub use crate::names::normalize_name;
    pub use crate::schedule::*;
    pub use crate::secret::{Wiped, bytes_match, in_place, update_and_move};
    pub use crate::stack::{StackMark, wipe_after};
    pub use crate::unroll;
    pub use crate::words::Words;
}
