//! Keyrings.

use crate::buffer::{Buffer, Buffers, detach_if_long};
use crate::error::OrRaise;
use dyn_mac::{KeyConfig, Signature};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

/// Signs with its primary key, and verifies with the key that a signature names. Threads can share it.
///
/// Each of `keys` is a tuple of an ID, an algorithm's name and a random secret of 16 to 1024 bytes.
#[pyclass(frozen, module = "aes_round_mac")]
pub struct Keyring(dyn_mac::Keyring);

#[pymethods]
impl Keyring {
    #[new]
    fn new(
        context: Buffer<'_>,
        primary_id: u32,
        keys: Vec<(u32, PyBackedStr, Buffer<'_>)>,
    ) -> PyResult<Self> {
        let configs = keys
            .iter()
            .map(|(id, name, secret)| Ok(KeyConfig::new(*id, name.parse().or_raise()?, secret)));
        let configs = configs.collect::<PyResult<Vec<_>>>()?;
        dyn_mac::Keyring::new(&context, primary_id, configs)
            .map(Self)
            .or_raise()
    }

    /// Loads the configuration that the Rust crate reads, from JSON text.
    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        binding_common::load_json(text).map(Self).or_raise()
    }

    /// Loads the same from TOML text.
    #[staticmethod]
    fn from_toml(text: &str) -> PyResult<Self> {
        binding_common::load_toml(text).map(Self).or_raise()
    }

    /// The ID of the key that signs.
    #[getter]
    fn primary_id(&self) -> u32 {
        self.0.primary_id()
    }

    /// Returns the signature of a sequence of fields, as base64url.
    fn sign(&self, py: Python<'_>, fields: Buffers<'_>) -> String {
        let slices = fields.to_slices();
        detach_if_long(py, fields.estimate_len(), || self.0.sign(&slices)).to_string()
    }

    /// Checks a signature's text, or its decoded bytes, and returns the ID of its key.
    /// Raises `VerificationError` if it is invalid.
    fn verify(
        &self,
        py: Python<'_>,
        fields: Buffers<'_>,
        signature: &Bound<'_, PyAny>,
    ) -> PyResult<u32> {
        let signature = match signature.cast::<PyString>() {
            Ok(text) => text.to_string_lossy().parse(),
            Err(_) => Signature::try_from(&*signature.extract::<Buffer<'_>>()?),
        };
        let (slices, signature) = (fields.to_slices(), signature.or_raise()?);
        detach_if_long(py, fields.estimate_len(), || {
            self.0.verify(&slices, &signature)
        })
        .or_raise()
    }

    fn __repr__(&self) -> String {
        format!("<{:?}>", self.0)
    }
}
