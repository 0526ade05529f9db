//! Runs the step function over a message.
//!
//! A scheme's lanes share a register where one is wide enough. Elsewhere they run in passes,
//! since two states side by side would not fit in the registers.

use crate::Scheme;
use crate::scheme::{SavedState, Sizes};
use crate::tasks::{Core, Update};
use aes_round::internal::{Items, Ranges, StackMark, prefetch, unroll};
use aes_round::{Array, Cpu, Kernel, Vector, Word};
use core::mem::take;

/// Steps per iteration of the main loop. LeMac's delay line is this long, so it needs no copies.
const ITERATION_STEPS: usize = 4;

/// Rows that one pass takes before the next repeats them from the first-level cache.
pub(super) const CHUNK_ROWS: usize = 32;

impl<S: Scheme> Kernel for &mut Update<'_, S> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        if const { S::LANES == 1 } {
            self.pass::<C, C::X1>();
        } else if const { C::Wide::LANES >= 2 } {
            self.pass::<C, C::X2>();
        } else {
            self.passes::<C>();
        }
        C::mark_stack()
    }
}

impl<S: Scheme> Update<'_, S> {
    #[cfg_attr(optimised, inline(always))]
    fn pass<C: Cpu, V: Vector>(&mut self) {
        let mut state = begin::<S, V>(self.core, self.saved.as_ref(), 0);
        let [mut words, mut later] = [self.runs[0], self.runs[1]];
        loop {
            state = absorb::<S, C, V>(state, words, 0);
            words = take(&mut later);
            if words.is_empty() {
                break;
            }
        }
        let mut saved = SavedState::<S>::ZEROS;
        store::<S, V>(state, &mut saved, 0);
        *self.saved = Some(saved);
    }

    #[cfg_attr(optimised, inline(always))]
    fn passes<C: Cpu>(&mut self) {
        let saved = self.saved.get_or_insert_with(|| {
            let mut saved = SavedState::<S>::ZEROS;
            for lane in 0..S::LANES {
                saved[lane].as_mut()[..S::KEYED].copy_from_slice(keyed(self.core, lane));
            }
            saved
        });
        for run in &self.runs {
            for words in run.chunks(CHUNK_ROWS * S::ROW_WORDS) {
                for lane in 0..S::LANES {
                    let state = begin::<S, C::X1>(self.core, Some(saved), lane);
                    store::<S, C::X1>(absorb::<S, C, C::X1>(state, words, lane), saved, lane);
                }
            }
        }
    }
}

/// The state of the lanes from `first_lane` on: the saved one, or else the one before any block.
#[cfg_attr(optimised, inline(always))]
pub(super) fn begin<S: Scheme, V: Vector>(
    core: &Core<S>,
    saved: Option<&SavedState<S>>,
    first_lane: usize,
) -> S::State<V> {
    let mut state = S::State::filled(V::zero());
    match saved {
        Some(saved) => unroll!(S::STATE_WORDS, |j| {
            let word = V::gather(
                #[inline(always)]
                |lane| &saved[first_lane + lane].as_ref()[j],
            );
            state.put(j, word);
        }),
        None => unroll!(S::KEYED, |j| {
            let word = V::gather(
                #[inline(always)]
                |lane| &keyed(core, first_lane + lane)[j],
            );
            state.put(j, word);
        }),
    }
    state
}

#[inline(always)]
fn keyed<S: Scheme>(core: &Core<S>, lane: usize) -> &[Word] {
    &core.subkeys.flat().skip(lane * S::KEYED)[..S::KEYED]
}

#[cfg_attr(optimised, inline(always))]
fn store<S: Scheme, V: Vector>(state: S::State<V>, saved: &mut SavedState<S>, first_lane: usize) {
    unroll!(S::STATE_WORDS, |j| state.at(j).scatter(
        #[inline(always)]
        |lane, word| word.store(saved[first_lane + lane].as_mut().skip_mut(j))
    ));
}

/// Absorbs the whole rows of `words`, in the lanes from `first_lane` on.
#[cfg_attr(optimised, inline(always))]
pub(super) fn absorb<S: Scheme, C: Cpu, V: Vector>(
    mut state: S::State<V>,
    mut words: &[Word],
    first_lane: usize,
) -> S::State<V> {
    if const { !C::TUNING.compact } {
        while let Some((rows, rest)) = words.split_at_checked(ITERATION_STEPS * S::ROW_WORDS) {
            unroll!(ITERATION_STEPS, |i| {
                unroll!(
                    S::ROW_WORDS,
                    |w| if (i * S::ROW_WORDS + w).is_multiple_of(4) && S::ROW_WORDS > 1 {
                        prefetch(&rows[i * S::ROW_WORDS + w]);
                    }
                );
                state = S::step(
                    state,
                    block::<S, V>(rows.skip(i * S::ROW_WORDS), first_lane),
                );
                // The keyed words pass through rounds. If any word must spill, let it be another.
                unroll!(S::KEYED, |j| state.put(j, state.at(j).pin()));
                // In wide registers a spill costs more. The word after the keyed ones is LeMac's copy
                // of a message word, which can be loaded again.
                if const { V::LANES > 1 && C::TUNING.registers <= 16 } {
                    unroll!(S::STATE_WORDS, |j| if j > S::KEYED {
                        state.put(j, state.at(j).pin());
                    });
                }
            });
            words = rest;
        }
    }
    while let Some((row, rest)) = words.split_at_checked(S::ROW_WORDS) {
        state = S::step(state, block::<S, V>(row, first_lane));
        words = rest;
    }
    state
}

/// The lanes take the words of a row in turn.
#[cfg_attr(optimised, inline(always))]
fn block<S: Scheme, V: Vector>(row: &[Word], first_lane: usize) -> S::Block<V> {
    let mut block = S::Block::filled(V::zero());
    unroll!(S::BLOCK_WORDS, |w| {
        block.put(w, V::load(row.skip(w * S::LANES + first_lane)));
    });
    block
}

/// Absorbs the padded last block, and the blank steps.
#[cfg_attr(optimised, inline(always))]
pub(super) fn last_steps<S: Scheme, C: Cpu, V: Vector>(
    mut state: S::State<V>,
    mut block: S::Block<V>,
) -> S::State<V> {
    unroll!(1 + S::BLANK_STEPS, unless C::TUNING.compact, |_i| {
        state = S::step(state, block);
        block = Array::filled(V::zero());
    });
    state
}
