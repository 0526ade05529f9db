//! Memory whose neighbours fault.

use libc::{MAP_ANON, MAP_FAILED, MAP_NORESERVE, MAP_PRIVATE, PROT_NONE, PROT_READ, PROT_WRITE};
use std::ops::{Deref, DerefMut};
use std::{io, ptr, slice};

/// Whole pages, with a page before and a page after them that cannot be touched.
pub struct Pages {
    start: *mut u8,
    len: usize,
}

pub fn page_size() -> usize {
    // SAFETY: this call has no preconditions.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

impl Pages {
    /// At least `len` bytes to read and write.
    pub fn new(len: usize) -> Self {
        Self::try_new(len).unwrap()
    }

    /// Like `new`, for a `len` that the system may reject. A page takes memory once it is accessed.
    pub fn try_new(len: usize) -> io::Result<Self> {
        let len = len.next_multiple_of(page_size());
        let flags = MAP_PRIVATE | MAP_ANON | MAP_NORESERVE;
        // SAFETY: a fresh anonymous mapping overlaps nothing.
        let base = unsafe {
            libc::mmap(
                ptr::null_mut(),
                len + 2 * page_size(),
                PROT_NONE,
                flags,
                -1,
                0,
            )
        };
        if base == MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        let start = base.cast::<u8>().wrapping_add(page_size());
        let pages = Self { start, len };
        // SAFETY: the range is part of the new mapping, and nothing refers to it yet.
        match unsafe { libc::mprotect(start.cast(), len, PROT_READ | PROT_WRITE) } {
            0 => Ok(pages),
            _ => Err(io::Error::last_os_error()),
        }
    }
}

impl Deref for Pages {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        // SAFETY: the range is readable, writable and initialized for as long as `self` lives.
        unsafe { slice::from_raw_parts(self.start, self.len) }
    }
}

impl DerefMut for Pages {
    fn deref_mut(&mut self) -> &mut [u8] {
        // SAFETY: the mapping has `len` accessible bytes, and only `self` reaches them.
        unsafe { slice::from_raw_parts_mut(self.start, self.len) }
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        let base = self.start.wrapping_sub(page_size());
        // SAFETY: this is the mapping that `try_new` made, and no borrow of it is left.
        unsafe { libc::munmap(base.cast(), self.len + 2 * page_size()) };
    }
}
