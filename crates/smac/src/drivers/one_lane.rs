//! SMAC-1, SMAC-3/4 and SMAC-1/2 on one message.

use super::state::{State, lengths_word};
use super::tasks::{Finish, Origin, Parameters, SavedState, Start, Update};
use aes_round::internal::{Message, StackMark, load_nonce, unroll};
use aes_round::{Cpu, Kernel, Vector};

pub(super) struct OneLane<'t, T>(pub &'t mut T);

/// `(A1, A2, A3) = (K1, K0, IV)`, and a mix.
#[cfg_attr(optimised, inline(always))]
pub(super) fn start<C: Cpu>(
    parameters: &Parameters,
    Start { key, nonce }: Start<'_>,
) -> State<C, C::X1> {
    let iv = load_nonce(&nonce.as_chunks().0[0]);
    let mut state = State::new(
        parameters,
        [C::X1::splat(&key[1]), C::X1::splat(&key[0]), iv],
    );
    state.mix();
    state
}

#[cfg_attr(optimised, inline(always))]
fn resume<C: Cpu>(parameters: &Parameters, saved: &SavedState<'_>) -> State<C, C::X1> {
    let words = &saved.words[..3];
    let a = [
        C::X1::splat(&words[0]),
        C::X1::splat(&words[1]),
        C::X1::splat(&words[2]),
    ];
    State::resume(parameters, a, *saved.until_dummy)
}

impl Kernel for OneLane<'_, Update<'_>> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) {
        let Update {
            parameters,
            saved,
            runs,
            ..
        } = self.0;
        let mut state = match self.0.start {
            Some(from) => start::<C>(parameters, from),
            None => resume::<C>(parameters, saved),
        };
        for run in runs {
            state.compress_words(run);
        }
        let words = &mut saved.words[..3];
        unroll!(3, |i| state.a[i].store(&mut words[i..]));
        *saved.until_dummy = state.until_dummy();
    }
}

impl Kernel for OneLane<'_, Finish<'_>> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        let task = self.0;
        let mut state = match &task.origin {
            Origin::Key(from) => start::<C>(task.parameters, *from),
            Origin::SavedState(saved) => resume::<C>(task.parameters, saved),
        };
        if !task.ad.is_empty() {
            state.compress_padded(Message::new(task.ad));
        }
        state.compress_padded(task.message);
        state.compress(lengths_word(task.lengths));
        state.write_tag(task.tag);
        C::mark_stack()
    }
}
