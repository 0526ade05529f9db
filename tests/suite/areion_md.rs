//! Areion512-MD as a `Digest`: streaming, saved states, HMAC and HKDF.

use crate::support::{BackendLock, flip, noise, on_each_backend, subsampled, vectors};
use aes_round::Backend;
use areion::Areion512Md;
use conformance::allocations::unallocating;
use conformance::input::array;
use conformance::reference::areion::{MD_START, md, md_chain, md_finish};
use conformance::reference::xor;
use digest::common::hazmat::SerializableState;
use digest::dev::{TestVector, fixed_reset_test, fixed_test};
use digest::{Digest, KeyInit, Mac};
use hkdf::Hkdf;
use hmac::Hmac;
use std::io::Write;

// These read `data/`: the paper's two vectors, and the state after 33 bytes of 13.
digest::new_test!(areion512_md, Areion512Md, fixed_reset_test);
digest::hash_serialization_test!(areion512_md_state, Areion512Md);

#[test]
fn digests_own_tests_on_every_back_end() {
    for case in subsampled(vectors::load("areion512-md")) {
        let vector = TestVector {
            output: case.output.leak(),
            input: case.message.leak(),
        };
        on_each_backend("Areion512Md", || {
            fixed_test::<Areion512Md>(&vector).unwrap();
            fixed_reset_test::<Areion512Md>(&vector).unwrap();
        });
    }
}

#[test]
fn every_split_of_every_length() {
    for len in subsampled(0..=100) {
        let message = noise(18, len);
        let expected = md(&message);
        on_each_backend("Areion512Md", || {
            for at in 0..=len {
                let digest = unallocating(|| {
                    let mut hash = Areion512Md::new_with_prefix(&message[..at]).chain_update([]);
                    let mut clone = hash.clone();
                    hash.update(b"must not reach the clone");
                    clone.write_all(&message[at..]).unwrap();
                    clone.flush().unwrap();
                    clone.finalize()
                });
                assert_eq!(digest[..], expected, "{len} bytes split at {at}");
            }
        });
    }
}

/// Ends the first 73 bytes of a saved state with their checksum.
fn with_checksum(fields: &[u8]) -> Vec<u8> {
    [fields, &md(fields)[..8]].concat()
}

/// The saved state after `len` bytes, of which `h` has taken in all but `pending`.
fn saved_state(h: &[u8], len: u64, pending: &[u8]) -> Vec<u8> {
    let padding = vec![0; 32 - pending.len()];
    with_checksum(&[&[1], h, &len.to_le_bytes(), pending, &padding].concat())
}

fn saved_state_after(message: &[u8]) -> Vec<u8> {
    let (blocks, pending) = message.split_at(message.len() / 32 * 32);
    saved_state(&md_chain(&MD_START, blocks), message.len() as u64, pending)
}

fn restore(state: &[u8]) -> Option<Areion512Md> {
    unallocating(|| Areion512Md::deserialize(array(state))).ok()
}

#[test]
fn the_pinned_state_follows_the_documented_layout() {
    let pinned = include_bytes!("data/areion512_md_state.bin");
    assert_eq!(saved_state_after(&[0x13; 33]), pinned);
}

#[test]
fn a_state_saved_on_one_back_end_resumes_on_another() {
    let message = noise(19, 100);
    let lock = BackendLock::acquire();
    for at in subsampled(0..=message.len()) {
        let (head, tail) = message.split_at(at);
        for first in Backend::available() {
            // In pieces, so that the buffer holds stale bytes which must not be saved.
            let fed = || {
                head.chunks(31)
                    .fold(Areion512Md::new(), Digest::chain_update)
            };
            let state = lock.on(first, || unallocating(|| fed().serialize()));
            assert_eq!(
                state[..],
                saved_state_after(head),
                "after {at} bytes on {first}"
            );
            for second in Backend::available() {
                let digest = lock.on(second, || {
                    restore(&state).unwrap().chain_update(tail).finalize()
                });
                assert_eq!(digest[..], md(&message), "from {first} to {second} at {at}");
            }
        }
    }
}

#[test]
fn a_damaged_state_is_an_error() {
    let state = saved_state_after(&noise(20, 45));
    on_each_backend("Areion512Md", || {
        assert!(restore(&state).is_some());
        for bit in subsampled(0..8 * state.len()) {
            assert!(restore(&flip(&state, bit)).is_none(), "bit {bit}");
        }
        assert!(restore(&[0; 81]).is_none() && restore(&[0xff; 81]).is_none());
    });
}

#[test]
fn an_impossible_state_is_an_error_even_with_a_right_checksum() {
    let fields = &saved_state_after(&noise(20, 45))[..73];
    let (version, length, pending) = (0, 8 * 33, 8 * 41);
    let faults = [
        ("version 0", version),
        ("version 3", version + 1),
        ("2^61 bytes", length + 61),
        ("2^63 bytes", length + 63),
        ("a byte just past the pending ones", pending + 8 * 13),
        ("a byte at the end of the padding", pending + 8 * 31),
    ];
    for (fault, bit) in faults {
        assert!(
            restore(&with_checksum(&flip(fields, bit))).is_none(),
            "{fault}"
        );
    }
}

#[test]
fn the_longest_message_has_one_byte_less_than_two_to_the_61() {
    let mut fields = saved_state_after(&[])[..73].to_vec();
    for (length, possible) in [((1u64 << 61) - 1, true), (1 << 61, false)] {
        fields[33..41].copy_from_slice(&length.to_le_bytes());
        assert_eq!(restore(&with_checksum(&fields)).is_some(), possible);
    }
}

/// The count of bits passes 2^32 at 2^29 bytes, and the count of blocks at 2^37.
#[test]
fn the_length_is_right_across_every_counter_limit() {
    let (h, bytes) = (noise(21, 32), noise(22, 200));
    on_each_backend("Areion512Md", || {
        for limit in [1 << 29, 1 << 31, 1 << 32, 1 << 35, 1 << 37, (1 << 61) - 256] {
            for (pending, added) in [(0, 63), (0, 64), (31, 32), (31, 33), (7, 193)] {
                let (len, rest) = (limit - 64, &bytes[..pending + added]);
                let state = saved_state(&h, len + pending as u64, &rest[..pending]);
                let hash = restore(&state).unwrap().chain_update(&rest[pending..]);
                let expected = md_finish(&h, rest, len + rest.len() as u64);
                let saved_again = restore(&hash.serialize()).unwrap();
                assert_eq!(hash.finalize()[..], expected, "near {limit:#x}");
                assert_eq!(
                    saved_again.finalize()[..],
                    expected,
                    "saved near {limit:#x}"
                );
            }
        }
    });
}

/// RFC 2104 over the reference.
fn hmac(key: &[u8], message: &[u8]) -> Vec<u8> {
    let mut block = if key.len() > 32 {
        md(key)
    } else {
        key.to_vec()
    };
    block.resize(32, 0);
    let inner = md(&[&xor(&block, &[0x36; 32]), message].concat());
    md(&[xor(&block, &[0x5c; 32]), inner].concat())
}

#[test]
fn hmac_takes_it() {
    on_each_backend("Hmac", || {
        for (key_len, len) in [(0, 0), (16, 23), (32, 24), (33, 32), (100, 300)] {
            let (key, message) = (noise(23, key_len), noise(24, len));
            let mac = Hmac::<Areion512Md>::new_from_slice(&key).unwrap();
            let tag = mac.chain_update(&message).finalize().into_bytes();
            assert_eq!(tag[..], hmac(&key, &message), "a key of {key_len} bytes");
        }
    });
}

#[test]
fn hkdf_takes_it() {
    // RFC 5869 over the reference.
    let key = hmac(b"salt", b"secret");
    let first = hmac(&key, b"info\x01");
    let second = hmac(&key, &[&first, &b"info\x02"[..]].concat());
    on_each_backend("Hkdf", || {
        let mut output = [0; 50];
        let hkdf = Hkdf::<Areion512Md>::new(Some(b"salt"), b"secret");
        hkdf.expand(b"info", &mut output).unwrap();
        assert_eq!(output[..], [&first[..], &second[..18]].concat());
    });
}
