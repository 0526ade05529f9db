//! The failures that become exceptions.

use dyn_mac::{KeyringError, NameError, SignatureError};
use std::fmt::Display;

/// A failure, by the exception that it becomes. No message holds a secret or a tag.
#[derive(Debug)]
pub enum Error {
    /// An argument has an invalid value, or the call is not allowed on this stream.
    Argument(String),
    /// A tag or a signature is rejected, for any cause that its sender controls.
    Verification {
        /// The cause.
        message: String,
        /// For a batch, the result of each job.
        valid: Option<Vec<bool>>,
    },
}

impl Error {
    /// The same cause as an authentication failure, for an argument that came from the sender.
    pub fn into_verification(self) -> Self {
        match self {
            Self::Argument(message) => Self::verification(message),
            failure => failure,
        }
    }

    pub(crate) fn argument(cause: impl Display) -> Self {
        Self::Argument(cause.to_string())
    }

    pub(crate) fn verification(cause: impl Display) -> Self {
        Self::Verification {
            message: cause.to_string(),
            valid: None,
        }
    }
}

impl From<dyn_mac::Error> for Error {
    fn from(error: dyn_mac::Error) -> Self {
        Self::argument(error)
    }
}

impl From<NameError> for Error {
    fn from(error: NameError) -> Self {
        Self::argument(error)
    }
}

impl From<KeyringError> for Error {
    fn from(error: KeyringError) -> Self {
        Self::argument(error)
    }
}

impl From<SignatureError> for Error {
    fn from(error: SignatureError) -> Self {
        Self::verification(error)
    }
}
