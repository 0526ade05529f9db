//! Drives random sequences of calls, and compares every result with the reference.
//!
//! A long run, from `checks/`. Every scheme is compiled for every back end and then instrumented,
//! so a low optimisation level saves minutes.
//!
//!     export CARGO_PROFILE_RELEASE_OPT_LEVEL=1
//!     cargo +nightly fuzz run calls --codegen-units 16 -- -max_total_time=600

#![no_main]

mod aeads;
mod data;
mod frames;
mod hashes;
mod keyring;
mod macs;
mod parts;

use aes_round::Backend;
use arbitrary::Arbitrary;
use conformance::input::Input;
use conformance::schemes::{self, AEADS, MACS};
use data::{Bytes, Choice};

/// The calls share one MAC and one AEAD, so that they can build on each other.
#[derive(Arbitrary, Debug)]
struct Program {
    backend: Choice,
    mac: Choice,
    aead: Choice,
    keys: [[u8; 32]; 3],
    calls: Vec<Call>,
}

#[derive(Arbitrary, Debug)]
enum Call {
    Select(Choice),
    Mac(macs::Call),
    Parts(parts::Call),
    Aead(aeads::Call),
    Frames(frames::Call),
    Hash(hashes::Call),
    Keyring(keyring::Call),
    /// One input through every interface of any scheme, the key wrap included.
    Check {
        scheme: Choice,
        nonce: [u8; 32],
        ad: Bytes,
        message: Bytes,
    },
}

fn select(choice: Choice) {
    choice
        .of(&Vec::from_iter(Backend::available()))
        .select()
        .unwrap();
}

fn check(scheme: Choice, key: &[u8], nonce: &[u8], ad: &Bytes, message: &Bytes) {
    let subject = *scheme.of(&schemes::subjects());
    let (spec, (ad_len, len)) = (subject.spec(), subject.fit((ad.len(), message.len())));
    let input = Input {
        key: &key[..spec.key_len],
        nonce: &nonce[..spec.nonce_len],
        ad: &ad.with_len(ad_len),
        message: &message.with_len(len),
    };
    subject.check_every_interface(input, &spec.expect(input));
}

libfuzzer_sys::fuzz_target!(|program: Program| {
    // A failure must not depend on what the last program selected.
    select(program.backend);
    let mac_keys = macs::Keys::new(program.mac.of(&MACS), &program.keys);
    let mut macs = macs::Streams::new(&mac_keys);
    let mut aead = aeads::Channel::new(program.aead.of(&AEADS), &program.keys[0]);
    let mut hash = hashes::Hasher::default();

    for call in program.calls.into_iter().take(32) {
        match call {
            Call::Select(backend) => select(backend),
            Call::Mac(call) => macs.run(call),
            Call::Parts(call) => call.run(&program.keys[2]),
            Call::Aead(call) => aead.run(call),
            Call::Frames(call) => call.run(),
            Call::Hash(call) => hash.run(call),
            Call::Keyring(call) => call.run(),
            Call::Check {
                scheme,
                nonce,
                ad,
                message,
            } => {
                check(scheme, &program.keys[1], &nonce, &ad, &message);
            }
        }
    }
    macs.check_all();
    hash.check();
});
