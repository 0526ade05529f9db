//! What an AEAD must refuse, and what it must not reveal.

use crate::support::{
    Sample, aeads, answers, during, flip, noise, on_each_backend, quick, subsampled,
};
use aead::inout::InOutBuf;
use conformance::aead::{AeadKey, AeadScheme};
use conformance::input::{Input, Output};
use conformance::subject::Shape;
use std::collections::HashSet;

/// Checks that opening fails and leaves zeros in a separate output, and in place the ciphertext.
#[track_caller]
fn refuses(key: &dyn AeadKey, nonce: &[u8], ad: &[u8], ciphertext: &[u8], tag: &[u8]) {
    let zeros = vec![0; ciphertext.len()];
    let mut output = vec![0xa5; ciphertext.len()];
    let buffer = InOutBuf::new(ciphertext, &mut output).unwrap();
    assert_eq!(key.open(nonce, ad, buffer, tag), Err(aead::Error));
    assert_eq!(output, zeros, "between buffers");

    output.copy_from_slice(ciphertext);
    assert_eq!(
        key.open(nonce, ad, (&mut output[..]).into(), tag),
        Err(aead::Error)
    );
    assert_eq!(output, ciphertext, "in place");
}

/// Runs `body` for every AEAD, back end and shape, on what the reference sealed.
fn for_each_sealed(
    shapes: impl IntoIterator<Item = Shape>,
    body: impl Fn(&dyn AeadKey, &Sample, &Output),
) {
    let shapes: Vec<_> = shapes.into_iter().collect();
    for scheme in aeads() {
        let answers = answers(scheme, shapes.iter().copied());
        on_each_backend(&scheme.spec.name, || {
            for (sample, sealed) in &answers {
                during(sample, || body(&*scheme.key(&sample.key), sample, sealed));
            }
        });
    }
}

#[test]
fn a_bad_tag_leaves_the_ciphertext_and_no_plaintext_at_every_length() {
    let lens = subsampled((0..=200).chain((201..2500).step_by(97)));
    for_each_sealed(
        lens.map(|len| (1 + len % 70, len)),
        |key, sample, sealed| {
            let (Sample { nonce, ad, .. }, Output { ciphertext, tag }) = (sample, sealed);
            // A different bit at each length.
            let spoil =
                |bytes: &[u8]| flip(bytes, 1009 * (ciphertext.len() + 1) % (8 * bytes.len()));
            refuses(key, nonce, ad, ciphertext, &spoil(tag));
            refuses(key, nonce, &spoil(ad), ciphertext, tag);
            if !ciphertext.is_empty() {
                refuses(key, nonce, ad, &spoil(ciphertext), tag);
            }
        },
    );
}

#[test]
fn a_second_key_opens_what_the_first_refused() {
    for scheme in aeads() {
        let answers = answers(
            scheme,
            subsampled([(13, 1500), (0, 1), (5, 47), (0, 64), (70, 333)]),
        );
        let new_key = scheme.key(&noise(99, scheme.spec.key_len));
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
                let buffer = &mut ciphertext.clone()[..];
                assert_eq!(
                    new_key.open(nonce, ad, buffer.into(), tag),
                    Err(aead::Error)
                );
                assert_eq!(scheme.key(key).open(nonce, ad, buffer.into(), tag), Ok(()));
                assert_eq!(buffer, message);
            }
        });
    }
}

#[test]
fn flipping_any_bit_is_refused() {
    for_each_sealed([(35, 69)], |key, sample, sealed| {
        let parts = [&sample.nonce, &sample.ad, &sealed.ciphertext, &sealed.tag];
        for (i, part) in parts.into_iter().enumerate() {
            for bit in subsampled(0..8 * part.len()) {
                let (mut parts, flipped) = (parts, flip(part, bit));
                parts[i] = &flipped;
                let [nonce, ad, ciphertext, tag] = parts;
                during(format_args!("part {i}, bit {bit}"), || {
                    refuses(key, nonce, ad, ciphertext, tag)
                });
            }
        }
    });
}

#[test]
fn cutting_or_padding_is_refused() {
    let lens = subsampled([63, 0, 1, 16, 31, 32, 33, 64, 65, 96]);
    for_each_sealed(lens.map(|len| (len, len)), |key, sample, sealed| {
        let (Sample { nonce, ad, .. }, Output { ciphertext, tag }) = (sample, sealed);
        let resized = |bytes: &[u8]| {
            let mut variants: Vec<_> = (0..bytes.len()).map(|len| bytes[..len].to_vec()).collect();
            // Pad as each scheme does, to every nearby boundary.
            for marker in [0x00, 0x01] {
                for block in [1, 16, 32, 64] {
                    let mut padded = [bytes, &[marker]].concat();
                    padded.resize(padded.len().next_multiple_of(block), 0);
                    variants.push(padded);
                }
            }
            subsampled(variants.into_iter().rev())
        };
        resized(ciphertext).for_each(|ciphertext| refuses(key, nonce, ad, &ciphertext, tag));
        resized(ad).for_each(|ad| refuses(key, nonce, &ad, ciphertext, tag));
    });
}

#[test]
fn moving_bytes_between_associated_data_and_ciphertext_is_refused() {
    for_each_sealed(
        subsampled([(64, 64), (0, 32), (32, 0), (13, 70)]),
        |key, sample, sealed| {
            let bytes = [&sample.ad[..], &sealed.ciphertext].concat();
            for at in subsampled(0..=bytes.len()).filter(|&at| at != sample.ad.len()) {
                refuses(key, &sample.nonce, &bytes[..at], &bytes[at..], &sealed.tag);
            }
        },
    );
}

#[test]
fn an_attached_tag_must_be_whole() {
    for_each_sealed([(3, 0), (3, 9)], |key, sample, sealed| {
        let open = |bytes: &[u8]| key.open_attached(&sample.nonce, &sample.ad, bytes);
        let whole = [&sealed.ciphertext[..], &sealed.tag].concat();
        assert_eq!(open(&whole).as_ref(), Ok(&sample.message));
        for len in subsampled(0..whole.len()) {
            assert_eq!(open(&whole[..len]), Err(aead::Error), "cut to {len} bytes");
        }
        assert_eq!(open(&[&whole[..], &[0]].concat()), Err(aead::Error));
    });
}

/// Checks that no word occurs twice.
fn no_word_repeats<'a>(ciphertexts: impl IntoIterator<Item = &'a [u8]>) {
    let mut seen = HashSet::new();
    for word in ciphertexts
        .into_iter()
        .flat_map(|bytes| bytes.as_chunks::<16>().0)
    {
        assert!(seen.insert(word), "two nonces share key stream");
    }
}

#[test]
fn neighbouring_nonces_share_no_key_stream() {
    for scheme in aeads() {
        let key = scheme.key(&noise(4, scheme.spec.key_len));
        // A counter may sit at any byte of the nonce.
        let zero = vec![0; scheme.spec.nonce_len];
        let mut nonces = vec![zero.clone()];
        for (byte, count) in subsampled(
            (0..zero.len())
                .rev()
                .flat_map(|i| (1..=4).map(move |n| (i, n))),
        ) {
            nonces.push([&zero[..byte], &[count], &zero[byte + 1..]].concat());
        }
        on_each_backend(&scheme.spec.name, || {
            let mut sealed = vec![[0; 320]; nonces.len()];
            for (nonce, zeros) in nonces.iter().zip(&mut sealed) {
                key.seal(nonce, &[], (&mut zeros[..]).into()).unwrap();
            }
            no_word_repeats([sealed.as_flattened()]);
        });
    }
}

#[test]
fn aead_stream_seals_opens_and_repeats_no_key_stream() {
    // Past 256 segments the counter moves into a second byte.
    let (count, len) = if quick() { (4, 96) } else { (260, 96) };
    for scheme in aeads() {
        let Sample { key, nonce, ad, .. } = Sample::new(scheme, 5, (9, 0));
        let (prefix, plain) = (&nonce[5..], vec![vec![0; len]; count]);
        let seal = |(i, message): (usize, &Vec<u8>)| {
            let nonce = &[
                prefix,
                &(i as u32).to_be_bytes(),
                &[u8::from(i == count - 1)],
            ]
            .concat();
            let sealed = scheme.spec.expect(Input {
                key: &key,
                nonce,
                ad: &ad,
                message,
            });
            [sealed.ciphertext, sealed.tag].concat()
        };
        let expected: Vec<_> = plain.iter().enumerate().map(seal).collect();

        on_each_backend(&scheme.spec.name, || {
            let (key, mut segments) = (scheme.key(&key), plain.clone());
            key.seal_stream(prefix, &ad, &mut segments).unwrap();
            assert_eq!(segments, expected);
            no_word_repeats(segments.iter().map(|segment| &segment[..len]));
            key.open_stream(prefix, &ad, &mut segments).unwrap();
            assert_eq!(segments, plain);

            let cut_short = &mut expected[..2].to_vec();
            assert!(key.open_stream(prefix, &ad, cut_short).is_err());
            let mut reordered = expected.clone();
            reordered.swap(0, 1);
            assert!(key.open_stream(prefix, &ad, &mut reordered).is_err());
        });
    }
}

#[test]
fn the_fused_and_the_generic_smac_aead_open_each_other() {
    let form = |form| aeads().filter(move |scheme| scheme.spec.name.ends_with(form));
    let sizes = |scheme: &AeadScheme| (scheme.spec.key_len, scheme.spec.tag_len);
    let mut pairs = 0;
    for generic in form("generic") {
        let fused = form("fused").find(|fused| sizes(fused) == sizes(generic));
        let schemes = [generic, fused.unwrap()];
        on_each_backend(&generic.spec.name, || {
            // The counter carries into its second byte at 4 KiB, and its third at 1 MiB.
            let third_byte_carry = (!quick()).then_some((1 << 20) + 100);
            for len in subsampled([4200, 0, 1, 100, 1500]).chain(third_byte_carry) {
                let Sample {
                    key,
                    nonce,
                    ad,
                    message,
                } = Sample::new(generic, 6, (13, len));
                for [sealer, opener] in [schemes, [schemes[1], schemes[0]]] {
                    let mut buffer = message.clone();
                    let tag = sealer
                        .key(&key)
                        .seal(&nonce, &ad, (&mut buffer[..]).into())
                        .unwrap();
                    opener
                        .key(&key)
                        .open(&nonce, &ad, (&mut buffer[..]).into(), &tag)
                        .unwrap();
                    assert!(buffer == message, "{len} bytes");
                }
            }
        });
        pairs += 1;
    }
    assert_eq!(pairs, 4);
}

#[test]
fn a_bytes_mut_is_sealed_in_place() {
    use smac::{AeadInOut, Aes256CtrSmac1, KeyInit, aead::Aead};

    let (key, nonce) = (Aes256CtrSmac1::new(&[7; 32].into()), &[1; 12].into());
    let mut buffer = bytes::BytesMut::from("hello");
    key.encrypt_in_place(nonce, b"", &mut buffer).unwrap();
    assert_eq!(buffer, key.encrypt(nonce, &b"hello"[..]).unwrap());
    key.decrypt_in_place(nonce, b"", &mut buffer).unwrap();
    assert_eq!(buffer, "hello");
}
