//! The state of an `Smac256`.

use super::key::MixedState;
use crate::drivers::zero_iv::{Finish, compress};
use aes_round::Word;
use aes_round::internal::{Message, StackMark};
use digest::consts::U32;
use mac_common::Key;
use mac_common::internal::{Absorb, Keyed, Restart, Wrapper};

/// With a buffer of one word the stream has 128 bytes, which the compiler moves without a call.
#[repr(C)]
pub struct ZeroIvState {
    current: MixedState,
    key: Key<MixedState>,
}

impl Absorb for ZeroIvState {
    type Key = MixedState;
    type TagBytes = [u8; 32];
    type TagSize = U32;
    type Block = [Word; 1];
    type Lanes = [[Word; 1]; 1];
    type Spare = [Word; 0];

    #[inline(always)]
    fn absorb(&mut self, runs: [&[Word]; 2]) {
        for words in runs {
            if !words.is_empty() {
                compress(self.current.as_words_mut(), words);
            }
        }
    }

    #[inline(always)]
    fn finalize(&mut self, total_len: u64, rest: Message<'_>, tag: &mut [u8]) -> StackMark {
        Finish {
            registers: self.current.as_words(),
            rest,
            total_len,
            tag,
        }
        .run()
    }

    #[inline(always)]
    fn copy_progress(&mut self, source: &Self) {
        self.current.0.copy_from(&source.current.0);
    }
}

#[diagnostic::do_not_recommend]
impl Restart for ZeroIvState {
    #[inline(always)]
    fn from_key(key: Key<MixedState>) -> Self {
        Self {
            current: MixedState::zeroed(),
            key,
        }
    }

    #[inline(always)]
    fn get_key(&self) -> &Key<MixedState> {
        &self.key
    }

    #[inline(always)]
    fn get_key_mut(&mut self) -> &mut Key<MixedState> {
        &mut self.key
    }

    #[inline(always)]
    fn copy_key(&mut self, source: &Self) {
        Key::get_inner_mut(&mut self.key)
            .0
            .copy_from(&Key::get_inner(&source.key).0);
    }

    #[inline(always)]
    fn reset(&mut self) {
        self.current.0.copy_from(&Key::get_inner(&self.key).0);
    }
}
