//! A user's code that is unrelated to the libraries. `scripts/check inference` links each of them.
//!
//! The closure's error type is inferred only if no linked crate adds a `From` impl to `fmt::Error`.

use std::fmt;

pub fn write_list(f: &mut fmt::Formatter<'_>, items: &[u8]) -> fmt::Result {
    items.iter().try_fold("", |separator, item| {
        write!(f, "{separator}{item}")?;
        Ok(", ")
    })?;
    Ok(())
}
