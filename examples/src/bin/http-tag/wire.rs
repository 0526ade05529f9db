//! What senders and the service agree on. The examples' README defines it for other languages.

use axum::http::{Method, Uri};
use dyn_mac::{DynMac, DynMacKey, Error};
use std::{sync::Arc, time::UNIX_EPOCH};

/// Keeps this service's keys apart from any others of the same secret. Choose your own.
pub const CONTEXT: &[u8] = b"http-tag v1";

pub const KEY_ID: &str = "x-key-id";
pub const TIMESTAMP: &str = "x-timestamp";
pub const NONCE: &str = "x-nonce";
pub const TAG: &str = "x-tag";

/// Begins a request's message. The body follows unframed: it is last, and its length may be unknown.
pub fn start(
    key: Arc<dyn DynMacKey>,
    nonce: &[u8],
    method: &Method,
    uri: &Uri,
    timestamp: &str,
) -> Result<Box<dyn DynMac>, Error> {
    let target = match uri.query() {
        Some(query) => &format!("{}?{query}", uri.path()),
        None => uri.path(),
    };
    let mut mac = key.start_owned(nonce)?;
    for field in [method.as_str(), target, timestamp] {
        mac.update_field(field.as_bytes());
    }
    Ok(mac)
}

/// Seconds since 1970.
pub fn now() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}
