//! From the state to the hash `h`: ten rounds `y = R(y ^ subkey)` on each word, and their XOR.

use crate::Scheme;
use aes_round::internal::{Items, Ranges, unroll};
use aes_round::{Array, Cpu, Vector, Word};

/// Folds the first `count` vectors, a constant. `subkey(v, i)` is that of vector `v` in round `i`.
#[cfg_attr(optimised, inline(always))]
pub(super) fn fold<S: Scheme, C: Cpu, V: Vector>(
    mut y: S::State<V>,
    count: usize,
    subkey: impl Fn(usize, usize) -> V,
) -> V {
    unroll!(S::FOLDED, |v| if v < count {
        y.put(v, y.at(v) ^ subkey(v, 0));
    });
    // Each round adds the next one's subkey.
    unroll!(10, unless C::TUNING.compact, |i| {
        let mut subkeys = S::State::filled(V::zero());
        unroll!(S::FOLDED, |v| if v < count && i < 9 {
            subkeys.put(v, subkey(v, i + 1));
        });
        if const { C::TUNING.software } {
            V::round_each(&mut y.as_mut()[..count], subkeys.as_ref());
        } else {
            unroll!(S::FOLDED, |v| if v < count {
                y.put(v, y.at(v).round(subkeys.at(v)).pin());
            });
        }
    });
    let mut sum = V::zero();
    unroll!(S::FOLDED, |v| if v < count {
        sum ^= y.at(v);
    });
    sum
}

/// Folds the words of one message side by side, in as few registers as they fill. Word `j` of
/// the state's lanes, one after the other, takes the ten subkeys from `subkeys[j]` on.
#[cfg_attr(optimised, inline(always))]
pub(super) fn fold_message<S: Scheme, C: Cpu, V: Vector<Lane = C::X1>>(
    state: S::State<V>,
    subkeys: &[Word],
) -> C::X1 {
    let subkeys = &subkeys[..V::LANES * S::FOLDED + 9];
    if const { V::LANES == 1 && (C::Wide::LANES == 1 || C::TUNING.software) } {
        return fold_words::<S, C, V, C::X1>(&state, subkeys, 0, S::FOLDED);
    }
    let (all, mut sum) = (V::LANES * S::FOLDED, C::X1::zero());
    if const { V::LANES * S::FOLDED % 2 == 1 } {
        sum = fold_words::<S, C, V, C::X1>(&state, subkeys, all - 1, 1);
    }
    if const { V::LANES * S::FOLDED % C::Wide::LANES >= 2 } {
        sum ^= fold_words::<S, C, V, C::X2>(&state, subkeys, all / 4 * 4, 1);
    }
    sum ^ fold_words::<S, C, V, C::Wide>(&state, subkeys, 0, all / C::Wide::LANES)
}

/// Folds `count` vectors of words from word `first` on. Neighbouring words have neighbouring
/// subkeys, so one load feeds every lane.
#[cfg_attr(optimised, inline(always))]
fn fold_words<S: Scheme, C: Cpu, V: Vector, W: Vector<Lane = V::Lane>>(
    state: &S::State<V>,
    subkeys: &[Word],
    first: usize,
    count: usize,
) -> V::Lane {
    let mut y = S::State::filled(W::zero());
    unroll!(S::FOLDED, |v| if v < count {
        let words = W::from_lanes(
            #[inline(always)]
            |lane| {
                let j = first + v * W::LANES + lane;
                state.at(j % S::FOLDED).lane(j / S::FOLDED)
            },
        );
        y.put(v, words);
    });
    fold::<S, C, W>(
        y,
        count,
        #[inline(always)]
        |v, i| W::load(subkeys.skip(first + v * W::LANES + i)),
    )
    .fold()
}
