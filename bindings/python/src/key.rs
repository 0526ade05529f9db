//! Keys.

use crate::buffer::{Buffer, Buffers, detach_if_long};
use crate::error::OrRaise;
use crate::stream::Stream;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

/// Derives a key from a random secret of at least 16 bytes. Each name and context gets its own key.
#[pyfunction]
pub fn derive(name: &str, secret: Buffer<'_>, context: Buffer<'_>) -> PyResult<Key> {
    binding_common::Key::derive(name, &secret, &context)
        .map(Key)
        .or_raise()
}

/// Takes the raw bytes of a key, which must then serve one algorithm only.
#[pyfunction]
pub fn new(name: &str, key: Buffer<'_>) -> PyResult<Key> {
    binding_common::Key::new(name, &key).map(Key).or_raise()
}

/// The key of one algorithm, from `derive` or `new`. Threads can share it.
///
/// If `nonce_size` is not zero, the sender must use each nonce once.
#[pyclass(frozen, module = "aes_round_mac")]
pub struct Key(binding_common::Key);

#[pymethods]
impl Key {
    /// The algorithm's name, in the spelling that is safe to store.
    #[getter]
    fn name(&self) -> &'static str {
        self.0.algorithm().name()
    }

    /// The bytes of a nonce. Zero if the algorithm takes none.
    #[getter]
    fn nonce_size(&self) -> usize {
        self.0.algorithm().nonce_len()
    }

    /// The bytes of a tag.
    #[getter]
    fn digest_size(&self) -> usize {
        self.0.algorithm().tag_len()
    }

    /// Returns the tag of `message`.
    #[pyo3(signature = (message, nonce = Buffer::Empty), text_signature = "($self, message, nonce=b'')")]
    fn mac<'py>(
        &self,
        py: Python<'py>,
        message: Buffer<'_>,
        nonce: Buffer<'_>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (nonce, message) = (&*nonce, &*message);
        let tag = detach_if_long(py, message.len(), || self.0.mac(nonce, message));
        Ok(PyBytes::new(py, &tag.or_raise()?))
    }

    /// Checks `tag` in constant time, and raises `VerificationError` if it is invalid.
    #[pyo3(signature = (message, tag, nonce = Buffer::Empty), text_signature = "($self, message, tag, nonce=b'')")]
    fn verify(
        &self,
        py: Python<'_>,
        message: Buffer<'_>,
        tag: Buffer<'_>,
        nonce: Buffer<'_>,
    ) -> PyResult<()> {
        let (nonce, message, tag) = (&*nonce, &*message, &*tag);
        detach_if_long(py, message.len(), || self.0.verify(nonce, message, tag)).or_raise()
    }

    /// Returns the tag of a sequence of fields. No byte can move from one field to another.
    #[pyo3(signature = (fields, nonce = Buffer::Empty), text_signature = "($self, fields, nonce=b'')")]
    fn mac_fields<'py>(
        &self,
        py: Python<'py>,
        fields: Buffers<'_>,
        nonce: Buffer<'_>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (nonce, slices) = (&*nonce, fields.to_slices());
        let tag = detach_if_long(py, fields.estimate_len(), || {
            self.0.mac_fields(nonce, &slices)
        });
        Ok(PyBytes::new(py, &tag.or_raise()?))
    }

    /// Checks a tag of `mac_fields`, and raises `VerificationError` if it is invalid.
    #[pyo3(signature = (fields, tag, nonce = Buffer::Empty), text_signature = "($self, fields, tag, nonce=b'')")]
    fn verify_fields(
        &self,
        py: Python<'_>,
        fields: Buffers<'_>,
        tag: Buffer<'_>,
        nonce: Buffer<'_>,
    ) -> PyResult<()> {
        let (nonce, slices, tag) = (&*nonce, fields.to_slices(), &*tag);
        detach_if_long(py, fields.estimate_len(), || {
            self.0.verify_fields(nonce, &slices, tag)
        })
        .or_raise()
    }

    /// Returns the tag of each message, computed side by side where the algorithm can.
    #[pyo3(signature = (messages, nonces = None))]
    fn mac_batch<'py>(
        &self,
        py: Python<'py>,
        messages: Buffers<'_>,
        nonces: Option<Buffers<'_>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let (nonces, slices) = (
            nonces.as_ref().map(Buffers::to_slices),
            messages.to_slices(),
        );
        let call = || self.0.mac_batch(nonces.as_deref(), &slices);
        let tags = detach_if_long(py, messages.estimate_len(), call).or_raise()?;
        PyList::new(
            py,
            tags.chunks(self.digest_size())
                .map(|tag| PyBytes::new(py, tag)),
        )
    }

    /// Checks the tag of each message. If any is invalid it raises `VerificationError`, whose `valid` tells which.
    #[pyo3(signature = (messages, tags, nonces = None))]
    fn verify_batch(
        &self,
        py: Python<'_>,
        messages: Buffers<'_>,
        tags: Buffers<'_>,
        nonces: Option<Buffers<'_>>,
    ) -> PyResult<()> {
        let nonces = nonces.as_ref().map(Buffers::to_slices);
        let (slices, tags) = (messages.to_slices(), tags.to_slices());
        let call = || self.0.verify_batch(nonces.as_deref(), &slices, &tags);
        detach_if_long(py, messages.estimate_len(), call).or_raise()
    }

    /// Begins a message that arrives in pieces.
    #[pyo3(signature = (nonce = Buffer::Empty), text_signature = "($self, nonce=b'')")]
    fn start(&self, nonce: Buffer<'_>) -> PyResult<Stream> {
        self.0.start(&nonce).map(Stream::from).or_raise()
    }

    /// Pickle's protocols 0 and 1 would write an empty object.
    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err("cannot pickle a Key"))
    }

    fn __repr__(&self) -> String {
        format!("<Key {}>", self.name())
    }
}
