//! The AES round, its inverse and the block cipher, after FIPS 197.

use super::Word;
use alloc::vec::Vec;

/// Multiplication by x in GF(2^8).
const fn double(a: u8) -> u8 {
    (a << 1) ^ ((a >> 7) * 0x1b)
}

/// Multiplication in GF(2^8).
const fn multiply(mut a: u8, mut b: u8) -> u8 {
    let mut product = 0;
    while b != 0 {
        product ^= a * (b & 1);
        (a, b) = (double(a), b >> 1);
    }
    product
}

/// The field inverse a^254, then the affine map.
const fn substitute(a: u8) -> u8 {
    let (mut b, mut square, mut i) = (1, a, 0);
    while i < 7 {
        square = multiply(square, square);
        b = multiply(b, square);
        i += 1;
    }
    b ^ b.rotate_left(1) ^ b.rotate_left(2) ^ b.rotate_left(3) ^ b.rotate_left(4) ^ 0x63
}

/// The S-box and its inverse.
static S_BOXES: ([u8; 256], [u8; 256]) = {
    let (mut forward, mut inverse, mut a) = ([0; 256], [0; 256], 0);
    while a < 256 {
        forward[a] = substitute(a as u8);
        inverse[forward[a] as usize] = a as u8;
        a += 1;
    }
    (forward, inverse)
};

fn s_box(byte: u8) -> u8 {
    S_BOXES.0[usize::from(byte)]
}

/// Where ShiftRows fetches byte `i` from: row r turns left by r columns.
fn shifted(i: usize) -> usize {
    (i + 4 * (i % 4)) % 16
}

/// S(x) = ShiftRows(SubBytes(x)).
pub fn s(x: Word) -> Word {
    let mut y = Word::ZERO;
    for i in 0..16 {
        y.0[i] = s_box(x.0[shifted(i)]);
    }
    y
}

/// The inverse of [`s`].
pub fn s_inverse(y: Word) -> Word {
    let mut x = Word::ZERO;
    for i in 0..16 {
        x.0[shifted(i)] = S_BOXES.1[usize::from(y.0[i])];
    }
    x
}

/// Multiplies each column by the circulant matrix (2 3 1 1).
pub fn mix_columns(x: Word) -> Word {
    let row = |a, b, c, d| double(a) ^ double(b) ^ b ^ c ^ d;
    let mut y = Word::ZERO;
    for i in [0, 4, 8, 12] {
        let (a, b, c, d) = (x.0[i], x.0[i + 1], x.0[i + 2], x.0[i + 3]);
        y.0[i] = row(a, b, c, d);
        y.0[i + 1] = row(b, c, d, a);
        y.0[i + 2] = row(c, d, a, b);
        y.0[i + 3] = row(d, a, b, c);
    }
    y
}

/// The inverse of [`mix_columns`], which has order four.
pub fn mix_columns_inverse(y: Word) -> Word {
    mix_columns(mix_columns(mix_columns(y)))
}

/// R(x) = MixColumns(S(x)): one round, without its key.
pub fn r(x: Word) -> Word {
    mix_columns(s(x))
}

/// The inverse of [`r`].
pub fn r_inverse(y: Word) -> Word {
    s_inverse(mix_columns_inverse(y))
}

/// The 11 round keys of a 16-byte key, or the 15 of a 32-byte key.
fn round_keys(key: &[u8]) -> Vec<Word> {
    assert!(key.len() == 16 || key.len() == 32);
    let nk = key.len() / 4;
    let mut w = key.as_chunks::<4>().0.to_vec();
    let mut rcon = 1;
    for i in nk..4 * (nk + 7) {
        let mut t = w[i - 1];
        if i % nk == 0 {
            t = [s_box(t[1]) ^ rcon, s_box(t[2]), s_box(t[3]), s_box(t[0])];
            rcon = double(rcon);
        } else if i % nk == 4 {
            t = t.map(s_box);
        }
        w.push((u32::from_ne_bytes(w[i - nk]) ^ u32::from_ne_bytes(t)).to_ne_bytes());
    }
    w.as_flattened().chunks(16).map(Word::zero_padded).collect()
}

/// AES-128 or AES-256, by the length of `key`.
pub fn aes(key: &[u8]) -> impl Fn(Word) -> Word + use<> {
    let k = round_keys(key);
    let last = k.len() - 1;
    move |block| {
        let mut x = block ^ k[0];
        for i in 1..last {
            x = r(x) ^ k[i];
        }
        s(x) ^ k[last]
    }
}
