//! Frames from a stranger: any bytes, and genuine ones that are changed, repeated or late.

use crate::data::{Bytes, Choice};
use aead_session::{Cipher, Frame, OpenError, Opener, Sealer, WINDOW_LEN};
use arbitrary::Arbitrary;
use std::collections::BTreeSet;

#[derive(Arbitrary, Debug)]
pub struct Call {
    is_aegis: bool,
    header_len: u8,
    /// Each payload, and whether a window of frames is lost before it.
    sent: Vec<(Bytes, Choice)>,
    arrivals: Vec<(Choice, Change)>,
    batch_len: Choice,
}

#[derive(Arbitrary, Debug)]
enum Change {
    None,
    Flip(Choice),
    Truncate(Choice),
    Replace(Vec<u8>),
}

impl Call {
    pub fn run(&self) {
        if self.is_aegis {
            self.run_with::<aes_aegis::Aegis128L>();
        } else {
            self.run_with::<smac::Aes256CtrSmac1>();
        }
    }

    /// Each genuine frame, with its payload.
    fn seal_frames<A: Cipher>(&self, sealer: &Sealer<A>) -> Vec<(Vec<u8>, Vec<u8>)> {
        let (header_len, mut has_gap) = (self.header_len.into(), false);
        let seal = |(payload, gap): &(Bytes, Choice)| {
            // Rarely and once, since it is slow.
            if gap.below(256) == 255 && !std::mem::replace(&mut has_gap, true) {
                (2..WINDOW_LEN).for_each(|_| sealer.seal(&mut [0; 24], 0).unwrap());
            }
            let payload = payload.to_vec();
            let mut frame = [&vec![1; header_len + 8][..], &payload, &[0; 16]].concat();
            sealer.seal(&mut frame, header_len).unwrap();
            (frame, payload)
        };
        self.sent.iter().take(20).map(seal).collect()
    }

    fn run_with<A: Cipher>(&self) {
        let sealer = Sealer::<A>::new(&[7; 16], b"fuzz").unwrap();
        let session = &Opener::<A>::new(&[7; 16], b"fuzz", &sealer.session_id()).unwrap();
        let (genuine, header_len) = (self.seal_frames(&sealer), self.header_len.into());
        let arrivals = Vec::from_iter(self.arrivals.iter().take(80).map(|(index, change)| {
            let mut frame = if genuine.is_empty() {
                Vec::new()
            } else {
                index.of(&genuine).0.clone()
            };
            match change {
                Change::None => {}
                Change::Flip(bit) => bit.flip(&mut frame),
                Change::Truncate(len) => frame.truncate(len.below(frame.len() + 1)),
                Change::Replace(bytes) => frame.clone_from(bytes),
            }
            frame
        }));

        let (mut frames, mut results) = (arrivals.clone(), Vec::new());
        for batch in frames.chunks_mut(1 + self.batch_len.below(80)) {
            if let [frame] = batch {
                results.push(
                    session
                        .open(frame, header_len)
                        .map(|payload| payload.to_vec()),
                );
            } else {
                let batch = batch.iter_mut().map(|bytes| Frame {
                    session,
                    bytes,
                    header_len,
                });
                Opener::open_batch(batch, |_, result| {
                    results.push(result.map(|payload| payload.to_vec()))
                });
            }
        }

        assert_eq!(results.len(), arrivals.len());
        let mut accepted = BTreeSet::new();
        for ((arrival, frame), result) in arrivals.iter().zip(&frames).zip(results) {
            assert!(result.is_ok() || frame == arrival);
            let payload = genuine
                .iter()
                .find(|(frame, _)| frame == arrival)
                .map(|(_, payload)| payload.clone());
            assert_eq!(
                result,
                open_by_model(&mut accepted, arrival.get(header_len..), payload)
            );
        }
    }
}

/// `body` follows the header, and `payload` is given for a genuine frame.
fn open_by_model(
    accepted: &mut BTreeSet<u64>,
    body: Option<&[u8]>,
    payload: Option<Vec<u8>>,
) -> Result<Vec<u8>, OpenError> {
    let body = body
        .filter(|body| body.len() >= 24)
        .ok_or(OpenError::ShortFrame)?;
    let counter = u64::from_be_bytes(body[..8].try_into().unwrap());
    if accepted
        .last()
        .is_some_and(|highest| highest.saturating_sub(counter) >= WINDOW_LEN)
    {
        return Err(OpenError::TooOld);
    }
    if accepted.contains(&counter) {
        return Err(OpenError::Replay);
    }
    let payload = payload.ok_or(OpenError::InvalidTag)?;
    accepted.insert(counter);
    Ok(payload)
}
