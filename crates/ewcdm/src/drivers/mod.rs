//! The loops of the EWCDM construction, for every back end. Nothing here knows a trait of RustCrypto.

mod absorb;
mod batch;
mod expand;
mod finish;
mod fold;

pub(crate) use expand::{Expand, expand};
