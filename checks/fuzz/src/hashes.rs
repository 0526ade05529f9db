//! Areion512-MD as a stream, and the batches of Areion's functions without a key.

use crate::data::{Bytes, Choice};
use arbitrary::Arbitrary;
use areion::digest::common::hazmat::SerializableState;
use areion::{Areion512Md, Digest};
use conformance::hashes::Md;
use conformance::input::Input;
use conformance::reference::areion::md;
use conformance::schemes::BLOCK_FUNCTIONS;

#[derive(Arbitrary, Debug)]
pub enum Call {
    Update(Bytes),
    Reset,
    FinalizeAndReset,
    SaveAndRestore,
    RestoreDamaged { bit: Choice },
    Batch(Vec<Bytes>),
    Blocks { function: Choice, blocks: Bytes },
}

/// A hash in progress, and everything that it has been given.
#[derive(Default)]
pub struct Hasher {
    hash: Areion512Md,
    message: Vec<u8>,
}

impl Hasher {
    pub fn run(&mut self, call: Call) {
        match call {
            Call::Update(data) => {
                self.hash.update(data.to_vec());
                self.message.extend(data.to_vec());
            }
            Call::Reset => {
                self.hash.reset();
                self.message.clear();
            }
            Call::FinalizeAndReset => {
                assert_eq!(self.hash.finalize_reset()[..], md(&self.message));
                self.message.clear();
            }
            Call::SaveAndRestore => {
                self.hash = Areion512Md::deserialize(&self.hash.serialize()).unwrap();
            }
            Call::RestoreDamaged { bit } => {
                let mut state = self.hash.serialize();
                bit.flip(&mut state);
                assert!(Areion512Md::deserialize(&state).is_err());
            }
            Call::Batch(messages) => {
                let messages = Vec::from_iter(messages.iter().take(140).map(Bytes::to_vec));
                let messages = Vec::from_iter(messages.iter().map(Vec::as_slice));
                let expected = Vec::from_iter(messages.iter().copied().flat_map(md));
                assert_eq!(Md::batch(&messages), expected);
            }
            Call::Blocks { function, blocks } => {
                let function = function.of(&BLOCK_FUNCTIONS);
                let spec = &function.spec;
                let blocks = blocks.with_len(blocks.len() / spec.row * spec.row);
                let single = |message| {
                    spec.expect(Input {
                        key: &[],
                        nonce: &[],
                        ad: &[],
                        message,
                    })
                    .tag
                };
                let expected = Vec::from_iter(blocks.chunks(spec.row).flat_map(single));
                assert_eq!(function.batch(&blocks), expected);
            }
        }
    }

    pub fn check(&self) {
        assert_eq!(self.hash.clone().finalize()[..], md(&self.message));
    }
}
