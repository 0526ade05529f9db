//! The start states of several nonces, one per lane. A short message spends half of its updates on its start.

use super::phases::{Sizes, collect_words, start};
use crate::formula::Formula;
use aes_round::internal::{Items, Words, gather_fresh, unroll};
use aes_round::{Cpu, Kernel, Vector, Word};
use mac_common::internal::START_COUNT;

/// The states after the start. They are as secret as the key.
pub struct Starts<A: Formula>(Words<A::State<Word>, [A::State<Word>; START_COUNT]>);

impl<A: Formula> Starts<A> {
    #[inline(always)]
    pub(crate) fn get_state(&self, index: usize) -> &A::State<Word> {
        &self.0[index]
    }
}

impl<A: Formula> Default for Starts<A> {
    fn default() -> Self {
        Self(Words::ZEROS)
    }
}

impl<A: Formula> Drop for Starts<A> {
    fn drop(&mut self) {
        self.0.wipe();
    }
}

/// Fills `starts`, if the back end has several lanes per register.
pub struct StartTask<'a, A: Formula> {
    pub(crate) key: &'a A::Key<Word>,
    pub(crate) nonces: &'a [A::Key<Word>; START_COUNT],
    pub(crate) starts: &'a mut Starts<A>,
}

impl<A: Formula> Kernel for &mut StartTask<'_, A> {
    type Output = bool;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> bool {
        if const { C::Wide::LANES == 1 || C::TUNING.compact } {
            return false;
        }
        let key = collect_words(
            #[inline(always)]
            |w| C::Wide::splat(&self.key.as_ref()[w]),
        );
        for first in (0..START_COUNT).step_by(C::Wide::LANES) {
            let nonces = collect_words(
                #[inline(always)]
                |w| {
                    gather_fresh(
                        #[inline(always)]
                        |lane| &self.nonces[first + lane].as_ref()[w],
                    )
                },
            );
            let state = start::<A, C, C::Wide>(key, nonces);
            unroll!(C::Wide::LANES, |lane| {
                let words = self.starts.0[first + lane].as_mut();
                unroll!(A::STATE_WORDS, |w| state
                    .at(w)
                    .lane(lane)
                    .store(&mut words[w..]));
            });
        }
        true
    }
}
