//! Counter mode and SMAC in one pass.
//!
//! SMAC is one chain of dependent rounds, which leaves the AES units mostly idle. The main loop
//! fills them with key stream, by putting about one SMAC clock after each round of the cipher.

use super::ctr::KeyStream;
use super::state::{State, lengths_word, partial_word};
use super::tasks::{Lengths, Parameters};
use aead::inout::InOutBuf;
use aes_round::internal::{Message, RoundKeys, StackMark, first_bytes, unroll};
use aes_round::{Cpu, Group, Kernel, Vector, Word, dispatch};
use core::ops::Range;
use mac_common::internal::Direction;

/// Seals or opens one message, and writes its tag.
pub(crate) struct OnePass<'a> {
    pub parameters: &'a Parameters,
    pub direction: Direction,
    pub keys: RoundKeys<'a>,
    pub nonce: &'a [u8; 12],
    pub ad: &'a [u8],
    pub buffer: InOutBuf<'a, 'a, u8>,
    pub tag: &'a mut [u8],
}

impl OnePass<'_> {
    #[inline(never)]
    pub fn run(&mut self) -> StackMark {
        dispatch(self)
    }
}

impl Kernel for &mut OnePass<'_> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        let text = Text {
            stream: KeyStream::new(self.keys, self.nonce),
            seals: self.direction == Direction::Seal,
            buffer: self.buffer.reborrow(),
        };
        if const { C::Wide::LANES == 1 } {
            Text::<C>::run::<Group<C::X4, 2>>(text, self.parameters, self.ad, self.tag);
        } else {
            Text::<C>::run::<Group<C::X4, 4>>(text, self.parameters, self.ad, self.tag);
        }
        C::mark_stack()
    }
}

struct Text<'a, C: Cpu> {
    stream: KeyStream<'a, C::X1>,
    seals: bool,
    buffer: InOutBuf<'a, 'a, u8>,
}

impl<C: Cpu> Text<'_, C> {
    /// The main loop runs in vectors of type `Bulk`, and the ends in four lanes.
    #[cfg_attr(optimised, inline(always))]
    fn run<Bulk: Vector<Lane = C::X1>>(
        mut self,
        parameters: &Parameters,
        ad: &[u8],
        tag: &mut [u8],
    ) {
        let lengths = Lengths::of(ad, self.buffer.get_in());
        let (words, partial_len) = (self.buffer.len() / 16, self.buffer.len() % 16);
        // Read now, while no store to its neighbours is in flight.
        let input = partial_word::<C::X1>(Message::new(self.buffer.get_in()));

        let first = self.stream.first::<C::X4>();
        let mut mac = State::<C, _>::new(parameters, [first.lane(0), first.lane(1), first.lane(2)]);
        if !ad.is_empty() {
            mac.compress_padded(Message::new(ad));
        }

        // When sealing, the MAC trails behind the ciphertext that it needs. Slow stores need a
        // longer lag, which pays only on long messages.
        let lag = match self.seals {
            false => 0,
            true if words >= 6 * Bulk::LANES => C::TUNING.store_lag * Bulk::LANES,
            true => Bulk::LANES,
        };
        let (mut crypted, mut maced) = (0, 0);
        if words >= lag + Bulk::LANES {
            self.crypt(0..lag);
            crypted = match const { C::TUNING.compact } || mac.has_dummies() {
                true => self.run_main_loop::<Bulk, true>(&mut mac, lag),
                false => self.run_main_loop::<Bulk, false>(&mut mac, lag),
            };
            maced = crypted - lag;
        }

        if !self.seals {
            mac.compress_words(&self.ciphertext()[maced..]);
        }
        let output = input ^ (self.crypt(crypted..words) & first_bytes(partial_len));
        if self.seals {
            mac.compress_words(&self.ciphertext()[maced..]);
        }
        if partial_len > 0 {
            mac.compress(if self.seals { output } else { input });
            output.store_first_bytes(&mut self.buffer.get_out()[16 * words..]);
        }
        mac.compress(lengths_word(lengths));
        mac.write_tag(tag);
    }

    /// The main loop, from word `lag` on. Returns how many words it leaves encrypted or decrypted.
    #[cfg_attr(optimised, inline(always))]
    fn run_main_loop<V: Vector<Lane = C::X1>, const DUMMIES: bool>(
        &mut self,
        mac: &mut State<C, C::X1>,
        lag: usize,
    ) -> usize {
        let (mut at, last, stream) = (lag, self.buffer.len() / 16 - V::LANES, self.stream);
        while at <= last {
            let ciphertext = &self.ciphertext()[at.wrapping_sub(lag)..][..V::LANES];
            let key_stream = if const { C::TUNING.compact } {
                mac.compress_words(ciphertext);
                stream.at::<V>(at)
            } else {
                stream.keys.encrypt_beside(
                    stream.counters::<V>(at),
                    #[inline(always)]
                    |slot| {
                        let (from, to) = (
                            slot * V::LANES / RoundKeys::SLOTS,
                            (slot + 1) * V::LANES / RoundKeys::SLOTS,
                        );
                        unroll!(V::LANES.div_ceil(RoundKeys::SLOTS), |i| if from + i < to {
                            mac.clock(C::X1::splat(&ciphertext[from + i]));
                            if DUMMIES {
                                mac.keep_rate();
                            }
                        });
                    },
                )
            };
            self.xor(at, key_stream);
            at = at.wrapping_add(V::LANES);
        }
        at
    }

    #[inline(always)]
    fn ciphertext(&mut self) -> &[Word] {
        let bytes = if self.seals {
            self.buffer.get_out()
        } else {
            self.buffer.get_in()
        };
        bytes.as_chunks().0
    }

    #[cfg_attr(optimised, inline(always))]
    fn xor<V: Vector>(&mut self, at: usize, key_stream: V) {
        let output = V::load(&self.buffer.get_in().as_chunks().0[at..]) ^ key_stream;
        output.store(&mut self.buffer.get_out().as_chunks_mut().0[at..]);
    }

    /// Encrypts or decrypts whole words. If the buffer's partial word follows them,
    /// returns its key stream.
    #[cfg_attr(optimised, inline(always))]
    fn crypt(&mut self, words: Range<usize>) -> C::X1 {
        let mut at = words.start;
        while words.end - at >= 4 {
            self.xor(at, self.stream.at::<C::X4>(at));
            at += 4;
        }
        let mut partial = C::X1::zero();
        if 16 * words.end + 16 > self.buffer.len() && 16 * at < self.buffer.len() {
            let key_stream = self.stream.at::<C::X4>(at);
            unroll!(4, |lane| if at + lane < words.end {
                self.xor(at + lane, key_stream.lane(lane));
            } else if at + lane == words.end {
                partial = key_stream.lane(lane);
            });
        }
        partial
    }
}
