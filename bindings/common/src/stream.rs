//! A stream that outlives its tag, as the objects of Python's `hmac` do.

use crate::Error;
use dyn_mac::{Algorithm, DynMac, Tag};

/// A message in progress. Without a nonce it can be copied, and takes more input after a tag. With
/// one, its first tag or verification ends it, since a second message would repeat the nonce.
pub struct Stream {
    algorithm: Algorithm,
    mac: Option<Box<dyn DynMac>>,
    last_tag: Option<Tag>,
}

impl Stream {
    pub(crate) fn new(algorithm: Algorithm, mac: Box<dyn DynMac>) -> Self {
        Self {
            algorithm,
            mac: Some(mac),
            last_tag: None,
        }
    }

    /// The name and the sizes.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// The state, to which input is added.
    pub fn get_mac(&mut self) -> Result<&mut (dyn DynMac + 'static), Error> {
        self.mac.as_deref_mut().ok_or_else(describe_end)
    }

    /// The tag of the input so far.
    pub fn digest(&mut self) -> Result<Tag, Error> {
        if self.mac.is_some() {
            self.last_tag = Some(self.clone_or_take()?.into_tag()?);
        }
        self.last_tag.clone().ok_or_else(describe_end)
    }

    /// Checks a tag of the input so far. With a nonce, the expected tag is not available afterwards.
    pub fn verify(&mut self, tag: &[u8]) -> Result<(), Error> {
        let result = match (&self.mac, &self.last_tag) {
            (None, Some(expected_tag)) if *expected_tag == tag => Ok(()),
            (None, Some(_)) => Err(dyn_mac::Error::WrongTag),
            _ => self.clone_or_take()?.check(tag),
        };
        result.map_err(Error::verification)
    }

    /// A copy with the input so far.
    pub fn try_clone(&self) -> Result<Self, Error> {
        let mac = self.clone_mac().ok_or_else(|| {
            Error::argument("a stream with a nonce cannot be copied, which would repeat the nonce")
        })?;
        Ok(Self::new(self.algorithm, mac))
    }

    fn clone_mac(&self) -> Option<Box<dyn DynMac>> {
        self.mac.as_ref()?.try_clone()
    }

    fn clone_or_take(&mut self) -> Result<Box<dyn DynMac>, Error> {
        let mac = self.clone_mac().or_else(|| self.mac.take());
        mac.ok_or_else(describe_end)
    }
}

fn describe_end() -> Error {
    Error::argument("a stream with a nonce ends at its first digest or verify; start a new one")
}
