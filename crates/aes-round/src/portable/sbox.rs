//! The AES S-box as logic gates on bit planes, least significant plane first.
//!
//! This is Boyar and Peralta's circuit, regrouped by the operations of GF(16). That costs a few
//! gates, but at most twelve values pass from one stage to the next, which suits few registers.

use super::plane::{Plane, eight, four};

/// Takes each byte to a pair over GF(16), divides that by its norm, and comes back.
#[inline(always)]
pub(super) fn sub_bytes<P: Plane>(x: [P; 8]) -> [P; 8] {
    let [a, b] = into_tower(x);
    let (a, b) = (pin(a), pin(b));
    let inverse = pin(invert(pin(norm(a, b))));
    let c = pin(multiply(inverse, pin(a)));
    let d = pin(multiply(pin(inverse), pin(b)));
    out_of_tower(c, d)
}

/// The same in the low nibbles alone. The pair then shares four planes, and one product serves both.
#[inline(always)]
pub(super) fn sub_nibbles<P: Plane>(x: [P; 8]) -> [P; 8] {
    let [a, b] = into_tower(x);
    let both = pin(four(|i| a[i].beside(b[i])));
    let inverse = pin(invert(pin(norm(both, four(|i| both[i] >> 4)))));
    let low = pin(four(|i| inverse[i] & P::repeat(0x0f0f_0f0f)));
    let product = pin(multiply(four(|i| low[i] | low[i] << 4), pin(both)));
    out_of_tower(product, four(|i| product[i] >> 4))
}

#[inline(always)]
pub(super) fn pin<P: Plane>([a, b, c, d]: [P; 4]) -> [P; 4] {
    [a.pin(), b.pin(), c.pin(), d.pin()]
}

#[inline(always)]
fn into_tower<P: Plane>([x0, x1, x2, x3, x4, x5, x6, x7]: [P; 8]) -> [[P; 4]; 2] {
    let a2 = x0 ^ x6 ^ x5;
    let (b1, b2, b3) = (x4 ^ a2, x1 ^ a2, x7 ^ a2);
    let shared = x7 ^ b2;
    let b0 = x2 ^ shared;
    let a0 = x0 ^ x3 ^ shared ^ b1;
    let a3 = x3 ^ x5 ^ x7 ^ b0;
    [[a0, x0, a2, a3], [b0, b1, b2, b3]]
}

/// A product and a linear term, which an OR brings along for free.
#[inline(always)]
fn norm<P: Plane>([a0, a1, a2, a3]: [P; 4], [b0, b1, b2, b3]: [P; 4]) -> [P; 4] {
    let (a_odd, b_odd) = ((a1 ^ a3).pin(), (b1 ^ b3).pin());
    let (a_even, b_even) = ((a0 ^ a2).pin(), (b0 ^ b2).pin());
    let (all, odd) = ((a_odd ^ a_even) & (b_odd ^ b_even), a_odd & b_odd);
    let [n0, n1, n2, n3] = pin([
        all ^ (a_odd | b_odd),
        odd ^ (a_even | b_even),
        odd ^ all,
        odd ^ (a_even & b_even),
    ]);
    let low = ((a0 ^ a1) & (b0 ^ b1)).pin();
    let (n0, n1) = ((n0 ^ low ^ (a0 & b0)).pin(), (n1 ^ low ^ (a1 & b1)).pin());
    let (a_high, b_high) = (a2 ^ a3, b2 ^ b3);
    [
        n0,
        n1,
        n2 ^ (a_high | b_high) ^ (a2 & b2),
        n3 ^ (a_high & b_high) ^ (a3 | b3),
    ]
}

/// Under the paper's signal names.
#[inline(always)]
fn invert<P: Plane>([t21, t22, t23, t24]: [P; 4]) -> [P; 4] {
    let (t25, t26) = (t21 ^ t22, t21 & t23);
    let t27 = t24 ^ t26;
    let t29 = (t25 & t27) ^ t22;
    let t33 = ((t22 ^ t26) & (t23 ^ t24)) ^ t24;
    let t36 = t24 & (t27 ^ t33);
    let t37 = t36 ^ t23 ^ t33;
    let t40 = t25 ^ (t29 & (t27 ^ t36));
    [t37, t33, t40, t29]
}

/// Karatsuba's three products in GF(4).
#[inline(always)]
fn multiply<P: Plane>([n0, n1, n2, n3]: [P; 4], [a0, a1, a2, a3]: [P; 4]) -> [P; 4] {
    let (n_even, a_even, n_odd, a_odd) = (n0 ^ n2, a0 ^ a2, n1 ^ n3, a1 ^ a3);
    let odd = (n_odd & a_odd).pin();
    let first = (odd ^ ((n_even ^ n_odd) & (a_even ^ a_odd))).pin();
    let second = (odd ^ (n_even & a_even)).pin();
    let low = ((n0 ^ n1) & (a0 ^ a1)).pin();
    let (c0, c1) = (
        (first ^ low ^ (n0 & a0)).pin(),
        (second ^ low ^ (n1 & a1)).pin(),
    );
    let high = ((n2 ^ n3) & (a2 ^ a3)).pin();
    [c0, c1, first ^ high ^ (n2 & a2), second ^ high ^ (n3 & a3)]
}

/// Merged with the S-box's affine map.
#[inline(always)]
fn out_of_tower<P: Plane>([c0, c1, c2, c3]: [P; 4], [d0, d1, d2, d3]: [P; 4]) -> [P; 8] {
    let (s5, s6, s7, shared) = (c1 ^ d3, c0 ^ d0, c2 ^ d0, !(c3 ^ d2).pin());
    let (s2, s4) = (d1 ^ s5 ^ s7, c2 ^ s6);
    [c1 ^ shared, c2 ^ shared, s2, s4 ^ c1 ^ c3, s4, !s5, !s6, s7]
}

/// Undoes the affine map that ends the S-box.
#[inline(always)]
pub(super) fn inverse_affine<P: Plane>(x: [P; 8]) -> [P; 8] {
    let mut y = eight(|b| x[(b + 2) % 8] ^ x[(b + 5) % 8] ^ x[(b + 7) % 8]);
    (y[0], y[2]) = (!y[0], !y[2]);
    y
}
