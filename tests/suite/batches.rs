//! A batch must equal single calls, whatever the number and the lengths of its jobs.

use crate::support::{Sample, during, macs, noise, on_each_backend, quick, subsampled};
use conformance::hashes::Md;
use conformance::mac::{AnyJob, AnyKey, MacScheme};
use conformance::reference::areion::md;
use conformance::schemes::BLOCK_FUNCTIONS;
use conformance::subject::Shape;
use mac_common::BatchError;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

/// The message lengths of many batches.
fn mixes(row: usize) -> Vec<Vec<usize>> {
    let mut runner = TestRunner::deterministic();
    let len = prop_oneof![1 => Just(0), 4 => 0..100_usize, 2 => 0..5 * row, 1 => 0..1600_usize];
    let mut random = |count| {
        let lens = prop::collection::vec(len.clone(), count);
        lens.new_tree(&mut runner).unwrap().current()
    };
    let mut mixes: Vec<_> = subsampled((0..=70).chain([127, 128, 129, 200]))
        .map(&mut random)
        .collect();

    // One length for all, with every kind of ending.
    mixes.extend(subsampled((0..=4 * row).rev()).map(|len| vec![len; 16 + len % 3]));
    mixes.extend(subsampled(0..=70).map(|count| vec![64; count]));
    // Lanes that end one after another.
    mixes.push((0..40).map(|i| i * row / 3).collect());
    for place in subsampled([9, 0, 19]) {
        let mut lens = random(20);
        lens[place] = if quick() { 5000 } else { 40_000 };
        mixes.push(lens);
    }
    mixes
}

/// Jobs with a key and a nonce each, and the reference's tags for them.
pub struct Batch {
    samples: Vec<Sample>,
    keys: Vec<Box<dyn AnyKey>>,
    /// Names the scheme, even when there are no jobs.
    pub caller: Box<dyn AnyKey>,
    pub tags: Vec<u8>,
}

impl Batch {
    pub fn new(scheme: &MacScheme, lens: &[usize]) -> Self {
        Self::shaped(scheme, &Vec::from_iter(lens.iter().map(|&len| (0, len))))
    }

    pub fn shaped(scheme: &MacScheme, shapes: &[Shape]) -> Self {
        let sample = |(&shape, seed)| Sample::new(scheme, seed, shape);
        let samples: Vec<_> = shapes.iter().zip(0..).map(sample).collect();
        let tag = |sample: &Sample| scheme.spec.expect(sample.input()).tag;
        Self {
            keys: samples
                .iter()
                .map(|sample| scheme.key(&sample.key))
                .collect(),
            caller: scheme.key(&vec![0; scheme.spec.key_len]),
            tags: samples.iter().flat_map(tag).collect(),
            samples,
        }
    }

    pub fn jobs(&self) -> Vec<AnyJob<'_>> {
        let jobs = self.keys.iter().zip(&self.samples);
        jobs.map(
            |(
                key,
                Sample {
                    nonce, ad, message, ..
                },
            )| AnyJob {
                key: &**key,
                nonce,
                ad,
                message,
            },
        )
        .collect()
    }
}

#[test]
fn mac_batches_equal_single_calls() {
    for scheme in macs() {
        // Wide modes fill the registers by themselves, and there are 45 of them.
        let step = if scheme.spec.lanes > Some(1) { 29 } else { 1 };
        for lens in mixes(scheme.spec.row.min(128)).iter().rev().step_by(step) {
            let batch = Batch::new(scheme, lens);
            let jobs = batch.jobs();
            on_each_backend(&format!("{} on {lens:?}", scheme.spec.name), || {
                let mut tags = vec![0xa5; batch.tags.len()];
                batch.caller.mac_batch(&jobs, &mut tags).unwrap();
                assert_eq!(tags, batch.tags);
            });
        }
    }
}

/// The mixes again, each with headers of one length, of two, or of many.
pub fn mixes_with_headers() -> Vec<Vec<Shape>> {
    let headers: [fn(usize, usize) -> usize; 4] = [
        |mix, _| 1 + mix % 67,
        |_, job| [13, 16, 9][job % 3],
        |mix, job| job % 2 * (mix % 50),
        |mix, job| (mix + 7 * job) % 70,
    ];
    let with_headers = |(mix, lens): (usize, Vec<usize>)| {
        let shapes = lens.into_iter().enumerate();
        shapes
            .map(|(job, len)| (headers[mix % 4](mix, job), len))
            .collect()
    };
    mixes(16)
        .into_iter()
        .enumerate()
        .map(with_headers)
        .collect()
}

#[test]
fn batches_with_associated_data_equal_single_calls() {
    let mixes = mixes_with_headers();
    for scheme in macs().filter(|scheme| scheme.spec.takes_ad) {
        let step = if scheme.spec.lanes.is_some() { 59 } else { 1 };
        for shapes in mixes.iter().rev().step_by(step) {
            let batch = Batch::shaped(scheme, shapes);
            let (jobs, caller) = (batch.jobs(), batch.caller.with_ad().unwrap());
            on_each_backend(&format!("{} on {shapes:?}", scheme.spec.name), || {
                let mut tags = vec![0xa5; batch.tags.len()];
                caller.mac_batch_with_ad(&jobs, &mut tags).unwrap();
                assert_eq!(tags, batch.tags);
            });
        }
    }
}

/// A vector whose lanes all have one key loads it only once.
#[test]
fn one_job_may_have_another_key_than_the_rest() {
    for scheme in macs().filter(|scheme| scheme.spec.lanes.is_none()) {
        let batch = Batch::new(scheme, &[70; 17]);
        for odd in subsampled((0..=17).rev()).chain([3]) {
            let (mut jobs, mut expected) = (batch.jobs(), Vec::new());
            for (i, job) in jobs.iter_mut().enumerate() {
                let owner = usize::from(i == odd);
                job.key = &*batch.keys[owner];
                let mut input = batch.samples[i].input();
                input.key = &batch.samples[owner].key;
                expected.extend(scheme.spec.expect(input).tag);
            }
            on_each_backend(&format!("{}, job {odd}", scheme.spec.name), || {
                let mut tags = vec![0xa5; expected.len()];
                batch.caller.mac_batch(&jobs, &mut tags).unwrap();
                assert_eq!(tags, expected);
            });
        }
    }
}

#[test]
fn one_bad_tag_marks_that_job_alone() {
    for scheme in macs() {
        let counts: &[usize] = match scheme.spec.lanes {
            None if !quick() => &[0, 1, 2, 17, 70, 130],
            None => &[0, 1, 66],
            Some(_) => &[0, 1, 5],
        };
        for (&count, ad_len) in counts.iter().flat_map(|count| [(count, 0), (count, 13)]) {
            let shapes: Vec<_> = (0..count).map(|i| (ad_len, i * 29 % 70)).collect();
            let batch = Batch::shaped(scheme, &shapes);
            let (jobs, tag_len) = (batch.jobs(), scheme.spec.tag_len);
            on_each_backend(&scheme.spec.name, || {
                let mut valid = vec![false; count];
                assert_eq!(
                    batch.caller.verify_batch(&jobs, &batch.tags, &mut valid),
                    Ok(())
                );
                assert_eq!(valid, vec![true; count]);

                for bad in subsampled((0..count).rev().step_by(count / 20 + 1)) {
                    let mut tags = batch.tags.clone();
                    tags[bad * tag_len + (tag_len - 1 + bad) % tag_len] ^= 0x10;
                    valid.fill(true);
                    assert_eq!(
                        batch.caller.verify_batch(&jobs, &tags, &mut valid),
                        Err(BatchError::WrongTag)
                    );
                    assert_eq!(valid, Vec::from_iter((0..count).map(|i| i != bad)));
                }
            });
        }
    }
}

#[test]
fn digest_batches_equal_single_calls() {
    for lens in mixes(32) {
        let messages: Vec<_> = lens
            .iter()
            .zip(0..)
            .map(|(&len, seed)| noise(seed, len))
            .collect();
        let messages: Vec<_> = messages.iter().map(Vec::as_slice).collect();
        let digests: Vec<_> = messages.iter().copied().flat_map(md).collect();
        on_each_backend(&format!("{lens:?}"), || {
            assert_eq!(Md::batch(&messages), digests)
        });
    }
}

#[test]
fn block_batches_equal_single_calls() {
    for function in BLOCK_FUNCTIONS.iter() {
        let (spec, mut inputs, mut outputs) = (&function.spec, Vec::new(), Vec::new());
        for seed in 0..200 {
            let sample = Sample::new(function, seed, (0, 0));
            outputs.extend(spec.expect(sample.input()).tag);
            inputs.extend(sample.message);
        }
        on_each_backend(&spec.name, || {
            for count in subsampled((0..=70).chain([127, 128, 129, 200])) {
                let batch = during(count, || function.batch(&inputs[..count * spec.row]));
                assert_eq!(batch, outputs[..count * spec.tag_len], "{count} blocks");
            }
        });
    }
}
