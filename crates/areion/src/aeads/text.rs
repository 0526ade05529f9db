//! A message on its way through a mode, and its last bytes.

use super::mask::{Mask, Masked};
use super::walk::TweakedCipher;
use crate::block::add_to;
use aead::inout::InOutBuf;
use aes_round::internal::{Items, Message, Padded, Ranges, first_bytes, unroll};
use aes_round::{Array, Vector, Word};

pub(crate) struct Text<'a, P: Masked> {
    pub buffer: InOutBuf<'a, 'a, u8>,
    /// The checksum of the plaintext.
    pub sum: P::Block<Word>,
}

impl<P: Masked> Text<'_, P> {
    #[inline(always)]
    pub fn input(&self, first_word: usize) -> &[Word] {
        self.buffer.get_in().as_chunks().0.skip(first_word)
    }

    #[inline(always)]
    pub fn output(&mut self, first_word: usize) -> &mut [Word] {
        self.buffer.get_out().as_chunks_mut().0.skip_mut(first_word)
    }

    /// XORs a pad into the last `len` bytes of the text, given as the padded block `input`.
    /// Writes the result, and returns it with the same padding.
    #[cfg_attr(optimised, inline(always))]
    pub fn crypt_end<V: Vector>(
        &mut self,
        input: P::Block<V>,
        pad: P::Block<V>,
        len: usize,
    ) -> P::Block<V> {
        let start = self.buffer.len() - len;
        let mut output = input;
        unroll!(P::Block::<V>::LEN, |w| {
            if len > 16 * w {
                let word = input.at(w) ^ (pad.at(w) & first_bytes(len - 16 * w));
                output.put(w, word);
                word.store_first_bytes(&mut self.buffer.get_out()[start + 16 * w..]);
            }
        });
        output
    }

    /// Ends the text with up to one block, under the pad `E(mask; 0)`.
    #[cfg_attr(optimised, inline(always))]
    pub fn crypt_last_block<V: Vector, const SEAL: bool>(
        &mut self,
        mask: Mask<P>,
        input: P::Block<V>,
        len: usize,
    ) {
        let pad = mask.encrypt::<V>(Array::filled(V::zero()));
        let output = self.crypt_end(input, pad, len);
        add_to(self.sum.as_mut(), if SEAL { input } else { output });
    }
}

/// What follows the last whole `B` of `bytes`, then `01`, then zeros.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn padded_end<V: Vector<Lane = V>, B: Array<V>>(bytes: &[u8]) -> B {
    V::shared(
        #[inline(always)]
        move || {
            let padded = Padded::new::<0x01>(Message::new(bytes), B::LEN);
            let mut block = B::filled(V::zero());
            unroll!(B::LEN, |w| block.put(w, padded.word(w)));
            block
        },
    )
}
