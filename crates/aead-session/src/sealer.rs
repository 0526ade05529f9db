//! The sending end.

use crate::batch::{Direction, Frame, run_batch};
use crate::cipher::{Cipher, SessionId, derive_session_key, encode_nonce, new_zeroed_key};
use crate::frame::{Parsed, get_overhead};
use crate::{SealError, StartError};
use aes_round::Array;
use aes_round::internal::{Window, in_place};
use core::{
    cell::{Cell, RefCell},
    fmt,
    iter::repeat_n,
    mem::take,
};
use mac_common::internal::{AeadAlgorithm, AsPacket, START_COUNT, seal_packets};

/// What a frame counts towards the data limit, beside its header and payload. So the counter cannot wrap.
const FRAME_COST: u64 = 64;

/// Seals the frames of one session, under a key of its own and nonces that count from zero.
///
/// It is not `Clone`, since a copy would repeat those nonces. **A copied process has such a copy**:
/// after `fork`, or when a virtual machine resumes from a snapshot, start a new sealer.
///
/// Its calls take `&self`, so that the frames of a batch can share it. Threads need a `Mutex`, or
/// better a sealer each.
///
/// ```
/// use aead_session::{COUNTER_LEN, Opener, Sealer};
/// use aes_aegis::Aegis128L;
///
/// let secret = b"stands for your 32 random bytes.";
/// let sealer = Sealer::<Aegis128L>::new(secret, b"example.com link v1")?;
/// let mut frame = [&b"header"[..], &[0; COUNTER_LEN], b"hello", &[0; 16]].concat();
/// sealer.seal(&mut frame, 6)?;
///
/// let opener = Opener::<Aegis128L>::new(secret, b"example.com link v1", &sealer.session_id())?;
/// assert_eq!(opener.open(&mut frame, 6)?, b"hello");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The example takes its cipher from `aes-aegis`.
pub struct Sealer<A: Cipher> {
    key: A,
    session_id: SessionId,
    next_counter: Cell<u64>,
    remaining_bytes: Cell<u64>,
    starts: RefCell<Starts<A>>,
}

/// The start states of the next counters, which the cipher computes side by side for single calls.
struct Starts<A: Cipher> {
    states: <A::Inner as AeadAlgorithm>::Starts,
    /// The counter of the first state.
    first_counter: Option<u64>,
}

impl<A: Cipher> Starts<A> {
    /// The states and the index of `counter` among them, unless a batch took their first counter.
    #[inline(always)]
    fn get_start(
        &mut self,
        key: &A::Inner,
        counter: u64,
    ) -> Option<(&<A::Inner as AeadAlgorithm>::Starts, usize)> {
        let index = counter % START_COUNT as u64;
        if index == 0 {
            let get_nonce = |offset| encode_nonce::<A>(counter + offset as u64);
            self.first_counter = key
                .compute_starts(get_nonce, &mut self.states)
                .then_some(counter);
        }
        (self.first_counter == Some(counter - index)).then_some((&self.states, index as usize))
    }
}

impl<A: Cipher> Sealer<A> {
    /// The bytes of a frame beside its header and its payload: the counter, and the tag.
    pub const OVERHEAD: usize = get_overhead::<A>();

    /// Starts a session, with an ID from the operating system.
    ///
    /// The secret must be random. Both ends give the same `context`; see [`Opener::new`](crate::Opener::new).
    ///
    /// # Errors
    ///
    /// If the secret has fewer than 16 bytes, or the operating system has no random bytes.
    pub fn new(secret: &[u8], context: &[u8]) -> Result<Self, StartError> {
        let mut session_id = SessionId::default();
        getrandom::fill(&mut session_id).map_err(StartError::Random)?;
        let zeroed = || {
            Ok(Self {
                key: new_zeroed_key(),
                session_id,
                next_counter: Cell::new(0),
                remaining_bytes: Cell::new(A::Inner::MAX_BYTES_PER_KEY),
                starts: RefCell::new(Starts {
                    states: Default::default(),
                    first_counter: None,
                }),
            })
        };
        in_place(zeroed, |result| {
            if let Ok(sealer) = result
                && let Err(error) =
                    derive_session_key(&mut sealer.key, secret, context, &session_id)
            {
                *result = Err(StartError::Derive(error));
            }
        })
    }

    /// The ID that the opener needs. Send it once, or in each header.
    pub fn session_id(&self) -> SessionId {
        self.session_id
    }

    /// Seals a frame in place. It has its header, [`COUNTER_LEN`](crate::COUNTER_LEN) bytes for the
    /// counter, the payload, and bytes for the tag.
    ///
    /// # Errors
    ///
    /// A [`SealError`]. Nothing is written then.
    #[inline]
    pub fn seal(&self, frame: &mut [u8], header_len: usize) -> Result<(), SealError> {
        let mut frame = Self::admit(Frame {
            session: self,
            bytes: frame,
            header_len,
        })?;
        let (counter, mut starts) = (frame.get_counter(), self.starts.borrow_mut());
        let (packet, mut tag) = (frame.as_packet(), A::TagBytes::filled(0));
        let start = starts.get_start(packet.key, counter);
        let result = packet.key.seal_from_start(
            start,
            packet.nonce,
            packet.ad,
            packet.buffer.into(),
            tag.as_mut(),
        );
        result.expect("`admit` has accepted the length");
        *frame.get_tag_mut() = tag;
        Ok(())
    }

    /// Seals frames of any sessions side by side, as [`seal`](Self::seal) would in turn, and without allocating.
    ///
    /// `on_result` gets each frame's index, in order, with the sealed frame or its error. The
    /// [crate's front page](crate) has an example.
    #[inline]
    pub fn seal_batch<'s, 'f>(
        frames: impl IntoIterator<Item = Frame<'s, 'f, Self>>,
        on_result: impl FnMut(usize, Result<&'f mut [u8], SealError>),
    ) where
        A: 's,
    {
        run_batch(frames.into_iter(), on_result);
    }
}

impl<'s, 'f, A: Cipher + 's> Direction<'s, 'f> for Sealer<A> {
    type Admitted = Parsed<'s, 'f, A>;
    type Output = A::TagBytes;
    type Error = SealError;

    #[inline(always)]
    fn admit(
        Frame {
            session,
            bytes,
            header_len,
        }: Frame<'s, 'f, Self>,
    ) -> Result<Self::Admitted, SealError> {
        let counter = session.next_counter.get();
        let mut frame = Parsed::new(&session.key, bytes, header_len, |_| counter)
            .ok_or(SealError::ShortFrame)?;
        if !frame.has_accepted_len() {
            return Err(SealError::LongPayload);
        }
        let cost = (header_len + frame.get_len()) as u64 + FRAME_COST;
        let remaining_bytes = session.remaining_bytes.get().checked_sub(cost);
        session.remaining_bytes.set(remaining_bytes.unwrap_or(0));
        remaining_bytes.ok_or(SealError::DataLimit)?;
        session.next_counter.set(counter + 1);
        frame.write_counter(counter);
        Ok(frame)
    }

    #[inline(always)]
    fn crypt(frames: &mut [Self::Admitted], tags: &mut Window<A::TagBytes>) {
        let tags = tags.fill_from(repeat_n(Array::filled(0), frames.len()));
        seal_packets(frames, tags);
    }

    #[inline(always)]
    fn complete(frame: &mut Self::Admitted, tag: A::TagBytes) -> Result<&'f mut [u8], SealError> {
        *frame.get_tag_mut() = tag;
        Ok(take(&mut frame.bytes))
    }
}

impl<A: Cipher> fmt::Debug for Sealer<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sealer").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use aes_aegis::Aegis128L;
    use smac::Aes256CtrSmac1;

    #[test]
    fn the_limit_is_that_of_the_cipher() {
        let sealer = Sealer::<Aes256CtrSmac1>::new(&[7; 16], b"").unwrap();
        assert_eq!(sealer.remaining_bytes.get(), 16 << 48);
        // Ten bytes and three blocks of state take four blocks of key stream.
        sealer.seal(&mut [0; 8 + 10 + 16], 0).unwrap();
        assert!(sealer.remaining_bytes.get() <= (16 << 48) - 4 * 16);
    }

    #[test]
    fn a_sealer_stops_at_its_limit_and_stays_stopped() {
        let sealer = Sealer::<Aegis128L>::new(&[7; 16], b"").unwrap();
        sealer.remaining_bytes.set(3 * (76 + FRAME_COST) - 1);
        let (mut frames, mut errors) = ([[5; 100]; 3], [None; 3]);
        let batch = frames.iter_mut().map(|bytes| Frame {
            session: &sealer,
            bytes,
            header_len: 4,
        });
        Sealer::seal_batch(batch, |index, result| errors[index] = result.err());
        assert_eq!(errors, [None, None, Some(SealError::DataLimit)]);
        assert_eq!(frames[2], [5; 100]);
        assert_eq!(sealer.seal(&mut [0; 24], 0), Err(SealError::DataLimit));
        assert_eq!(sealer.next_counter.get(), 2);
    }
}
