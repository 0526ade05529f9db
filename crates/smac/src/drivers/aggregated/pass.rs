//! One pass: as many neighbouring lanes of an aggregated mode as fit in one vector.

use super::MAX_LANES;
use super::chunk::Chunk;
use crate::drivers::state::{State, lengths_word, partial_word};
use crate::drivers::tasks::{Lengths, Parameters, Start};
use aes_round::internal::{Message, Ranges, StackMark, gather_fresh, prefetch, reload, unroll};
use aes_round::{Cpu, Kernel, Vector, Word};

/// Input shorter than this may well be in the second-level cache.
const CACHED_WORDS: usize = (1 << 20) / 16;

/// Each lane's number, in the last byte. Spare lanes have none.
const LANE_NUMBERS: [Word; 2 * MAX_LANES] = {
    let (mut words, mut lane) = ([[0; 16]; _], 0);
    while lane < MAX_LANES {
        words[lane][15] = lane as u8;
        lane += 1;
    }
    words
};

/// Fewer rows do not repay a call to [`MainLoop`].
const MIN_ROWS_APART: usize = 4;

/// What follows the whole words of the input.
pub(super) struct Tail {
    /// Any partial word, any lengths, and zeros.
    words: [Word; 3],
    /// How many of them are input.
    len: usize,
}

impl Tail {
    /// That of any chunk but the last.
    pub const EMPTY: Self = Self {
        words: [[0; 16]; 3],
        len: 0,
    };

    #[cfg_attr(optimised, inline(always))]
    pub fn fill<C: Cpu>(&mut self, input: Message<'_>, lengths: Lengths) {
        let partial_count = usize::from(!input.bytes.len().is_multiple_of(16));
        partial_word::<C::X1>(input).store(&mut self.words);
        lengths_word::<C::X1>(lengths).store(self.words.skip_mut(partial_count));
        self.len = partial_count + 1;
    }
}

/// Lanes `first..first + V::LANES` out of `n`. Any from `n` up are spare: they run on whatever
/// words follow, and their results are dropped.
pub(super) struct Pass<C, V: Vector> {
    pub state: State<C, V>,
    first: usize,
    n: usize,
}

impl<C: Cpu, V: Vector> Pass<C, V> {
    /// Lane `k` starts as `(K1, K0, IV || 16(n - 1) + k)`, and every lane mixes with lane 0's start.
    #[cfg_attr(optimised, inline(always))]
    pub fn start(
        parameters: &Parameters,
        &Start { key, nonce }: &Start<'_>,
        first: usize,
        n: usize,
    ) -> Self {
        let key = reload(key);
        let (k0, k1) = (V::splat(&key[0]), V::splat(&key[1]));
        let iv = partial_word::<V::Lane>(Message::new(&nonce[..15])) ^ last_byte(16 * (n - 1));
        let ivs = V::from_lanes(
            #[inline(always)]
            |_| iv,
        ) ^ V::load(LANE_NUMBERS.skip(first));
        let mut state = State::new(parameters, [k1, k0, ivs]);
        state.idle(3);
        // Loaded again, since a key that stayed in registers beside the state would spill.
        let key = reload(key);
        let iv = V::from_lanes(
            #[inline(always)]
            |_| iv,
        );
        state.feed_forward([V::splat(&key[1]), V::splat(&key[0]), iv]);
        Self { state, first, n }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn resume(chunk: &Chunk<'_>, first: usize, n: usize) -> Self {
        let mut a = [V::zero(), V::zero(), V::zero()];
        unroll!(3, |i| {
            let words = &chunk.saved[i * chunk.stride + first..];
            a[i] = match words.len() >= V::LANES {
                true => V::load(words),
                false => V::gather(
                    #[inline(always)]
                    |lane| &words[lane.min(words.len() - 1)],
                ),
            };
        });
        let state = State::resume(chunk.parameters, a, chunk.until_dummy);
        Self { state, first, n }
    }

    /// Compresses the rows that are whole, and can be loaded with their spare lanes.
    /// Returns the number of words in them.
    #[cfg_attr(optimised, inline(always))]
    pub fn compress_rows(&mut self, words: &[Word], mark: &mut StackMark) -> usize {
        let (first, n) = (self.first, self.n);
        let Some(end) = words.len().checked_sub(n.max(first + V::LANES)) else {
            return 0;
        };
        // Rows start at `0..=end`, and this pass's share of each has all its words.
        let shares = &words[first..][..end + V::LANES];
        let mut at = 0;
        if const { !C::TUNING.compact && 4 * V::LANES / V::Register::LANES >= C::TUNING.registers }
        {
            if end >= MIN_ROWS_APART * n {
                let mut apart = Self {
                    state: self.state.clone(),
                    first,
                    n,
                };
                at = apart.call_main_loop(shares, mark);
                self.state = apart.state;
            }
        // Where this loop has no slots for prefetching, it leaves long input to the next.
        } else if const { !C::TUNING.compact }
            && !self.state.has_dummies()
            && (C::TUNING.prefetches_freely || end < CACHED_WORDS)
        {
            at = self.run_main_loop::<false>(shares);
        }
        while at <= end {
            if const { C::TUNING.compact } {
                self.state.compress(V::load(shares.skip(at)));
            } else {
                clock_row(&mut self.state, shares.skip(at), true);
                self.state.keep_rate();
            }
            at = at.wrapping_add(n);
        }
        at
    }

    /// [`run_main_loop`](Self::run_main_loop) out of line.
    #[inline(always)]
    pub fn call_main_loop(&mut self, shares: &[Word], mark: &mut StackMark) -> usize {
        let (at, loop_mark) = match self.state.has_dummies() {
            false => C::call(MainLoop::<C, V, false>(self, &shares)),
            true => C::call(MainLoop::<C, V, true>(self, &shares)),
        };
        *mark = mark.merge(loop_mark);
        at
    }

    /// Compresses the shares that start `n` words apart, but perhaps for the last few. Returns where
    /// the next one starts.
    #[cfg_attr(optimised, inline(always))]
    fn run_main_loop<const HAS_DUMMIES: bool>(&mut self, shares: &[Word]) -> usize {
        let (n, row_count) = (self.n, if HAS_DUMMIES { 1 } else { C::TUNING.rotation });
        let (mut at, span) = (0_usize, (row_count - 1) * n + V::LANES);
        let Some(end) = shares.len().checked_sub(span) else {
            return 0;
        };
        while at <= end {
            let rows = &shares.skip(at)[..span];
            unroll!(C::TUNING.rotation, |i| if i < row_count {
                clock_row(
                    &mut self.state,
                    rows.skip(i * n),
                    C::TUNING.prefetches_freely,
                );
            });
            if HAS_DUMMIES {
                self.state.keep_rate();
            }
            at = at.wrapping_add(row_count * n);
        }
        at
    }

    /// Compresses the rows from word `at` on, with the tail, and zeros after it.
    #[cfg_attr(optimised, inline(always))]
    pub fn compress_tail(&mut self, bytes: &[u8], mut at: usize, tail: &Tail) {
        let whole = bytes.as_chunks().0;
        while at < whole.len() + tail.len {
            let first = at + self.first;
            let row = if const { C::Wide::LANES == 4 } {
                // A masked load takes the partial word too.
                let lengths = V::splat(&tail.words[tail.len.saturating_sub(1)]);
                let lane = (whole.len() + tail.len - 1).wrapping_sub(first);
                V::load_rest(bytes, 16 * first) ^ (lengths & V::lane_mask(1 << lane.min(31)))
            } else {
                gather_fresh(
                    #[inline(always)]
                    |lane| {
                        let index = first.wrapping_add(lane);
                        let in_tail = &tail.words[index.wrapping_sub(whole.len()).min(2)];
                        whole.get(index).unwrap_or(in_tail)
                    },
                )
            };
            self.state.compress(row);
            at += self.n;
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn compress_fresh(&mut self, rows: &[Word]) {
        let mut at = self.first;
        while at < rows.len() {
            let row = &rows[at..];
            self.state.compress(match row.len() >= V::LANES {
                true => gather_fresh(
                    #[inline(always)]
                    |lane| &row[lane],
                ),
                false => V::gather(
                    #[inline(always)]
                    |lane| &row[lane.min(row.len() - 1)],
                ),
            });
            at += self.n;
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn save(self, saved: &mut [Word], stride: usize) {
        let Self { state, first, .. } = self;
        if first + V::LANES <= stride {
            unroll!(3, |i| state.a[i].store(&mut saved[i * stride + first..]));
        } else {
            unroll!(3, |i| state.a[i].store_rest(
                saved[i * stride..][first..stride].as_flattened_mut()
            ));
        }
    }

    /// Six dummy clocks in every lane, which are then XORed into the lanes of `sum`.
    #[cfg_attr(optimised, inline(always))]
    pub fn fold_into(mut self, sum: &mut [V::Register; 3]) {
        self.state.idle(2);
        if self.first + V::LANES > self.n {
            let in_use = V::first_lanes(self.n - self.first);
            unroll!(3, |i| self.state.a[i] = self.state.a[i] & in_use);
        }
        unroll!(3, |i| unroll!(V::LANES / V::Register::LANES, |j| sum[i] ^=
            self.state.a[i].registers()[j]));
    }
}

/// A state that nearly fills the registers stays in them only in a kernel that does nothing else.
struct MainLoop<'a, C, V: Vector, const HAS_DUMMIES: bool>(&'a mut Pass<C, V>, &'a &'a [Word]);

impl<C: Cpu, V: Vector, const HAS_DUMMIES: bool> Kernel for MainLoop<'_, C, V, HAS_DUMMIES> {
    type Output = (usize, StackMark);

    #[cfg_attr(optimised, inline(always))]
    fn run<Same: Cpu>(self) -> Self::Output {
        let mut pass = Pass {
            state: self.0.state.clone(),
            first: 0,
            n: self.0.n.min(MAX_LANES),
        };
        let at = pass.run_main_loop::<HAS_DUMMIES>(self.1);
        self.0.state = pass.state;
        (at, C::mark_stack())
    }
}

#[cfg_attr(optimised, inline(always))]
fn clock_row<C: Cpu, V: Vector>(state: &mut State<C, V>, row: &[Word], prefetches: bool) {
    let row = &row[..V::LANES];
    unroll!(V::LANES / 4, |line| if prefetches {
        prefetch(&row[4 * line]);
    });
    state.clock_row(row);
}

#[inline(always)]
fn last_byte<V: Vector>(byte: usize) -> V {
    V::splat_halves(0, (byte as u64) << 56)
}
