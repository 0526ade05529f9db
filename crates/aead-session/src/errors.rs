//! Why a session did not start, or a frame did not pass.

use crate::{DeriveError, WINDOW_LEN};
use core::{error::Error, fmt};

/// The error of [`Sealer::new`](crate::Sealer::new).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StartError {
    /// No key was derived from the secret.
    Derive(DeriveError),
    /// The operating system gave no random bytes for the session ID.
    Random(getrandom::Error),
}

impl fmt::Display for StartError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Derive(error) => error.fmt(f),
            Self::Random(error) => write!(f, "cannot draw a session ID: {error}"),
        }
    }
}

impl Error for StartError {}

/// Why a frame was not sealed. It is unchanged, so **it still holds its plaintext**.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SealError {
    /// The frame cannot hold its header, a counter and a tag.
    ShortFrame,
    /// The payload is longer than the cipher allows in one message.
    LongPayload,
    /// The session has reached its cipher's data limit. Start a new one.
    DataLimit,
}

const SHORT_FRAME: &str = "the frame is shorter than its header, counter and tag";

impl fmt::Display for SealError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ShortFrame => SHORT_FRAME,
            Self::LongPayload => "the payload is longer than the cipher allows in one message",
            Self::DataLimit => "the session has reached its cipher's data limit; start a new one",
        })
    }
}

impl Error for SealError {}

/// Why a frame was not accepted. It is unchanged, and so is the opener.
///
/// Only the last of these looks at the tag, so a forged frame can get any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpenError {
    /// The frame cannot hold its header, a counter and a tag.
    ShortFrame,
    /// A frame with this counter has been accepted.
    Replay,
    /// The counter is [`WINDOW_LEN`] or more below the highest that has been accepted.
    TooOld,
    /// The frame was changed, or belongs to another session.
    InvalidTag,
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ShortFrame => f.write_str(SHORT_FRAME),
            Self::Replay => f.write_str("a frame with this counter has already been accepted"),
            Self::TooOld => write!(
                f,
                "the frame's counter is {WINDOW_LEN} or more below the highest accepted one"
            ),
            Self::InvalidTag => f.write_str("the frame's tag is invalid"),
        }
    }
}

impl Error for OpenError {}
