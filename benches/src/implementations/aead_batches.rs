//! Batches of an AEAD, and the same packets by single calls.

use super::calls::{new_key, prefix};
use crate::case::{Call, Case, Traffic};
use crate::implementation::{Implementation, Timed};
use crate::input::{self, Cursor, Input, JOBS, KEYS, MIXED_PERIOD};
use crate::loops::{time, with_scratch};
use aead::{AeadInOut, KeyInit};
use aead_session::Cipher;
use aes_round::Array;
use mac_common::Packet;
use std::time::Duration;

/// One of our AEADs.
pub trait Aead: Cipher + AeadInOut + KeyInit + 'static {}

impl<A: Cipher + AeadInOut + KeyInit + 'static> Aead for A {}

/// How often a steady batch is sealed off the clock, to be opened as often on it.
const LAYERS: usize = 16;

pub fn add<A: Aead>(mut c: Implementation) -> Implementation {
    let keys: &[A] = Vec::from_iter(KEYS.iter().map(new_key)).leak();
    for call in [
        Call::Batch,
        Call::OpenBatch,
        Call::Singles,
        Call::OpenSingles,
    ] {
        c.add(call, JOBS, move |case| prepare(case, keys));
    }
    for call in [Call::SessionBatch, Call::SessionOpenBatch] {
        c.add(call, JOBS, super::sessions::prepare::<A>);
    }
    c
}

#[inline(never)]
fn seal_batch<A: Aead>(packets: &mut [Packet<'_, A>], tags: &mut [A::TagBytes]) {
    A::seal_batch(packets, tags).expect("a tag per packet");
}

#[inline(never)]
fn seal_singly<A: Aead>(packets: &mut [Packet<'_, A>], tags: &mut [A::TagBytes]) {
    for (packet, tag) in packets.iter_mut().zip(tags) {
        let (nonce, buffer) = (prefix(packet.nonce.as_ref()), &mut *packet.buffer);
        let sealed = packet
            .key
            .encrypt_inout_detached(nonce, packet.ad, buffer.into());
        tag.as_mut()
            .copy_from_slice(&sealed.expect("a length within the limits"));
    }
}

#[inline(never)]
fn open_batch<A: Aead>(packets: &mut [Packet<'_, A>], tags: &[A::TagBytes], valid: &mut [bool]) {
    _ = A::open_batch(packets, tags, valid);
}

#[inline(never)]
fn open_singly<A: Aead>(packets: &mut [Packet<'_, A>], tags: &[A::TagBytes], valid: &mut [bool]) {
    for ((packet, tag), is_valid) in packets.iter_mut().zip(tags).zip(valid) {
        let (nonce, tag) = (prefix(packet.nonce.as_ref()), prefix(tag.as_ref()));
        let buffer = (&mut *packet.buffer).into();
        *is_valid = packet
            .key
            .decrypt_inout_detached(nonce, packet.ad, buffer, tag)
            .is_ok();
    }
}

/// Single calls are checked against the reference elsewhere, and a batch must agree with them.
fn check<A: Aead>(case: Case, packets: &mut [Packet<'_, A>]) {
    let mut expected_tags = vec![A::TagBytes::filled(0); packets.len()];
    let (mut tags, mut valid) = (expected_tags.clone(), vec![false; packets.len()]);
    seal_singly(packets, &mut expected_tags);
    open_batch(packets, &expected_tags, &mut valid);
    seal_batch(packets, &mut tags);
    let is_equal = Array::flatten(&tags) == Array::flatten(&expected_tags);
    assert!(
        is_equal && !valid.contains(&false),
        "invalid result from {case}"
    );
}

/// Times the case's call on each batch among the packets, `repeats` times.
fn time_round<A: Aead>(case: Case, packets: &mut [Packet<'_, A>], repeats: usize) -> Duration {
    let (count, job_count) = (packets.len(), case.jobs.unwrap_or(JOBS));
    let mut layers = vec![A::TagBytes::filled(0); count * repeats];
    let mut seal_layers = |seal: fn(&mut [Packet<'_, A>], &mut [A::TagBytes])| {
        time(1, || {
            for tags in layers.chunks_mut(count) {
                for (packets, tags) in packets
                    .chunks_mut(job_count)
                    .zip(tags.chunks_mut(job_count))
                {
                    seal(packets, tags);
                }
            }
        })
    };
    let open = match case.call {
        Call::Batch => return seal_layers(seal_batch),
        Call::Singles => return seal_layers(seal_singly),
        Call::OpenBatch => open_batch,
        _ => open_singly,
    };
    seal_layers(seal_batch);
    let expected = Vec::from_iter(
        (0..count).map(|_| case.traffic != Traffic::Mixed || fastrand::u8(..10) != 0),
    );
    for (tag, &is_valid) in layers.iter_mut().zip(&expected) {
        tag[0] ^= u8::from(!is_valid);
    }
    let mut valid = vec![false; count];
    let elapsed = time(1, || {
        for tags in layers.chunks(count).rev() {
            let outputs = tags.chunks(job_count).zip(valid.chunks_mut(job_count));
            for (packets, (tags, valid)) in packets.chunks_mut(job_count).zip(outputs) {
                open(packets, tags, valid);
            }
        }
    });
    assert!(valid == expected, "{case} does not open");
    elapsed
}

/// Packets borrow their buffers, so each round of batches is built off the clock.
fn prepare<A: Aead>(case: Case, keys: &'static [A]) -> Timed {
    let job_count = case.jobs.unwrap_or(JOBS);
    let inputs = Input::list_batches(case, job_count);
    let (round_len, repeats) = match case.traffic {
        Traffic::Steady => (job_count, LAYERS * JOBS.div_ceil(job_count)),
        _ => (MIXED_PERIOD / job_count * job_count, 1),
    };
    let mut cursor = Cursor::new(case, inputs.len() / round_len);
    let page_end_count = if case.is_at_page_end { job_count } else { 0 };
    let mut at_page_ends =
        Vec::from_iter((0..page_end_count).map(|_| input::allocate_at_page_end(case.len)));
    let mut with_packets = move |round: usize, run: &mut dyn FnMut(&mut [Packet<'_, A>])| {
        let inputs = &inputs[round * round_len..][..round_len];
        let len: usize = inputs
            .iter()
            .map(|i| input::get_stride(i.message.len()))
            .sum();
        let start = if case.traffic == Traffic::Uncached {
            round * len
        } else {
            0
        };
        with_scratch(case, start + len, |bytes| {
            let (mut bytes, mut at_page_ends) = (&mut bytes[start..], at_page_ends.iter_mut());
            run(&mut Vec::from_iter(inputs.iter().map(|i| {
                let slot = bytes.split_off_mut(..input::get_stride(i.message.len()));
                let slot = at_page_ends.next().map(|slot| &mut **slot).or(slot);
                Packet {
                    key: &keys[usize::from(i.key[0])],
                    nonce: &Array::whole(i.nonce)[0],
                    ad: i.ad,
                    buffer: &mut slot.expect("a slot per packet")[..i.message.len()],
                }
            })));
        });
    };
    if case.traffic == Traffic::Uncached {
        with_scratch(case, input::UNCACHED_LEN, |_| {});
    }
    with_packets(0, &mut |packets| check(case, &mut packets[..job_count]));

    Box::new(move |calls| {
        let repeats = repeats.min(calls as usize);
        let calls_per_round = round_len / job_count * repeats;
        let (round_count, mut elapsed) =
            ((calls as usize).div_ceil(calls_per_round), Duration::ZERO);
        for round in cursor.take(round_count) {
            with_packets(round, &mut |packets| {
                elapsed += time_round(case, packets, repeats)
            });
        }
        elapsed.mul_f64(calls as f64 / (round_count * calls_per_round) as f64)
    })
}
