//! From the end of a message to its hash and its tag.

use super::absorb::{CHUNK_ROWS, absorb, begin, last_steps};
use super::fold::fold_message;
use crate::Scheme;
use crate::scheme::{SavedState, Sizes};
use crate::tasks::{Core, Finish, Mask, Update};
use aes_round::internal::{Items, Message, Padded, StackMark, load_nonce, unroll};
use aes_round::{Array, Cpu, Kernel, Vector};

impl<S: Scheme> Kernel for &mut Finish<'_, S> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        let mut mark = StackMark::NONE;
        // First, since it waits for nothing.
        let mask = match self.mask {
            Mask::Nonce(cipher, nonce) => {
                let nonce = load_nonce::<C::X1>(nonce);
                cipher.encrypt(nonce) ^ nonce
            }
            Mask::Ready(mask) => C::X1::splat(mask),
            #[cfg(feature = "hazmat")]
            Mask::None => C::X1::zero(),
        };
        let mut output = mask.pin();
        output ^= if const { S::LANES == 1 } {
            hash::<S, C, C::X1>(self.core, self.resume, self.message, 0)
        } else if const { C::Wide::LANES >= 2 } {
            hash::<S, C, C::X2>(self.core, self.resume, self.message, 0)
        } else {
            self.hash_in_passes::<C>(&mut mark)
        };
        if matches!(self.mask, Mask::Nonce(..) | Mask::Ready(_)) {
            output = self.core.tag_cipher.encrypt(output);
        }
        output.store(core::slice::from_mut(self.tag));
        mark.merge(C::mark_stack())
    }
}

impl<S: Scheme> Finish<'_, S> {
    #[cfg_attr(optimised, inline(always))]
    fn hash_in_passes<C: Cpu>(&self, mark: &mut StackMark) -> C::X1 {
        let (core, mut resume, mut message) = (self.core, self.resume, self.message);
        // A long message would leave the cache between two whole passes.
        let mut saved = None;
        if message.bytes.len() > 16 * CHUNK_ROWS * S::ROW_WORDS {
            let whole = message.bytes.len() - message.bytes.len() % (16 * S::ROW_WORDS);
            let (rows, rest) = message.bytes.split_at(whole);
            saved = resume.copied();
            let runs = [rows.as_chunks().0, &[]];
            *mark = C::call(&mut Update {
                core,
                saved: &mut saved,
                runs,
            });
            (resume, message) = (saved.as_ref(), Message::new(rest));
        }
        let mut sum = C::X1::zero();
        for lane in 0..S::LANES {
            sum ^= hash::<S, C, C::X1>(core, resume, message, lane);
        }
        if let Some(saved) = &mut saved {
            saved.wipe();
        }
        sum
    }
}

/// The share of the hash that comes from the lanes from `first_lane` on.
#[cfg_attr(optimised, inline(always))]
fn hash<S: Scheme, C: Cpu, V: Vector<Lane = C::X1>>(
    core: &Core<S>,
    resume: Option<&SavedState<S>>,
    message: Message<'_>,
    first_lane: usize,
) -> C::X1 {
    let mut state = begin::<S, V>(core, resume, first_lane);
    state = absorb::<S, C, V>(state, message.bytes.as_chunks().0, first_lane);

    let padded = Padded::<C::X1>::new::<0x01>(message, S::ROW_WORDS);
    let mut block = S::Block::filled(V::zero());
    unroll!(S::BLOCK_WORDS, |w| {
        let word = V::from_lanes(
            #[inline(always)]
            |lane| padded.word(w * S::LANES + first_lane + lane),
        );
        block.put(w, word);
    });
    state = last_steps::<S, C, V>(state, block);
    fold_message::<S, C, V>(
        state,
        &core.subkeys.flat()[S::ALL_KEYED + first_lane * S::FOLDED..],
    )
}
