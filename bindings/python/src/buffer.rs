//! Python's buffers as byte slices, without a copy.

use pyo3::exceptions::PyTypeError;
use pyo3::marker::Ungil;
use pyo3::types::{PyByteArray, PyBytes, PyMemoryView, PySequence, PyString};
use pyo3::{intern, prelude::*};
use std::ops::Deref;

/// The input length from which a call releases the GIL. Below it, the call takes microseconds, and
/// reacquiring a contended GIL takes milliseconds.
const MIN_DETACHED_LEN: usize = 64 << 10;

/// What one item of a sequence costs besides its bytes, in bytes of input.
const ITEM_COST: usize = 128;

/// Runs `call`, without the GIL if its input is long.
#[inline]
pub fn detach_if_long<T: Ungil>(
    py: Python<'_>,
    input_len: usize,
    call: impl Ungil + FnOnce() -> T,
) -> T {
    if input_len < MIN_DETACHED_LEN {
        call()
    } else {
        py.detach(call)
    }
}

/// The bytes of any C-contiguous buffer. While it lives, the object cannot be resized or freed.
#[derive(Default)]
pub enum Buffer<'py> {
    #[default]
    Empty,
    Bytes(Bound<'py, PyBytes>),
    Exported(pyo3_bytes::PyBytes),
}

impl<'py> FromPyObject<'_, 'py> for Buffer<'py> {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        match object.cast::<PyBytes>() {
            Ok(bytes) => Ok(Self::Bytes(bytes.to_owned())),
            Err(_) => export(&object),
        }
    }
}

/// `pyo3_bytes` takes only flat buffers of bytes, and panics on an empty one whose pointer is null.
fn export<'py>(object: &Bound<'py, PyAny>) -> PyResult<Buffer<'py>> {
    if object.len().is_ok_and(|len| len > 0)
        && let Ok(bytes) = object.extract()
    {
        return Ok(Buffer::Exported(bytes));
    }
    let (py, view) = (object.py(), PyMemoryView::from(object)?);
    if !view.getattr(intern!(py, "nbytes"))?.is_truthy()? {
        return Ok(Buffer::Empty);
    }
    let bytes = view.call_method1(intern!(py, "cast"), (intern!(py, "B"),))?;
    Ok(Buffer::Exported(bytes.extract()?))
}

impl Deref for Buffer<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Empty => &[],
            Self::Bytes(bytes) => bytes.as_bytes(),
            Self::Exported(bytes) => bytes.as_slice(),
        }
    }
}

/// A sequence of buffers.
pub struct Buffers<'py>(Vec<Buffer<'py>>);

impl<'py> FromPyObject<'_, 'py> for Buffers<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        // These are sequences too, and an empty one would pass for an empty list.
        if object.is_instance_of::<PyBytes>()
            || object.is_instance_of::<PyString>()
            || object.is_instance_of::<PyByteArray>()
            || object.is_instance_of::<PyMemoryView>()
        {
            return Err(PyTypeError::new_err(format!(
                "a sequence of bytes-like objects is required, not '{}'",
                object.get_type().name()?
            )));
        }
        let items = object.cast::<PySequence>()?.to_tuple()?;
        let mut buffers = Vec::with_capacity(items.len());
        for item in items.iter_borrowed() {
            buffers.push(item.extract()?);
        }
        Ok(Self(buffers))
    }
}

impl Buffers<'_> {
    pub fn to_slices(&self) -> Vec<&[u8]> {
        self.0.iter().map(Deref::deref).collect()
    }

    /// The input length for [`detach_if_long`].
    pub fn estimate_len(&self) -> usize {
        let lengths = self.0.iter().map(|buffer| buffer.len() + ITEM_COST);
        lengths.fold(0, usize::saturating_add)
    }
}
