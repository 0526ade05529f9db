//! Lengths that do not fit 32 bits. The ignored tests process gigabytes; run them with
//! `cargo test --release -p conformance long:: -- --ignored`.

use crate::support::BackendLock;
use aes_round::Backend;
use conformance::mac::MacScheme;
use conformance::schemes::MACS;
use digest::Digest;
use hex_literal::hex;

const LEN: u64 = (1 << 32) + 13;

/// A scheme's name, how many zeros of associated data precede [`LEN`] zeros of message, and
/// the reference's tag under a key of bytes 01 and an IV of bytes 02.
const SMAC_TAGS: [(&str, u64, &[u8]); 3] = [
    (
        "smac-1, 16-byte tag",
        0,
        &hex!("4a1e651ff1a3352ed9f929637a01aaef"),
    ),
    (
        "smac-1x16, 16-byte tag",
        LEN,
        &hex!("d44441757c3ccf7eaab2bb33f20eec5e"),
    ),
    (
        "smac-34x5, 20-byte tag",
        0,
        &hex!("9bfc7e7488cf469081c5f20e57d1373407392322"),
    ),
];

/// The reference's Areion512-MD of [`LEN`] zeros.
const MD_DIGEST: [u8; 32] =
    hex!("3f39c7211ffe69396f795db1c3c7edfaa2832f902955735db89456948cace969");

fn mac_named(name: &str) -> &'static MacScheme {
    MACS.iter().find(|scheme| scheme.spec.name == name).unwrap()
}

/// Hands over `len` zeros in pieces that fit no row.
fn feed_zeros(mut len: u64, mut absorb: impl FnMut(&[u8])) {
    let zeros = vec![0; 65_521];
    while len > 0 {
        let piece = len.min(zeros.len() as u64);
        absorb(&zeros[..piece as usize]);
        len -= piece;
    }
}

/// Lengths are counted outside the kernels, so the fastest back end will do.
fn on_the_fastest_backend(body: impl FnOnce()) {
    let lock = BackendLock::acquire();
    lock.on(Backend::current(), body);
}

#[test]
#[ignore = "16 GiB of input"]
fn smac_streams_past_4_gib() {
    for (name, ad_len, tag) in SMAC_TAGS {
        let scheme = mac_named(name);
        on_the_fastest_backend(|| {
            let (key, iv) = (scheme.key(&[1; 32]), vec![2; scheme.spec.nonce_len]);
            let mut stream = key.with_ad().unwrap().start_with_ad(&iv);
            feed_zeros(ad_len, |piece| stream.absorb(piece));
            let mut stream = stream.message();
            feed_zeros(LEN, |piece| stream.absorb(piece));
            assert_eq!(stream.tag(), tag, "{name}");
        });
    }
}

#[test]
#[ignore = "4 GiB of input"]
fn areion512_md_streams_past_4_gib() {
    on_the_fastest_backend(|| {
        let mut hash = areion::Areion512Md::new();
        feed_zeros(LEN, |piece| hash.update(piece));
        assert_eq!(hash.finalize()[..], MD_DIGEST);
    });
}

#[cfg(target_pointer_width = "64")]
mod one_slice {
    use super::{LEN, SMAC_TAGS, mac_named, on_the_fastest_backend};
    use crate::support::Sample;
    use conformance::input::Input;
    use conformance::schemes::AEADS;

    #[test]
    #[ignore = "16 GiB of input"]
    fn smac_past_4_gib() {
        // Zeros that are never written take no memory.
        let message = &vec![0; LEN as usize];
        for (name, ad_len, tag) in SMAC_TAGS {
            let (scheme, key, ad) = (mac_named(name), &[1; 32], &message[..ad_len as usize]);
            let nonce = &vec![2; scheme.spec.nonce_len];
            let input = Input {
                key,
                nonce,
                ad,
                message,
            };
            on_the_fastest_backend(|| assert_eq!(scheme.key(key).tag_of(input), tag, "{name}"));
        }
    }

    #[test]
    #[ignore = "writes 4 GiB of memory"]
    fn the_generic_smac_aead_opens_the_fused_one_past_4_gib() {
        let [fused, generic] = ["fused", "generic"].map(|form| {
            let name = format!("aes256-ctr-smac-1, 32-byte key, 16-byte tag, {form}");
            AEADS
                .iter()
                .find(|scheme| scheme.spec.name == name)
                .unwrap()
        });
        let Sample { key, nonce, ad, .. } = Sample::new(fused, 25, (13, 0));
        let buffer = &mut vec![0; LEN as usize][..];
        on_the_fastest_backend(|| {
            let tag = fused.key(&key).seal(&nonce, &ad, buffer.into()).unwrap();
            generic
                .key(&key)
                .open(&nonce, &ad, buffer.into(), &tag)
                .unwrap();
        });
        assert!(buffer.iter().all(|&byte| byte == 0));
    }

    #[cfg(unix)]
    #[test]
    fn a_message_past_the_counters_range_is_refused_untouched() {
        use crate::support::untouched::with_untouched_buffer;
        use crate::support::{announce, on_each_backend, quick};

        if quick() {
            // Emulators keep a record of every page.
            return announce("SKIPPED in a quick run: messages past the counter's range");
        }
        let mapped = with_untouched_buffer(1 << 38, |pages| {
            for scheme in AEADS
                .iter()
                .filter(|scheme| scheme.spec.name.contains("smac"))
            {
                let block = if scheme.spec.name.contains("chacha") {
                    64
                } else {
                    16
                };
                // There are 2^32 blocks of key stream, and the MAC takes the first 48 bytes.
                let buffer = &mut pages[..(block << 32) - 48 + 1];
                let Sample { key, nonce, .. } = Sample::new(scheme, 26, (0, 0));
                let (key, tag) = (scheme.key(&key), vec![0; scheme.spec.tag_len]);
                on_each_backend(&scheme.spec.name, || {
                    assert_eq!(key.seal(&nonce, &[], buffer.into()), Err(aead::Error));
                    assert_eq!(key.open(&nonce, &[], buffer.into(), &tag), Err(aead::Error));
                });
            }
        });
        if let Err(error) = mapped {
            announce(format!("SKIPPED: no 256 GiB of addresses: {error}"));
        }
    }
}
