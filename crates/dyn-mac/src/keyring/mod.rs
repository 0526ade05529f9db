//! Signatures under several keys, of which one signs and all verify.

mod config;
mod errors;
#[cfg(feature = "serde")]
mod serialized;
mod signature;

pub use config::KeyConfig;
pub use errors::{KeyringError, SignatureError};
pub use signature::Signature;

use crate::Algorithm;
use crate::parts::PartsKey;
use aes_round::internal::Parts;
use alloc::{boxed::Box, vec::Vec};
use config::{MAX_KEY_COUNT, MAX_SECRET_LEN};
use core::fmt;
use signature::{ID_LEN, split_id};

/// Signs with its primary key, and verifies with the key that a signature names.
///
/// The caller never sees a nonce, and a signature never chooses the algorithm. Build it once, and share
/// it between threads.
///
/// ```
/// use dyn_mac::{Algorithm, KeyConfig, Keyring, Signature};
///
/// let secret = [7; 32]; // use 32 random bytes
/// let keyring = Keyring::new(b"example.com tokens", 1, [KeyConfig::new(1, Algorithm::Smac12ZeroNonce, &secret)])?;
/// let text = keyring.sign(&[b"alice", b"read"]).to_string();
///
/// let signature: Signature = text.parse()?;
/// assert_eq!(keyring.verify(&[b"alice", b"read"], &signature), Ok(1));
/// assert!(keyring.verify(&[b"alice", b"write"], &signature).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Under the feature `serde` it loads from a map of `context`, `primary_id` and `keys`, which is a list
/// of [`KeyConfig`]s.
pub struct Keyring {
    /// Sorted by ID.
    entries: Vec<Entry>,
    primary_index: usize,
}

struct Entry {
    id: u32,
    algorithm: Algorithm,
    key: Box<dyn PartsKey>,
}

impl Keyring {
    /// Derives each key from its secret, its algorithm and `context`, which names what the signatures are for.
    ///
    /// # Errors
    ///
    /// If an ID occurs twice, no key has `primary_id`, a secret has under 16 or over 1024 bytes, or there
    /// are over 1024 keys. Without the feature `getrandom`, also if the primary key takes nonces.
    pub fn new(
        context: &[u8],
        primary_id: u32,
        keys: impl IntoIterator<Item = KeyConfig>,
    ) -> Result<Self, KeyringError> {
        let mut entries = Vec::new();
        for config in keys {
            if entries.len() == MAX_KEY_COUNT {
                return Err(KeyringError::TooManyKeys);
            }
            entries.push(Entry::derive(&config, context)?);
        }
        Self::from_entries(entries, primary_id)
    }

    fn from_entries(mut entries: Vec<Entry>, primary_id: u32) -> Result<Self, KeyringError> {
        entries.sort_unstable_by_key(|entry| entry.id);
        if let Some([entry, _]) = entries.array_windows().find(|[a, b]| a.id == b.id) {
            return Err(KeyringError::DuplicateId(entry.id));
        }
        let primary_index =
            find_index(&entries, primary_id).ok_or(KeyringError::MissingPrimary(primary_id))?;
        if entries[primary_index].algorithm.nonce_len() > 0 && !cfg!(feature = "getrandom") {
            return Err(KeyringError::NoRandomNonces(primary_id));
        }
        Ok(Self {
            entries,
            primary_index,
        })
    }

    /// The ID of the key that signs.
    pub fn primary_id(&self) -> u32 {
        self.entries[self.primary_index].id
    }

    /// Signs the fields with the primary key. No byte can move from one field to another.
    ///
    /// # Panics
    ///
    /// If the primary key takes nonces, and the operating system gives no random bytes.
    pub fn sign(&self, fields: &[&[u8]]) -> Signature {
        let Entry { id, algorithm, key } = &self.entries[self.primary_index];
        let (id, nonce_len) = (id.to_be_bytes(), algorithm.nonce_len());
        let mut signature = Signature::zeroed(ID_LEN + nonce_len + algorithm.tag_len());
        let (head, rest) = signature.as_bytes_mut().split_at_mut(ID_LEN);
        let (nonce, tag) = rest.split_at_mut(nonce_len);
        head.copy_from_slice(&id);
        #[cfg(feature = "getrandom")]
        if nonce_len > 0 {
            nonce.copy_from_slice(&<[u8; 16] as crate::Generate>::generate()[..nonce_len]);
        }
        let result = key.compute_parts_tag(nonce, &prefix_fields(&id, fields), tag);
        result.expect("the lengths are the algorithm's");
        signature
    }

    /// Checks a signature in constant time, and returns the ID of its key. It allocates nothing, and
    /// never panics.
    ///
    /// `signature` is a [`Signature`], or its bytes. Parse text first.
    ///
    /// # Errors
    ///
    /// If the signature is malformed, names an unknown key, or has an invalid tag.
    pub fn verify(&self, fields: &[&[u8]], signature: &[u8]) -> Result<u32, SignatureError> {
        let (id_bytes, rest) = split_id(signature)?;
        let id = u32::from_be_bytes(*id_bytes);
        let index = find_index(&self.entries, id).ok_or(SignatureError::UnknownKey(id))?;
        let Entry { algorithm, key, .. } = &self.entries[index];
        if rest.len() != algorithm.nonce_len() + algorithm.tag_len() {
            return Err(SignatureError::Malformed);
        }
        let (nonce, tag) = rest.split_at(algorithm.nonce_len());
        let result = key.verify_parts_tag(nonce, &prefix_fields(id_bytes, fields), tag);
        result.map(|()| id).map_err(|_| SignatureError::InvalidTag)
    }
}

impl Entry {
    fn derive(
        &KeyConfig {
            id,
            algorithm,
            ref secret,
        }: &KeyConfig,
        context: &[u8],
    ) -> Result<Self, KeyringError> {
        let len = secret.len();
        if len > MAX_SECRET_LEN {
            return Err(KeyringError::LongSecret { id, len });
        }
        // Every named algorithm can be derived, so only the secret can be at fault.
        let key = algorithm
            .derive_parts_key(secret, context)
            .map_err(|_| KeyringError::ShortSecret { id, len })?;
        Ok(Self { id, algorithm, key })
    }
}

#[inline]
fn find_index(entries: &[Entry], id: u32) -> Option<usize> {
    entries.binary_search_by_key(&id, |entry| entry.id).ok()
}

/// The key's ID is the first field, so that a signature cannot pass under another ID with the same secret.
#[inline]
fn prefix_fields<'a>(id: &'a [u8; ID_LEN], fields: &'a [&'a [u8]]) -> Parts<'a> {
    Parts {
        prefix: Some(id),
        ..Parts::framed(fields)
    }
}

impl fmt::Debug for Keyring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys = self
            .entries
            .iter()
            .map(|entry| (entry.id, entry.algorithm.name()));
        f.debug_struct("Keyring")
            .field("primary_id", &self.primary_id())
            .field(
                "keys",
                &fmt::from_fn(|f| f.debug_map().entries(keys.clone()).finish()),
            )
            .finish()
    }
}
