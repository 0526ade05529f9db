//! The state after the first mix, which stands for the key.

use crate::Rate12;
use crate::drivers::batch::{LaneInput, MacWindow};
use crate::drivers::zero_iv::{Finish, PARAMETERS, mix};
use crate::member::Fixed;
use crate::state::{RegisterWords, Registers};
use aes_round::Word;
use aes_round::internal::{Dispatcher, Grouped, Grouping, Message, StackMark, Window, Words};
use core::fmt;
use digest::{array::Array, consts::U32};
use mac_common::Stream;
use mac_common::internal::{Algorithm, Derivable, Holder, JobRef, Keyed};

/// The three registers. They are wiped on drop.
#[derive(Clone)]
pub struct MixedState(pub(super) RegisterWords<Fixed<Rate12>>);

impl MixedState {
    #[inline(always)]
    pub(super) fn as_words(&self) -> &[Word; 3] {
        &self.0.flat().as_chunks().0[0]
    }

    #[inline(always)]
    pub(super) fn as_words_mut(&mut self) -> &mut [Word; 3] {
        &mut self.0.flat_mut().as_chunks_mut().0[0]
    }
}

impl Drop for MixedState {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.wipe();
    }
}

impl Keyed for MixedState {
    type KeySize = U32;

    const IS_SET_BY_KERNEL: bool = false;

    #[inline(always)]
    fn zeroed() -> Self {
        Self(Words::ZEROS)
    }

    #[inline(always)]
    fn set_key(&mut self, key: &Array<u8, U32>) {
        // No kernel sees `self`, so the optimiser builds it at its destination.
        let mut mixed = Self::zeroed();
        mix(&key.as_chunks().0.as_chunks().0[0], mixed.as_words_mut());
        self.0.copy_from(&mixed.0);
    }

    fn write_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Smac256")
    }
}

impl Derivable for MixedState {
    fn write_derivation_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("smac-1/2-zero-nonce")
    }
}

impl Algorithm for MixedState {
    type Nonce = [u8; 0];
    type TagBytes = [u8; 32];
    type State<H: Holder<Algorithm = Self>> = Registers<Fixed<Rate12>, 32>;

    const GROUPING: Grouping = Grouping::Early;

    #[inline(always)]
    fn write_tag(&self, _: &[u8; 0], _: &[u8], message: Message<'_>, tag: &mut [u8]) -> StackMark {
        Finish {
            registers: self.as_words(),
            rest: message,
            total_len: message.bytes.len() as u64,
            tag,
        }
        .run()
    }

    #[inline(always)]
    fn start<H: Holder<Algorithm = Self>>(key: H, _: &[u8; 0]) -> Stream<Self::State<H>> {
        Registers::resume(&key.get_key().0)
    }

    #[inline(always)]
    fn start_copy<H: Holder<Algorithm = Self> + Clone>(
        _: &Stream<Self::State<H>>,
    ) -> Option<Stream<Self::State<H>>> {
        Some(Registers::resume(&Words::ZEROS))
    }

    #[inline(always)]
    fn write_grouped_tags<'a>(
        dispatcher: Dispatcher,
        jobs: impl Iterator<Item = JobRef<'a, Self>>,
        tags: &mut [[u8; 32]],
    ) -> Grouped {
        let mut inputs = Window::default();
        let inputs = inputs.fill_from(jobs.map(|job| {
            let [pair @ .., third] = job.key.as_words();
            LaneInput {
                pair,
                third,
                parts: [&[], job.message],
            }
        }));
        let tags = tags.as_flattened_mut();
        MacWindow {
            parameters: PARAMETERS,
            is_keyed: false,
            jobs: inputs,
            tags,
            tag_len: 32,
        }
        .run(dispatcher)
    }
}
