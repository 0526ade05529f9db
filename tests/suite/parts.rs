//! Messages in several slices, and streams that own their key.

use crate::support::{flip, noise, on_each_backend, subsampled};
use aes_round::Array;
use digest::common::KeySizeUser;
use digest::{KeyInit, Mac};
use mac_common::{BatchError, MacKey};
use std::sync::Arc;

/// The calls under test on one key, so that the sweep is compiled once.
#[expect(clippy::type_complexity, reason = "each type is used once")]
struct Calls<'k> {
    mac: &'k dyn Fn(&[u8]) -> Vec<u8>,
    /// For parts, and then for fields.
    joined: &'k dyn Fn(&[&[u8]]) -> [Vec<u8>; 2],
    accepts: &'k dyn Fn(&[&[u8]], &[u8]) -> [bool; 2],
}

fn sweep(
    Calls {
        mac,
        joined,
        accepts,
    }: Calls<'_>,
) {
    let bytes = noise(21, 1100);
    let lens = (0..=230).map(|n| vec![n % 37, n / 2, n % 17]);
    let lens = subsampled(lens).chain([
        vec![],
        vec![0],
        vec![192],
        vec![193],
        vec![1; 30],
        vec![3, 1000, 70],
    ]);
    for lens in lens {
        let mut rest = &bytes[..];
        let parts = Vec::from_iter(lens.iter().map(|&len| rest.split_off(..len).unwrap()));
        let framed = parts
            .iter()
            .flat_map(|part| [&(part.len() as u64).to_le_bytes()[..], part].concat());
        let tags = [mac(&parts.concat()), mac(&Vec::from_iter(framed))];
        assert_eq!(joined(&parts), tags, "{lens:?}");
        for (i, tag) in tags.iter().enumerate() {
            assert!(accepts(&parts, tag)[i]);
            for wrong in [
                &flip(tag, lens.len()),
                &tag[1..],
                &[tag, &[0][..]].concat(),
                &[],
            ] {
                assert_eq!(accepts(&parts, wrong), [false; 2]);
            }
        }
    }
    assert_ne!(joined(&[b"ab", b"c"])[1], joined(&[b"a", b"bc"])[1]);
    assert_ne!(joined(&[b"a"])[1], joined(&[b"a", b""])[1]);
}

fn check<K: MacKey>() {
    let key = Arc::new(K::new_from_slice(&noise(20, K::key_size())).unwrap());
    let nonce = &Array::filled(1);
    on_each_backend(std::any::type_name::<K>(), || {
        sweep(Calls {
            mac: &|message| key.mac(nonce, message).as_ref().to_vec(),
            joined: &|parts| {
                [key.mac_parts(nonce, parts), key.mac_fields(nonce, parts)]
                    .map(|tag| tag.as_ref().to_vec())
            },
            accepts: &|parts, tag| {
                [
                    key.verify_parts(nonce, parts, tag).is_ok(),
                    key.verify_fields(nonce, parts, tag).is_ok(),
                ]
            },
        });
    });

    let (tag, stream) = (key.mac(nonce, &[5; 300]), key.start_owned(nonce));
    let thread = std::thread::spawn(|| stream.chain_update([5; 100]).chain_update([5; 200]));
    assert!(thread.join().unwrap().verify_slice(tag.as_ref()).is_ok());
}

#[test]
fn parts_fields_and_owned_streams() {
    check::<lemac::LeMacKey>();
    check::<lemac::LeMacX2Key>();
    check::<petitmac::PetitMacKey>();
    check::<jean_nikolic::JeanNikolicKey>();
    check::<smac::Smac1Key>();
    check::<smac::Smac34Key>();
    check::<smac::Smac12xKey<3>>();
    check::<smac::Smac1xKey<16>>();
}

/// Each zero-nonce type against its own `Mac`, after input that its key calls must ignore.
#[test]
fn zero_nonce_types_have_the_calls_of_a_key() {
    macro_rules! check {
        ($($type:ty),*) => {$(
            let fresh = <$type>::new_from_slice(&noise(22, <$type>::key_size())).unwrap();
            let key = fresh.clone().chain_update([9; 300]);
            let mac = |message: &[u8]| fresh.clone().chain_update(message).finalize().into_bytes().to_vec();
            on_each_backend(stringify!($type), || {
                sweep(Calls {
                    mac: &mac,
                    joined: &|parts| [key.mac_parts(parts), key.mac_fields(parts)].map(|tag| tag.to_vec()),
                    accepts: &|parts, tag| [key.verify_parts(parts, tag).is_ok(), key.verify_fields(parts, tag).is_ok()],
                });

                let bytes = noise(23, 500);
                let messages = Vec::from_iter((0..70).map(|i| &bytes[i..][..i * i % 400]));
                let (mut tags, mut valid) = (vec![Array::filled(0); 70], [true; 70]);
                assert!(key.mac_batch(&messages[1..], &mut tags).is_err());
                key.mac_batch(&messages, &mut tags).unwrap();
                for (message, tag) in messages.iter().zip(&tags) {
                    assert!(key.mac(message) == mac(message) && tag[..] == mac(message));
                    assert!(key.verify_message(message, tag).is_ok());
                    assert!(key.verify_message(message, &tag[1..]).is_err());
                    assert!(key.verify_message(message, &flip(tag, 0)).is_err());
                }
                assert_eq!(key.verify_batch(&messages, &tags, &mut valid), Ok(()));
                tags[66][0] ^= 1;
                assert_eq!(key.verify_batch(&messages, &tags, &mut valid), Err(BatchError::WrongTag));
                assert_eq!(valid, std::array::from_fn(|i| i != 66));
            });
        )*};
    }
    check!(
        smac::Smac256,
        lemac::LeMac,
        lemac::LeMacX2,
        petitmac::PetitMac,
        ewcdm::ZeroNonce<lemac::LeMacStep>
    );
}

#[test]
fn an_owned_stream_shares_the_key() {
    let key = Arc::new(lemac::LeMacKey::new(&[7; 16].into()));
    let stream = key.clone().start_owned(&[1; 16]);
    assert_eq!(
        (Arc::strong_count(&key), size_of_val(&stream)),
        (2, size_of::<lemac::LeMacState<'_>>())
    );
    drop(stream.chain_update(b"moved"));
    assert_eq!(Arc::strong_count(&key), 1);
}
