//! Loads and stores of up to 64 bytes, under an AVX-512 mask.
//!
//! Masked-off bytes never fault, but those in a page that is not resident cost a microcode assist
//! of hundreds of cycles. So an access that would reach such a page ends with its slice instead,
//! and the bytes are rotated.

use crate::arch::*;

const PAGE_LEN: usize = 4096;

/// Whether 64 bytes from `address` on reach a later page than the byte before `address + len`.
#[inline(always)]
fn reaches_later_page(address: usize, len: usize) -> bool {
    address.wrapping_add(63) ^ address.wrapping_add(len).wrapping_sub(1) >= PAGE_LEN
}

#[inline(always)]
fn mask_first(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count as u32)
}

/// Byte `i` of the result is byte `(i + distance) % 64`.
///
/// # Safety
///
/// The processor must have AVX-512 BW and VBMI.
#[inline(always)]
unsafe fn rotate_bytes(bytes: __m512i, distance: usize) -> __m512i {
    const INDICES: [u8; 64] = {
        let (mut indices, mut i) = ([0; 64], 0);
        while i < 64 {
            indices[i] = i as u8;
            i += 1;
        }
        indices
    };
    // SAFETY: the caller vouches for the instructions, and any 64 bytes are a vector.
    unsafe {
        let indices = core::mem::transmute::<[u8; 64], __m512i>(INDICES);
        _mm512_permutexvar_epi8(
            _mm512_add_epi8(indices, _mm512_set1_epi8(distance as i8)),
            bytes,
        )
    }
}

/// Up to 64 bytes from `at` on, and zeros after them.
///
/// # Safety
///
/// The processor must have AVX-512 BW and VBMI.
#[inline(always)]
pub(super) unsafe fn load(message: &[u8], at: usize) -> __m512i {
    let rest = &message[at.min(message.len())..];
    let (start, len) = (rest.as_ptr(), rest.len().min(64));
    // SAFETY: the caller vouches for the instructions. Both masks select `rest[..len]` alone.
    unsafe {
        if message.is_empty() {
            _mm512_setzero_si512()
        } else if reaches_later_page(start.addr(), len) {
            core::hint::cold_path();
            let before = 64 - len;
            rotate_bytes(
                _mm512_maskz_loadu_epi8(!mask_first(before), start.wrapping_sub(before).cast()),
                before,
            )
        } else {
            _mm512_maskz_loadu_epi8(mask_first(len), start.cast())
        }
    }
}

/// Stores as many of the first bytes as fit in `out`.
///
/// # Safety
///
/// The processor must have AVX-512 BW and VBMI.
#[inline(always)]
pub(super) unsafe fn store(bytes: __m512i, out: &mut [u8]) {
    let (start, len) = (out.as_mut_ptr(), out.len().min(64));
    if len == 0 {
        return;
    }
    // SAFETY: the caller vouches for the instructions. Both masks select `out[..len]` alone.
    unsafe {
        if reaches_later_page(start.addr(), len) {
            core::hint::cold_path();
            let before = 64 - len;
            _mm512_mask_storeu_epi8(
                start.wrapping_sub(before).cast(),
                !mask_first(before),
                rotate_bytes(bytes, len),
            );
        } else {
            _mm512_mask_storeu_epi8(start.cast(), mask_first(len), bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{PAGE_LEN, reaches_later_page};

    /// With `len == 0`, the message ends just before `address`.
    #[test]
    fn an_access_touches_only_pages_of_its_message() {
        for address in PAGE_LEN..=2 * PAGE_LEN + 64 {
            for len in 0..=64 {
                let last = address + len - 1;
                let pages = address.min(last) / PAGE_LEN..=last / PAGE_LEN;
                let is_inside = |start: usize| {
                    [start, start + 63]
                        .iter()
                        .all(|byte| pages.contains(&(byte / PAGE_LEN)))
                };
                assert_eq!(reaches_later_page(address, len), !is_inside(address));
                assert!(
                    is_inside(address) || is_inside(address + len - 64),
                    "{address}, {len}"
                );
            }
        }
    }
}
