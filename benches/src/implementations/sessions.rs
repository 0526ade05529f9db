//! Batches of frames in one session. The case's associated data is each frame's header.

use crate::case::{Call, Case, KIB};
use crate::implementation::Timed;
use crate::input::{JOBS, KEYS, get_stride};
use crate::loops::{time, with_scratch};
use aead_session::{COUNTER_LEN, Cipher, Frame, Opener, Sealer};
use std::{hint::black_box, time::Duration};

/// Frames lie `stride` apart in a buffer, with their payloads aligned as those of a bare batch are.
#[derive(Clone, Copy)]
struct Layout {
    header_len: usize,
    frame_len: usize,
    stride: usize,
}

impl Layout {
    #[inline(always)]
    fn split_frames<'s, 'f, S>(
        self,
        session: &'s S,
        batch: &'f mut [u8],
    ) -> impl Iterator<Item = Frame<'s, 'f, S>> {
        let Self {
            header_len,
            frame_len,
            stride,
        } = self;
        batch.chunks_exact_mut(stride).map(move |slot| Frame {
            session,
            bytes: &mut slot[..frame_len],
            header_len,
        })
    }
}

pub fn prepare<A: Cipher + 'static>(case: Case) -> Timed {
    let sealer = Sealer::<A>::new(&KEYS[0], b"bench").expect("a long secret");
    let opener = Opener::<A>::new(&KEYS[0], b"bench", &sealer.session_id()).expect("a long secret");
    let frame_len = case.ad + case.len + Sealer::<A>::OVERHEAD;
    let layout = Layout {
        header_len: case.ad,
        frame_len,
        stride: get_stride(frame_len),
    };
    let offset = case.offset + (case.ad + COUNTER_LEN).wrapping_neg() % 64;
    let batch_len = case.jobs.unwrap_or(JOBS) * layout.stride;
    // A frame opens once, so each round seals new ones. They stay in the first-level cache if they can.
    let batch_count = (16 * KIB / batch_len).max(1);
    Box::new(move |calls| {
        let (round_count, mut elapsed) = (calls.div_ceil(batch_count as u64), Duration::ZERO);
        with_scratch(Case { offset, ..case }, batch_count * batch_len, |bytes| {
            for _ in 0..round_count {
                let sealing = time(1, || {
                    for batch in bytes.chunks_mut(batch_len) {
                        Sealer::seal_batch(layout.split_frames(&sealer, batch), |_, frame| {
                            _ = black_box(frame.expect("a whole frame").as_ptr())
                        });
                    }
                });
                if case.call == Call::SessionBatch {
                    elapsed += sealing;
                    continue;
                }
                elapsed += time(1, || {
                    for batch in bytes.chunks_mut(batch_len) {
                        Opener::open_batch(layout.split_frames(&opener, batch), |_, payload| {
                            _ = black_box(payload.expect("a new frame").as_ptr())
                        });
                    }
                });
            }
        });
        elapsed.mul_f64(calls as f64 / (round_count * batch_count as u64) as f64)
    })
}
