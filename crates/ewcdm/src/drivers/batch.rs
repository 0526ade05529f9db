//! The EWCDM construction with one message per lane.
//!
//! A window runs in phases: all hashes, all nonce ciphers, all tag ciphers. The ciphers are chains
//! of dependent rounds, and in a phase of their own those of several registers overlap.

use super::absorb::last_steps;
use super::fold::fold;
use crate::Scheme;
use crate::scheme::Sizes;
use crate::tasks::{Batch, BatchJob, Core};
use aes_round::internal::{
    BatchKernel, Cost, Dispatcher, Items, KeySchedule, MAX_LANES, Members, Padding, Plan, Size,
};
use aes_round::internal::{
    StackMark, Steps, Window, absorb_lanes, gather_fresh, pad_block, unroll,
};
use aes_round::{Array, Cpu, Kernel, Vector};
use core::marker::PhantomData;

impl<S: Scheme> BatchKernel for Batch<'_, S> {
    const PADDING: Padding = Padding::Marker(16 * S::BLOCK_WORDS);

    #[inline(always)]
    fn get_sizes(&self) -> impl ExactSizeIterator<Item = Size> + Clone {
        self.jobs.iter().map(|job| Size::of(job.message))
    }

    #[inline(always)]
    fn run_groups(&mut self, dispatcher: Dispatcher, plan: &Plan) -> StackMark {
        dispatcher.run(Groups { window: self, plan })
    }

    #[inline(always)]
    fn estimate_cost<C: Cpu>() -> Cost {
        const {
            let lanes = S::Batch::<C>::LANES;
            assert!(
                S::LANES == 1 || lanes == 1,
                "two lanes need `Batch = C::X1`"
            );
            assert!(lanes <= MAX_LANES, "a batch has at most 16 lanes");
            let lanes = lanes as u16;
            // A step of one word is a chain, beside which a single call leaves the AES units idle.
            let (single, group, step) = match S::BLOCK_WORDS {
                1 => (52, 100 + 20 * lanes, 9 + lanes),
                _ => (104, 100 + 28 * lanes, 10 + lanes),
            };
            Cost {
                lanes: lanes as u8,
                single,
                group,
                step,
            }
        }
    }
}

struct Groups<'a, 'w, S: Scheme> {
    window: &'a mut Batch<'w, S>,
    plan: &'a Plan,
}

type Register<S, C> = <<S as Scheme>::Batch<C> as Vector>::Register;

impl<S: Scheme> Kernel for Groups<'_, '_, S> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        // One lane makes no groups, and so needs no code.
        if const { S::Batch::<C>::LANES > 1 } {
            self.write_tags::<C>();
        }
        C::mark_stack()
    }
}

impl<S: Scheme> Groups<'_, '_, S> {
    #[cfg_attr(optimised, inline(always))]
    fn write_tags<C: Cpu>(self) {
        let keys = Keys::of(self.window.jobs);
        let mut sums = Window::default();
        for group in self.plan.groups() {
            hash_group::<S, C, S::Batch<C>>(keys, group, &mut sums);
        }
        for (sum, indices) in sums.iter_mut() {
            let word = Register::<S, C>::gather(
                #[inline(always)]
                |lane| keys.get_job(indices, lane).word,
            );
            *sum ^= word;
            if let Some(first) = self.window.jobs[0].nonce_cipher {
                *sum ^= keys.encrypt(
                    indices,
                    #[inline(always)]
                    |job| job.nonce_cipher.unwrap_or(first),
                    word,
                );
            }
        }
        for (sum, indices) in sums.iter_mut() {
            // In place, so that no masked hash stays behind.
            *sum = keys.encrypt(
                indices,
                #[inline(always)]
                |job| &job.core.tag_cipher,
                *sum,
            );
            sum.scatter(
                #[inline(always)]
                |lane, tag| tag.store(&mut self.window.tags[get_index(indices, lane)..]),
            );
        }
    }
}

/// The index in the window of a lane's job. Spare lanes repeat the last one.
#[inline(always)]
fn get_index(indices: &[u8], lane: usize) -> usize {
    indices[lane.min(indices.len().wrapping_sub(1))].into()
}

/// Hashes one group, and notes each register of hashes with the indices of its jobs.
#[cfg_attr(optimised, inline(always))]
fn hash_group<'p, S: Scheme, C: Cpu, V: Vector>(
    keys: Keys<'_, S>,
    members: Members<'p>,
    sums: &mut Window<(V::Register, &'p [u8])>,
) {
    let group = members.indices;
    let mut messages = [&[][..]; MAX_LANES];
    let mut padded = Window::default();
    unroll!(V::LANES, unless V::LANES > 4 || C::TUNING.compact, |lane| {
        messages[lane] = keys.get_job(group, lane).message;
        let mut block = S::Block::filled([0; 16]);
        pad_block::<C, _, 0x01>(messages[lane], &mut block);
        padded.push(block);
    });

    let mut state = S::State::filled(V::zero());
    let subkeys = keys.subkeys::<V>(group, 0, S::KEYED);
    unroll!(S::KEYED, |j| state.put(j, subkeys.at(j)));
    state = absorb_lanes(
        &mut Step::<S>(PhantomData),
        state,
        #[inline(always)]
        |lane| messages[lane],
        |lane| Some(keys.jobs[members.get_upcoming_index(lane)?].message),
    );

    // One register's fold has enough independent rounds, and a group's would spill.
    for (i, indices) in group
        .chunks(V::Register::LANES)
        .enumerate()
        .take(V::LANES / V::Register::LANES)
    {
        let (mut part, mut block) = (
            S::State::filled(Vector::zero()),
            S::Block::filled(Vector::zero()),
        );
        unroll!(S::STATE_WORDS, |j| part
            .put(j, state.as_mut()[j].registers()[i]));
        unroll!(S::BLOCK_WORDS, |w| {
            let word = gather_fresh(
                #[inline(always)]
                |lane| &padded[i * V::Register::LANES + lane].as_ref()[w],
            );
            block.put(w, word);
        });
        part = last_steps::<S, C, V::Register>(part, block);
        let subkeys = keys.subkeys::<V::Register>(indices, S::KEYED, S::FOLDED + 9);
        sums.push((
            fold::<S, C, _>(
                part,
                S::FOLDED,
                #[inline(always)]
                |j, i| subkeys.at(j + i),
            ),
            indices,
        ));
    }
}

struct Step<S>(PhantomData<S>);

impl<S: Scheme, R: Vector> Steps<R> for Step<S> {
    type State<V: Copy> = S::State<V>;
    type Block = S::Block<R>;

    #[cfg_attr(optimised, inline(always))]
    fn step(&self, state: S::State<R>, block: S::Block<R>) -> S::State<R> {
        S::step(state, block)
    }
}

/// The jobs of a window. Gathering their keys costs more than all the rounds of a short message,
/// so it is worth noticing when they are one and the same.
#[derive(Clone, Copy)]
struct Keys<'a, S: Scheme> {
    jobs: &'a [BatchJob<'a, S>],
    shared: Option<&'a Core<S>>,
}

impl<'a, S: Scheme> Keys<'a, S> {
    #[inline(always)]
    fn of(jobs: &'a [BatchJob<'a, S>]) -> Self {
        let first = jobs[0].core;
        let shared = jobs
            .iter()
            .all(|job| core::ptr::eq(job.core, first))
            .then_some(first);
        Self { jobs, shared }
    }

    #[inline(always)]
    fn get_job(self, indices: &[u8], lane: usize) -> &'a BatchJob<'a, S> {
        &self.jobs[get_index(indices, lane)]
    }

    /// One part of each lane's key.
    #[inline(always)]
    fn get_each<V: Vector, T: Copy>(
        self,
        indices: &[u8],
        part: impl Fn(&BatchJob<'a, S>) -> T,
    ) -> [T; MAX_LANES] {
        let mut parts = <[_; MAX_LANES]>::filled(part(&self.jobs[0]));
        unroll!(V::LANES, |lane| parts[lane] =
            part(self.get_job(indices, lane)));
        parts
    }

    #[cfg_attr(optimised, inline(always))]
    fn encrypt<V: Vector>(
        self,
        indices: &[u8],
        cipher: impl Fn(&BatchJob<'a, S>) -> &'a KeySchedule<11>,
        blocks: V,
    ) -> V {
        if self.shared.is_some() {
            return cipher(&self.jobs[0]).encrypt(blocks);
        }
        let ciphers = self.get_each::<V, _>(indices, cipher);
        KeySchedule::encrypt_lanes(
            #[inline(always)]
            |lane| ciphers[lane],
            blocks,
        )
    }

    /// Each lane's subkeys from index `first` on. Only `count` are loaded, a constant.
    #[cfg_attr(optimised, inline(always))]
    fn subkeys<V: Vector>(self, indices: &[u8], first: usize, count: usize) -> S::Subkeys<V> {
        let mut subkeys = S::Subkeys::filled(V::zero());
        if let Some(core) = self.shared {
            unroll!(S::SUBKEYS, |i| if i < count {
                subkeys.put(i, V::splat(&core.subkeys.flat()[first + i]));
            });
            return subkeys;
        }
        let cores = self.get_each::<V, _>(
            indices,
            #[inline(always)]
            |job| job.core,
        );
        // The ciphers' keys come last, so there is always a subkey to make up a pair.
        unroll!(S::SUBKEYS / 2, |p| if 2 * p < count {
            let mut pair = [V::zero(), V::zero()];
            V::gather_runs(
                &mut pair,
                #[inline(always)]
                |lane| &cores[lane].subkeys.flat()[first + 2 * p..],
            );
            subkeys.put(2 * p, pair[0]);
            subkeys.put(2 * p + 1, pair[1]);
        });
        subkeys
    }
}
