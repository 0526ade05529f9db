//! Holds the trait objects to the typed keys, whose tags the workspace's suite checks.

mod bad_input;
mod calls;
mod derive;
mod keyring;
#[cfg(feature = "serde")]
mod keyring_files;
mod names;
mod streams;
mod tags;
mod vectors;

use dyn_mac::{Algorithm, DynMacKey, KeyInit, from_mac};

type HmacSha256 = hmac::Hmac<sha2::Sha256>;
type CmacAes128 = cmac::Cmac<aes::Aes128>;

/// Bytes that differ by position and by seed.
fn bytes(len: usize, seed: usize) -> Vec<u8> {
    (0..len).map(|i| (i * 7 + seed * 31 + 1) as u8).collect()
}

fn new<K: KeyInit>() -> K {
    K::new_from_slice(&bytes(K::key_size(), 0)).unwrap()
}

/// HMAC, CMAC and every algorithm, under the same key bytes as [`new`].
fn every_key() -> Vec<Box<dyn DynMacKey>> {
    let named = |algorithm: &Algorithm| algorithm.new_key(&bytes(algorithm.key_len(), 0)).unwrap();
    let mut keys = vec![from_mac(new::<HmacSha256>()), from_mac(new::<CmacAes128>())];
    keys.extend(Algorithm::ALL.iter().map(named));
    keys
}

fn tag_of(key: &dyn DynMacKey, nonce: &[u8], message: &[u8]) -> Vec<u8> {
    let mut tag = vec![0; key.tag_len()];
    key.mac(nonce, message, &mut tag).unwrap();
    tag
}

/// The nonces and messages of a batch, of mixed lengths.
struct Batch(Vec<(Vec<u8>, Vec<u8>)>);

impl Batch {
    fn new(key: &dyn DynMacKey, count: usize) -> Self {
        let job = |i| (bytes(key.nonce_len(), i), bytes(i * 37 % 200, i));
        Self((0..count).map(job).collect())
    }

    fn jobs(&self) -> Vec<(&[u8], &[u8])> {
        self.0.iter().map(|(n, m)| (&n[..], &m[..])).collect()
    }

    fn tags(&self, key: &dyn DynMacKey) -> Vec<u8> {
        self.0.iter().flat_map(|(n, m)| tag_of(key, n, m)).collect()
    }
}
