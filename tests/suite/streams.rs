//! Incremental MACs: the tag must not depend on how the bytes arrive.

use crate::support::{
    BackendLock, Sample, answers, during, flip, macs, on_each_backend, quick, subsampled,
};
use aes_round::Backend;
use conformance::mac::{AnyKey, MacScheme};
use conformance::stream::{Stream, Verify};
use std::io::IoSlice;

/// Runs `body` for every MAC, back end and shape, with a key and the right tag.
fn for_each_sample<I: IntoIterator<Item = (usize, usize)>>(
    shapes: impl Fn(&MacScheme) -> I,
    body: impl Fn(&MacScheme, &dyn AnyKey, &Sample, &[u8]),
) {
    for scheme in macs() {
        let answers = answers(scheme, shapes(scheme));
        on_each_backend(&scheme.spec.name, || {
            for (sample, expected) in &answers {
                let key = scheme.key(&sample.key);
                during(sample, || body(scheme, &*key, sample, &expected.tag));
            }
        });
    }
}

/// The state from `start`, and the owning one if there is no associated data.
fn starts<'k>(
    scheme: &MacScheme,
    key: &'k dyn AnyKey,
    sample: &Sample,
) -> Vec<Box<dyn Stream + 'k>> {
    let mut streams = vec![key.start_after(&sample.nonce, &sample.ad)];
    if sample.ad.is_empty() {
        streams.push((scheme.new_nonced)(&sample.key, &sample.nonce).unwrap());
    }
    streams
}

#[test]
fn every_split_of_every_length() {
    let shapes = |scheme: &MacScheme| {
        let row = scheme.spec.row;
        // The square of a wide row is too much, so those get the lengths around a boundary.
        let shapes: Vec<_> = match scheme.spec.lanes {
            None => subsampled(0..=(2 * row + 1).max(65))
                .map(|len| (0, len))
                .collect(),
            Some(_) => vec![(0, row), (13, row + 17)],
        };
        shapes
    };
    for_each_sample(shapes, |_, key, sample, tag| {
        for at in subsampled((0..=sample.message.len()).rev()) {
            let mut stream = key.start_after(&sample.nonce, &sample.ad);
            stream.absorb(&sample.message[..at]);
            stream.absorb(&sample.message[at..]);
            assert_eq!(stream.tag(), tag, "split at {at}");
        }
    });
}

#[test]
fn pieces_of_every_size_between_empty_updates() {
    let shapes = |scheme: &MacScheme| [(5, 4 * scheme.spec.row + 21)];
    for_each_sample(shapes, |scheme, key, sample, tag| {
        let row = scheme.spec.row;
        for size in subsampled((1..=33).chain([row - 1, row, row + 1, 2 * row + 7])) {
            for mut stream in starts(scheme, key, sample) {
                for piece in sample.message.chunks(size) {
                    stream.absorb(&[]);
                    stream.absorb(piece);
                }
                stream.absorb(&[]);
                assert_eq!(stream.tag(), tag, "pieces of {size}");
            }
        }
    });
}

#[test]
fn every_split_of_the_associated_data() {
    let shapes = |scheme: &MacScheme| {
        let shapes = [(scheme.spec.row + 17, 19), (16, 0)];
        shapes
            .into_iter()
            .take(if scheme.spec.takes_ad { 2 } else { 0 })
    };
    for_each_sample(shapes, |_, key, sample, tag| {
        for at in subsampled(0..=sample.ad.len()) {
            let mut stream = key.with_ad().unwrap().start_with_ad(&sample.nonce);
            for piece in [&sample.ad[..at], &[], &sample.ad[at..]] {
                stream.absorb(piece);
            }
            let mut stream = stream.message();
            stream.absorb(&sample.message);
            assert_eq!(stream.tag(), tag, "split at {at}");
        }
    });
}

#[test]
fn clones_and_moves_in_mid_stream() {
    let shapes = |scheme: &MacScheme| [(0, 3 * scheme.spec.row + 85)];
    for_each_sample(shapes, |scheme, key, sample, tag| {
        let cloned_key = key.fork();
        let under_zero = scheme
            .new_zero_nonce
            .map(|new| (new, key.mac(scheme.get_zero_nonce(), &sample.message)));
        for at in subsampled((0..sample.message.len()).rev().step_by(scheme.spec.row / 3)) {
            let (head, tail) = sample.message.split_at(at);
            for stream in starts(scheme, &*cloned_key, sample) {
                assert_eq!(stream.chain(head).chain(tail).tag(), tag, "moved at {at}");
            }
            if let Some((new, tag)) = &under_zero {
                let mut original = new(&sample.key).unwrap();
                original.absorb(head);
                let clone = original.fork();
                // A wipe of the original must not reach the clone.
                assert_eq!(&original.chain(tail).tag(), tag, "moved at {at}");
                assert_eq!(&clone.chain(tail).tag(), tag, "cloned at {at}");
            }
        }
    });
}

#[test]
fn the_back_end_may_change_in_mid_stream() {
    for scheme in macs() {
        let row = scheme.spec.row;
        let (sample, expected) = answers(scheme, [(row + 3, 5 * row + 9)]).remove(0);
        let lock = BackendLock::acquire();
        for first in Backend::available() {
            for second in Backend::available() {
                let key = lock.on(first, || scheme.key(&sample.key));
                let mut stream = lock.on(second, || key.start_after(&sample.nonce, &sample.ad));
                let turns = [first, second].into_iter().cycle();
                for (piece, backend) in sample.message.chunks(row + row / 2 + 1).zip(turns) {
                    lock.on(backend, || stream.absorb(piece));
                }
                let tag = lock.on(first, || stream.tag());
                assert_eq!(
                    tag, expected.tag,
                    "{} on {first} and {second}",
                    scheme.spec.name
                );
            }
        }
    }
}

#[test]
fn io_write_takes_every_slice() {
    for_each_sample(
        |_| [(0, 333)],
        |scheme, key, sample, tag| {
            for mut stream in starts(scheme, key, sample) {
                for piece in sample.message.chunks(200) {
                    let slices = Vec::from_iter(
                        [&[][..]]
                            .into_iter()
                            .chain(piece.chunks(90))
                            .map(IoSlice::new),
                    );
                    assert_eq!(stream.write_and_flush(&slices).unwrap(), piece.len());
                }
                let mut written = vec![0; tag.len()];
                stream.tag_into(&mut written);
                assert_eq!(written, tag);
            }
        },
    );
}

#[test]
fn only_the_exact_tag_is_accepted() {
    for_each_sample(
        |_| [(0, 21), (7, 21)],
        |scheme, key, sample, tag| {
            let Sample {
                nonce, ad, message, ..
            } = sample;
            let stream = || starts(scheme, key, sample).pop().unwrap().chain(message);
            assert!(stream().accepts(Verify::Slice, tag));

            let extended = [tag, &[0; 33]].concat();
            for len in subsampled(0..extended.len()).filter(|&len| len != tag.len()) {
                assert!(
                    !stream().accepts(Verify::Slice, &extended[..len]),
                    "a tag of {len} bytes"
                );
                assert!(
                    !key.verify(nonce, message, &extended[..len]),
                    "a tag of {len} bytes"
                );
            }
            // The comparison does not depend on the lane count, so those get one bit of each byte.
            let step = if scheme.spec.lanes.is_some() || quick() {
                7
            } else {
                1
            };
            for bit in (0..8 * tag.len()).step_by(step) {
                let wrong = flip(tag, bit);
                let accepted = match key.with_ad() {
                    Some(key) if !ad.is_empty() => key.verify_with_ad(nonce, ad, message, &wrong),
                    _ => {
                        key.verify(nonce, message, &wrong)
                            || stream().accepts(Verify::Slice, &wrong)
                    }
                };
                assert!(!accepted, "bit {bit} of the tag");
            }
        },
    );
}

#[test]
fn a_truncated_tag_needs_half_and_ten_bytes_or_all() {
    for_each_sample(
        |_| [(0, 21)],
        |scheme, key, sample, tag| {
            let under_zero = scheme
                .new_zero_nonce
                .map(|new| (new, key.mac(scheme.get_zero_nonce(), &sample.message)));
            let check = |start: &dyn Fn() -> Box<dyn Stream>, tag: &[u8]| {
                let accepts = |how, part: &[u8]| start().chain(&sample.message).accepts(how, part);
                for len in 0..=tag.len() {
                    let (left, right) = (&tag[..len], &tag[tag.len() - len..]);
                    for (how, part) in [
                        (Verify::TruncatedLeft, left),
                        (Verify::TruncatedRight, right),
                    ] {
                        assert_eq!(
                            accepts(how, part),
                            len == tag.len() || len >= 10 && 2 * len >= tag.len(),
                            "{how:?}, {len} bytes"
                        );
                        assert!(len == 0 || !accepts(how, &flip(part, 8 * len - 1)));
                        assert!(len == 0 || !accepts(how, &flip(part, 0)));
                    }
                }
                assert!(!accepts(Verify::TruncatedLeft, &[tag, &[0]].concat()));
                assert!(!accepts(Verify::TruncatedRight, &[&[0], tag].concat()));
            };
            check(
                &|| (scheme.new_nonced)(&sample.key, &sample.nonce).unwrap(),
                tag,
            );
            if let Some((new, tag)) = under_zero {
                check(&|| new(&sample.key).unwrap(), &tag);
            }
        },
    );
}

#[test]
fn a_refused_message_does_not_join_the_next() {
    for_each_sample(
        |scheme| scheme.new_zero_nonce.map(|_| (0, 200)),
        |scheme, key, sample, _| {
            let tag = key.mac(scheme.get_zero_nonce(), &sample.message);
            let mut mac = scheme.new_zero_nonce.unwrap()(&sample.key).unwrap();
            for (received, right) in [
                (&tag[..15], false),
                (&tag, true),
                (&flip(&tag, 0), false),
                (&tag, true),
            ] {
                mac.absorb(&sample.message);
                assert_eq!(mac.accepts_and_restarts(received), right);
            }
        },
    );
}
