//! A buffer of any size that a call must neither read nor write.
//!
//! A slice over `PROT_NONE` memory would be undefined behaviour. So the pages are accessible, and
//! an access shows in that it makes its page resident.

use super::announce;
use super::pages::{Pages, page_size};
use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{io, process, ptr, thread};

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Runs `body` on `len` bytes, and aborts the process if it accesses any.
///
/// Returns an error, without running `body`, if the system cannot map `len` bytes.
pub fn with_untouched_buffer(len: usize, body: impl FnOnce(&mut [u8])) -> io::Result<()> {
    // A panic would not stop `body`, which could go on to fill all memory.
    monitor_accesses(len, body, || {
        announce(format!("FAILED: a call accessed its buffer of {len} bytes"));
        process::abort();
    })
}

/// Calls `on_access` from another thread, during `body` or after it, if `body` accesses a byte.
fn monitor_accesses(
    len: usize,
    body: impl FnOnce(&mut [u8]),
    on_access: impl FnOnce() + Send,
) -> io::Result<()> {
    let mut pages = Pages::try_new(len)?;
    let addresses = pages.as_ptr().addr()..pages.as_ptr().addr() + pages.len();
    thread::scope(|scope| {
        // The channel disconnects when `body` returns or panics.
        let (_sender, receiver) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut is_running = true;
            while is_running {
                is_running = receiver.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout);
                if has_resident_page(&addresses) {
                    return on_access();
                }
            }
        });
        body(&mut pages[..len]);
    });
    Ok(())
}

fn has_resident_page(addresses: &Range<usize>) -> bool {
    let mut flags = vec![0_u8; addresses.len() / page_size()];
    let start = ptr::without_provenance_mut(addresses.start);
    // SAFETY: `flags` has one byte for each page, and the call does not access the pages.
    let status = unsafe { libc::mincore(start, addresses.len(), flags.as_mut_ptr().cast()) };
    assert_eq!(status, 0, "mincore: {}", io::Error::last_os_error());
    // Comparing slices is fast without optimization too.
    flags != vec![0; flags.len()]
}

#[test]
fn one_read_or_write_is_detected() {
    let detects_access = |body: fn(&mut [u8])| {
        let mut is_detected = false;
        monitor_accesses(1 << 20, body, || is_detected = true).unwrap();
        is_detected
    };
    assert!(!detects_access(|_| ()));
    assert!(detects_access(|buffer| assert_eq!(
        std::hint::black_box(buffer)[1 << 19],
        0
    )));
    assert!(detects_access(|buffer| buffer[buffer.len() - 1] = 1));
}
