//! One message per lane.

use super::prefetch::{PIECE_LEN, Prefetcher, is_prefetched, prefetch_following};
use crate::hints::optimization_barrier;
use crate::indexing::{Items, Ranges};
use crate::{Array, Vector, Word, unroll};
use core::ptr;

/// The most lanes that a group may have.
pub const MAX_LANES: usize = 16;

/// The step of an iterated MAC or hash, on a register `R`.
pub trait Steps<R: Copy> {
    /// What is carried from block to block.
    type State<V: Copy>: Array<V>;
    /// What one step absorbs.
    type Block: Array<R>;

    /// Absorbs one block of every lane.
    fn step(&self, state: Self::State<R>, block: Self::Block) -> Self::State<R>;

    /// The step of [`crypt_lanes`], which also gives the words that replace the block.
    #[inline(always)]
    fn crypt(&self, state: Self::State<R>, block: Self::Block) -> (Self::State<R>, Self::Block) {
        (self.step(state, block), block)
    }

    /// Whether [`count_block`](Self::count_block) can return `true`.
    #[inline(always)]
    fn has_extra_steps(&self) -> bool {
        false
    }

    /// Whether it always does.
    #[inline(always)]
    fn has_only_extra_steps(&self) -> bool {
        false
    }

    /// Follows each block, and returns whether an extra step is due.
    #[inline(always)]
    fn count_block(&mut self) -> bool {
        false
    }

    /// A step that absorbs nothing of the message.
    #[inline(always)]
    fn extra_step(&self, state: Self::State<R>) -> Self::State<R> {
        state
    }
}

/// Absorbs the whole blocks of one message per lane. Meanwhile it prefetches as many bytes of the
/// `upcoming` messages, which are numbered from zero.
///
/// A register drops out when its longest message ends, so a group costs little more than its blocks.
///
/// # Panics
///
/// If one of the first `V::LANES` messages has more whole blocks than the one before it.
#[cfg_attr(optimised, inline(always))]
pub fn absorb_lanes<'a, S: Steps<V::Register>, V: Vector>(
    steps: &mut S,
    state: S::State<V>,
    message: impl Fn(usize) -> &'a [u8],
    upcoming: impl Fn(usize) -> Option<&'a [u8]>,
) -> S::State<V> {
    let get_span = core::convert::identity(
        #[inline(always)]
        |lane| ptr::from_ref(message(lane)).cast_mut(),
    );
    // SAFETY: each span is a slice that lives for `'a`, and nothing is written.
    unsafe { run_lanes::<S, V, false>(steps, state, get_span, upcoming) }
}

/// [`absorb_lanes`] that replaces each whole block in place. A spare lane has an empty buffer.
///
/// # Panics
///
/// As that does, or if there are fewer than `V::LANES` buffers.
#[cfg_attr(optimised, inline(always))]
pub fn crypt_lanes<'a, S: Steps<V::Register>, V: Vector>(
    steps: &mut S,
    state: S::State<V>,
    buffers: &mut [&mut [u8]],
    upcoming: impl Fn(usize) -> Option<&'a [u8]>,
) -> S::State<V> {
    let mut spans = <[_; MAX_LANES]>::filled(ptr::from_mut::<[u8]>(&mut []));
    unroll!(V::LANES, |lane| spans[lane] = ptr::from_mut(buffers[lane]));
    // SAFETY: each span is a buffer that is borrowed mutably for this call.
    unsafe {
        run_lanes::<S, V, true>(
            steps,
            state,
            #[inline(always)]
            |lane| spans[lane],
            upcoming,
        )
    }
}

/// # Safety
///
/// The first `V::LANES` spans must be valid for reads, and for writes too if it `WRITES`.
#[cfg_attr(optimised, inline(always))]
unsafe fn run_lanes<'a, S: Steps<V::Register>, V: Vector, const WRITES: bool>(
    steps: &mut S,
    state: S::State<V>,
    get_span: impl Fn(usize) -> *mut [u8],
    upcoming: impl Fn(usize) -> Option<&'a [u8]>,
) -> S::State<V> {
    const { assert!(V::LANES <= MAX_LANES) };
    let (block_len, width) = (16 * Block::<S, V>::LEN, V::Register::LANES);
    if get_span(0).len() < block_len {
        return state;
    }
    let (mut sources, mut counts) = ([ptr::null_mut(); MAX_LANES], [0; MAX_LANES]);
    unroll!(V::LANES, |lane| {
        let span = get_span(lane);
        (sources[lane], counts[lane]) = (span.cast(), span.len() / block_len);
        assert!(lane == 0 || counts[lane] <= counts[lane - 1]);
    });
    let mut lanes = Lanes::<S, V, WRITES> {
        steps,
        state,
        sources,
        done: 0,
    };

    let should_prefetch = const { !V::IS_COMPACT && !has_wide_blocks::<S, V>() }
        && is_prefetched::<V>(counts[V::LANES - 1] * block_len);
    let mut prefetcher = Prefetcher::new(get_span(V::LANES - 1), upcoming);

    unroll!(V::LANES / V::Register::LANES, |back| {
        let last = V::LANES / width - 1 - back;
        let (mut ended, mut live) = (lanes.get_register(last), width);
        // Each iteration runs until the shortest live message ends. Lanes of the last register that
        // ended earlier go on with its first lane's blocks, and their results are dropped.
        while lanes.done < counts[last * width] {
            let end = counts[last * width + live - 1];
            while lanes.done < end {
                let mut stop = end;
                if back == 0 && should_prefetch {
                    let chunk_len = (PIECE_LEN / V::LANES).max(128);
                    stop = end.min(lanes.done.wrapping_add(chunk_len / block_len));
                    for _ in 0..(V::LANES * chunk_len).div_ceil(PIECE_LEN) {
                        prefetcher.advance();
                    }
                }
                // SAFETY: by the assertion, every source up to the last register has `end` blocks.
                unsafe { lanes.absorb_until(stop, last + 1) };
            }
            if live < width {
                lanes.restore_lanes(last, live, ended);
            }
            if end == counts[last * width] {
                break;
            }
            (ended, live) = (lanes.get_register(last), live - 1);
            unroll!(V::Register::LANES, |lane| if lane == live {
                lanes.sources[last * width + lane] = lanes.sources[last * width];
            });
        }
    });
    lanes.state
}

/// One block for each lane of a register.
type Block<S, V> = <S as Steps<<V as Vector>::Register>>::Block;

/// A step on most of a cache line has no registers to spare for a [`Prefetcher`].
const fn has_wide_blocks<S: Steps<V::Register>, V: Vector>() -> bool {
    Block::<S, V>::LEN > 2
}

/// A group after `done` blocks.
struct Lanes<'s, S: Steps<V::Register>, V: Vector, const WRITES: bool> {
    steps: &'s mut S,
    state: S::State<V>,
    sources: [*mut u8; MAX_LANES],
    done: usize,
}

impl<S: Steps<V::Register>, V: Vector, const WRITES: bool> Lanes<'_, S, V, WRITES> {
    #[cfg_attr(optimised, inline(always))]
    fn get_register(&mut self, index: usize) -> S::State<V::Register> {
        let mut part = S::State::filled(V::Register::zero());
        unroll!(S::State::<V>::LEN, |w| {
            part.put(w, self.state.as_mut()[w].registers()[index]);
        });
        part
    }

    #[cfg_attr(optimised, inline(always))]
    fn set_register(&mut self, index: usize, part: S::State<V::Register>) {
        unroll!(S::State::<V>::LEN, |w| {
            self.state.as_mut()[w].registers()[index] = part.at(w);
        });
    }

    /// Takes a register's lanes from lane `live` on out of `ended`.
    #[cfg_attr(optimised, inline(always))]
    fn restore_lanes(&mut self, index: usize, live: usize, ended: S::State<V::Register>) {
        let (mut part, is_live) = (self.get_register(index), Vector::first_lanes(live));
        unroll!(S::State::<V>::LEN, |w| part
            .put(w, part.at(w).select(is_live, ended.at(w))));
        self.set_register(index, part);
    }

    /// Absorbs up to block `end` in the first registers.
    ///
    /// # Safety
    ///
    /// The sources of those registers must have `end` blocks.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn absorb_until(&mut self, end: usize, register_count: usize) {
        // Blocks of one word come cheaper in pairs.
        while const { !WRITES && Block::<S, V>::LEN == 1 && V::Register::LANES == 4 }
            && register_count == V::LANES / V::Register::LANES
            && !self.steps.has_extra_steps()
            && end.wrapping_sub(self.done) >= 2
        {
            // SAFETY: the caller says that the sources have `end` blocks.
            unsafe { self.absorb::<2>(register_count) };
        }
        if register_count == V::LANES / V::Register::LANES && self.steps.has_only_extra_steps() {
            while self.done < end {
                // SAFETY: the caller says that the sources have `end` blocks.
                unsafe { self.absorb::<1>(register_count) };
                self.run_extra_step(register_count);
            }
        }
        while self.done < end {
            // SAFETY: the caller says that the sources have `end` blocks.
            unsafe { self.absorb::<1>(register_count) };
            if self.steps.count_block() {
                self.run_extra_step(register_count);
            }
        }
    }

    #[cfg_attr(optimised, inline(always))]
    fn run_extra_step(&mut self, register_count: usize) {
        unroll!(V::LANES / V::Register::LANES, |i| if i < register_count {
            let part = self.get_register(i);
            self.set_register(i, self.steps.extra_step(part));
        });
    }

    /// Absorbs the next `COUNT` blocks in the first registers. Two must have one word each.
    ///
    /// # Safety
    ///
    /// The sources of those registers must have the blocks.
    #[cfg_attr(optimised, inline(always))]
    unsafe fn absorb<const COUNT: usize>(&mut self, register_count: usize) {
        // One offset for all lanes. Seeing through it, the compiler would advance a pointer for each.
        let offset = optimization_barrier(self.done.wrapping_mul(16 * Block::<S, V>::LEN));
        if const { has_wide_blocks::<S, V>() && !V::IS_COMPACT } {
            prefetch_following::<V>(self.sources[0], offset, 16 * Block::<S, V>::LEN);
        }
        // Register by register, for the reason that `Vector::by_register` gives.
        unroll!(V::LANES / V::Register::LANES, |i| if i < register_count {
            let mut part = self.get_register(i);
            let run = core::convert::identity(
                #[inline(always)]
                |lane: usize| -> &[Word] {
                    let start = self.sources[i * V::Register::LANES + lane].wrapping_add(offset);
                    // SAFETY: the caller vouches for the blocks, and words need no alignment.
                    unsafe { &*ptr::slice_from_raw_parts(start.cast(), COUNT * Block::<S, V>::LEN) }
                },
            );
            if const { COUNT == 1 } {
                let mut block = Block::<S, V>::filled(Vector::zero());
                Vector::gather_runs(&mut block, run);
                if const { WRITES } {
                    (part, block) = self.steps.crypt(part, block);
                    // SAFETY: the caller vouches for the blocks, which `run_lanes` may write to.
                    unsafe {
                        store_blocks(block, self.sources.skip(i * V::Register::LANES), offset)
                    };
                } else {
                    part = self.steps.step(part, block);
                }
            } else {
                let mut words = <[_; 2]>::filled(V::Register::zero());
                Vector::gather_runs(&mut words, run);
                unroll!(2, |b| part = self.steps.step(part, Array::filled(words[b])));
            }
            self.set_register(i, part);
        });
        self.done = self.done.wrapping_add(COUNT);
    }
}

/// Stores each lane's block at `offset` from its start. Where lanes share a start, the first wins.
///
/// # Safety
///
/// Those blocks must be valid for writes.
#[cfg_attr(optimised, inline(always))]
unsafe fn store_blocks<R: Vector, B: Array<R>>(block: B, starts: &[*mut u8], offset: usize) {
    // The widest registers store a pair of words at a time.
    let mut pairs = [[0; 16]; 8];
    if const { B::LEN == 2 && R::LANES == 4 } {
        R::scatter_pairs(
            [block.at(0), block.at(1)],
            &mut pairs,
            #[inline(always)]
            |lane| 2 * lane,
        );
    }
    unroll!(R::LANES, |back| {
        let lane = R::LANES - 1 - back;
        let start = starts[lane].wrapping_add(offset).cast();
        // SAFETY: the caller vouches for the block, and words need no alignment.
        let words: &mut [Word] = unsafe { &mut *ptr::slice_from_raw_parts_mut(start, B::LEN) };
        if const { B::LEN == 2 && R::LANES == 4 } {
            words.copy_from_slice(&pairs.skip(2 * lane)[..2]);
        } else {
            unroll!(B::LEN, |w| block.at(w).lane(lane).store(words.skip_mut(w)));
        }
    });
}
