//! The Python module `aes_round_mac`. `aes_round_mac.pyi` has its types.

mod buffer;
mod error;
mod key;
mod keyring;
mod stream;

/// SMAC, LeMac, PetitMac and HMAC by name, and a keyring, with the same tags as the Rust crates.
///
/// Except for HMAC, the schemes are young, their bounds are heuristic, and this code is unaudited.
#[pyo3::pymodule]
mod aes_round_mac {
    use dyn_mac::{Algorithm, Backend};
    use pyo3::{prelude::*, types::PyTuple};

    #[pymodule_export]
    use crate::{
        error::VerificationError,
        key::{Key, derive, new},
        keyring::Keyring,
        stream::Stream,
    };

    #[pymodule_init]
    fn add_constants(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let py = module.py();
        let names = Algorithm::ALL.iter().map(|algorithm| algorithm.name());
        module.add("ALGORITHMS", PyTuple::new(py, names)?)?;
        module.add("BACKEND", Backend::current().to_string())?;
        py.get_type::<VerificationError>()
            .setattr("valid", py.None())
    }
}
