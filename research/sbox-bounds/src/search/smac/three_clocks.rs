//! The filter on collisions of three clocks.
//!
//! In such a collision let `A` be the active bytes of the first message word, and `B` those of the second.
//! The second clock's S-boxes take `A` and `σ(A)`, and the third's take `B` twice. The last message word
//! can cancel them if `B` is the pattern of a sum of `A` and `σ(A)`, and if a round on `σ(A)` can give the
//! pattern of a sum of `B` and `σ⁻¹(B)`. No other equation binds the same bytes, so this test is exact.

use super::shuffle::{PATTERNS, Shuffle, can_mix_to_sum, list_sums};

/// Whether a collision of three clocks has under `least` active S-boxes.
pub(super) fn has_collision(shuffle: &Shuffle, least: u32) -> bool {
    let is_cheap = |a: u16, b: u16| 2 * (a.count_ones() + b.count_ones()) < least;
    PATTERNS.iter().take_while(|&&a| is_cheap(a, 1)).any(|&a| {
        let shuffled = shuffle.forward.apply(a);
        is_cheap(a, a ^ shuffled)
            && list_sums(a, shuffled).any(|b| {
                is_cheap(a, b) && can_mix_to_sum(shuffled, shuffled, b, shuffle.inverse.apply(b))
            })
    })
}
