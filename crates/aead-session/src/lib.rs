#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

mod batch;
mod cipher;
mod errors;
mod frame;
mod opener;
mod replay_window;
mod sealer;

pub use batch::Frame;
pub use cipher::{Cipher, SessionId};
pub use errors::{OpenError, SealError, StartError};
pub use frame::COUNTER_LEN;
pub use mac_common::DeriveError;
pub use opener::Opener;
pub use replay_window::WINDOW_LEN;
pub use sealer::Sealer;
