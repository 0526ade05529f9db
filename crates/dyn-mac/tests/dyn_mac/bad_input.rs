//! Wrong lengths: the error has both numbers, and nothing is written.

use crate::{Batch, bytes, every_key, tag_of};
use dyn_mac::{Algorithm, Error, by_name};

const UNTOUCHED: u8 = 0xAA;

fn lengths_but(right: usize) -> impl Iterator<Item = usize> {
    let lengths = [
        0,
        1,
        15,
        16,
        17,
        32,
        right.saturating_sub(1),
        right + 1,
        2 * right,
    ];
    lengths.into_iter().filter(move |&len| len != right)
}

#[test]
fn keys() {
    // HMAC takes a key of any length.
    for algorithm in Algorithm::ALL
        .iter()
        .filter(|&&algorithm| algorithm != Algorithm::HmacSha256)
    {
        let expected = algorithm.key_len();
        for actual in lengths_but(expected) {
            let error = by_name(algorithm.name(), &bytes(actual, 0)).unwrap_err();
            assert_eq!(error, Error::KeyLength { expected, actual });
        }
    }
}

#[test]
fn nonces() {
    for key in every_key() {
        let expected = key.nonce_len();
        for actual in lengths_but(expected) {
            let error = Err(Error::NonceLength { expected, actual });
            let (nonce, mut tag) = (vec![0; actual], vec![UNTOUCHED; key.tag_len()]);
            assert_eq!(key.mac(&nonce, b"", &mut tag), error);
            assert!(tag.iter().all(|&byte| byte == UNTOUCHED));
            assert_eq!(key.verify(&nonce, b"", &tag), error);
            assert_eq!(key.start(&nonce).map(drop), error);
        }
    }
}

#[test]
fn tags_even_when_they_begin_rightly() {
    for key in every_key() {
        let (nonce, expected) = (bytes(key.nonce_len(), 0), key.tag_len());
        for actual in lengths_but(expected) {
            let error = Err(Error::TagLength { expected, actual });
            let mut tag = tag_of(&*key, &nonce, b"");
            tag.resize(actual, 0);
            assert_eq!(key.verify(&nonce, b"", &tag), error);
            assert_eq!(key.start(&nonce).unwrap().check(&tag), error);

            tag.fill(UNTOUCHED);
            assert_eq!(key.mac(&nonce, b"", &mut tag), error);
            assert_eq!(key.start(&nonce).unwrap().finish(&mut tag), error);
            assert!(tag.iter().all(|&byte| byte == UNTOUCHED));
        }
    }
}

#[test]
fn batches() {
    const JOBS: usize = 70;
    for key in every_key() {
        let refused = |jobs: &[(&[u8], &[u8])], tags: &[u8], error| {
            let (mut room, mut valid) = (vec![UNTOUCHED; tags.len()], [true; JOBS]);
            assert_eq!(key.mac_batch(jobs, &mut room), Err(error));
            assert!(room.iter().all(|&byte| byte == UNTOUCHED));
            assert_eq!(key.verify_batch(jobs, tags, &mut valid), Err(error));
            assert_eq!(valid, [false; JOBS]);
        };
        let batch = Batch::new(&*key, JOBS);
        let (mut jobs, tags) = (batch.jobs(), batch.tags(&*key));

        let expected = tags.len();
        for actual in lengths_but(expected) {
            let mut tags = tags.clone();
            tags.resize(actual, 0);
            refused(&jobs, &tags, Error::TagLength { expected, actual });
        }

        for actual in lengths_but(JOBS) {
            let (expected, mut valid) = (JOBS, vec![true; actual]);
            let result = key.verify_batch(&jobs, &tags, &mut valid);
            assert_eq!(result, Err(Error::VerdictCount { expected, actual }));
            assert!(!valid.contains(&true));
        }

        // In the last job, after a whole window of good ones.
        jobs[JOBS - 1].0 = b"odd";
        let (expected, actual) = (key.nonce_len(), 3);
        refused(&jobs, &tags, Error::NonceLength { expected, actual });
    }
}

#[test]
fn messages_give_both_lengths_and_no_key_bytes() {
    let key = by_name("lemac-zero-nonce", &[0xAB; 16]).unwrap();
    let text = |result: Result<(), Error>| result.unwrap_err().to_string();
    assert_eq!(
        text(key.verify(&[0; 12], b"", &[0; 16])),
        "the nonce has 12 bytes, but this MAC takes 0"
    );
    assert_eq!(
        text(key.verify(&[], b"", &[0; 32])),
        "expected 16 bytes of tag, but got 32"
    );
    assert_eq!(
        text(key.verify_batch(&[], &[], &mut [true; 2])),
        "the batch has 0 jobs, but `valid` has length 2"
    );
    assert_eq!(
        format!("{key:?}"),
        "DynMacKey { nonce_len: 0, tag_len: 16, .. }"
    );
    assert_eq!(format!("{:?}", key.start(&[]).unwrap()), "DynMac { .. }");

    let swapped = by_name("hunter2", b"lemac").unwrap_err();
    assert!(!format!("{swapped} {swapped:?}").contains("hunter2"));
}
