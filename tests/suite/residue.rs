//! What an invalid tag, a finished stream or a key's set-up leaves on the stack.
//!
//! Only a release build promises anything, so elsewhere these tests are ignored.

use crate::batches::Batch;
use crate::support::thread::count_residue;
use crate::support::{Sample, aeads, answers, flip, forge, macs, noise, on_each_backend};
use conformance::aead::AnyPacket;
use conformance::input::Output;
use conformance::reference::{Word, aes::aes};
use conformance::stream::Verify;
use digest::{KeyInit, Mac};
use std::hint::black_box;

#[test]
fn an_injected_copy_is_found() {
    let secret = noise(1, 16);
    let inject = || _ = black_box(&<[u8; 16]>::try_from(&secret[..]).unwrap());
    assert!(count_residue(&secret, inject) >= 2);
    assert_eq!(count_residue(&noise(2, 16), inject), 0);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn no_expected_tag_of_a_mac() {
    for scheme in macs().filter(|scheme| scheme.spec.tag_len >= 8) {
        let answers = answers(scheme, [(0, 21), (13, 3000)]);
        let batch = Batch::shaped(scheme, &[(13, 70); 19]);
        on_each_backend(&scheme.spec.name, || {
            for (
                Sample {
                    key: bytes,
                    nonce,
                    ad,
                    message,
                },
                Output { tag, .. },
            ) in &answers
            {
                let (key, forged) = (scheme.key(bytes), forge(tag));
                let left =
                    |call: &(dyn Fn() -> bool + Sync)| count_residue(tag, || assert!(!call()));
                let stream = || key.start_after(nonce, ad).chain(message);
                assert_eq!(
                    left(&|| stream().accepts(Verify::Slice, &forged)),
                    0,
                    "verify_slice"
                );
                assert_eq!(
                    left(&|| stream().accepts(
                        Verify::TruncatedRight,
                        &forged[forged.len().saturating_sub(16)..]
                    )),
                    0
                );
                let verify = || match key.with_ad() {
                    Some(key) if !ad.is_empty() => key.verify_with_ad(nonce, ad, message, &forged),
                    _ => key.verify(nonce, message, &forged),
                };
                assert_eq!(left(&verify), 0, "verify");
            }
            let (jobs, forged) = (batch.jobs(), forge(&batch.tags));
            for count in [2, 19] {
                let tags = &forged[..count * scheme.spec.tag_len];
                let verify = || {
                    assert!(
                        batch
                            .caller
                            .verify_batch(&jobs[..count], tags, &mut vec![true; count])
                            .is_err()
                    )
                };
                let words = batch
                    .tags
                    .chunks(scheme.spec.tag_len)
                    .flat_map(|tag| &tag[..tag.len() / 8 * 8]);
                assert_eq!(
                    count_residue(&Vec::from_iter(words.copied()), verify),
                    0,
                    "a batch of {count}"
                );
            }
        });
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn no_expected_tag_or_plaintext_of_an_aead() {
    for scheme in aeads() {
        let answers = answers(scheme, [(0, 24), (13, 200), (70, 1500), (0, 4000)]);
        on_each_backend(&scheme.spec.name, || {
            for (
                Sample {
                    key,
                    nonce,
                    ad,
                    message,
                },
                Output { ciphertext, tag },
            ) in &answers
            {
                let (key, forged) = (&*scheme.key(key), forge(tag));
                let secret = [&message[..message.len() / 8 * 8], tag].concat();
                let in_place = || {
                    assert!(
                        key.open(nonce, ad, (&mut ciphertext.clone()[..]).into(), &forged)
                            .is_err()
                    )
                };
                assert_eq!(count_residue(&secret, in_place), 0, "in place");
                let between = || {
                    let mut output = vec![0; ciphertext.len()];
                    let buffer = aead::inout::InOutBuf::new(ciphertext, &mut output).unwrap();
                    assert!(key.open(nonce, ad, buffer, &forged).is_err());
                };
                assert_eq!(count_residue(&secret, between), 0, "between buffers");
                let batch = || {
                    let packet = |_| AnyPacket {
                        key,
                        nonce,
                        ad,
                        buffer: ciphertext.clone(),
                    };
                    let mut packets = Vec::from_iter((0..17).map(packet));
                    assert!(
                        (scheme.batches.open)(&mut packets, &forged.repeat(17), &mut [true; 17])
                            .is_err()
                    );
                };
                assert_eq!(count_residue(&secret, batch), 0, "in a batch");
            }
        });
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn no_key_from_a_rejected_unwrapping() {
    let (key, secret) = (noise(3, 16), [9; 16]);
    let kwf = areion::Areion512Kwf::new_from_slice(&key).unwrap();
    let wrapped = kwf.wrap_key(b"header", &secret);
    let flipped = flip(&wrapped, 0);
    on_each_backend("Areion512-KWF", || {
        let unwrap = || {
            assert!(kwf.unwrap_key(b"other", &wrapped).is_err());
            assert!(
                kwf.unwrap_key(b"header", flipped[..].try_into().unwrap())
                    .is_err()
            );
        };
        assert_eq!(count_residue(&[&key[..], &secret].concat(), unwrap), 0);
    });
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn no_expected_tag_of_a_signature() {
    for keyring in crate::stack::list_keyrings() {
        for fields in [&[&b"alice"[..]], &[&noise(9, 1000)[..]]] {
            let signature = keyring.sign(fields);
            let (id, tag) = signature.split_at(4);
            let forged = [id, &forge(tag)].concat();
            // SHA-256 has big-endian words.
            let swapped = tag.chunks(4).flat_map(|word| word.iter().rev());
            let secret = Vec::from_iter(tag.iter().chain(swapped).copied());
            on_each_backend(&format!("{keyring:?}"), || {
                assert_eq!(
                    count_residue(&secret, || assert!(
                        keyring.verify(fields, &forged).is_err()
                    )),
                    0
                );
            });
        }
    }
}

/// A key, and the words to which the EWCDM construction expands it in the given domain.
fn list_key_material(key: &[u8], domain: u8) -> Vec<u8> {
    let cipher = aes(key);
    let counter = |i| Word(u128::from(u16::from_le_bytes([i, domain])).to_le_bytes());
    let subkeys = (0..47).flat_map(|i| cipher(counter(i)).0);
    subkeys.chain(key.iter().copied()).collect()
}

/// The key is made in a variable and dropped there, so the caller moves nothing.
#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn no_subkey_after_a_keys_set_up() {
    fn check<K: KeyInit>(domain: u8) {
        let key = noise(4, K::key_size());
        let secret = list_key_material(&key, domain);
        on_each_backend(std::any::type_name::<K>(), || {
            let set_up = || _ = black_box(&K::new(key[..].try_into().unwrap()));
            assert_eq!(count_residue(&secret, set_up), 0);
        });
    }
    check::<lemac::LeMacKey>(0);
    check::<lemac::LeMac>(0);
    check::<lemac::hazmat::LeMacHash>(0);
    check::<lemac::LeMacX2Key>(1);
    check::<petitmac::PetitMacKey>(0);
    check::<jean_nikolic::JeanNikolic>(0);
    check::<smac::Smac256>(0);
    check::<smac::Aes128CtrSmac1>(0);
    check::<smac::Aes256CtrSmac1>(0);
    check::<aes_aegis::Aegis128L>(0);
    check::<aes_aegis::Aegis256>(0);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn no_state_of_hkdf_after_derive() {
    let secret = noise(5, 32);
    let (prk, hkdf) = hkdf::Hkdf::<sha2::Sha256>::extract(None, &secret);
    let mut key = [0; 32];
    hkdf.expand(b"smac-1\0context", &mut key).unwrap();
    let (nonce, derive) = (&[0; 16], || smac::Smac1Key::derive(&secret, b"context"));
    assert_eq!(
        derive().unwrap().mac(nonce, b""),
        smac::Smac1Key::new(&key.into()).mac(nonce, b"")
    );

    // HMAC's padded keys, and SHA-256's big-endian words.
    let padded = [0x36, 0x5c]
        .into_iter()
        .flat_map(|pad| prk.iter().map(move |byte| byte ^ pad));
    let mut material = Vec::from_iter(padded.chain([&secret[..], &prk, &key].concat()));
    material.extend(
        material
            .clone()
            .chunks(4)
            .flat_map(|word| word.iter().rev()),
    );
    on_each_backend("derive", || {
        assert_eq!(count_residue(&material, || _ = black_box(&derive())), 0);
    });
}

/// Ends the stream that `start` makes in every way, after a short and after a long message.
#[inline(always)]
fn check_stream<M: Mac>(secret: &[u8], start: impl Fn() -> M + Sync) {
    for message in [&noise(6, 20), &noise(7, 3000)] {
        let tag = &start().chain_update(message).finalize().into_bytes();
        let forged = &forge(tag);
        on_each_backend(std::any::type_name::<M>(), || {
            macro_rules! check {
                ($($method:ident($($tag:expr)?)),*) => {$(
                    let finish = || _ = black_box(start().chain_update(message).$method($($tag)?));
                    assert_eq!(count_residue(secret, finish), 0, stringify!($method($($tag)?)));
                )*};
            }
            check!(
                finalize(),
                verify(tag),
                verify_slice(tag),
                verify_slice(forged),
                verify_truncated_left(forged)
            );
        });
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn no_key_after_a_finished_stream() {
    let key = noise(8, 32);
    macro_rules! check_smac {
        ($($type:ty),*) => {$({
            let expanded = <$type>::new_from_slice(&key).unwrap();
            check_stream(&key, || expanded.start(&Default::default()));
            // A variable that has been borrowed is copied when it is moved.
            on_each_backend(stringify!($type), || {
                let finish = || {
                    let mut stream = expanded.start(&Default::default());
                    black_box(&mut stream).update(b"hello");
                    assert!(stream.verify_slice(&[0; 16]).is_err());
                };
                assert_eq!(count_residue(&key, finish), 0);
            });
        })*};
    }
    check_smac!(
        smac::Smac1Key,
        smac::Smac12Key,
        smac::Smac1xKey<4>,
        smac::Smac1xKey<16>
    );

    check_stream(&key, || smac::Smac256::new_from_slice(&key).unwrap());

    macro_rules! check_ewcdm {
        ($($type:ty, $zero_nonce:ty, $domain:expr;)*) => {$({
            let secret = list_key_material(&key[..16], $domain);
            let expanded = <$type>::new_from_slice(&key[..16]).unwrap();
            check_stream(&secret, || expanded.start(&[1; 16]));
            let keyed = <$zero_nonce>::new_from_slice(&key[..16]).unwrap();
            check_stream(&secret, #[inline(always)] || keyed.clone());
        })*};
    }
    check_ewcdm! {
        lemac::LeMacKey, lemac::LeMac, 0;
        lemac::LeMacX2Key, lemac::LeMacX2, 1;
        petitmac::PetitMacKey, petitmac::PetitMac, 0;
        jean_nikolic::JeanNikolicKey, jean_nikolic::JeanNikolic, 0;
    }
}
