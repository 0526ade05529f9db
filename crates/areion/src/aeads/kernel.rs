//! What OPP and OTR share: `L`, the hash of the associated data, and the tag.

use super::mask::{Mask, Masked};
use super::text::{Text, padded_end};
use super::walk::{TweakedCipher, Work, walk};
use crate::block::{add_first, add_to, load, load_first, xor};
use aead::inout::InOutBuf;
use aes_round::internal::{Ranges, StackMark, load_nonce, unroll};
use aes_round::{Array, Cpu, Kernel, Vector, Word, dispatch};
use core::marker::PhantomData;
use mac_common::internal::Direction;

/// The part of a mode that encrypts.
pub(crate) trait Body {
    type Permutation: Masked;

    /// Encrypts or decrypts the text, and returns the selector `t` of the tag's mask.
    /// The mask starts as `D(0, 0, 1)`, and must end as `D(n, 0, 1)`.
    fn crypt<C: Cpu, const SEAL: bool>(
        text: &mut Text<'_, Self::Permutation>,
        mask: &mut Mask<Self::Permutation>,
    ) -> usize;
}

/// One whole sealing or opening.
pub struct Task<'a> {
    pub(super) direction: Direction,
    pub(super) key: &'a [Word; 2],
    pub(super) nonce: &'a Word,
    pub(super) ad: &'a [u8],
    pub(super) buffer: InOutBuf<'a, 'a, u8>,
    /// 16 or 32 bytes.
    pub(super) tag: &'a mut [u8],
}

impl Task<'_> {
    #[inline(always)]
    pub(super) fn run<M: Body>(&mut self) -> StackMark {
        dispatch(Crypt::<M>(self, PhantomData))
    }
}

/// One kernel for both directions, so that encrypting again after an invalid tag takes no more stack.
struct Crypt<'t, 'a, M>(&'t mut Task<'a>, PhantomData<M>);

impl<P: Masked, M: Body<Permutation = P>> Kernel for Crypt<'_, '_, M> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        let Task {
            direction,
            key,
            nonce,
            ad,
            ref mut buffer,
            ref mut tag,
        } = *self.0;
        let width = P::Block::<()>::LEN;
        let mut x = P::Block::filled(C::X1::zero());
        [x[width - 2], x[width - 1]] = load::<C::X1, _>(key);
        x[0] ^= load_nonce(nonce);
        let mut ad_mask = Mask::<P>::new(P::forward(x));
        let mut mask = ad_mask.gamma();

        let (ad_blocks, ad_rest) = (ad.len() / (16 * width), ad.len() % (16 * width));
        let mut hash = P::Block::filled([0; 16]);
        let mut mark = StackMark::NONE;
        if ad_blocks > 0 {
            // One copy serves every mode and direction.
            let (words, mut mask) = (ad.as_chunks().0, ad_mask);
            let mut work = Hash::<P> { words, sum: hash };
            mark = C::call(HashAd(&mut work, &mut mask));
            (hash, ad_mask) = (work.sum, mask);
        }

        let mut text = Text {
            buffer: buffer.reborrow(),
            sum: Array::filled([0; 16]),
        };
        let selector = match direction {
            Direction::Seal => M::crypt::<C, true>(&mut text, &mut mask),
            Direction::Open => M::crypt::<C, false>(&mut text, &mut mask),
        };
        for _ in 0..selector {
            mask = mask.beta();
        }

        // The tag is `H ^ E(n, t, 1; Sum)`. When sealing, the checksum waits for no permutation,
        // so this one overlaps with the text's. A partial block of associated data adds
        // `E(a, 1, 0; pad(A*))` to `H`, and rides along in a second lane.
        let sum = load::<C::X1, _>(text.sum.as_ref());
        if ad_rest == 0 {
            add_to(hash.as_mut(), mask.encrypt::<C::X1>(sum));
        } else {
            let inputs = [sum, padded_end(ad)];
            let mut both = P::Block::filled(C::X2::zero());
            unroll!(P::Block::<()>::LEN, |w| both[w] = C::X2::from_lanes(
                #[inline(always)]
                |lane| inputs[lane][w]
            ));
            let masks = Mask::in_lanes::<C::X2>(&[mask, ad_mask.beta()]);
            add_to(hash.as_mut(), xor(P::forward(xor(both, masks)), masks));
        }
        let (tag, _) = tag.as_chunks_mut();
        C::X1::splat(&hash[0]).store(tag);
        if let [_, second] = tag {
            *second = hash[1];
        }
        mark.merge(C::mark_stack())
    }
}

/// `H`: the XOR of `E(i, 0, 0; A_i)` over the blocks of the associated data.
struct Hash<'a, P: Masked> {
    words: &'a [Word],
    sum: P::Block<Word>,
}

struct HashAd<'h, 'a, P: Masked>(&'h mut Hash<'a, P>, &'h mut Mask<P>);

impl<P: Masked> Kernel for HashAd<'_, '_, P> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        let (mut hash, mut mask) = (Hash::<P> { ..*self.0 }, *self.1);
        walk::<P, C>(hash.words.len() / P::Block::<()>::LEN, &mut mask, &mut hash);
        (self.0.sum, *self.1) = (hash.sum, mask);
        C::mark_stack()
    }
}

impl<P: Masked> Work<P> for Hash<'_, P> {
    #[cfg_attr(optimised, inline(always))]
    fn process<V: Vector>(&mut self, first: usize, count: usize, cipher: &impl TweakedCipher<P>) {
        let width = P::Block::<V>::LEN;
        let blocks = load_first(self.words.skip(first * width), count);
        add_first(self.sum.as_mut(), cipher.encrypt::<V>(blocks), count);
    }
}
