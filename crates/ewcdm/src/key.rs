//! The expanded keys: with nonces, with the zero nonce, and of the bare hash.

use crate::Scheme;
use crate::drivers::{Expand, expand};
use crate::tasks::{Core, Mask};
use aes_round::internal::{KeySchedule, Wiped, Words};
use aes_round::{Array, Word};
use core::fmt;
use digest::consts::U16;
use mac_common::internal::{Derivable, Keyed};

/// The part of a key that masks the hash.
pub trait Masking: Copy + Send + Sync + 'static {
    /// The nonce, which may be empty.
    type Nonce: Array<u8> + Send + Sync;

    /// No key yet.
    const ZEROS: Self;
    /// What follows the scheme's name in a derivation.
    const DERIVATION_SUFFIX: &str = "";

    /// Takes what it needs from the nonce cipher, which `expand` writes.
    fn set_key(&mut self, expand: impl FnOnce(&mut KeySchedule<11>));

    /// The mask of one message.
    fn get_mask<'a>(&'a self, nonce: &'a Self::Nonce) -> Mask<'a>;
}

/// Encrypts each message's nonce.
#[derive(Clone, Copy)]
pub struct NonceCipher(KeySchedule<11>);

impl Masking for NonceCipher {
    type Nonce = Word;

    const ZEROS: Self = Self(KeySchedule::ZEROS);

    #[inline(always)]
    fn set_key(&mut self, expand: impl FnOnce(&mut KeySchedule<11>)) {
        expand(&mut self.0);
    }

    #[inline(always)]
    fn get_mask<'a>(&'a self, nonce: &'a Word) -> Mask<'a> {
        Mask::Nonce(&self.0, nonce)
    }
}

/// `AES(0)` under the nonce cipher, which is then needed no more.
#[derive(Clone, Copy)]
pub struct ZeroMask(Word);

impl Masking for ZeroMask {
    type Nonce = [u8; 0];

    const ZEROS: Self = Self([0; 16]);
    const DERIVATION_SUFFIX: &str = "-zero-nonce";

    #[inline(always)]
    fn set_key(&mut self, expand: impl FnOnce(&mut KeySchedule<11>)) {
        let mut nonce_cipher = Wiped::new(KeySchedule::ZEROS);
        expand(&mut nonce_cipher);
        self.0 = [0; 16];
        nonce_cipher
            .round_keys()
            .encrypt_words(core::slice::from_mut(&mut self.0));
    }

    #[inline(always)]
    fn get_mask<'a>(&'a self, _: &'a [u8; 0]) -> Mask<'a> {
        Mask::Ready(&self.0)
    }
}

/// Leaves the hash as it is.
#[cfg(feature = "hazmat")]
#[derive(Clone, Copy)]
pub struct NoMask;

#[cfg(feature = "hazmat")]
impl Masking for NoMask {
    type Nonce = [u8; 0];

    const ZEROS: Self = Self;

    #[inline(always)]
    fn set_key(&mut self, expand: impl FnOnce(&mut KeySchedule<11>)) {
        expand(&mut Wiped::new(KeySchedule::ZEROS));
    }

    #[inline(always)]
    fn get_mask<'a>(&'a self, _: &'a [u8; 0]) -> Mask<'a> {
        Mask::None
    }
}

/// A key of the scheme `S`, with the masking `M`.
#[derive(Clone)]
pub struct Expanded<S: Scheme, M: Masking>(Wiped<(Core<S>, M)>);

impl<S: Scheme, M: Masking> Expanded<S, M> {
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, source: &Self) {
        *self.0 = *source.0;
    }

    #[inline(always)]
    pub(crate) fn core(&self) -> &Core<S> {
        &self.0.0
    }

    #[inline(always)]
    pub(crate) fn get_mask<'a>(&'a self, nonce: &'a M::Nonce) -> Mask<'a> {
        self.0.1.get_mask(nonce)
    }
}

impl<S: Scheme, M: Masking> Keyed for Expanded<S, M> {
    type KeySize = U16;

    #[inline(always)]
    fn zeroed() -> Self {
        let core = Core {
            subkeys: Words::ZEROS,
            tag_cipher: KeySchedule::ZEROS,
        };
        Self(Wiped::new((core, M::ZEROS)))
    }

    #[inline(always)]
    fn set_key(&mut self, key: &digest::array::Array<u8, U16>) {
        let (core, masking) = &mut *self.0;
        masking.set_key(|nonce_cipher| expand(&mut Expand::new(&key.0, core, nonce_cipher)));
    }

    fn write_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(S::NAME)
    }
}

impl<S: Scheme, M: Masking> Derivable for Expanded<S, M> {
    fn write_derivation_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(S::DERIVATION_NAME)?;
        f.write_str(M::DERIVATION_SUFFIX)
    }
}
