//! A whole message under a key, from the nonce to the tag.
//!
//! On a short one, the general kernel spends a fifth of its time on cases that do not arise. These know
//! the rate at compile time, and have no associated data, no saved state and no truncated tag.

use super::one_lane::start;
use super::state::lengths_word;
use super::tasks::{Finish, Lengths, Origin, Parameters, Start};
use crate::{Rate, Rate1, Rate12, Rate34};
use aes_round::internal::{Message, StackMark};
use aes_round::{Cpu, Kernel, Word, dispatch};
use core::marker::PhantomData;

/// Writes a tag of `R::MAX_TAG` bytes.
#[inline(always)]
pub(crate) fn write_tag<R: Rate>(
    key: &[Word; 2],
    nonce: &Word,
    message: Message<'_>,
    tag: &mut [u8],
) -> StackMark {
    let task = &mut Task {
        key,
        nonce,
        message,
        tag,
    };
    match R::DUMMY_EVERY {
        None => task.run_rate_1(),
        Some(1) => task.run_rate_12(),
        Some(_) => task.run_rate_34(),
    }
}

struct Task<'a> {
    key: &'a [Word; 2],
    nonce: &'a Word,
    message: Message<'a>,
    tag: &'a mut [u8],
}

// Not generic, so that each kernel is compiled in this crate.
impl Task<'_> {
    #[inline(never)]
    fn run_rate_1(&mut self) -> StackMark {
        dispatch(AtRate::<Rate1>(self, PhantomData))
    }

    #[inline(never)]
    fn run_rate_34(&mut self) -> StackMark {
        dispatch(AtRate::<Rate34>(self, PhantomData))
    }

    #[inline(never)]
    fn run_rate_12(&mut self) -> StackMark {
        dispatch(AtRate::<Rate12>(self, PhantomData))
    }
}

struct AtRate<'t, 'a, R>(&'t mut Task<'a>, PhantomData<R>);

impl<R: Rate> Kernel for AtRate<'_, '_, R> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        let Task {
            key,
            nonce,
            message,
            ref mut tag,
        } = *self.0;
        let (parameters, origin) = (const { &Parameters::of::<R>() }, Start { key, nonce });
        if const { C::TUNING.compact } {
            // Beside rounds in software, the general kernel's cases cost nothing.
            return Finish::whole(parameters, Origin::Key(origin), &[], message, tag).run();
        }
        let mut state = start::<C>(parameters, origin);
        state.compress_padded(message);
        state.compress(lengths_word(Lengths::of(&[], message.bytes)));
        state.write_tag(&mut tag[..R::MAX_TAG]);
        C::mark_stack()
    }
}
