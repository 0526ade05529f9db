//! Slices of the wrong length get an error, and nothing is written.

use crate::batches::Batch;
use crate::support::{during, macs, on_each_backend};
use aes_round::LengthMismatch;
use areion::Areion512Md;
use conformance::schemes::{AEADS, KEY_WRAPS, MACS};
use mac_common::BatchError;

/// Checks that `accepts` takes slices of `right` bytes, and no others.
#[track_caller]
fn only_length(right: usize, accepts: impl Fn(&[u8]) -> bool) {
    let accepted: Vec<_> = (0..=65).filter(|&len| accepts(&[7; 65][..len])).collect();
    assert_eq!(accepted, [right]);
}

#[test]
fn keys_and_nonces_must_have_the_exact_length() {
    for scheme in MACS.iter() {
        let spec = &scheme.spec;
        let (key, nonce) = (vec![1; spec.key_len], vec![2; spec.nonce_len]);
        during(&spec.name, || {
            only_length(key.len(), |key| (scheme.new_key)(key).is_some());
            only_length(key.len(), |key| (scheme.new_nonced)(key, &nonce).is_some());
            only_length(nonce.len(), |nonce| {
                (scheme.new_nonced)(&key, nonce).is_some()
            });
            if let Some(new) = scheme.new_zero_nonce {
                only_length(key.len(), |key| new(key).is_some());
            }
        });
    }
    for scheme in AEADS.iter() {
        let accepts = |key: &[u8]| (scheme.new_key)(key).is_some();
        during(&scheme.spec.name, || {
            only_length(scheme.spec.key_len, accepts)
        });
    }
    for scheme in KEY_WRAPS.iter() {
        only_length(16, |key| (scheme.new_key)(key).is_some());
    }
}

/// Counts of inputs, and of places for outputs.
const UNEQUAL: [(usize, usize); 6] = [(0, 1), (1, 0), (1, 2), (2, 1), (20, 19), (64, 65)];

#[test]
fn unequal_mac_batches_write_no_tag_and_mark_every_job_invalid() {
    for (scheme, ad_len) in macs().flat_map(|scheme| [(scheme, 0), (scheme, 5)]) {
        let batch = Batch::shaped(scheme, &[(ad_len, 3); 65]);
        let (jobs, tag_len) = (batch.jobs(), scheme.spec.tag_len);
        on_each_backend(&scheme.spec.name, || {
            for (inputs, outputs) in UNEQUAL {
                let mut tags = vec![0xa5; outputs * tag_len];
                let result = batch.caller.mac_batch(&jobs[..inputs], &mut tags);
                assert_eq!(result, Err(LengthMismatch { inputs, outputs }));
                assert!(tags.iter().all(|&byte| byte == 0xa5));

                for (tags, verdicts) in [(outputs, inputs), (inputs, outputs), (outputs, outputs)] {
                    let (tags, mut valid) = (&batch.tags[..tags * tag_len], vec![true; verdicts]);
                    let result = batch.caller.verify_batch(&jobs[..inputs], tags, &mut valid);
                    assert_eq!(
                        result,
                        Err(BatchError::Length(LengthMismatch { inputs, outputs }))
                    );
                    assert!(!valid.contains(&true));
                }
            }
        });
    }
}

#[test]
fn unequal_hash_batches_write_nothing() {
    on_each_backend("Areion", || {
        for (inputs, outputs) in UNEQUAL {
            let mut digests = vec![[0xa5; 32]; outputs];
            let results = [
                areion::dm256_batch(&vec![[1; 32]; inputs], &mut digests),
                areion::dm512_batch(&vec![[1; 64]; inputs], &mut digests),
                Areion512Md::digest_batch(&vec![&b"abc"[..]; inputs], &mut digests),
            ];
            assert_eq!(results, [Err(LengthMismatch { inputs, outputs }); 3]);
            assert_eq!(digests, vec![[0xa5; 32]; outputs]);
        }
    });
}

#[test]
fn a_length_mismatch_names_both_lengths() {
    let message = LengthMismatch {
        inputs: 31,
        outputs: 47,
    }
    .to_string();
    assert!(
        message.contains("31") && message.contains("47"),
        "{message}"
    );
}
