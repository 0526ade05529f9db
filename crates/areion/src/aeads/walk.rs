//! Walks over whole blocks, many at a time, and supplies each lane's masks.
//!
//! A mask is a window on one sequence of 64-bit words, which has to be computed in order, in
//! integer registers. The main loop writes that sequence to a table one iteration ahead, and then
//! loads masks from it. The last few blocks take theirs straight from the registers.

use super::mask::{Mask, Masked};
use crate::block::xor;
use aes_round::internal::{Items, Ranges, unroll};
use aes_round::{Array, Cpu, Group, Vector, Word, wipe};
use core::{hint::black_box, ops::Range};

/// The tweaked cipher `E` for the next values of the block index `i`, one per lane.
pub(crate) trait TweakedCipher<P: Masked> {
    /// `D(i, 0, k)`.
    fn masks<V: Vector>(&self) -> P::Block<V>;

    /// The same blocks under the masks `D(i, 1, k)`.
    fn with_beta(&self) -> Self;

    /// `E(x) = P(x ^ D) ^ D`. The masks are fetched twice, as the permutation needs every register.
    #[cfg_attr(optimised, inline(always))]
    fn encrypt<V: Vector>(&self, x: P::Block<V>) -> P::Block<V> {
        xor(P::forward(xor(x, self.masks::<V>())), self.masks::<V>())
    }

    /// `E` or its inverse. On a software back end they share one stack frame, so that encrypting again
    /// after an invalid tag takes no more stack than decrypting did.
    #[cfg_attr(optimised, inline(always))]
    fn encrypt_or_decrypt<V: Vector>(&self, x: P::Block<V>, is_inverse: bool) -> P::Block<V> {
        let x = xor(x, self.masks::<V>());
        let y = V::shared(
            #[inline(always)]
            move || {
                if is_inverse {
                    P::inverse_rounds(x)
                } else {
                    P::rounds(x)
                }
            },
        );
        xor(y, self.masks::<V>())
    }
}

/// What a mode does with its whole blocks.
pub(crate) trait Work<P: Masked> {
    /// Takes `count` blocks from `first` on. Any further lanes are spare.
    fn process<V: Vector>(&mut self, first: usize, count: usize, cipher: &impl TweakedCipher<P>);
}

/// Runs `work` on blocks `0..count`, and advances the mask by `count`.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn walk<P: Masked, C: Cpu>(count: usize, mask: &mut Mask<P>, work: &mut impl Work<P>) {
    let lanes = P::Bulk::<C>::LANES;
    // Up to four registers of blocks do not repay a table.
    let is_bulk = |blocks: usize| blocks >= lanes || blocks > 4 * C::Wide::LANES;
    let mut done = 0;
    if is_bulk(count) {
        let mut tables = Tables([[[0; 16]; TABLE_LEN]; 2]);
        let [first, second] = black_box(&mut tables.0);
        let (mut this, mut next) = (first, second);
        mask.write_table(this, count.min(lanes));
        while count - done >= lanes {
            let after = count - done - lanes;
            if after >= lanes {
                mask.write_whole_table::<P::Bulk<C>>(next);
            } else if is_bulk(after) {
                mask.write_table(next, after);
            }
            work.process::<P::Bulk<C>>(done, lanes, &Table::new(this));
            done += lanes;
            (this, next) = (next, this);
        }
        if const { P::Bulk::<C>::LANES > 4 * C::Wide::LANES } && is_bulk(count - done) {
            work.process::<P::Bulk<C>>(done, count - done, &Table::new(this));
            done = count;
        }
        wipe(tables.0.as_flattened_mut().as_flattened_mut());
    }

    if const { C::TUNING.compact } {
        while done < count {
            done += process_short::<P, C, Group<C::Wide, 2>>(done..count, mask, work);
        }
        return;
    }
    // One iteration with spare lanes beats several narrow ones, each of which waits for its rounds.
    while count - done > C::Wide::LANES {
        done += process_short::<P, C, Group<C::Wide, 2>>(done..count, mask, work);
    }
    if const { C::Wide::LANES == 4 } && count - done > 2 {
        process_short::<P, C, C::X4>(done..count, mask, work);
    } else if const { C::Wide::LANES >= 2 } && count - done == 2 {
        process_short::<P, C, C::X2>(done..count, mask, work);
    } else if count - done == 1 {
        process_short::<P, C, C::X1>(done..count, mask, work);
    }
}

/// Takes as many of the blocks as fit in one vector, and returns their number.
#[cfg_attr(optimised, inline(always))]
fn process_short<P: Masked, C: Cpu, V: Vector>(
    blocks: Range<usize>,
    mask: &mut Mask<P>,
    work: &mut impl Work<P>,
) -> usize {
    // The lower bound always holds, and spares the compiler some cases.
    let least = if C::TUNING.compact {
        1
    } else {
        V::LANES / 2 + 1
    };
    let count = blocks.len().min(V::LANES).max(least);
    work.process::<V>(blocks.start, count, mask);
    unroll!(V::LANES, |lane| if lane < count {
        *mask = mask.phi()
    });
    count
}

/// Capacity for the widest iteration, of 24 lanes, and the longest mask.
const TABLE_LEN: usize = 24 + 8;

#[repr(align(64))]
struct Tables([[Word; TABLE_LEN]; 2]);

/// Word `w` of mask `i` is `words[i + 2w]`, so one load gives that word of neighbouring masks.
struct Table<'a> {
    words: &'a [Word; TABLE_LEN],
    beta: bool,
}

impl<'a> Table<'a> {
    #[inline(always)]
    fn new(words: &'a [Word; TABLE_LEN]) -> Self {
        Self { words, beta: false }
    }
}

impl<P: Masked> TweakedCipher<P> for Table<'_> {
    #[cfg_attr(optimised, inline(always))]
    fn masks<V: Vector>(&self) -> P::Block<V> {
        let mut masks = P::Block::filled(V::zero());
        unroll!(P::Block::<V>::LEN, |w| {
            let mut mask = V::load(self.words.skip(2 * w));
            if self.beta {
                mask ^= V::load(self.words.skip(2 * w + 1));
            }
            masks.put(w, mask);
        });
        masks
    }

    #[inline(always)]
    fn with_beta(&self) -> Self {
        Self {
            beta: true,
            ..*self
        }
    }
}

impl<P: Masked> TweakedCipher<P> for Mask<P> {
    #[cfg_attr(optimised, inline(always))]
    fn masks<V: Vector>(&self) -> P::Block<V> {
        let mut masks = <[_; 8]>::filled(*self);
        unroll!(V::LANES - 1, |lane| masks[lane + 1] = masks[lane].phi());
        Mask::in_lanes(&masks)
    }

    #[inline(always)]
    fn with_beta(&self) -> Self {
        self.beta()
    }
}
