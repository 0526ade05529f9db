//! The rounds of Areion-256 and Areion-512.

use aes_round::{Vector, Word};

/// Digits of pi, as the paper prints them: each is stored with its last byte first.
/// `RC[7]` differs from pi in one digit, and the vectors depend on that.
pub(crate) const RC: [Word; 15] = [
    0x243f6a88_85a308d3_13198a2e_03707344_u128.to_le_bytes(),
    0xa4093822_299f31d0_082efa98_ec4e6c89_u128.to_le_bytes(),
    0x452821e6_38d01377_be5466cf_34e90c6c_u128.to_le_bytes(),
    0xc0ac29b7_c97c50dd_3f84d5b5_b5470917_u128.to_le_bytes(),
    0x9216d5d9_8979fb1b_d1310ba6_98dfb5ac_u128.to_le_bytes(),
    0x2ffd72db_d01adfb7_b8e1afed_6a267e96_u128.to_le_bytes(),
    0xba7c9045_f12c7f99_24a19947_b3916cf7_u128.to_le_bytes(),
    0x801f2e28_58efc166_36920d87_1574e690_u128.to_le_bytes(),
    0xa458fea3_f4933d7e_0d95748f_728eb658_u128.to_le_bytes(),
    0x718bcd58_82154aee_7b54a41d_c25a59b5_u128.to_le_bytes(),
    0x9c30d539_2af26013_c5d1b023_286085f0_u128.to_le_bytes(),
    0xca417918_b8db38ef_8e79dcb0_603a180e_u128.to_le_bytes(),
    0x6c9e0e8b_b01e8a3e_d71577c1_bd314b27_u128.to_le_bytes(),
    0x78af2fda_55605c60_e65525f3_aa55ab94_u128.to_le_bytes(),
    0x57489862_63e81440_55ca396a_2aab10b6_u128.to_le_bytes(),
];

/// `(a, b) <- (R(R(a) ^ RC) ^ b, S(a))`.
#[inline(always)]
pub(crate) fn round256<V: Vector>([a, b]: [V; 2], rc: V) -> [V; 2] {
    [a.round(rc).round(b), a.last_round(V::zero())]
}

/// Undoes [`round256`].
#[inline(always)]
pub(crate) fn inverse_round256<V: Vector>([a, b]: [V; 2], rc: V) -> [V; 2] {
    let u = b.inverse_last_round(V::zero());
    [u, u.round(rc).round(a)]
}

/// `(a, b, c, d) <- (R(a) ^ b, R(S(c) ^ RC), R(c) ^ d, S(a))`.
#[inline(always)]
pub(crate) fn round512<V: Vector>([a, b, c, d]: [V; 4], rc: V) -> [V; 4] {
    let [a1, b1, c1] = V::rounds([(a, b), (c.last_round(rc), V::zero()), (c, d)]);
    [a1, b1, c1, a.last_round(V::zero())]
}

/// Undoes [`round512`], on `s = S(a)` and `t = InvMixColumns(b)` in place of `a` and `b`.
///
/// With `u = S⁻¹(d)` and `v = S⁻¹(R⁻¹(b) ^ RC)`, a round backwards is
/// `(a, b, c, d) <- (u, a ^ R(u), v, c ^ R(v))`. In this form that is four instructions, not seven.
#[inline(always)]
pub(crate) fn inverse_round512<V: Vector>([s, t, c, d]: [V; 4], rc: V) -> [V; 4] {
    let v = t.inverse_last_round(rc).inverse_last_round(V::zero());
    [d, s.inverse_round(d), v, v.round(c)]
}
