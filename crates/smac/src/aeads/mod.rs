//! SMAC with a stream cipher, as in the paper's appendix C.
//!
//! The first 48 bytes of key stream are SMAC's state, and the rest encrypts. The tag covers
//! the associated data and the ciphertext.

mod composed;
mod ctr96;
mod fused;
mod key_streams;

pub use composed::SmacAead;
pub use ctr96::Ctr96;
pub use fused::{Aes128CtrSmac, Aes128CtrSmac1, Aes256CtrSmac, AesCtrSmac};
pub use fused::{Aes256CtrSmac1, Aes256CtrSmac12, Aes256CtrSmac34};
pub use key_streams::{DisjointKeyStreams, NamedCipher};
