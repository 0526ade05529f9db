//! A named key, with batches whose tags are separate values.

use crate::{Error, Stream};
use dyn_mac::{Algorithm, DynMacKey, Tag};
use std::sync::Arc;

/// A key and its algorithm. In every verifying call, a nonce or a tag of the wrong length is an
/// authentication failure, since both arrive with the message.
pub struct Key {
    algorithm: Algorithm,
    key: Arc<dyn DynMacKey>,
}

impl Key {
    /// [`dyn_mac::by_name`].
    pub fn new(name: &str, key: &[u8]) -> Result<Self, Error> {
        let algorithm: Algorithm = name.parse()?;
        let key = algorithm.new_key(key)?.into();
        Ok(Self { algorithm, key })
    }

    /// [`dyn_mac::derive`].
    pub fn derive(name: &str, secret: &[u8], context: &[u8]) -> Result<Self, Error> {
        let algorithm: Algorithm = name.parse()?;
        let key = algorithm.derive(secret, context)?.into();
        Ok(Self { algorithm, key })
    }

    /// The name and the sizes.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// Computes the tag of a message.
    #[inline]
    pub fn mac(&self, nonce: &[u8], message: &[u8]) -> Result<Tag, Error> {
        Ok(self.key.compute_tag(nonce, message)?)
    }

    /// Checks the tag of a message.
    #[inline]
    pub fn verify(&self, nonce: &[u8], message: &[u8], tag: &[u8]) -> Result<(), Error> {
        let result = self.key.verify(nonce, message, tag);
        result.map_err(Error::verification)
    }

    /// Computes the tag of a list of fields.
    pub fn mac_fields(&self, nonce: &[u8], fields: &[&[u8]]) -> Result<Tag, Error> {
        Ok(self.key.compute_fields_tag(nonce, fields)?)
    }

    /// Checks the tag of a list of fields.
    pub fn verify_fields(&self, nonce: &[u8], fields: &[&[u8]], tag: &[u8]) -> Result<(), Error> {
        let result = self.key.verify_fields(nonce, fields, tag);
        result.map_err(Error::verification)
    }

    /// Begins a message that arrives in pieces.
    pub fn start(&self, nonce: &[u8]) -> Result<Stream, Error> {
        let mac = Arc::clone(&self.key).start_owned(nonce)?;
        Ok(Stream::new(self.algorithm, mac))
    }

    /// Computes the tag of each message, and returns them end to end.
    pub fn mac_batch(
        &self,
        nonces: Option<&[&[u8]]>,
        messages: &[&[u8]],
    ) -> Result<Vec<u8>, Error> {
        let jobs = self.pair_jobs(nonces, messages)?;
        let mut tags = vec![0; jobs.len() * self.algorithm.tag_len()];
        self.key.mac_batch(&jobs, &mut tags)?;
        Ok(tags)
    }

    /// Checks the tag of each message. A wrong length invalidates only its own job.
    pub fn verify_batch(
        &self,
        nonces: Option<&[&[u8]]>,
        messages: &[&[u8]],
        tags: &[&[u8]],
    ) -> Result<(), Error> {
        let jobs = self.pair_jobs(nonces, messages)?;
        check_count("tags", tags, messages)?;
        let lengths = (self.algorithm.nonce_len(), self.algorithm.tag_len());
        let indices = (0..jobs.len()).filter(|&i| (jobs[i].0.len(), tags[i].len()) == lengths);
        let (checked_jobs, checked_tags): (Vec<_>, Vec<_>) =
            indices.clone().map(|i| (jobs[i], tags[i])).unzip();
        let mut results = vec![false; checked_jobs.len()];
        let result = self
            .key
            .verify_batch(&checked_jobs, &checked_tags.concat(), &mut results);
        if result.is_ok() && results.len() == jobs.len() {
            return Ok(());
        }

        let mut valid = vec![false; jobs.len()];
        for (index, is_valid) in indices.zip(results) {
            valid[index] = is_valid;
        }
        let invalid_count = valid.iter().filter(|&&is_valid| !is_valid).count();
        Err(Error::Verification {
            message: format!("invalid tags: {invalid_count} of {}", valid.len()),
            valid: Some(valid),
        })
    }

    fn pair_jobs<'a>(
        &self,
        nonces: Option<&[&'a [u8]]>,
        messages: &[&'a [u8]],
    ) -> Result<Vec<Job<'a>>, Error> {
        if nonces.is_some() || self.algorithm.nonce_len() > 0 {
            check_count("nonces", nonces.unwrap_or_default(), messages)?;
        }
        let get_job = |i| (nonces.map_or(&[][..], |nonces| nonces[i]), messages[i]);
        Ok((0..messages.len()).map(get_job).collect())
    }
}

/// A `(nonce, message)` pair.
type Job<'a> = (&'a [u8], &'a [u8]);

fn check_count(parameter: &str, items: &[&[u8]], messages: &[&[u8]]) -> Result<(), Error> {
    let (actual, expected) = (items.len(), messages.len());
    if actual == expected {
        return Ok(());
    }
    Err(Error::Argument(format!(
        "{parameter} has length {actual}, but messages has length {expected}"
    )))
}
