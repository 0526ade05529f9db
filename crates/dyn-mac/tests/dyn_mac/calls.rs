//! Good input, by every call.

use crate::{Batch, CmacAes128, HmacSha256, bytes, every_key, new, tag_of};
use dyn_mac::digest::Mac;
use dyn_mac::{Algorithm, Error, KeyInit, by_name, from_mac};

/// Code as a service has it before it moves: generic over the RustCrypto traits.
fn generic_tag<M: Mac + KeyInit>(message: &[u8]) -> Vec<u8> {
    let tag = new::<M>().chain_update(message).finalize().into_bytes();
    assert!(new::<M>().chain_update(message).verify(&tag).is_ok());
    assert!(new::<M>().chain_update(b"other").verify(&tag).is_err());
    tag.to_vec()
}

#[test]
fn one_generic_function_serves_every_mac_without_a_nonce() {
    let named = |name| by_name(name, &bytes(16, 0)).unwrap();
    let message = bytes(300, 1);
    for (key, expected) in [
        (
            from_mac(new::<HmacSha256>()),
            generic_tag::<HmacSha256>(&message),
        ),
        (
            from_mac(new::<CmacAes128>()),
            generic_tag::<CmacAes128>(&message),
        ),
        (
            from_mac(new::<lemac::LeMac>()),
            generic_tag::<lemac::LeMac>(&message),
        ),
        (
            named("lemac-zero-nonce"),
            generic_tag::<lemac::LeMac>(&message),
        ),
        (
            named("lemac-x2-zero-nonce"),
            generic_tag::<lemac::LeMacX2>(&message),
        ),
        (
            named("petitmac-zero-nonce"),
            generic_tag::<petitmac::PetitMac>(&message),
        ),
        (
            named("jean-nikolic-zero-nonce"),
            generic_tag::<jean_nikolic::JeanNikolic>(&message),
        ),
    ] {
        assert_eq!(tag_of(&*key, &[], &message), expected);
    }
}

#[test]
fn each_nonced_name_gives_the_tags_of_its_type() {
    let message = bytes(700, 1);
    let mut checked = 0;
    macro_rules! same {
        ($name:expr, $type:ty) => {{
            let algorithm: Algorithm = $name.parse().unwrap();
            let key = algorithm.new_key(&bytes(algorithm.key_len(), 0)).unwrap();
            let nonce = bytes(algorithm.nonce_len(), 2);
            let typed = new::<$type>().mac(nonce[..].try_into().unwrap(), &message);
            assert_eq!(
                tag_of(&*key, &nonce, &message),
                typed.as_bytes()[..],
                "{algorithm}"
            );
            checked += 1;
        }};
    }
    macro_rules! same_in_lanes {
        ($($n:literal)+) => {$(
            same!(format!("smac-1x{}", $n), smac::Smac1xKey<$n>);
            same!(format!("smac-3/4x{}", $n), smac::Smac34xKey<$n>);
            same!(format!("smac-1/2x{}", $n), smac::Smac12xKey<$n>);
        )+};
    }
    same!("lemac", lemac::LeMacKey);
    same!("lemac-x2", lemac::LeMacX2Key);
    same!("petitmac", petitmac::PetitMacKey);
    same!("jean-nikolic", jean_nikolic::JeanNikolicKey);
    same!("smac-1", smac::Smac1Key);
    same!("smac-3/4", smac::Smac34Key);
    same!("smac-1/2", smac::Smac12Key);
    same_in_lanes!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
    assert_eq!(
        checked,
        Algorithm::ALL.iter().filter(|a| a.nonce_len() > 0).count()
    );
}

#[test]
fn algorithms_state_the_sizes_of_their_keys() {
    for algorithm in Algorithm::ALL {
        let key = algorithm.new_key(&bytes(algorithm.key_len(), 0)).unwrap();
        assert_eq!(key.nonce_len(), algorithm.nonce_len(), "{algorithm}");
        assert_eq!(key.tag_len(), algorithm.tag_len(), "{algorithm}");
    }
}

#[test]
fn one_vec_of_keys_serves_several_threads() {
    let keys = every_key();
    let sign_all = |seed| -> Vec<_> {
        let message = bytes(500, seed);
        let sign =
            |key: &dyn dyn_mac::DynMacKey| tag_of(key, &bytes(key.nonce_len(), seed), &message);
        keys.iter().map(|key| sign(&**key)).collect()
    };
    std::thread::scope(|scope| {
        let threads = [0, 1, 2, 3].map(|seed| scope.spawn(move || sign_all(seed)));
        for (seed, thread) in threads.into_iter().enumerate() {
            assert_eq!(thread.join().unwrap(), sign_all(seed));
        }
    });
}

#[test]
fn whole_and_piecewise_calls_agree() {
    for key in every_key() {
        for len in [0, 1, 64, 1000] {
            let (nonce, message) = (bytes(key.nonce_len(), 1), bytes(len, 2));
            let in_pieces = || {
                let mut mac = key.start(&nonce).unwrap();
                message.chunks(77).for_each(|piece| mac.update(piece));
                mac
            };
            let mut tag = vec![0; in_pieces().tag_len()];
            in_pieces().finish(&mut tag).unwrap();
            assert_eq!(tag, tag_of(&*key, &nonce, &message));
            assert_eq!(key.verify(&nonce, &message, &tag), Ok(()));
            assert_eq!(in_pieces().check(&tag), Ok(()));

            for i in 0..tag.len() {
                let mut wrong = tag.clone();
                wrong[i] ^= 0x80;
                assert_eq!(key.verify(&nonce, &message, &wrong), Err(Error::WrongTag));
                assert_eq!(in_pieces().check(&wrong), Err(Error::WrongTag));
            }
        }
    }
}

#[test]
fn batches_agree_with_single_calls_and_find_each_wrong_tag() {
    for key in every_key() {
        for count in [0, 1, 2, 63, 64, 65, 130] {
            let batch = Batch::new(&*key, count);
            let mut tags = vec![0; count * key.tag_len()];
            key.mac_batch(&batch.jobs(), &mut tags).unwrap();
            assert_eq!(tags, batch.tags(&*key));

            let mut valid = vec![false; count];
            assert_eq!(key.verify_batch(&batch.jobs(), &tags, &mut valid), Ok(()));
            assert_eq!(valid, vec![true; count]);

            for wrong in [0, 63, 64, 129].into_iter().filter(|&i| i < count) {
                let mut tags = tags.clone();
                tags[wrong * key.tag_len()] ^= 1;
                let result = key.verify_batch(&batch.jobs(), &tags, &mut valid);
                assert_eq!(result, Err(Error::WrongTag));
                assert_eq!(valid, Vec::from_iter((0..count).map(|i| i != wrong)));
            }
        }
    }
}

#[test]
fn only_start_allocates() {
    for key in every_key() {
        let batch = Batch::new(&*key, 130);
        let (jobs, mut tags, mut valid) = (batch.jobs(), batch.tags(&*key), [false; 130]);
        let ((nonce, message), mut tag) = (jobs[5], vec![0; key.tag_len()]);
        let calls = allocation_counter::measure(|| {
            key.mac(nonce, message, &mut tag).unwrap();
            key.verify(nonce, message, &tag).unwrap();
            key.mac_batch(&jobs, &mut tags).unwrap();
            key.verify_batch(&jobs, &tags, &mut valid).unwrap();
        });
        assert_eq!(calls.count_total, 0);
        let start = allocation_counter::measure(|| drop(key.start(nonce)));
        assert_eq!(start.count_total, 1);
    }
}

#[cfg(feature = "std")]
#[test]
fn a_message_in_progress_is_a_writer() {
    let (key, message) = (from_mac(new::<HmacSha256>()), bytes(20_000, 1));
    let mut mac = key.start(&[]).unwrap();
    std::io::copy(&mut &message[..], &mut mac).unwrap();
    assert_eq!(mac.check(&tag_of(&*key, &[], &message)), Ok(()));
}
