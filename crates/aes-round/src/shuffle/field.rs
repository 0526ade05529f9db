//! The arithmetic of the AES field, for making tables. It runs at compile time only.

/// The product modulo `x^8 + x^4 + x^3 + x + 1`.
pub(super) const fn multiply(mut a: u8, mut b: u8) -> u8 {
    let mut product = 0;
    while b != 0 {
        product ^= a * (b & 1);
        a = (a << 1) ^ ((a >> 7) * 0x1b);
        b >>= 1;
    }
    product
}

const fn power(base: u8, exponent: u8) -> u8 {
    if exponent == 0 {
        return 1;
    }
    let even = power(multiply(base, base), exponent / 2);
    multiply(even, if exponent % 2 == 1 { base } else { 1 })
}

/// `a / b`, or zero where `b` is.
pub(super) const fn divide(a: u8, b: u8) -> u8 {
    multiply(a, power(b, 254))
}

/// The automorphism that fixes the subfield GF(16).
pub(super) const fn conjugate(x: u8) -> u8 {
    power(x, 16)
}

/// What the S-box adds last.
pub(super) const AFFINE_CONSTANT: u8 = 0x63;

/// The linear map that follows the S-box's inversion.
pub(super) const fn affine(x: u8) -> u8 {
    x ^ x.rotate_left(1) ^ x.rotate_left(2) ^ x.rotate_left(3) ^ x.rotate_left(4)
}

/// Undoes [`affine`].
pub(super) const fn inverse_affine(x: u8) -> u8 {
    x.rotate_left(1) ^ x.rotate_left(3) ^ x.rotate_left(6)
}
