//! The Areion permutations, their hashes and the key wrap.

use super::aes::{r, r_inverse, s, s_inverse};
use super::{Word, join, split, xor};
use alloc::{vec, vec::Vec};
use hex_literal::hex;

/// The round constants, in memory order.
const RC: [Word; 15] = [
    Word(hex!("447370032e8a1913d308a385886a3f24")),
    Word(hex!("896c4eec98fa2e08d0319f29223809a4")),
    Word(hex!("6c0ce934cf6654be7713d038e6212845")),
    Word(hex!("170947b5b5d5843fdd507cc9b729acc0")),
    Word(hex!("acb5df98a60b31d11bfb7989d9d51692")),
    Word(hex!("967e266aedafe1b8b7df1ad0db72fd2f")),
    Word(hex!("f76c91b34799a124997f2cf145907cba")),
    Word(hex!("90e67415870d923666c1ef58282e1f80")),
    Word(hex!("58b68e728f74950d7e3d93f4a3fe58a4")),
    Word(hex!("b5595ac21da4547bee4a158258cd8b71")),
    Word(hex!("f085602823b0d1c51360f22a39d5309c")),
    Word(hex!("0e183a60b0dc798eef38dbb8187941ca")),
    Word(hex!("274b31bdc17715d73e8a1eb08b0e9e6c")),
    Word(hex!("94ab55aaf32555e6605c6055da2faf78")),
    Word(hex!("b610ab2a6a39ca554014e86362984857")),
];

/// The first chaining value of Areion512-MD.
pub const MD_START: [u8; 32] =
    hex!("6a09e667 bb67ae85 3c6ef372 a54ff53a 510e527f 9b05688c 1f83d9ab 5be0cd19");

/// Areion-256.
pub fn p256(x: &[u8]) -> Vec<u8> {
    let [mut a, mut b] = split(x);
    for &rc in &RC[..10] {
        (a, b) = (b ^ r(r(a) ^ rc), s(a));
    }
    join(&[a, b])
}

/// The inverse of Areion-256.
pub fn p256_inverse(y: &[u8]) -> Vec<u8> {
    let [mut a, mut b] = split(y);
    for &rc in RC[..10].iter().rev() {
        let u = s_inverse(b);
        (a, b) = (u, a ^ r(r(u) ^ rc));
    }
    join(&[a, b])
}

/// Areion-512.
pub fn p512(x: &[u8]) -> Vec<u8> {
    let [mut a, mut b, mut c, mut d] = split(x);
    for rc in RC {
        (a, b, c, d) = (b ^ r(a), r(s(c) ^ rc), d ^ r(c), s(a));
    }
    join(&[a, b, c, d])
}

/// The inverse of Areion-512.
pub fn p512_inverse(y: &[u8]) -> Vec<u8> {
    let [mut a, mut b, mut c, mut d] = split(y);
    for rc in RC.into_iter().rev() {
        let (u, v) = (s_inverse(d), s_inverse(r_inverse(b) ^ rc));
        (a, b, c, d) = (u, a ^ r(u), v, c ^ r(v));
    }
    join(&[a, b, c, d])
}

/// Areion256-DM.
pub fn dm256(x: &[u8]) -> Vec<u8> {
    xor(&p256(x), x)
}

/// Areion512-DM.
pub fn dm512(x: &[u8]) -> Vec<u8> {
    let y = xor(&p512(x), x);
    [&y[8..16], &y[24..40], &y[48..56]].concat()
}

/// Areion512-MD.
pub fn md(message: &[u8]) -> Vec<u8> {
    md_finish(&MD_START, message, message.len() as u64)
}

/// The chaining value after `h` has taken in whole 32-byte `blocks`.
pub fn md_chain(h: &[u8], blocks: &[u8]) -> Vec<u8> {
    let compress = |h: Vec<u8>, m: &[u8]| dm512(&[m, &h].concat());
    blocks.chunks(32).fold(h.to_vec(), compress)
}

/// The digest of a message of `len` bytes, of which `h` has taken in all but `rest`.
pub fn md_finish(h: &[u8], rest: &[u8], len: u64) -> Vec<u8> {
    let zeros = vec![0; (32 + 23 - rest.len() % 32) % 32];
    let padded = [rest, &[0x80], &zeros, &(8 * len).to_be_bytes()].concat();
    md_chain(h, &padded)
}

/// `x` if it has `w` bytes, and otherwise `x`, a byte 01 and zeros.
pub fn pad(w: usize, x: &[u8]) -> Vec<u8> {
    assert!(x.len() <= w);
    let mut padded = [x, &[0x01]].concat();
    padded.resize(w, 0);
    padded
}

/// Areion512-KWF.
pub fn wrap(key: &[u8], ad: &[u8], message: &[u8]) -> Vec<u8> {
    let x = [key, &md(ad), &pad(16, message)].concat();
    xor(&p512(&x), &[key, &[0; 48]].concat())
}

/// The `n` bytes that Areion512-KWF wrapped, if `wrapped` is authentic.
pub fn unwrap(key: &[u8], ad: &[u8], wrapped: &[u8], n: usize) -> Option<Vec<u8>> {
    let x = p512_inverse(&xor(wrapped, &[key, &[0; 48]].concat()));
    let message = &x[48..48 + n];
    (x == [key, &md(ad), &pad(16, message)].concat()).then(|| message.to_vec())
}
