//! Every scheme, through every interface, against the known answers and the reference.

use crate::support::vectors::{self, Case};
use crate::support::{
    Sample, answers, during, noise, on_each_backend, quick, stride, subjects, subsampled,
};
use conformance::input::Output;
use conformance::schemes;
use conformance::subject::{Shape, Subject};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::ops::RangeInclusive;

/// Whether a case is for these sizes. One file serves several.
fn applies(subject: &dyn Subject, case: &Case) -> bool {
    let (spec, len) = (subject.spec(), case.message.len());
    case.lanes == spec.lanes && case.key.len() == spec.key_len && subject.fit((0, len)).1 == len
}

#[test]
fn known_answers() {
    let mut unused = Vec::new();
    let all = schemes::subjects();
    let files = all.iter().filter_map(|subject| subject.spec().vectors);
    for file in std::collections::BTreeSet::from_iter(files) {
        let users = all.iter().filter(|s| s.spec().vectors == Some(file));
        for case in vectors::load(file) {
            let users: Vec<_> = users.clone().filter(|s| applies(**s, &case)).collect();
            if users.is_empty() {
                unused.push(case.to_string());
            }
            for subject in users {
                during(&case, || check_known_answer(*subject, &case));
            }
        }
    }
    assert!(unused.is_empty(), "no scheme was held to {unused:?}");
}

fn check_known_answer(subject: &'static dyn Subject, case: &Case) {
    let (spec, input) = (subject.spec(), case.input());
    // A long ciphertext is known only by its digest, which the reference's must match.
    let ciphertext = spec.expect(input).ciphertext;
    assert!(case.has_ciphertext(&ciphertext));
    let expected = Output::from((ciphertext, case.output[..spec.tag_len].to_vec()));
    on_each_backend(&spec.name, || {
        subject.check_every_interface(input, &expected)
    });
}

fn sweep<I: IntoIterator<Item = Shape>>(shapes: impl Fn(&dyn Subject) -> I) {
    for subject in subjects() {
        let answers = answers(subject, subsampled(shapes(subject)));
        on_each_backend(&subject.spec().name, || {
            for (sample, expected) in &answers {
                during(sample, || subject.check_singly(sample.input(), expected));
            }
        });
    }
}

/// Every length to past the three rows after which rate 3/4 repeats itself.
fn a_few_rows(subject: &dyn Subject) -> RangeInclusive<usize> {
    match subject.spec() {
        spec if spec.lanes.is_some() => 0..=3 * spec.row + 17,
        spec => 0..=300.max(4 * spec.row + 1),
    }
}

#[test]
fn every_message_length() {
    sweep(|subject| a_few_rows(subject).map(|len| (0, len)));
}

#[test]
fn associated_data_of_many_lengths() {
    // The message starts in every lane, and ends at a different byte each time.
    sweep(|subject| {
        let lens = a_few_rows(subject).step_by(stride(subject, 5));
        lens.map(|len| (len, len * 7 % 83))
    });
}

#[test]
fn messages_of_many_lengths_after_associated_data() {
    sweep(|subject| {
        let lens = a_few_rows(subject);
        let shapes = [13, 32, 97].map(|ad_len| lens.clone().map(move |len| (ad_len, len)));
        shapes.into_iter().flatten().step_by(stride(subject, 17))
    });
}

/// The widest kernels take 2 KiB at a time. This leaves them every count of whole blocks.
#[test]
fn lengths_that_fill_the_widest_kernels() {
    sweep(|subject| {
        let lens = (300..4400).step_by(31).chain([1024, 2048, 4096]);
        let shapes = lens.flat_map(|len| [(len % 3 * 13, len), (len, 13)]);
        shapes.step_by(stride(subject, 47))
    });
}

#[test]
fn long_messages() {
    sweep(|subject| {
        // The reference is slow under an emulator, so a quick run takes shorter inputs.
        let shapes = if quick() {
            [(13, 16384), (0, 2501), (1333, 16)]
        } else {
            [(13, 16384), (0, 70_001), (33_333, 16)]
        };
        shapes.into_iter().step_by(stride(subject, 3))
    });
}

/// Above 512 rows, a mode with more lanes than a pass alternates between its passes.
#[test]
fn many_lanes_on_inputs_of_several_slices() {
    sweep(|subject| {
        let spec = subject.spec();
        let has_passes = !quick() && spec.lanes.is_some_and(|lanes| lanes > 8);
        let len = 513 * spec.row + 5;
        [(13, len), (len, 40)]
            .into_iter()
            .filter(move |_| has_passes)
    });
}

/// From 1 MiB on, the widest registers take a loop that prefetches.
#[test]
fn a_message_beyond_the_caches_has_the_tag_of_its_pieces() {
    fn check<const N: usize>(message: &[u8]) {
        let key = smac::Smac1xKey::<N>::from_128_bit_key(&[7; 16]);
        let mut state = key.start(&[1; 15]);
        message
            .chunks(5000)
            .for_each(|piece| smac::Mac::update(&mut state, piece));
        let whole = key.mac(&[1; 15], message).into_bytes();
        assert_eq!(whole, smac::Mac::finalize(state).into_bytes());
    }
    let message = noise(1, if quick() { 20_000 } else { (1 << 20) + 300 });
    on_each_backend("aggregated SMAC-1", || {
        check::<7>(&message);
        check::<16>(&message);
    });
}

fn samples(subject: &dyn Subject) -> impl Strategy<Value = Sample> {
    let len = || prop_oneof![0..40_usize, 0..400_usize, 0..3000_usize];
    let shape = (prop_oneof![Just(0), len()], len());
    // Runs of 00 and ff look like padding, and make carries.
    let bytes = |len| {
        let edges = prop::sample::select(&[0x00, 0x01, 0x80, 0xff]);
        prop_oneof![4 => vec(any::<u8>(), len), 1 => edges.prop_map(move |byte| vec![byte; len])]
    };
    shape.prop_flat_map(move |shape| {
        let (spec, (ad_len, len)) = (subject.spec(), subject.fit(shape));
        [spec.key_len, spec.nonce_len, ad_len, len]
            .map(bytes)
            .prop_map(|[key, nonce, ad, message]| Sample {
                key,
                nonce,
                ad,
                message,
            })
    })
}

#[test]
fn random_inputs() {
    for (subject, seed) in subjects().zip(0..) {
        let mut runner = TestRunner::new(Config {
            cases: if quick() { 2 } else { 16 },
            rng_seed: RngSeed::Fixed(seed),
            failure_persistence: None,
            ..Config::default()
        });
        let agrees = |sample: Sample| {
            let expected = subject.spec().expect(sample.input());
            on_each_backend(&subject.spec().name, || {
                subject.check_singly(sample.input(), &expected);
                subject.check_wrappers(sample.input(), &expected);
            });
            Ok(())
        };
        runner.run(&samples(subject), agrees).unwrap();
    }
}
