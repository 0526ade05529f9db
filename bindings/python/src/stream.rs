//! Streams, with the methods of `hmac`'s objects.

use crate::buffer::{Buffer, detach_if_long};
use crate::error::OrRaise;
use dyn_mac::DynMac;
use pyo3::exceptions::PyTypeError;
use pyo3::{prelude::*, sync::MutexExt, types::PyBytes};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// A message in progress, from `Key.start`.
///
/// Without a nonce it behaves like the objects of `hmac`. With one it has no `copy`, and takes no
/// input after `digest` or `verify`, since either would repeat the nonce.
#[pyclass(frozen, module = "aes_round_mac")]
pub struct Stream(Mutex<binding_common::Stream>);

impl From<binding_common::Stream> for Stream {
    fn from(stream: binding_common::Stream) -> Self {
        Self(Mutex::new(stream))
    }
}

impl Stream {
    /// Waits without the GIL, which the lock's holder needs in order to return.
    fn lock(&self, py: Python<'_>) -> MutexGuard<'_, binding_common::Stream> {
        self.0
            .lock_py_attached(py)
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn add_input(
        &self,
        py: Python<'_>,
        input: &[u8],
        add: fn(&mut (dyn DynMac + 'static), &[u8]),
    ) -> PyResult<()> {
        let mut stream = self.lock(py);
        let mac = stream.get_mac().or_raise()?;
        detach_if_long(py, input.len(), || add(mac, input));
        Ok(())
    }
}

#[pymethods]
impl Stream {
    /// The algorithm's name.
    #[getter]
    fn name(&self, py: Python<'_>) -> &'static str {
        self.lock(py).algorithm().name()
    }

    /// The bytes of a tag.
    #[getter]
    fn digest_size(&self, py: Python<'_>) -> usize {
        self.lock(py).algorithm().tag_len()
    }

    /// Adds bytes to the message.
    fn update(&self, py: Python<'_>, data: Buffer<'_>) -> PyResult<()> {
        self.add_input(py, &data, <dyn DynMac>::update)
    }

    /// Adds a field as `Key.mac_fields` does: its length, and then its bytes.
    fn update_field(&self, py: Python<'_>, field: Buffer<'_>) -> PyResult<()> {
        self.add_input(py, &field, <dyn DynMac>::update_field)
    }

    /// Returns the tag of the input so far.
    fn digest<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let tag = self.lock(py).digest();
        Ok(PyBytes::new(py, &tag.or_raise()?))
    }

    /// Returns that tag in lower-case hex.
    fn hexdigest(&self, py: Python<'_>) -> PyResult<String> {
        let tag = self.lock(py).digest();
        Ok(tag.or_raise()?.to_string())
    }

    /// Checks `tag` in constant time, and raises `VerificationError` if it is invalid.
    fn verify(&self, py: Python<'_>, tag: Buffer<'_>) -> PyResult<()> {
        let result = self.lock(py).verify(&tag);
        result.or_raise()
    }

    /// Returns a copy with the input so far. Raises `ValueError` if the stream has a nonce.
    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let copy = self.lock(py).try_clone();
        copy.map(Self::from).or_raise()
    }

    /// Pickle's protocols 0 and 1 would write an empty object.
    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err("cannot pickle a Stream"))
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<Stream {}>", self.name(py))
    }
}
