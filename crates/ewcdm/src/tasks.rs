//! The arguments of the kernels. A scheme runs these, and the drivers say how.

use aes_round::Word;
use aes_round::internal::{KeySchedule, Message};

/// The types in which a scheme's words are stored.
pub trait Storage {
    /// The keyed words of all lanes, then the fold's, then the keys of the two ciphers.
    type SubkeyWords: Copy;
    /// The state of every lane, the same for all back ends.
    type SavedState: Copy;
}

/// All of an expanded key but what masks the hash.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Core<S: Storage> {
    pub(crate) subkeys: S::SubkeyWords,
    pub(crate) tag_cipher: KeySchedule<11>,
}

/// What is added to the hash before its encryption.
#[derive(Clone, Copy)]
pub enum Mask<'a> {
    /// `AES(nonce) ^ nonce`.
    Nonce(&'a KeySchedule<11>, &'a Word),
    /// That of a constant nonce, made with the key.
    Ready(&'a Word),
    /// Nothing, and the hash is not encrypted.
    #[cfg(feature = "hazmat")]
    None,
}

/// Absorbs two runs of whole rows into a stream's state.
pub struct Update<'a, S: Storage> {
    pub(crate) core: &'a Core<S>,
    /// Absent before the first row.
    pub(crate) saved: &'a mut Option<S::SavedState>,
    pub(crate) runs: [&'a [Word]; 2],
}

/// Absorbs the rest of a message, and writes the tag.
pub struct Finish<'a, S: Storage> {
    pub(crate) core: &'a Core<S>,
    pub(crate) mask: Mask<'a>,
    /// The state after earlier rows, if there were any.
    pub(crate) resume: Option<&'a S::SavedState>,
    pub(crate) message: Message<'a>,
    pub(crate) tag: &'a mut Word,
}

/// Writes the tags of those jobs in a window that gain from a group.
pub struct Batch<'a, S: Storage> {
    /// Either all have a nonce cipher, or none.
    pub(crate) jobs: &'a [BatchJob<'a, S>],
    pub(crate) tags: &'a mut [Word],
}

/// One message of a [`Batch`].
pub(crate) struct BatchJob<'a, S: Storage> {
    pub core: &'a Core<S>,
    pub nonce_cipher: Option<&'a KeySchedule<11>>,
    /// The nonce, or without a nonce cipher the mask.
    pub word: &'a Word,
    pub message: &'a [u8],
}
