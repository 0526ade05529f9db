//! The calls that our schemes and their peers make through the same traits.

use crate::case::Call;
use crate::implementation::{Implementation, Kind, Work};
use crate::input::{Input, KEYS, Oracle};
use crate::loops::{inlined, time};
use aead::{AeadInOut, KeyInit};
use dyn_mac::{KeyConfig, Keyring};
use scheme_list::input::{Output, Spec};
use std::hint::black_box;
use universal_hash::UniversalHash;

/// One of our AEADs.
pub fn our_aead<A: AeadInOut + KeyInit + 'static>(spec: Spec, work: Work) -> Implementation {
    let name = spec.label.clone().leak();
    let oracle = Oracle::new(move |i| run_reference(&spec, i));
    Implementation::ours(name, Kind::Aead, work).with_aead::<A>(Some(oracle))
}

/// The reference's ciphertext, if any, and then its tag.
pub fn run_reference(spec: &Spec, input: Input) -> Vec<u8> {
    let Output { ciphertext, tag } = spec.expect(scheme_list::input::Input {
        key: &input.key[..spec.key_len],
        nonce: &input.nonce[..spec.nonce_len],
        ad: input.ad,
        message: input.message,
    });
    [ciphertext, tag].concat()
}

impl Implementation {
    /// Adds the calls that a service makes on a keyed `Hmac`, or on what stands in its place.
    pub fn add_drop_in<M: digest::Mac + KeyInit + Clone>(
        &mut self,
        oracle: &'static Oracle,
        keyed: &'static M,
    ) {
        self.each_with(Call::DropIn, oracle, move |case| {
            let tag: &[u8] = oracle.answer(Input::of(case)).leak();
            inlined!(|i| {
                let keyed = black_box(keyed);
                assert!(
                    keyed
                        .clone()
                        .chain_update(i.message)
                        .verify_slice(tag)
                        .is_ok()
                );
                tag
            })
        });
        self.add_verifying(
            Call::CloneUpdate,
            oracle,
            #[inline(always)]
            move |_| black_box(keyed).clone(),
        );
        self.add_verifying(
            Call::NewKey,
            oracle,
            #[inline(always)]
            |key| {
                M::new_from_slice(&black_box(key)[..M::key_size().min(32)]).expect("a valid length")
            },
        );
    }

    /// Adds `update` and `verify_slice` on the MAC that `start` makes.
    fn add_verifying<M: digest::Mac>(
        &mut self,
        call: Call,
        oracle: &'static Oracle,
        start: impl Fn(&[u8; 32]) -> M + Copy + 'static,
    ) {
        self.each_with(call, oracle, move |case| {
            let tag: &[u8] = oracle.answer(Input::of(case)).leak();
            inlined!(|i| {
                let mut mac = start(i.key);
                mac.update(i.message);
                assert!(mac.verify_slice(tag).is_ok());
                tag
            })
        });
    }

    /// Adds signing and verifying by a keyring whose only key has `algorithm`.
    pub fn add_keyring(&mut self, algorithm: dyn_mac::Algorithm) {
        self.add(Call::Keyring, 1, move |case| {
            let config = KeyConfig::new(1, algorithm, &KEYS[0]);
            let keyring = Keyring::new(b"bench", 1, [config]).expect("a valid key");
            let message = Input::of(case).message;
            assert!(
                keyring
                    .verify(&[message], &keyring.sign(&split_fields(message)))
                    .is_err()
            );
            Box::new(move |calls| {
                time(calls, || {
                    let signature = keyring.sign(&split_fields(message));
                    assert!(
                        keyring
                            .verify(&split_fields(message), black_box(&signature))
                            .is_ok()
                    );
                })
            })
        });
    }

    /// Adds a call of one universal hash, which is reset after each message.
    pub fn with_universal_hash<H>(mut self, call: Call, oracle: &'static Oracle) -> Self
    where
        H: KeyInit + UniversalHash + digest::Reset + Clone + 'static,
    {
        self.each_with(call, oracle, |_| {
            let mut hash: H = new_key(&KEYS[0]);
            inlined!(|i| {
                hash.update_padded(i.message);
                hash.finalize_reset()
            })
        });
        self
    }

    /// Adds the calls of an AEAD with the RustCrypto traits.
    pub fn with_aead<A: AeadInOut + KeyInit + 'static>(
        mut self,
        oracle: Option<&'static Oracle>,
    ) -> Self {
        let key = self.key(new_key::<A>);
        self.aead(
            oracle,
            #[inline(always)]
            move |nonce, ad, buffer| {
                let tag = key.encrypt_inout_detached(prefix(nonce), ad, buffer.into());
                tag.expect("a length within the limits")
            },
            #[inline(always)]
            move |nonce, ad, buffer, tag| {
                let result = key.decrypt_inout_detached(prefix(nonce), ad, buffer.into(), tag);
                result.is_ok()
            },
        );
        self
    }
}

/// The start of a key or a nonce, as the traits' array type.
#[inline(always)]
pub fn prefix<N: digest::array::ArraySize>(bytes: &[u8]) -> &digest::array::Array<u8, N> {
    bytes[..N::USIZE].try_into().expect("the right length")
}

#[inline(always)]
pub fn new_key<K: KeyInit>(key: &[u8; 32]) -> K {
    K::new(prefix(key))
}

/// Feeds a message to a state in pieces.
#[inline(always)]
pub fn update_all<S: digest::Update>(mut state: S, message: &[u8], piece: usize) -> S {
    for piece in message.chunks(piece) {
        state.update(piece);
    }
    state
}

/// A piece that lines up with no block, to check one-shot calls against incremental ones.
pub const ODD_PIECE: usize = 4099;

/// A method, a path and a body, which leave 24 bytes for their three lengths.
#[inline(always)]
pub fn split_fields(message: &[u8]) -> [&[u8]; 3] {
    let bytes = &message[..message.len().saturating_sub(24)];
    let (method, rest) = bytes.split_at(bytes.len().min(4));
    let (path, body) = rest.split_at(rest.len().min(13));
    black_box([method, path, body])
}
