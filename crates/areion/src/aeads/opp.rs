//! Offset Public Permutation mode.

use super::kernel::Body;
use super::mask::{Mask, Masked};
use super::text::{Text, padded_end};
use super::walk::{TweakedCipher, Work, walk};
use crate::block::{add_first, load_first, store_first};
use aes_round::{Array, Cpu, Vector};
use core::marker::PhantomData;

/// OPP on the permutation `P`: one call per block, and the inverse to open.
#[derive(Clone, Copy, Debug)]
pub struct Opp<P>(PhantomData<P>);

impl<P: Masked> Body for Opp<P> {
    type Permutation = P;

    #[cfg_attr(optimised, inline(always))]
    fn crypt<C: Cpu, const SEAL: bool>(text: &mut Text<'_, P>, mask: &mut Mask<P>) -> usize {
        let block_len = 16 * P::Block::<()>::LEN;
        let (blocks, rest) = (text.buffer.len() / block_len, text.buffer.len() % block_len);
        // Read now, while no store to its neighbours is in flight.
        let end = padded_end::<C::X1, _>(text.buffer.get_in());
        walk::<P, C>(blocks, mask, &mut Blocks::<P, SEAL>(text));
        if rest == 0 {
            return 2;
        }
        text.crypt_last_block::<_, SEAL>(mask.beta(), end, rest);
        3
    }
}

struct Blocks<'t, 'a, P: Masked, const SEAL: bool>(&'t mut Text<'a, P>);

impl<P: Masked, const SEAL: bool> Work<P> for Blocks<'_, '_, P, SEAL> {
    /// `C_i = E(i, 0, 1; M_i)`.
    #[cfg_attr(optimised, inline(always))]
    fn process<V: Vector>(&mut self, first: usize, count: usize, cipher: &impl TweakedCipher<P>) {
        let (text, width) = (&mut *self.0, P::Block::<V>::LEN);
        let input: P::Block<V> = load_first(text.input(first * width), count);
        if SEAL {
            add_first(text.sum.as_mut(), input, count);
        }
        let output = cipher.encrypt_or_decrypt(input, !SEAL);
        if !SEAL {
            add_first(text.sum.as_mut(), output, count);
        }
        store_first(output, text.output(first * width), width, count);
    }
}
