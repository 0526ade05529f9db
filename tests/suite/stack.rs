//! Stack use must not grow with the message, with the number of jobs, or with an invalid tag.

use crate::batches::Batch;
use crate::support::thread::measure_peak_stack;
use crate::support::{
    Sample, aeads, answers, forge, macs, on_each_backend, quick, subjects, subsampled,
};
use conformance::aead::AnyPacket;
use conformance::input::Output;
use conformance::stream::Verify;
use digest::KeyInit;
use dyn_mac::{Algorithm, KeyConfig, Keyring};
use std::hint::black_box;

/// The heap's own calls vary a little in depth.
const SLACK: usize = 768;

#[track_caller]
fn does_not_grow(small: impl Fn() + Sync, large: impl Fn() + Sync) {
    let (small, large) = (measure_peak_stack(small), measure_peak_stack(large));
    assert!(large <= small + SLACK, "from {small} to {large} bytes");
}

#[test]
#[should_panic = "bytes"]
fn growth_would_be_noticed() {
    fn recurse(depth: usize) {
        if depth > 0 {
            recurse(black_box(depth - 1));
            black_box(depth);
        }
    }
    does_not_grow(|| recurse(10), || recurse(2000));
}

#[test]
fn use_does_not_grow_with_the_message() {
    // Both end alike, so that they take the same paths.
    let lens = [3 << 10, if quick() { 6 << 10 } else { 15 << 10 }].map(|len| len + 1023);
    for subject in subjects() {
        let answers = answers(subject, lens.map(|len| (len, len)));
        if let [small, large] = &answers[..] {
            on_each_backend(&subject.spec().name, || {
                does_not_grow(
                    || subject.check_singly(small.0.input(), &small.1),
                    || subject.check_singly(large.0.input(), &large.1),
                );
            });
        }
    }
}

#[test]
fn use_does_not_grow_with_the_number_of_jobs() {
    let many = if quick() { 64 * 3 + 7 } else { 64 * 16 + 7 };
    for subject in
        subjects().filter(|subject| subject.spec().has_groups && subject.spec().lanes < Some(3))
    {
        let (sample, expected) = answers(subject, [(0, 70)]).remove(0);
        let batch = |copies| subject.check_batch(sample.input(), &expected, copies);
        on_each_backend(&subject.spec().name, || {
            does_not_grow(|| batch(64 + 7), || batch(many))
        });
    }
}

#[test]
fn use_does_not_grow_with_the_number_of_tags_to_verify() {
    for scheme in macs().filter(|scheme| scheme.spec.lanes < Some(3)) {
        let batch = Batch::new(scheme, &[9; 64 * 3 + 7]);
        let jobs = batch.jobs();
        let verify = |count| {
            let (tags, valid) = (
                &batch.tags[..count * scheme.spec.tag_len],
                &mut vec![false; count],
            );
            assert_eq!(
                batch.caller.verify_batch(&jobs[..count], tags, valid),
                Ok(())
            );
        };
        on_each_backend(&scheme.spec.name, || {
            does_not_grow(|| verify(64 + 7), || verify(jobs.len()))
        });
    }
}

/// `accepts` must reject a forged `tag` within 512 bytes more stack than it needs to accept `tag`.
fn check_forgery(name: &str, tag: &[u8], accepts: impl Fn(&[u8]) -> bool + Sync) {
    let forged = forge(tag);
    on_each_backend(name, || {
        let measure =
            |tag: &[u8], is_valid| measure_peak_stack(|| assert_eq!(accepts(tag), is_valid));
        let (valid, invalid) = (measure(tag, true), measure(&forged, false));
        assert!(
            invalid <= valid + 512,
            "{valid} bytes for a valid tag, and {invalid} for an invalid one"
        );
    });
}

#[test]
fn an_invalid_tag_of_a_mac_takes_little_more() {
    for scheme in subsampled(macs()) {
        let name = &scheme.spec.name;
        for (
            Sample {
                key,
                nonce,
                ad,
                message,
            },
            Output { tag, .. },
        ) in &answers(scheme, [(0, 64), (13, 3000)])
        {
            let key = scheme.key(key);
            check_forgery(name, tag, |tag| match key.with_ad() {
                Some(key) if !ad.is_empty() => key.verify_with_ad(nonce, ad, message, tag),
                _ => key.verify(nonce, message, tag),
            });
            check_forgery(name, tag, |tag| {
                let mut stream = key.start_after(nonce, ad);
                stream.absorb(message);
                stream.accepts(Verify::Slice, tag)
            });
        }
        for count in [2, 19] {
            let batch = Batch::new(scheme, &vec![70; count]);
            let jobs = batch.jobs();
            check_forgery(name, &batch.tags, |tags| {
                batch
                    .caller
                    .verify_batch(&jobs, tags, &mut [false; 19][..count])
                    .is_ok()
            });
        }
    }
}

#[test]
fn an_invalid_tag_of_an_aead_takes_little_more() {
    for scheme in subsampled(aeads()) {
        let name = &scheme.spec.name;
        for (Sample { key, nonce, ad, .. }, Output { ciphertext, tag }) in
            &answers(scheme, [(0, 64), (13, 1500)])
        {
            let key = &*scheme.key(key);
            check_forgery(name, tag, |tag| {
                key.open(nonce, ad, ciphertext.clone().as_mut_slice().into(), tag)
                    .is_ok()
            });
            let count = scheme.spec.count_batch_jobs();
            check_forgery(name, &tag.repeat(count), |tags| {
                let to_packet = |_| AnyPacket {
                    key,
                    nonce,
                    ad,
                    buffer: ciphertext.clone(),
                };
                let mut packets = Vec::from_iter((0..count).map(to_packet));
                (scheme.batches.open)(&mut packets, tags, &mut [false; 17][..count]).is_ok()
            });
        }
    }
}

#[test]
fn an_invalid_wrapped_key_takes_little_more() {
    let key = areion::Areion512Kwf::new(&[7; 16].into());
    check_forgery("Areion512-KWF", &key.wrap_key(b"", &[9; 16]), |wrapped| {
        key.unwrap_key(b"", wrapped.try_into().unwrap()).is_ok()
    });
}

pub fn list_keyrings() -> [Keyring; 2] {
    [Algorithm::HmacSha256, Algorithm::Smac12ZeroNonce]
        .map(|algorithm| Keyring::new(b"", 1, [KeyConfig::new(1, algorithm, &[7; 32])]).unwrap())
}

#[test]
fn an_invalid_signature_takes_little_more() {
    for keyring in list_keyrings() {
        let signature = keyring.sign(&[b"alice"]);
        let (id, tag) = signature.split_at(4);
        check_forgery(&format!("{keyring:?}"), tag, |tag| {
            keyring.verify(&[b"alice"], &[id, tag].concat()).is_ok()
        });
    }
}

/// The part `footprint` has the tighter limit for a microcontroller.
#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn key_set_up_and_derive_take_under_6_kib() {
    macro_rules! check {
        ($($type:ty),*) => {$(
            on_each_backend(stringify!($type), || {
                let new = measure_peak_stack(|| _ = black_box(&<$type>::new(black_box(&Default::default()))));
                let derive = measure_peak_stack(|| _ = black_box(&<$type>::derive(black_box(&[7; 32]), b"")));
                assert!(new.max(derive) < 6 << 10, "{new} bytes for `new`, and {derive} for `derive`");
            });
        )*};
    }
    check!(
        lemac::LeMacKey,
        lemac::LeMac,
        petitmac::PetitMacKey,
        smac::Smac1Key,
        smac::Aes256CtrSmac1,
        areion::Areion256Opp,
        aes_aegis::Aegis256
    );
}
