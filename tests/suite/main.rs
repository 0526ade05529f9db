//! Holds every crate to the reference and the known answers, on every back end.
//!
//! `CONFORMANCE_QUICK=1` subsamples the sweeps, for emulators. Every known answer is still checked.

mod support;

mod aead_batches;
mod aeads;
mod agreement;
mod areion_md;
mod backends;
mod bad_input;
mod batches;
mod ctr96;
mod derive;
mod forgeries;
mod frame;
mod long;
mod memory;
mod names;
mod parts;
mod reference;
#[cfg(unix)]
mod residue;
mod round;
mod secrets;
mod sessions;
mod smac_keys;
#[cfg(unix)]
mod stack;
mod streams;
mod tags;
