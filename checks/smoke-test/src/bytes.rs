//! Comparisons and inputs that branch on no secret.

use alloc::vec::Vec;

/// Compares through the one function whose result is public.
#[track_caller]
pub fn assert_same(a: &[u8], b: &[u8]) {
    let difference = a.iter().zip(b).fold(0, |sum, (a, b)| sum | (a ^ b));
    assert!(a.len() == b.len() && aes_round::tags_match(&[difference], &[0]));
}

/// Invalid at both ends, so that either truncation is invalid too.
pub fn forged(tag: &[u8]) -> Vec<u8> {
    let (mut tag, last) = (tag.to_vec(), tag.len() - 1);
    tag[0] ^= 1;
    tag[last] ^= 1;
    tag
}

/// The messages of a batch: `message` itself, and then ever shorter ones.
pub fn prefixes(message: &[u8], count: usize) -> Vec<&[u8]> {
    let lens = (0..count).map(|i| message.len().saturating_sub(7 * i));
    lens.map(|len| &message[..len]).collect()
}
