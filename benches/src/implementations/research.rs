//! The research designs.

use super::ewcdm_family::plain;
use crate::implementation::{Implementation, Work};
use ewcdm::{Key, Scheme};
use research_macs::*;
use scheme_list::reference::{ewcdm::Frame, research::*};
use scheme_list::specs;

pub fn all() -> Vec<Implementation> {
    vec![
        design::<CandidateC1>(CANDIDATE_C1, 7.0, 4.0 / 5.0),
        design::<CandidateC2>(CANDIDATE_C2, 6.0, 6.0 / 7.0),
        design::<CandidateC3>(CANDIDATE_C3, 4.0, 4.0 / 6.0),
        design::<CandidateC4>(CANDIDATE_C4, 2.0, 2.0 / 4.0),
        design::<RingS6A6>(RING_S6_A6, 6.0, 1.0),
        design::<RingS7A6>(RING_S7_A6, 6.0, 6.0 / 7.0),
        design::<RingS8A6>(RING_S8_A6, 6.0, 6.0 / 8.0),
        design::<RingS9A9>(RING_S9_A9, 9.0, 1.0),
        design::<RingS7A5>(RING_S7_A5, 5.0, 5.0 / 7.0),
        design::<RingS8A5>(RING_S8_A5, 5.0, 5.0 / 8.0),
    ]
}

/// `chain` is the rounds in the slowest ring of words, over the steps that it takes to go round.
fn design<S: Scheme>(frame: Frame, rounds: f64, chain: f64) -> Implementation {
    let work = Work {
        block: frame.block,
        lanes: 1,
        narrow: rounds,
        wide: 0.0,
        chain,
        fixed: S::BLANK_STEPS as f64 * rounds + 10.0 * S::FOLDED as f64 + 20.0,
    };
    plain::<Key<S>>(specs::ewcdm(S::NAME, S::NAME, frame), work).implementation
}
