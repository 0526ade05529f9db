//! Several registers as one vector.

use crate::indexing::Ranges;
use crate::vector::{Round, Rounds, operators};
use crate::{Array, Vector, Word, unroll};
use core::slice;

/// `N` vectors that act as one with `N` times the lanes.
///
/// A round takes several cycles, but the processor can start one or two in each. Running
/// a scheme on a group keeps that many independent rounds in flight, with no change to its code.
///
/// A group with `N` = 0 does not compile.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Group<V, const N: usize>([V; N]);

#[doc(hidden)]
impl<V, const N: usize> Group<V, N> {
    #[inline(always)]
    pub fn of(members: [V; N]) -> Self {
        Self(members)
    }

    #[inline(always)]
    pub fn members(self) -> [V; N] {
        self.0
    }
}

/// A group whose member `$i` is `$member`. `array::from_fn` may stay out of line.
macro_rules! group {
    (|$i:ident| $member:expr) => {{
        let mut members = <[V; N]>::filled(V::zero());
        if const { V::IS_SOFTWARE && N > 2 } {
            for $i in 0..N {
                members[$i] = $member;
            }
        } else {
            unroll!(N, |$i| members[$i] = $member);
        }
        Group(members)
    }};
}

operators!([V: Vector, const N: usize] Group<V, N>, |a, b|
    xor: group!(|i| a.0[i] ^ b.0[i]),
    and: group!(|i| a.0[i] & b.0[i])
);

impl<V: Vector, const N: usize> Rounds for Group<V, N> {
    const IS_SOFTWARE: bool = V::IS_SOFTWARE;
    const IS_COMPACT: bool = V::IS_COMPACT;

    #[cfg_attr(optimised, inline(always))]
    fn apply(mut self, round: Round, key: Self) -> Self {
        if const { V::IS_COMPACT } {
            V::apply_each(&mut self.0, round, &key.0);
        } else {
            unroll!(N, |i| self.0[i] = self.0[i].apply(round, key.0[i]));
        }
        self
    }

    #[inline(always)]
    fn apply_each(states: &mut [Self], round: Round, keys: &[Self]) {
        // SAFETY: a group is a transparent `[V; N]`, so these are the same memory and borrows.
        let (states, keys): (&mut [[V; N]], &[[V; N]]) = unsafe {
            (
                slice::from_raw_parts_mut(states.as_mut_ptr().cast(), states.len()),
                slice::from_raw_parts(keys.as_ptr().cast(), keys.len()),
            )
        };
        V::apply_each(states.as_flattened_mut(), round, keys.as_flattened());
    }
}

impl<V: Vector, const N: usize> Vector for Group<V, N> {
    const LANES: usize = {
        assert!(N > 0, "a group needs a member");
        N * V::LANES
    };
    type Lane = V::Lane;
    type Register = V::RegisterOf<Self>;
    type RegisterOf<G: Vector<Lane = V::Lane>> = V::RegisterOf<G>;

    #[cfg_attr(optimised, inline(always))]
    fn from_lanes(mut lane: impl FnMut(usize) -> V::Lane) -> Self {
        group!(|i| V::from_lanes(
            #[inline(always)]
            |j| lane(i * V::LANES + j)
        ))
    }

    #[cfg_attr(optimised, inline(always))]
    fn lane(self, index: usize) -> V::Lane {
        self.0[index / V::LANES].lane(index % V::LANES)
    }

    #[cfg_attr(optimised, inline(always))]
    fn scatter(self, mut visit: impl FnMut(usize, V::Lane)) {
        unroll!(N, |i| {
            self.0[i].scatter(
                #[inline(always)]
                |j, word| visit(i * V::LANES + j, word),
            );
        });
    }

    #[cfg_attr(optimised, inline(always))]
    fn gather_pairs<'a>(pair: impl Fn(usize) -> &'a [Word; 2]) -> [Self; 2] {
        let [mut first, mut second] = [Self::zero(), Self::zero()];
        unroll!(N, |i| {
            [first.0[i], second.0[i]] = V::gather_pairs(
                #[inline(always)]
                |j| pair(i * V::LANES + j),
            );
        });
        [first, second]
    }

    #[cfg_attr(optimised, inline(always))]
    fn scatter_pairs(
        [first, second]: [Self; 2],
        words: &mut [Word],
        start: impl Fn(usize) -> usize,
    ) {
        unroll!(N, |back| {
            let i = N - 1 - back;
            V::scatter_pairs(
                [first.0[i], second.0[i]],
                words,
                #[inline(always)]
                |j| start(i * V::LANES + j),
            );
        });
    }

    #[cfg_attr(optimised, inline(always))]
    fn pin(self) -> Self {
        group!(|i| self.0[i].pin())
    }

    #[cfg_attr(optimised, inline(always))]
    fn splat(word: &Word) -> Self {
        let member = V::splat(word);
        group!(|_i| member)
    }

    #[cfg_attr(optimised, inline(always))]
    fn load(words: &[Word]) -> Self {
        let words = &words[..Self::LANES];
        group!(|i| V::load(words.skip(i * V::LANES)))
    }

    #[cfg_attr(optimised, inline(always))]
    fn store(self, words: &mut [Word]) {
        let words = words.take_mut(Self::LANES);
        unroll!(N, |i| self.0[i].store(words.skip_mut(i * V::LANES)));
    }

    #[cfg_attr(optimised, inline(always))]
    fn load_rest(message: &[u8], at: usize) -> Self {
        group!(|i| V::load_rest(message, at + 16 * i * V::LANES))
    }

    #[cfg_attr(optimised, inline(always))]
    fn store_rest(self, out: &mut [u8]) {
        unroll!(
            N,
            |i| if let Some(out @ [_, ..]) = out.get_mut(16 * i * V::LANES..) {
                self.0[i].store_rest(out);
            }
        );
    }

    #[cfg_attr(optimised, inline(always))]
    fn lane_mask(chosen: u32) -> Self {
        group!(|i| V::lane_mask(chosen >> (i * V::LANES)))
    }

    #[cfg_attr(optimised, inline(always))]
    fn shuffle_by(self, patterns: Self) -> Self {
        group!(|i| self.0[i].shuffle_by(patterns.0[i]))
    }

    #[cfg_attr(optimised, inline(always))]
    fn low_halves(self, other: Self) -> Self {
        group!(|i| self.0[i].low_halves(other.0[i]))
    }

    #[cfg_attr(optimised, inline(always))]
    fn high_halves(self, other: Self) -> Self {
        group!(|i| self.0[i].high_halves(other.0[i]))
    }

    #[cfg_attr(optimised, inline(always))]
    fn add_columns(self, other: Self) -> Self {
        group!(|i| self.0[i].add_columns(other.0[i]))
    }

    #[cfg_attr(optimised, inline(always))]
    fn fold(self) -> V::Lane {
        let mut sum = V::zero();
        unroll!(N, |i| sum ^= self.0[i]);
        sum.fold()
    }
}
