//! Errors as exceptions.

use binding_common::Error;
use pyo3::{create_exception, exceptions::PyValueError, prelude::*};

create_exception!(
    aes_round_mac,
    VerificationError,
    PyValueError,
    "A tag or a signature is invalid. After verify_batch, `valid` has the result of each message."
);

/// Converts the result of a call into Rust.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| to_exception(error.into()))
    }
}

#[cold]
fn to_exception(error: Error) -> PyErr {
    match error {
        Error::Argument(message) => PyValueError::new_err(message),
        Error::Verification { message, valid } => {
            let exception = VerificationError::new_err(message);
            let result =
                valid.map(|valid| Python::attach(|py| exception.value(py).setattr("valid", valid)));
            result.and_then(Result::err).unwrap_or(exception)
        }
    }
}
