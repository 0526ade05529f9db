//! SMAC's update function.

use aes_round::{Vector, Word};

/// The word `M` of a dummy clock.
pub(crate) const DUMMY: Word = 1u128.to_le_bytes();

/// One clock of the registers `(A1, A2, A3)`. `sigma` is the rate's byte permutation.
#[inline(always)]
pub(crate) fn clock<V: Vector>([a1, a2, a3]: [V; 3], m: V, sigma: impl Fn(V) -> V) -> [V; 3] {
    let b1 = sigma(a2 ^ a3 ^ m);
    let [b3, b2] = V::rounds([(a2, m), (a1, m)]);
    [b1, b2, b3]
}

/// The same clock of `(A1, A2, A3 ^ M)`, given `difference = M ^ M'` for the next word `M'`.
///
/// One XOR fewer lies between two rounds, and between dummy clocks there is none to compute.
#[inline(always)]
pub(crate) fn clock_ahead<V: Vector>(
    [a1, a2, a3_m]: [V; 3],
    m: V,
    difference: V,
    sigma: impl Fn(V) -> V,
) -> [V; 3] {
    let b1 = sigma(a2 ^ a3_m);
    let [b3_m, b2] = V::rounds([(a2, difference), (a1, m)]);
    [b1, b2, b3_m]
}
