//! A packet is one frame of `aead-session`: `session ID ‖ counter ‖ encrypted line ‖ tag`.

use aead_session::{Sealer, SessionId};

pub type Cipher = aes_aegis::Aegis128L;

pub const CONTEXT: &[u8] = b"udp v2";
pub const HEADER_LEN: usize = size_of::<SessionId>();
/// The longest line, with its line ending.
pub const MAX_LINE: usize = 1400;
pub const MAX_PACKET: usize = HEADER_LEN + MAX_LINE + Sealer::<Cipher>::OVERHEAD;
/// The most packets that are sealed or opened in one call.
pub const BATCH_LEN: usize = 64;
