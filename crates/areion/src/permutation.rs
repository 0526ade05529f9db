//! The two permutations, their inverses and their Davies-Meyer forms, for any number of lanes.

#![expect(
    clippy::redundant_closure,
    reason = "a bare function's shim may stay a call"
)]

use crate::block::xor;
use crate::round::{RC, inverse_round256, inverse_round512, round256, round512};
use aes_round::internal::{optimization_barrier, unroll};
use aes_round::{Array, Cpu, Group, Vector};

/// The 256-bit permutation, as a type parameter.
#[derive(Clone, Copy, Debug)]
pub enum Areion256 {}

/// The 512-bit permutation, as a type parameter.
#[derive(Clone, Copy, Debug)]
pub enum Areion512 {}

pub(crate) trait Permutation: Copy {
    type Block<V: Copy>: Array<V>;
    /// As many lanes as leave a few of 16 registers free.
    type Bulk<C: Cpu>: Vector;

    fn rounds<V: Vector>(x: Self::Block<V>) -> Self::Block<V>;
    fn inverse_rounds<V: Vector>(x: Self::Block<V>) -> Self::Block<V>;
    /// The permutation with a feed-forward, cut to two words.
    fn davies_meyer<V: Vector>(x: Self::Block<V>) -> [V; 2];

    #[cfg_attr(optimised, inline(always))]
    fn forward<V: Vector>(x: Self::Block<V>) -> Self::Block<V> {
        V::shared(
            #[inline(always)]
            move || Self::rounds(x),
        )
    }

    #[cfg_attr(optimised, inline(always))]
    fn inverse<V: Vector>(x: Self::Block<V>) -> Self::Block<V> {
        V::shared(
            #[inline(always)]
            move || Self::inverse_rounds(x),
        )
    }
}

impl Permutation for Areion256 {
    type Block<V: Copy> = [V; 2];
    type Bulk<C: Cpu> = Group<C::Wide, 6>;

    #[cfg_attr(optimised, inline(always))]
    fn rounds<V: Vector>(mut x: [V; 2]) -> [V; 2] {
        let mut round = core::convert::identity(
            #[inline(always)]
            |r| {
                x = by_register(
                    x,
                    r,
                    #[inline(always)]
                    |x, rc| {
                        let [a, b] = round256(x, rc);
                        [a.pin(), b.pin()]
                    },
                );
            },
        );
        // The widest state leaves no register for the copies that a loop would need.
        if const { !V::IS_COMPACT && V::LANES > 4 * V::Register::LANES } {
            unroll!(10, |r| round(r));
        } else {
            repeat::<V>(10, round);
        }
        x
    }

    #[cfg_attr(optimised, inline(always))]
    fn inverse_rounds<V: Vector>(mut x: [V; 2]) -> [V; 2] {
        repeat::<V>(
            10,
            #[inline(always)]
            |r| {
                x = by_register(
                    x,
                    9 - r,
                    #[inline(always)]
                    |x, rc| {
                        let [a, b] = inverse_round256(x, rc);
                        [a, b.pin()]
                    },
                );
            },
        );
        x
    }

    #[cfg_attr(optimised, inline(always))]
    fn davies_meyer<V: Vector>(x: [V; 2]) -> [V; 2] {
        xor(Self::forward(x), x)
    }
}

impl Permutation for Areion512 {
    type Block<V: Copy> = [V; 4];
    type Bulk<C: Cpu> = C::Several;

    #[cfg_attr(optimised, inline(always))]
    fn rounds<V: Vector>(x: [V; 4]) -> [V; 4] {
        rounds512::<V, 15>(x)
    }

    #[cfg_attr(optimised, inline(always))]
    fn inverse_rounds<V: Vector>([a, b, c, d]: [V; 4]) -> [V; 4] {
        let zero = V::zero();
        let mut x = [
            a.last_round(zero),
            b.last_round(zero).inverse_round(zero),
            c,
            d,
        ];
        repeat::<V>(
            15,
            #[inline(always)]
            |r| {
                x = by_register(
                    x,
                    14 - r,
                    #[inline(always)]
                    |x, rc| inverse_round512(x, rc),
                );
            },
        );
        let [s, t, c, d] = x;
        [
            s.inverse_last_round(zero),
            t.inverse_last_round(zero).round(zero),
            c,
            d,
        ]
    }

    #[cfg_attr(optimised, inline(always))]
    fn davies_meyer<V: Vector>(x: [V; 4]) -> [V; 2] {
        // The feed-forward goes into the last round's keys, which shortens a chain of calls.
        let [a, b, c, d] = rounds512::<V, 14>(x);
        let (b, d, e) = (
            (b ^ x[0]).pin(),
            (d ^ x[2]).pin(),
            c.last_round(V::splat(&RC[14])),
        );
        let [a1, b1, c1] = V::rounds([(a, b), (e, x[1]), (c, d)]);
        [a1.high_halves(b1), c1.low_halves(a.last_round(x[3]))]
    }
}

#[cfg_attr(optimised, inline(always))]
fn rounds512<V: Vector, const COUNT: usize>(mut x: [V; 4]) -> [V; 4] {
    repeat::<V>(
        COUNT,
        #[inline(always)]
        |r| {
            x = by_register(
                x,
                r,
                #[inline(always)]
                |x, rc| round512(x, rc),
            );
        },
    );
    x
}

/// A loop over rounds. Written out, they would be most of this crate's build time, so the optimiser
/// gets to unroll those of one register. Several registers have enough work to hide a loop.
#[cfg_attr(optimised, inline(always))]
fn repeat<V: Vector>(count: usize, mut body: impl FnMut(usize)) {
    let stays_a_loop = const { V::IS_COMPACT || V::LANES > V::Register::LANES };
    let end = if stays_a_loop {
        optimization_barrier(count).min(count)
    } else {
        count
    };
    let mut i = 0;
    while i < end {
        body(i);
        i += 1;
    }
}

/// Runs round `r` on one register of each word after the other.
#[cfg_attr(optimised, inline(always))]
fn by_register<V: Vector, const N: usize>(
    x: [V; N],
    r: usize,
    round: impl Fn([V::Register; N], V::Register) -> [V::Register; N],
) -> [V; N] {
    let rc = V::Register::splat(&RC[r]);
    V::by_register(
        x,
        #[inline(always)]
        |_, x| round(x, rc),
    )
}
