//! SMAC with one message per lane, in registers from the nonce to the tag.

use super::state::{State, lengths_word, write_tag};
use super::tasks::{Lengths, Parameters};
use crate::clock::DUMMY;
use aes_round::internal::{Cost, Dispatcher, MAX_LANES, Members, Plan, Size, StackMark, Steps};
use aes_round::internal::{Ranges, absorb_lanes, gather_last_words, optimization_barrier, unroll};
use aes_round::{Array, Cpu, Kernel, Vector};

/// The indices of the two parts of the input.
pub(super) const AD: usize = 0;
pub(super) const MESSAGE: usize = 1;

/// What a lane authenticates.
pub(crate) trait LaneJob {
    fn get_part(&self, part: usize) -> &[u8];

    /// The start of each lane's job.
    fn load_registers<V: Vector>(jobs: &[&Self]) -> [V; 3];
}

#[inline(always)]
pub(super) fn get_size(job: &impl LaneJob) -> Size {
    let (ad, message) = (job.get_part(AD).len(), job.get_part(MESSAGE).len());
    Size { ad, message }
}

/// Rounds from shuffles keep the processor busy with one message.
const fn has_lanes<C: Cpu>() -> bool {
    !C::TUNING.compact || C::TUNING.software
}

/// A mix keeps two states, which leaves no registers for more lanes.
type Lanes<C> = <C as Cpu>::Several;

#[inline(always)]
pub(super) fn estimate_cost<C: Cpu>() -> Cost {
    let lanes = if has_lanes::<C>() {
        Lanes::<C>::LANES as u16
    } else {
        1
    };
    Cost {
        lanes: lanes as u8,
        single: 80,
        group: 110 + 25 * lanes,
        step: 7 + lanes * 6 / 5,
    }
}

/// One window of jobs. Their tags go end to end into `tags`.
pub(crate) struct TagWriter<'w, J> {
    pub parameters: &'w Parameters,
    /// Whether the jobs give `(K0, K1, IV)`, and not states.
    pub is_keyed: bool,
    pub jobs: &'w [J],
    pub tags: &'w mut [u8],
    pub tag_len: usize,
}

impl<J: LaneJob> TagWriter<'_, J> {
    /// Writes the tags of the plan's jobs.
    #[inline(never)]
    pub fn write_tags(&mut self, dispatcher: Dispatcher, plan: &Plan) -> StackMark {
        dispatcher.run(Groups { window: self, plan })
    }
}

/// Two references, which pass in registers. A copy of the window's fields would stall on their stores.
struct Groups<'a, 'w, J> {
    window: &'a mut TagWriter<'w, J>,
    plan: &'a Plan,
}

impl<J: LaneJob> Kernel for Groups<'_, '_, J> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(mut self) -> StackMark {
        // One lane makes no groups, and so needs no code.
        if const { has_lanes::<C>() && C::TUNING.compact } {
            for members in self.plan.groups() {
                self.run_group::<C, Lanes<C>, false>(members);
            }
        } else if const { has_lanes::<C>() } {
            let (uniform, others) = self.plan.split_groups(Lanes::<C>::LANES);
            for members in uniform {
                self.run_group::<C, Lanes<C>, true>(members);
            }
            for members in others {
                self.run_group::<C, Lanes<C>, false>(members);
            }
        }
        C::mark_stack()
    }
}

impl<J: LaneJob> Groups<'_, '_, J> {
    /// Knowing that a group `IS_UNIFORM`, the compiler drops most of the work on lengths.
    #[cfg_attr(optimised, inline(always))]
    fn run_group<C: Cpu, V: Vector<Lane = C::X1>, const IS_UNIFORM: bool>(
        &mut self,
        members: Members<'_>,
    ) {
        let TagWriter {
            parameters,
            is_keyed,
            jobs: all_jobs,
            ref mut tags,
            tag_len,
        } = *self.window;
        let first_index = members.get_index(0);
        let mut jobs = <[_; MAX_LANES]>::filled(&all_jobs[first_index]);
        unroll!(V::LANES, |lane| jobs[lane] = match IS_UNIFORM {
            true => &all_jobs.skip(first_index)[..V::LANES][lane],
            false => &all_jobs[members.get_index(lane)],
        });
        let mut state = State::<C, V>::new(parameters, J::load_registers(&jobs));
        if is_keyed {
            state.a = [state.a[1], state.a[0], state.a[2]];
            state.mix();
        }
        compress::<C, V, J, IS_UNIFORM>(&mut state, &jobs, |lane| {
            Some(&all_jobs[members.get_upcoming_index(lane)?])
        });
        let [first, second] = state.finish();

        if IS_UNIFORM && tag_len == 16 {
            first.store(tags.as_chunks_mut().0.skip_mut(first_index));
        } else if tag_len == 16 {
            first.scatter(
                #[inline(always)]
                |lane, tag| tag.store(tags.as_chunks_mut().0.skip_mut(members.get_index(lane))),
            );
        } else {
            let mut words = [[[0; 16]; MAX_LANES]; 2];
            first.store(&mut words[0]);
            second.store(&mut words[1]);
            for (lane, &index) in members.indices.iter().enumerate().take(V::LANES) {
                let tag = &mut tags[usize::from(index) * tag_len..][..tag_len];
                write_tag(
                    [C::X1::splat(&words[0][lane]), C::X1::splat(&words[1][lane])],
                    tag,
                );
            }
        }
    }
}

/// Compresses all input of one job per lane.
#[cfg_attr(optimised, inline(always))]
fn compress<'a, C: Cpu, V: Vector<Lane = C::X1>, J: LaneJob, const IS_UNIFORM: bool>(
    state: &mut State<C, V>,
    jobs: &[&'a J],
    get_upcoming: impl Fn(usize) -> Option<&'a J>,
) {
    let get_part = core::convert::identity(
        #[inline(always)]
        |lane: usize, part: usize| match IS_UNIFORM {
            true => &jobs[lane].get_part(part)[..jobs[0].get_part(part).len()],
            false => jobs[lane].get_part(part),
        },
    );
    let get_len = core::convert::identity(
        #[inline(always)]
        |lane: usize, part: usize| jobs[if IS_UNIFORM { 0 } else { lane }].get_part(part).len(),
    );
    // One copy of the loops serves both parts.
    let ad_words = get_len(0, AD).div_ceil(16);
    let mut part = if ad_words == 0 { MESSAGE } else { AD };
    while get_len(0, part) > 0 {
        // Unless all end alike, each lane leaves a last word, whole or not. So none sits out its clock.
        let has_last_word = !IS_UNIFORM || !get_len(0, part).is_multiple_of(16);
        let registers = state.a;
        state.a = absorb_lanes::<_, V>(
            state,
            registers,
            #[inline(always)]
            |lane| {
                &get_part(lane, part)
                    [..get_len(lane, part).saturating_sub(usize::from(!IS_UNIFORM))]
            },
            |lane| Some(get_upcoming(lane)?.get_part(part)),
        );
        if has_last_word {
            let last_words = gather_last_words::<C, V>(
                #[inline(always)]
                |lane| get_part(lane, part),
            );
            state.clock(last_words);
            let word_count = if part == AD { 0 } else { ad_words };
            keep_rates(
                state,
                #[inline(always)]
                |lane| word_count + get_len(lane, part).div_ceil(16),
            );
        }
        if part == MESSAGE {
            break;
        }
        if has_last_word {
            state.count_word();
        }
        part = MESSAGE;
    }
    let get_lengths_word = core::convert::identity(
        #[inline(always)]
        |lane: usize| {
            let (ad, message) = (get_len(lane, AD) as u64, get_len(lane, MESSAGE) as u64);
            lengths_word(Lengths { ad, message })
        },
    );
    state.clock(V::from_lanes(get_lengths_word));
    keep_rates(
        state,
        #[inline(always)]
        |lane| ad_words + get_len(lane, MESSAGE).div_ceil(16) + 1,
    );
}

/// Adds a dummy clock in the lanes that have one after `get_word_count(lane)` words.
#[cfg_attr(optimised, inline(always))]
fn keep_rates<C: Cpu, V: Vector>(state: &mut State<C, V>, get_word_count: impl Fn(usize) -> usize) {
    match state.dummy_every {
        0 => {}
        1 => state.clock(V::splat(&DUMMY)),
        // Spelled out, since a division by a variable would cost more than the clock.
        _ => {
            let (before, mut due_lanes) = (state.a, 0);
            unroll!(V::LANES, |lane| {
                // Or the compiler would load the lengths with AVX-512's gathers, which are slower.
                let word_count = optimization_barrier(get_word_count(lane));
                due_lanes |= u32::from(word_count.is_multiple_of(3)) << lane;
            });
            if due_lanes != 0 {
                state.clock(V::splat(&DUMMY));
                let is_due = V::lane_mask(due_lanes);
                unroll!(3, |i| state.a[i] = state.a[i].select(is_due, before[i]));
            }
        }
    }
}

impl<C: Cpu, V: Vector> Steps<V::Register> for State<C, V> {
    type State<T: Copy> = [T; 3];
    type Block = [V::Register; 1];

    #[cfg_attr(optimised, inline(always))]
    fn step(&self, a: [V::Register; 3], [m]: Self::Block) -> [V::Register; 3] {
        self.clock_register(a, m)
    }

    #[inline(always)]
    fn has_extra_steps(&self) -> bool {
        self.has_dummies()
    }

    #[inline(always)]
    fn has_only_extra_steps(&self) -> bool {
        !C::TUNING.compact && self.dummy_every == 1
    }

    #[inline(always)]
    fn count_block(&mut self) -> bool {
        self.count_word()
    }

    #[cfg_attr(optimised, inline(always))]
    fn extra_step(&self, a: [V::Register; 3]) -> [V::Register; 3] {
        self.clock_register(a, Vector::splat(&DUMMY))
    }
}
