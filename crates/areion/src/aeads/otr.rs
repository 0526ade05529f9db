//! Offset Two-Round mode: a Feistel network on pairs of blocks, `U || V` to `X || Y`.

use super::kernel::Body;
use super::mask::Mask;
use super::text::{Text, padded_end};
use super::walk::{TweakedCipher, Work, walk};
use crate::Areion256 as P;
use crate::block::{add_first, add_to, load_first, store, store_first, xor};
use aes_round::{Cpu, Vector};

/// OTR on Areion-256, which never needs the inverse permutation.
///
/// The handling of a last pair of fewer than 64 bytes is our own choice: Minematsu's OTR with
/// Areion's padding, and a separate tag mask for each way in which a message can end.
#[derive(Clone, Copy, Debug)]
pub enum Otr {}

const PAIR_WORDS: usize = 4;

impl Body for Otr {
    type Permutation = P;

    /// The endings must keep their four selectors. If two shared one, a message that ends in
    /// one way could be cut to end in the other.
    #[cfg_attr(optimised, inline(always))]
    fn crypt<C: Cpu, const SEAL: bool>(text: &mut Text<'_, P>, mask: &mut Mask<P>) -> usize {
        let (pairs, rest) = (text.buffer.len() / 64, text.buffer.len() % 64);
        // Read now, while no store to its neighbours is in flight.
        let [a, b, c, d] = padded_end::<C::X1, _>(text.buffer.get_in());
        walk::<P, C>(pairs, mask, &mut Pairs::<SEAL>(text));
        match rest {
            0 => 3,
            1..=32 => {
                text.crypt_last_block::<_, SEAL>(*mask, [a, b], rest);
                if rest < 32 { 2 } else { 4 }
            }
            _ => {
                last_pair::<_, SEAL>(text, *mask, [[a, b], [c, d]], rest - 32);
                5
            }
        }
    }
}

struct Pairs<'t, 'a, const SEAL: bool>(&'t mut Text<'a, P>);

impl<const SEAL: bool> Work<P> for Pairs<'_, '_, SEAL> {
    /// `X = V ^ E(i, 0, 1; U)` and `Y = U ^ E(i, 1, 1; X)`.
    #[cfg_attr(optimised, inline(always))]
    fn process<V: Vector>(&mut self, first: usize, count: usize, cipher: &impl TweakedCipher<P>) {
        let (text, start) = (&mut *self.0, first * PAIR_WORDS);
        let beta = cipher.with_beta();
        let (e_first, e_second) = if SEAL {
            (cipher, &beta)
        } else {
            (&beta, cipher)
        };

        // Sealing turns (U, V) into (X, Y), and opening (X, Y) into (U, V).
        let [a, b, c, d] = load_first::<V, _>(text.input(start), count);
        if SEAL {
            add_first(&mut text.sum, [c, d], count);
        }
        let left = xor([c, d], e_first.encrypt([a, b]));
        store_first(left, text.output(start), PAIR_WORDS, count);
        let right = xor([a, b], e_second.encrypt(left));
        if !SEAL {
            add_first(&mut text.sum, right, count);
        }
        store_first(right, text.output(start + 2), PAIR_WORDS, count);
    }
}

/// A whole block and `len` more bytes, which come padded.
/// `Z = E(n, 0, 1; U)`, `Y = V ^ Z` and `X = U ^ E(n, 1, 1; pad(Y))`.
#[cfg_attr(optimised, inline(always))]
fn last_pair<V: Vector, const SEAL: bool>(
    text: &mut Text<'_, P>,
    mask: Mask<P>,
    [left, right]: [[V; 2]; 2],
    len: usize,
) {
    let (z, y, out_left);
    if SEAL {
        z = mask.encrypt(left);
        y = text.crypt_end(right, z, len);
        out_left = xor(left, mask.beta().encrypt(y));
    } else {
        y = right;
        out_left = xor(left, mask.beta().encrypt(y));
        z = mask.encrypt(out_left);
        text.crypt_end(y, z, len);
    }
    store(out_left, text.output(text.buffer.len() / 64 * PAIR_WORDS));
    add_to(&mut text.sum, xor(z, y));
}
