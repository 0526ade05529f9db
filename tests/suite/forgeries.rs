//! Inputs that differ a little must not share a tag. These tests need no reference, so they
//! would also catch a mistake that the reference shared.

use crate::support::{Sample, flip, macs, on_each_backend, stride, subsampled};
use conformance::mac::MacScheme;
use conformance::schemes::KEY_WRAPS;
use std::collections::HashMap;

/// Checks that the variants of one input, and the input itself, all have different tags.
fn all_tags_differ(variants: impl Fn(&MacScheme, &Sample) -> Vec<(String, Sample)>) {
    for scheme in macs() {
        // Every lane gets a word of the message, and the last word is partial.
        let sample = Sample::new(scheme, 1, (17, scheme.spec.row.max(32) + 5));
        let variants = variants(scheme, &sample);
        on_each_backend(&scheme.spec.name, || {
            let key = scheme.key(&sample.key);
            let mut seen = HashMap::from([(key.tag_of(sample.input()), "the original")]);
            for (name, variant) in &variants {
                let tag = if variant.key == sample.key {
                    key.tag_of(variant.input())
                } else {
                    scheme.key(&variant.key).tag_of(variant.input())
                };
                assert_eq!(seen.insert(tag, name), None, "shares its tag with {name}");
            }
        });
    }
}

fn changed(sample: &Sample, change: impl FnOnce(&mut Sample)) -> Sample {
    let mut sample = sample.clone();
    change(&mut sample);
    sample
}

#[test]
fn flipping_any_input_bit_changes_the_tag() {
    type Part = fn(&mut Sample) -> &mut Vec<u8>;
    let parts: [(&str, Part); 4] = [
        ("key", |sample| &mut sample.key),
        ("nonce", |sample| &mut sample.nonce),
        ("associated data", |sample| &mut sample.ad),
        ("message", |sample| &mut sample.message),
    ];
    all_tags_differ(|_, sample| {
        let mut variants = Vec::new();
        for (name, part) in parts {
            let bytes = part(&mut sample.clone()).clone();
            for bit in subsampled(0..8 * bytes.len()) {
                let variant = changed(sample, |sample| *part(sample) = flip(&bytes, bit));
                variants.push((format!("bit {bit} of the {name}"), variant));
            }
        }
        variants
    });
}

#[test]
fn swapping_any_two_words_changes_the_tag() {
    all_tags_differ(|_, sample| {
        let words = sample.message.len() / 16;
        let pairs = (0..words).flat_map(|i| (0..i).map(move |j| (i, j)));
        let swap = |(i, j)| {
            let swap = |sample: &mut Sample| sample.message.as_chunks_mut::<16>().0.swap(i, j);
            (format!("words {i} and {j} swapped"), changed(sample, swap))
        };
        subsampled(pairs).map(swap).collect()
    });
}

#[test]
fn moving_bytes_between_associated_data_and_message_changes_the_tag() {
    all_tags_differ(|scheme, sample| {
        let mut variants = Vec::new();
        let random = [&sample.ad[..], &sample.message].concat();
        // Zeros are what the padding adds, so only the lengths tell these apart.
        for (name, bytes) in [("zeros", vec![0; random.len()]), ("bytes", random)] {
            for at in subsampled(0..=bytes.len()).filter(|_| scheme.spec.takes_ad) {
                let (ad, message) = (bytes[..at].to_vec(), bytes[at..].to_vec());
                let variant = Sample {
                    ad,
                    message,
                    ..sample.clone()
                };
                if variant != *sample {
                    variants.push((format!("{name} split at {at}"), variant));
                }
            }
        }
        variants
    });
}

#[test]
fn appending_what_looks_like_padding_changes_the_tag() {
    all_tags_differ(|scheme, sample| {
        let endings = [0x00, 0x01, 0x80].map(|marker| (marker, 0..=scheme.spec.row));
        let endings = endings
            .into_iter()
            .flat_map(|(marker, zeros)| zeros.map(move |n| (marker, n)));
        let append = |(marker, zeros)| {
            let ending = [vec![marker], vec![0; zeros]].concat();
            let variant = changed(sample, |sample| sample.message.extend(ending));
            (format!("{marker:02x} and {zeros} zeros appended"), variant)
        };
        subsampled(endings.step_by(stride(scheme, 7)))
            .map(append)
            .collect()
    });
}

#[test]
fn a_changed_wrapped_key_is_refused() {
    for scheme in subsampled(KEY_WRAPS.iter().rev()) {
        let Sample {
            key, ad, message, ..
        } = Sample::new(scheme, 2, (5, 0));
        on_each_backend(&scheme.spec.name, || {
            let wrapper = scheme.key(&key);
            let wrapped = wrapper.wrap(&ad, &message);
            for bit in subsampled(0..512) {
                assert_eq!(wrapper.unwrap(&ad, &flip(&wrapped, bit)), None, "bit {bit}");
            }
            for bit in subsampled(0..8 * ad.len()) {
                assert_eq!(wrapper.unwrap(&flip(&ad, bit), &wrapped), None, "bit {bit}");
            }
            assert_eq!(scheme.key(&flip(&key, 127)).unwrap(&ad, &wrapped), None);
        });
    }
}

/// A changed ciphertext spoils the whole block, which hides a comparison that skips a part.
/// These are made from the inside, with just one bit of the key, hash or padding wrong.
#[test]
fn unwrapping_checks_every_redundant_bit() {
    use conformance::reference::areion::{md, p512, pad};
    use conformance::reference::xor;

    for scheme in subsampled(KEY_WRAPS.iter().rev()) {
        let Sample {
            key, ad, message, ..
        } = Sample::new(scheme, 3, (5, 0));
        let block = [&key[..], &md(&ad), &pad(16, &message)].concat();
        let whitening = [&key[..], &[0; 48]].concat();
        let redundant = (0..8 * 48).chain(8 * (48 + message.len())..512);
        let forge = |bit| (bit, xor(&p512(&flip(&block, bit)), &whitening));
        let forgeries: Vec<_> = subsampled(redundant).map(forge).collect();
        on_each_backend(&scheme.spec.name, || {
            for (bit, forgery) in &forgeries {
                assert_eq!(scheme.key(&key).unwrap(&ad, forgery), None, "bit {bit}");
            }
        });
    }
}
