//! The key, which SMAC does not expand.

use crate::member::Member;
use crate::mode::{check_sizes, write_derivation_name, write_name};
use aes_round::{Word, wipe};
use core::fmt;
use digest::{array::Array, consts::U32};
use mac_common::internal::{Derivable, Keyed};

/// A key of the member `P`, for tags of `T` bytes.
#[derive(Clone)]
pub struct KeyWords<P, const T: usize> {
    /// `K0` and `K1`.
    pub(crate) words: [Word; 2],
    /// The rate and the lane count.
    pub member: P,
}

impl<P: Member, const T: usize> Keyed for KeyWords<P, T> {
    type KeySize = U32;

    const IS_SET_BY_KERNEL: bool = false;

    #[inline(always)]
    fn zeroed() -> Self {
        const { check_sizes::<P::Mode>(T) };
        Self {
            words: [[0; 16]; 2],
            member: P::DEFAULT,
        }
    }

    #[inline(always)]
    fn set_key(&mut self, key: &Array<u8, U32>) {
        self.words.as_flattened_mut().copy_from_slice(key);
    }

    fn write_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_name::<P::Mode>(f)
    }
}

impl<P: Member, const T: usize> Derivable for KeyWords<P, T> {
    fn write_derivation_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_derivation_name::<P::Mode>(f, T)
    }
}

impl<P, const T: usize> Drop for KeyWords<P, T> {
    #[inline]
    fn drop(&mut self) {
        wipe(self.words.as_flattened_mut());
    }
}
