//! Areion's OPP and OTR modes. Only sealing is here: opening must undo it.

use super::areion::{p256, p512, pad};
use super::xor;
use alloc::{vec, vec::Vec};

/// The masks of one key and nonce, and the tweakable cipher E that they make.
struct Tweakable {
    /// The block size.
    w: usize,
    /// phi^i(L), for each i that the message can need.
    phi_powers: Vec<Vec<u8>>,
}

fn p(x: &[u8]) -> Vec<u8> {
    if x.len() == 32 { p256(x) } else { p512(x) }
}

fn phi(mask: &[u8]) -> Vec<u8> {
    let x = |i: usize| u64::from_le_bytes(mask.as_chunks().0[i]);
    let last = match mask.len() {
        32 => x(0).rotate_left(3) ^ (x(3) >> 5),
        _ => x(0).rotate_left(29) ^ (x(1) << 9),
    };
    [&mask[8..], &last.to_le_bytes()].concat()
}

fn beta(x: &[u8]) -> Vec<u8> {
    xor(x, &phi(x))
}

fn gamma(x: &[u8]) -> Vec<u8> {
    xor(&beta(x), &phi(&phi(x)))
}

impl Tweakable {
    fn new(w: usize, key: &[u8], nonce: &[u8], longest_input: usize) -> Self {
        assert_eq!(nonce.len(), 16);
        let l = p(&match (w, key.len()) {
            (32, 16) => [nonce, key].concat(),
            (32, 32) => xor(&[nonce, &[0; 16]].concat(), key),
            (64, 16) => [nonce, &[0; 32], key].concat(),
            sizes => panic!("no scheme has the block and key sizes {sizes:?}"),
        });
        let powers = core::iter::successors(Some(l), |mask| Some(phi(mask)));
        let phi_powers = powers.take(longest_input / w + 1).collect();
        Self { w, phi_powers }
    }

    /// E(i, j, k; x). The three maps commute, so phi may come first.
    fn e(&self, i: usize, j: usize, k: usize, x: &[u8]) -> Vec<u8> {
        let d = self.phi_powers[i].clone();
        let d = (0..j).fold(d, |d, _| beta(&d));
        let d = (0..k).fold(d, |d, _| gamma(&d));
        xor(&p(&xor(x, &d)), &d)
    }

    /// The whole block whose first bytes are the tag.
    fn tag(&self, ad: &[u8], n: usize, t: usize, sum: &[u8]) -> Vec<u8> {
        let mut h = vec![0; self.w];
        for (i, block) in ad.chunks(self.w).enumerate() {
            let j = usize::from(block.len() < self.w);
            h = xor(&h, &self.e(i, j, 0, &pad(self.w, block)));
        }
        xor(&h, &self.e(n, t, 1, sum))
    }
}

/// OPP with blocks of `w` bytes: the ciphertext, and a block that starts with the tag.
pub fn opp(w: usize, key: &[u8], nonce: &[u8], ad: &[u8], message: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let cipher = Tweakable::new(w, key, nonce, ad.len().max(message.len()));
    let n = message.len() / w;
    let (blocks, rest) = message.split_at(n * w);
    let (mut ciphertext, mut sum, mut t) = (Vec::new(), vec![0; w], 2);

    for (i, m) in blocks.chunks(w).enumerate() {
        ciphertext.extend(cipher.e(i, 0, 1, m));
        sum = xor(&sum, m);
    }
    if !rest.is_empty() {
        ciphertext.extend(xor(rest, &cipher.e(n, 1, 1, &vec![0; w])));
        sum = xor(&sum, &pad(w, rest));
        t = 3;
    }
    (ciphertext, cipher.tag(ad, n, t, &sum))
}

/// OTR: the ciphertext and the 32-byte tag.
pub fn otr(key: &[u8], nonce: &[u8], ad: &[u8], message: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let cipher = Tweakable::new(32, key, nonce, ad.len().max(message.len()));
    let n = message.len() / 64;
    let (pairs, rest) = message.split_at(n * 64);
    let (mut ciphertext, mut sum) = (Vec::new(), vec![0; 32]);

    for (i, pair) in pairs.chunks(64).enumerate() {
        let (u, v) = pair.split_at(32);
        let x = xor(v, &cipher.e(i, 0, 1, u));
        let y = xor(u, &cipher.e(i, 1, 1, &x));
        ciphertext.extend([x, y].concat());
        sum = xor(&sum, v);
    }
    let t = match rest.len() {
        0 => 3,
        r @ 1..=32 => {
            ciphertext.extend(xor(rest, &cipher.e(n, 0, 1, &[0; 32])));
            sum = xor(&sum, &pad(32, rest));
            if r < 32 { 2 } else { 4 }
        }
        _ => {
            let (u, v) = rest.split_at(32);
            let z = cipher.e(n, 0, 1, u);
            let y = xor(v, &z);
            let x = xor(u, &cipher.e(n, 1, 1, &pad(32, &y)));
            sum = xor(&sum, &xor(&z, &pad(32, &y)));
            ciphertext.extend([x, y].concat());
            5
        }
    };
    (ciphertext, cipher.tag(ad, n, t, &sum))
}
