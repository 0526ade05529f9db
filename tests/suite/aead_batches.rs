//! A batch must equal single calls, and a forged packet must change nothing for the others.

use crate::batches::mixes_with_headers;
use crate::support::{Sample, aeads, on_each_backend, quick, subsampled};
use aes_round::LengthMismatch;
use conformance::aead::{AeadKey, AeadScheme, AnyPacket, Batches};
use conformance::input::Output;
use conformance::subject::Shape;
use mac_common::BatchError;
use smac::{AeadInOut, Aes256CtrSmac1, KeyInit, Packet};

/// Packets with a key and a nonce each, and what the reference makes of them.
struct Batch {
    sent: Vec<(Sample, Box<dyn AeadKey>, Output)>,
    tags: Vec<u8>,
}

impl Batch {
    fn new(scheme: &AeadScheme, shapes: &[Shape]) -> Self {
        let sent = Vec::from_iter(shapes.iter().zip(0..).map(|(&shape, seed)| {
            let sample = Sample::new(scheme, seed, shape);
            let (key, sealed) = (scheme.key(&sample.key), scheme.spec.expect(sample.input()));
            (sample, key, sealed)
        }));
        let tags = sent
            .iter()
            .flat_map(|(.., sealed)| sealed.tag.clone())
            .collect();
        Self { sent, tags }
    }

    /// The packets, of which `is_sealed` picks those that hold their ciphertext.
    fn packets(&self, is_sealed: impl Fn(usize) -> bool) -> Vec<AnyPacket<'_>> {
        Vec::from_iter(
            self.sent
                .iter()
                .enumerate()
                .map(|(i, (sample, key, sealed))| AnyPacket {
                    key: &**key,
                    nonce: &sample.nonce,
                    ad: &sample.ad,
                    buffer: if is_sealed(i) {
                        &sealed.ciphertext
                    } else {
                        &sample.message
                    }
                    .clone(),
                }),
        )
    }

    #[track_caller]
    fn assert_holds(&self, packets: &[AnyPacket<'_>], is_sealed: impl Fn(usize) -> bool) {
        for (i, (packet, expected)) in packets.iter().zip(self.packets(is_sealed)).enumerate() {
            assert_eq!(packet.buffer, expected.buffer, "packet {i}");
        }
    }
}

#[test]
fn batches_equal_single_calls_and_forgeries_keep_their_ciphertext() {
    let mixes = mixes_with_headers();
    for (n, scheme) in aeads().enumerate() {
        let Batches { seal, open } = scheme.batches;
        // Each scheme takes another subset.
        let step = if scheme.spec.has_groups { 3 } else { 13 };
        for (m, shapes) in mixes.iter().enumerate().skip(n % step).step_by(step) {
            let (batch, count) = (Batch::new(scheme, shapes), shapes.len());
            on_each_backend(&format!("{} on {shapes:?}", scheme.spec.name), || {
                let (mut packets, mut tags) =
                    (batch.packets(|_| false), vec![0xa5; batch.tags.len()]);
                assert_eq!(seal(&mut packets, &mut tags), Ok(()));
                assert_eq!(tags, batch.tags);
                batch.assert_holds(&packets, |_| true);

                // In some mixes none is forged.
                let is_forged = |i: usize| i % 11 == m % 14;
                for (i, tag) in tags.chunks_mut(scheme.spec.tag_len).enumerate() {
                    tag[(i + m) % tag.len()] ^= u8::from(is_forged(i));
                }
                let mut valid = Vec::from_iter((0..count).map(is_forged));
                let expected = if valid.contains(&true) {
                    Err(BatchError::WrongTag)
                } else {
                    Ok(())
                };
                assert_eq!(open(&mut packets, &tags, &mut valid), expected);
                assert_eq!(valid, Vec::from_iter((0..count).map(|i| !is_forged(i))));
                batch.assert_holds(&packets, is_forged);
            });
        }
    }
}

#[test]
fn unequal_slices_are_an_error_before_anything_is_written() {
    for scheme in aeads() {
        let Batches { seal, open } = scheme.batches;
        let (batch, tag_len) = (Batch::new(scheme, &[(5, 20); 65]), scheme.spec.tag_len);
        for (inputs, outputs) in subsampled([(64, 65), (0, 1), (1, 0), (2, 1), (20, 19)]) {
            let error = Err(BatchError::Length(LengthMismatch { inputs, outputs }));
            let (mut packets, mut tags) = (batch.packets(|_| true), vec![0xa5; outputs * tag_len]);
            assert_eq!(seal(&mut packets[..inputs], &mut tags), error);
            assert!(tags.iter().all(|&byte| byte == 0xa5));
            for (tags, results) in [(outputs, inputs), (inputs, outputs)] {
                let mut valid = vec![true; results];
                assert_eq!(
                    open(
                        &mut packets[..inputs],
                        &batch.tags[..tags * tag_len],
                        &mut valid
                    ),
                    error
                );
                assert!(!valid.contains(&true));
            }
            batch.assert_holds(&packets, |_| true);
        }
    }
}

#[test]
fn a_million_packets() {
    let count = if quick() { 1000 } else { 1_000_000 };
    let key = &Aes256CtrSmac1::new(&[7; 32].into());
    let nonces = Vec::from_iter((0..count).map(|i: u128| *i.to_le_bytes().first_chunk().unwrap()));
    let (mut bytes, mut tags) = (vec![[0; 5]; nonces.len()], vec![[0; 16]; nonces.len()]);
    let packets = nonces.iter().zip(&mut bytes);
    let mut packets = Vec::from_iter(packets.map(|(nonce, buffer)| Packet {
        key,
        nonce,
        ad: b"h",
        buffer,
    }));
    let _lock = crate::support::BackendLock::acquire();
    Aes256CtrSmac1::seal_batch(&mut packets, &mut tags).unwrap();
    let last = key.encrypt_inout_detached(
        nonces.last().unwrap().into(),
        b"h",
        (&mut [0; 5][..]).into(),
    );
    assert_eq!(Some(&last.unwrap().0), tags.last());
    Aes256CtrSmac1::open_batch(&mut packets, &tags, &mut vec![false; tags.len()]).unwrap();
    assert!(bytes.iter().all(|bytes| *bytes == [0; 5]));
}

#[cfg(all(unix, target_pointer_width = "64"))]
#[test]
fn a_packet_past_the_counters_range_is_rejected_before_any_other_is_sealed() {
    use crate::support::announce;
    use crate::support::untouched::with_untouched_buffer;

    if quick() {
        return announce("SKIPPED in a quick run: a packet past the counter's range");
    }
    let mapped = with_untouched_buffer((1 << 36) - 47, |too_long| {
        let (key, nonce, mut short) = (&Aes256CtrSmac1::new(&[7; 32].into()), &[1; 12], [0; 9]);
        let buffers = [&mut short[..], too_long];
        let mut packets = buffers.map(|buffer| Packet {
            key,
            nonce,
            ad: &[],
            buffer,
        });
        let (mut tags, mut valid) = ([[0; 16]; 2], [true; 2]);
        assert_eq!(
            Aes256CtrSmac1::seal_batch(&mut packets, &mut tags),
            Err(BatchError::TooLong(1))
        );
        assert_eq!(
            Aes256CtrSmac1::open_batch(&mut packets, &tags, &mut valid),
            Err(BatchError::TooLong(1))
        );
        assert_eq!((short, tags, valid), ([0; 9], [[0; 16]; 2], [false; 2]));
    });
    if let Err(error) = mapped {
        announce(format!("SKIPPED: no 64 GiB of addresses: {error}"));
    }
}
