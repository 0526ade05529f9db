//! SMAC's state in vectors, and the clocks that every mode is made of.

use super::tasks::{Lengths, Parameters};
use crate::clock::{DUMMY, clock, clock_ahead};
use aes_round::internal::{Message, Padded, Ranges, optimization_barrier, unroll};
use aes_round::{Cpu, Vector, Word};
use core::marker::PhantomData;

pub(super) struct State<C, V: Vector> {
    /// The registers A1, A2 and A3.
    pub a: [V; 3],
    sigma: V::Register,
    pub dummy_every: usize,
    /// Counts down. At a rate without dummy clocks it wraps, and no call is long enough to reach zero.
    until_dummy: usize,
    cpu: PhantomData<C>,
}

impl<C, V: Vector> Clone for State<C, V> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<C: Cpu, V: Vector> State<C, V> {
    /// The state before the first word.
    #[inline(always)]
    pub fn new(parameters: &Parameters, a: [V; 3]) -> Self {
        Self::resume(parameters, a, parameters.dummy_every.into())
    }

    #[inline(always)]
    pub fn resume(parameters: &Parameters, a: [V; 3], until_dummy: usize) -> Self {
        Self {
            a,
            sigma: Vector::splat(&parameters.sigma),
            dummy_every: parameters.dummy_every.into(),
            until_dummy,
            cpu: PhantomData,
        }
    }

    /// What [`resume`](Self::resume) takes.
    #[inline(always)]
    pub fn until_dummy(&self) -> usize {
        if self.has_dummies() {
            self.until_dummy
        } else {
            0
        }
    }

    #[inline(always)]
    pub fn has_dummies(&self) -> bool {
        self.dummy_every != 0
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn clock(&mut self, mut m: V) {
        self.clock_with(
            #[inline(always)]
            |i| m.registers()[i],
        );
    }

    /// [`clock`](Self::clock) on consecutive words, each loaded as late as possible.
    #[cfg_attr(optimised, inline(always))]
    pub fn clock_row(&mut self, row: &[Word]) {
        let row = &row[..V::LANES];
        self.clock_with(
            #[inline(always)]
            |i| Vector::load(row.skip(i * V::Register::LANES)),
        );
    }

    /// [`clock`](Self::clock) on the words that `m` gives for each register.
    #[cfg_attr(optimised, inline(always))]
    fn clock_with(&mut self, mut m: impl FnMut(usize) -> V::Register) {
        self.a = V::by_register(
            self.a,
            #[inline(always)]
            |i, a| self.clock_register(a, m(i)),
        );
    }

    /// One clock of any one register of lanes.
    #[cfg_attr(optimised, inline(always))]
    pub fn clock_register(&self, a: [V::Register; 3], m: V::Register) -> [V::Register; 3] {
        Self::pin_crowded(clock(
            a,
            m,
            #[inline(always)]
            |sum| self.permute(sum),
        ))
    }

    /// While A3 holds its XOR with `m`, which is the same in every register.
    #[cfg_attr(optimised, inline(always))]
    fn clock_ahead(&mut self, m: V::Register, difference: V::Register) {
        self.a = V::by_register(
            self.a,
            #[inline(always)]
            |_, a| {
                Self::pin_crowded(clock_ahead(
                    a,
                    m,
                    difference,
                    #[inline(always)]
                    |sum| self.permute(sum),
                ))
            },
        );
    }

    /// Pinned so that A3 is free before the rounds need a register.
    #[inline(always)]
    fn permute(&self, sum: V::Register) -> V::Register {
        sum.pin().shuffle_by(self.sigma)
    }

    /// Four states fit in sixteen registers only if each is done before the next begins.
    #[inline(always)]
    fn pin_crowded([a1, a2, a3]: [V::Register; 3]) -> [V::Register; 3] {
        if const { V::LANES == 4 * V::Register::LANES && V::Register::LANES < 4 } {
            [a1.pin(), a2.pin(), a3.pin()]
        } else {
            [a1, a2, a3]
        }
    }

    /// Three times `triples` dummy clocks. After three, each register is back in its role, so the
    /// loop needs no copies.
    #[cfg_attr(optimised, inline(always))]
    pub fn idle(&mut self, triples: usize) {
        if const { C::TUNING.compact } {
            let mut state = self.clone();
            self.a = V::shared(
                #[inline(always)]
                move || {
                    for _ in 0..3 * triples {
                        state.clock(V::splat(&DUMMY));
                    }
                    state.a
                },
            );
        } else {
            let (dummy, count) = (V::Register::splat(&DUMMY), V::LANES / V::Register::LANES);
            // Sixteen registers would spill four states within the loop.
            let step = if C::TUNING.registers > 16 { count } else { 2 };
            self.a[2] ^= V::splat(&DUMMY);
            unroll!(
                V::LANES / V::Register::LANES,
                |first| if first.is_multiple_of(step) {
                    for _ in 0..triples {
                        unroll!(3, |_i| self.a = V::by_register(
                            self.a,
                            #[inline(always)]
                            |i, a| match i / step == first / step {
                                true => clock_ahead(
                                    a,
                                    dummy,
                                    Vector::zero(),
                                    #[inline(always)]
                                    |sum| self.permute(sum)
                                ),
                                false => a,
                            },
                        ));
                    }
                }
            );
            self.a[2] ^= V::splat(&DUMMY);
        }
    }

    /// The XOR that makes a mix one-way.
    #[cfg_attr(optimised, inline(always))]
    pub fn feed_forward(&mut self, [f1, f2, f3]: [V; 3]) {
        self.a = [self.a[0] ^ f1, self.a[1] ^ f2, self.a[2] ^ f3];
    }

    /// Nine dummy clocks, and then an XOR with the state before them.
    #[cfg_attr(optimised, inline(always))]
    pub fn mix(&mut self) {
        let before = self.a;
        self.idle(3);
        self.feed_forward(before);
    }

    /// Takes in one word per lane, and adds a dummy clock where the rate has one.
    #[cfg_attr(optimised, inline(always))]
    pub fn compress(&mut self, m: V) {
        if const { C::TUNING.compact } {
            // One copy of the clock serves both.
            let (mut m, mut has_dummy) = (m, self.count_word());
            loop {
                self.clock(m);
                if !core::mem::take(&mut has_dummy) {
                    return;
                }
                m = V::splat(&DUMMY);
            }
        }
        self.clock(m);
        self.keep_rate();
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn keep_rate(&mut self) {
        if self.count_word() {
            self.clock(V::splat(&DUMMY));
        }
    }

    /// Returns whether a dummy clock follows the word.
    #[inline(always)]
    pub fn count_word(&mut self) -> bool {
        self.until_dummy = self.until_dummy.wrapping_sub(1);
        let is_due = self.until_dummy == 0;
        if is_due {
            self.until_dummy = self.dummy_every;
        }
        is_due
    }

    /// The two words whose first bytes are the tag.
    #[cfg_attr(optimised, inline(always))]
    pub fn finish(mut self) -> [V; 2] {
        self.mix();
        [self.a[1], self.a[2]]
    }
}

/// What a single lane does with bytes.
impl<C: Cpu, V: Vector<Lane = V>> State<C, V> {
    #[cfg_attr(optimised, inline(always))]
    pub fn compress_words(&mut self, mut words: &[Word]) {
        if const { !C::TUNING.compact }
            && self.dummy_every <= 1
            && let [first, ..] = words
        {
            let (mut m, dummy) = (V::Register::splat(first), V::Register::splat(&DUMMY));
            self.a[2] ^= V::splat(first);
            // In threes, for the reason that `idle` gives.
            while !self.has_dummies()
                && let Some([_, next_words @ ..]) = words.first_chunk::<4>()
            {
                unroll!(3, |i| {
                    let next = Vector::splat(&next_words[i]);
                    self.clock_ahead(m, m ^ next);
                    m = next;
                });
                words = words.skip(3);
            }
            loop {
                if self.has_dummies() {
                    self.clock_ahead(m, m ^ dummy);
                    m = dummy;
                }
                words = words.skip(1);
                let [next, ..] = words else {
                    return self.clock_ahead(m, m);
                };
                self.clock_ahead(m, m ^ Vector::splat(next));
                m = Vector::splat(next);
            }
        }
        for word in words {
            self.compress(V::splat(word));
        }
    }

    /// Compresses one part of the input, padded with zeros to whole words.
    #[cfg_attr(optimised, inline(always))]
    pub fn compress_padded(&mut self, part: Message<'_>) {
        let (words, rest) = part.bytes.as_chunks();
        self.compress_words(words);
        if !rest.is_empty() {
            self.compress(partial_word(part));
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn write_tag(self, tag: &mut [u8]) {
        write_tag(self.finish(), tag);
    }
}

/// Writes as much of two words as fits in the tag.
#[cfg_attr(optimised, inline(always))]
pub(super) fn write_tag<V: Vector>([first, second]: [V; 2], tag: &mut [u8]) {
    first.store_first_bytes(tag);
    if let Some(rest @ [_, ..]) = tag.get_mut(16..) {
        second.store_first_bytes(rest);
    }
}

/// The bytes after the last whole word, padded with zeros.
#[cfg_attr(optimised, inline(always))]
pub(super) fn partial_word<V: Vector<Lane = V>>(part: Message<'_>) -> V {
    Padded::new::<0>(part, 1).word(0)
}

/// The word that ends the input: both lengths in bits.
#[inline(always)]
pub(super) fn lengths_word<V: Vector>(lengths: Lengths) -> V {
    // One wide load of the two counters would stall on their stores.
    let bit_len = lengths.message << 3;
    let bit_len = usize::try_from(bit_len).map_or(bit_len, |len| optimization_barrier(len) as u64);
    V::splat_halves(lengths.ad << 3, bit_len)
}
