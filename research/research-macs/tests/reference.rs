//! Each design's tag against the reference, on every back end.
//!
//! Streams and batches are the frame's, and slow to compile ten times. The conformance suite covers
//! them under its feature `research`.

use aes_round::Backend;
use ewcdm::prelude::KeyInit;
use ewcdm::{Key, Scheme};
use research_macs::*;
use scheme_list::reference::{ewcdm::Frame, research::*};

const KEY: [u8; 16] = *b"sixteen byte key";
const NONCE: [u8; 16] = *b"and then a nonce";

fn agrees<S: Scheme>(frame: Frame) {
    let bytes = Vec::from_iter((0..1000_u32).map(|i| (i * i % 251) as u8));
    for len in (0..=5 * frame.block).step_by(7).chain([frame.block, 1000]) {
        let expected = frame.tag(&KEY, &NONCE, &bytes[..len]);
        for backend in Backend::available() {
            backend.select().unwrap();
            let tag = Key::<S>::new(&KEY.into()).mac(&NONCE, &bytes[..len]);
            assert_eq!(
                tag.as_ref(),
                expected,
                "{}, {len} bytes, {backend}",
                S::NAME
            );
        }
    }
}

/// One test, because the back end is one choice for the whole process.
#[test]
fn every_design_agrees_with_the_reference() {
    agrees::<CandidateC1>(CANDIDATE_C1);
    agrees::<CandidateC2>(CANDIDATE_C2);
    agrees::<CandidateC3>(CANDIDATE_C3);
    agrees::<CandidateC4>(CANDIDATE_C4);
    agrees::<RingS6A6>(RING_S6_A6);
    agrees::<RingS7A6>(RING_S7_A6);
    agrees::<RingS8A6>(RING_S8_A6);
    agrees::<RingS9A9>(RING_S9_A9);
    agrees::<RingS7A5>(RING_S7_A5);
    agrees::<RingS8A5>(RING_S8_A5);
}
