//! The receiver's table of sessions.
//!
//! It lives in memory, so after a restart old packets are accepted once more. A real protocol puts a
//! challenge from the receiver in the context.

use crate::packet::{CONTEXT, Cipher, HEADER_LEN};
use aead_session::{Frame, OpenError, Opener, SessionId};
use anyhow::Result;
use std::collections::HashMap;

pub struct Sessions<'s> {
    secret: &'s [u8],
    /// In boxes, since a table that grows leaves copies behind.
    openers: HashMap<SessionId, Box<Opener<Cipher>>>,
    max_count: usize,
    pub counts: Counts,
}

/// What has become of the packets so far.
#[derive(Default)]
pub struct Counts {
    pub accepted: u64,
    pub forged: u64,
    pub replayed: u64,
    /// Those of new sessions while the table was full.
    pub dropped: u64,
}

impl Counts {
    fn record(&mut self, result: Result<&mut [u8], OpenError>, lines: &mut Vec<u8>) {
        match result {
            Ok(line) => {
                self.accepted += 1;
                lines.extend_from_slice(line);
            }
            Err(OpenError::Replay | OpenError::TooOld) => self.replayed += 1,
            Err(_) => self.forged += 1,
        }
    }
}

impl<'s> Sessions<'s> {
    pub fn new(secret: &'s [u8], max_count: usize) -> Self {
        let (openers, counts) = Default::default();
        Self {
            secret,
            openers,
            max_count,
            counts,
        }
    }

    /// Returns the lines that are genuine and new, in order.
    pub fn open(&mut self, packets: Vec<&mut [u8]>) -> Result<Vec<u8>> {
        let (mut packets, mut lines) = (packets.into_iter().peekable(), Vec::new());
        while packets.peek().is_some() {
            // One batch runs up to the next packet of an unknown session.
            let frames = std::iter::from_fn(|| {
                let session = &**self
                    .openers
                    .get(packets.peek()?.first_chunk::<HEADER_LEN>()?)?;
                Some(Frame {
                    session,
                    bytes: packets.next()?,
                    header_len: HEADER_LEN,
                })
            });
            Opener::open_batch(frames, |_, result| self.counts.record(result, &mut lines));
            if let Some(packet) = packets.next() {
                self.open_first(packet, &mut lines)?;
            }
        }
        Ok(lines)
    }

    /// Adds the packet's session only if its tag is valid, so that forgers cannot fill the table.
    /// No session is evicted, since its packets could then be replayed.
    fn open_first(&mut self, packet: &mut [u8], lines: &mut Vec<u8>) -> Result<()> {
        let Some(&session_id) = packet.first_chunk() else {
            self.counts.forged += 1;
            return Ok(());
        };
        if self.openers.len() >= self.max_count {
            self.counts.dropped += 1;
            return Ok(());
        }
        let opener = Box::new(Opener::new(self.secret, CONTEXT, &session_id)?);
        let result = opener.open(packet, HEADER_LEN);
        if result.is_ok() {
            self.openers.insert(session_id, opener);
        }
        self.counts.record(result, lines);
        Ok(())
    }
}
