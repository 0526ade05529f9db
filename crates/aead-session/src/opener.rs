//! The receiving end.

use crate::batch::{Direction, Frame, run_batch};
use crate::cipher::{Cipher, SessionId, derive_session_key, new_zeroed_key};
use crate::frame::Parsed;
use crate::replay_window::ReplayWindow;
use crate::{DeriveError, OpenError};
use aes_round::internal::{Window, in_place};
use core::{fmt, iter::repeat_n};
use mac_common::internal::{AsPacket, PacketRef, open, open_packets, restore_ciphertext};

/// Opens the frames of one session, and accepts each counter once. [`Sealer`](crate::Sealer) has an example.
///
/// It is not `Clone`, since a copy would accept each frame again. Its calls take `&self`, so that the
/// frames of a batch can share it. Threads need a `Mutex`.
pub struct Opener<A: Cipher> {
    key: A,
    window: ReplayWindow,
}

impl<A: Cipher> Opener<A> {
    /// Joins the session with this ID. Anyone can name an ID, so keep the opener only once a frame has opened.
    ///
    /// **A new opener accepts an old session again**, unless `context` is fresh. To reject replays across a
    /// restart, put a random challenge from the receiver in it.
    ///
    /// # Errors
    ///
    /// If the secret has fewer than 16 bytes.
    pub fn new(secret: &[u8], context: &[u8], session_id: &SessionId) -> Result<Self, DeriveError> {
        let zeroed = || {
            Ok(Self {
                key: new_zeroed_key(),
                window: ReplayWindow::new(),
            })
        };
        in_place(zeroed, |result| {
            if let Ok(opener) = result
                && let Err(error) = derive_session_key(&mut opener.key, secret, context, session_id)
            {
                *result = Err(error);
            }
        })
    }

    /// Opens a frame in place, and returns its payload.
    ///
    /// # Errors
    ///
    /// An [`OpenError`]. The frame and the opener are then as they were.
    #[inline]
    pub fn open<'f>(
        &self,
        frame: &'f mut [u8],
        header_len: usize,
    ) -> Result<&'f mut [u8], OpenError> {
        let mut frame = Self::admit(Frame {
            session: self,
            bytes: frame,
            header_len,
        })?
        .frame;
        let (tag, packet) = (*frame.get_tag_mut(), frame.as_packet());
        open(
            packet.key,
            packet.nonce,
            packet.ad,
            packet.buffer.into(),
            tag.as_ref(),
        )
        .map_err(|_| OpenError::InvalidTag)?;
        self.window.insert(frame.get_counter());
        Ok(frame.take_payload())
    }

    /// Opens frames of any sessions side by side, as [`open`](Self::open) would in turn, and without allocating.
    ///
    /// `on_result` gets each frame's index, in order, with its payload or its error. The
    /// [crate's front page](crate) has an example.
    #[inline]
    pub fn open_batch<'s, 'f>(
        frames: impl IntoIterator<Item = Frame<'s, 'f, Self>>,
        on_result: impl FnMut(usize, Result<&'f mut [u8], OpenError>),
    ) where
        A: 's,
    {
        run_batch(frames.into_iter(), on_result);
    }
}

/// A frame whose counter was new when it arrived.
pub(crate) struct Candidate<'s, 'f, A: Cipher> {
    frame: Parsed<'s, 'f, A>,
    window: &'s ReplayWindow,
}

impl<A: Cipher> AsPacket for Candidate<'_, '_, A> {
    type Algorithm = A::Inner;

    #[inline(always)]
    fn get_len(&self) -> usize {
        self.frame.get_len()
    }

    #[inline(always)]
    fn as_packet(&mut self) -> PacketRef<'_, A::Inner> {
        self.frame.as_packet()
    }
}

impl<'s, 'f, A: Cipher + 's> Direction<'s, 'f> for Opener<A> {
    type Admitted = Candidate<'s, 'f, A>;
    type Output = bool;
    type Error = OpenError;

    #[inline(always)]
    fn admit(
        Frame {
            session,
            bytes,
            header_len,
        }: Frame<'s, 'f, Self>,
    ) -> Result<Self::Admitted, OpenError> {
        let frame = Parsed::new(&session.key, bytes, header_len, u64::from_be_bytes)
            .ok_or(OpenError::ShortFrame)?;
        let window = &session.window;
        window.check(frame.get_counter())?;
        // No sealer has made a frame that is too long for its cipher.
        frame
            .has_accepted_len()
            .then_some(Candidate { frame, window })
            .ok_or(OpenError::InvalidTag)
    }

    #[inline(always)]
    fn crypt(candidates: &mut [Self::Admitted], valid: &mut Window<bool>) {
        let mut tags = Window::default();
        let tags = tags.fill_from(
            candidates
                .iter_mut()
                .map(|candidate| *candidate.frame.get_tag_mut()),
        );
        // `valid` tells all that the error does.
        _ = open_packets(
            candidates,
            tags,
            valid.fill_from(repeat_n(false, tags.len())),
        );
    }

    #[inline(always)]
    fn complete(
        Candidate { frame, window }: &mut Self::Admitted,
        is_valid: bool,
    ) -> Result<&'f mut [u8], OpenError> {
        // An earlier frame of the batch may have had this counter, or have moved the window past it.
        if let Err(error) = window.check(frame.get_counter()) {
            if is_valid {
                let packet = frame.as_packet();
                restore_ciphertext(packet.key, packet.nonce, packet.ad, packet.buffer.into());
            }
            return Err(error);
        }
        if !is_valid {
            return Err(OpenError::InvalidTag);
        }
        window.insert(frame.get_counter());
        Ok(frame.take_payload())
    }
}

impl<A: Cipher> fmt::Debug for Opener<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opener").finish_non_exhaustive()
    }
}
