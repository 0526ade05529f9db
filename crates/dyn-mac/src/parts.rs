//! Parts and fields without an allocation.

use crate::{DynMacKey, Error};
use aes_round::internal::Parts;

/// A key that this crate implements.
pub(crate) trait PartsKey: DynMacKey {
    /// Checks the lengths, and then writes the tag.
    fn compute_parts_tag(
        &self,
        nonce: &[u8],
        parts: &Parts<'_>,
        tag: &mut [u8],
    ) -> Result<(), Error>;

    /// Checks the lengths, and then the tag in constant time.
    fn verify_parts_tag(&self, nonce: &[u8], parts: &Parts<'_>, tag: &[u8]) -> Result<(), Error>;
}

/// Implements the methods of [`DynMacKey`] on parts and fields, for a [`PartsKey`].
macro_rules! parts_methods {
    () => {
        fn mac_parts(&self, nonce: &[u8], parts: &[&[u8]], tag: &mut [u8]) -> Result<(), Error> {
            self.compute_parts_tag(nonce, &Parts::joined(parts), tag)
        }

        fn verify_parts(&self, nonce: &[u8], parts: &[&[u8]], tag: &[u8]) -> Result<(), Error> {
            self.verify_parts_tag(nonce, &Parts::joined(parts), tag)
        }

        fn mac_fields(&self, nonce: &[u8], fields: &[&[u8]], tag: &mut [u8]) -> Result<(), Error> {
            self.compute_parts_tag(nonce, &Parts::framed(fields), tag)
        }

        fn verify_fields(&self, nonce: &[u8], fields: &[&[u8]], tag: &[u8]) -> Result<(), Error> {
            self.verify_parts_tag(nonce, &Parts::framed(fields), tag)
        }
    };
}
pub(crate) use parts_methods;
