//! A window of packets, one per lane, in registers from the nonce to the tag.

use super::phases::{
    Sizes, absorb_last, collect_words, crypt, encode_lens, finish, start, store_tag, update,
};
use crate::formula::Formula;
use aes_round::internal::{
    BatchKernel, Cost, Dispatcher, Items, MAX_LANES, Members, Padding, Plan, Size, StackMark, Steps,
};
use aes_round::internal::{
    absorb_lanes, crypt_lanes, first_bytes, gather_fresh, unroll, word_at, xor_end,
};
use aes_round::{Array, Cpu, Group, Kernel, Vector, Word};
use core::{marker::PhantomData, mem::take};
use mac_common::internal::Direction;

/// One packet, whatever its tag's length.
pub(crate) struct LanePacket<'a, A: Formula> {
    pub key: &'a A::Key<Word>,
    pub nonce: &'a A::Key<Word>,
    pub ad: &'a [u8],
    pub buffer: &'a mut [u8],
}

/// Seals or opens the packets that gain from a group, and takes their buffers out of the window. Their
/// tags go end to end into `tags`.
pub struct PacketWindow<'w, 'a, A: Formula> {
    pub(crate) direction: Direction,
    pub(crate) packets: &'w mut [LanePacket<'a, A>],
    pub(crate) tags: &'w mut [u8],
    pub(crate) tag_len: usize,
}

/// A single call keeps the AES units busy, so only wide registers gain. Sixteen hold one state.
const fn count_lanes<C: Cpu>() -> usize {
    if C::Wide::LANES == 4 {
        8
    } else {
        C::Wide::LANES
    }
}

impl<A: Formula> BatchKernel for PacketWindow<'_, '_, A> {
    const PADDING: Padding = Padding::Zeros(A::BLOCK_LEN);

    #[inline(always)]
    fn estimate_cost<C: Cpu>() -> Cost {
        let lanes = count_lanes::<C>() as u16;
        Cost {
            lanes: lanes as u8,
            single: 130,
            group: 120 + 30 * lanes,
            step: 8 + 2 * lanes,
        }
    }

    #[inline(always)]
    fn get_sizes(&self) -> impl ExactSizeIterator<Item = Size> + Clone {
        self.packets.iter().map(|packet| Size {
            ad: packet.ad.len(),
            message: packet.buffer.len(),
        })
    }

    #[inline(always)]
    fn run_groups(&mut self, dispatcher: Dispatcher, plan: &Plan) -> StackMark {
        match self.direction {
            Direction::Seal => dispatcher.run(Groups::<A, true>(self, plan)),
            Direction::Open => dispatcher.run(Groups::<A, false>(self, plan)),
        }
    }
}

struct Groups<'g, 'w, 'a, A: Formula, const SEALS: bool>(&'g mut PacketWindow<'w, 'a, A>, &'g Plan);

impl<A: Formula, const SEALS: bool> Kernel for Groups<'_, '_, '_, A, SEALS> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(self) -> StackMark {
        let Self(window, plan) = self;
        // One lane makes no groups, and so needs no code.
        if const { count_lanes::<C>() > C::Wide::LANES } {
            window.run_plan::<C, Group<C::Wide, 2>, SEALS>(plan);
        } else if const { count_lanes::<C>() > 1 } {
            window.run_plan::<C, C::Wide, SEALS>(plan);
        }
        C::mark_stack()
    }
}

impl<A: Formula> PacketWindow<'_, '_, A> {
    #[cfg_attr(optimised, inline(always))]
    fn run_plan<C: Cpu, V: Vector<Lane = C::X1>, const SEALS: bool>(&mut self, plan: &Plan) {
        let (uniform, others) = plan.split_groups(V::LANES);
        for members in uniform {
            self.run_group::<C, V, SEALS, true>(members);
        }
        for members in others {
            self.run_group::<C, V, SEALS, false>(members);
        }
    }

    /// Knowing that a group `IS_UNIFORM`, the compiler drops most of the work on lengths.
    #[cfg_attr(optimised, inline(always))]
    fn run_group<C: Cpu, V: Vector<Lane = C::X1>, const SEALS: bool, const IS_UNIFORM: bool>(
        &mut self,
        members: Members<'_>,
    ) {
        let Self {
            ref mut packets,
            ref mut tags,
            tag_len,
            ..
        } = *self;
        // A spare lane finds its buffer taken, and gets an empty one.
        let mut buffers: [&mut [u8]; MAX_LANES] = Default::default();
        let mut indices = [0; MAX_LANES];
        unroll!(V::LANES, |lane| {
            indices[lane] = if IS_UNIFORM {
                members.get_index(0) + lane
            } else {
                members.get_index(lane)
            };
            let buffer = take(&mut packets[indices[lane]].buffer);
            let len = if IS_UNIFORM && lane > 0 {
                buffers[0].len()
            } else {
                buffer.len()
            };
            buffers[lane] = &mut buffer[..len];
        });
        let get_packet = core::convert::identity(
            #[inline(always)]
            |lane: usize| &packets[indices[lane]],
        );
        let get_ad = core::convert::identity(
            #[inline(always)]
            |lane: usize| {
                &get_packet(lane).ad[..get_packet(if IS_UNIFORM { 0 } else { lane }).ad.len()]
            },
        );
        let get_upcoming = |position| Some(&*packets[members.get_upcoming_index(position)?].buffer);

        let mut state = start::<A, C, V>(
            collect_words(
                #[inline(always)]
                |w| {
                    V::gather(
                        #[inline(always)]
                        |lane| &get_packet(lane).key.as_ref()[w],
                    )
                },
            ),
            collect_words(
                #[inline(always)]
                |w| {
                    V::gather(
                        #[inline(always)]
                        |lane| &get_packet(lane).nonce.as_ref()[w],
                    )
                },
            ),
        );
        if !get_packet(0).ad.is_empty() {
            state = absorb_ad::<A, C, V>(state, get_ad);
        }
        state = crypt_buffers::<A, C, V, SEALS>(state, &mut buffers, get_upcoming);
        let lens = V::from_lanes(
            #[inline(always)]
            |lane| encode_lens(get_ad(lane).len(), buffers[lane].len()),
        );
        let [first, second] = finish::<A, C, V>(state, lens, tag_len);

        unroll!(
            V::LANES,
            |lane| if IS_UNIFORM || lane < members.indices.len() {
                store_tag(
                    [first.lane(lane), second.lane(lane)],
                    &mut tags[indices[lane] * tag_len..][..tag_len],
                );
            }
        );
    }
}

/// The bytes before the last block, which has at least one byte unless there are none.
#[inline(always)]
fn get_body_len<A: Formula>(bytes: &[u8]) -> usize {
    bytes.len().saturating_sub(1) / A::BLOCK_LEN * A::BLOCK_LEN
}

/// Each lane's last block, padded with zeros.
#[cfg_attr(optimised, inline(always))]
fn gather_last_blocks<'a, A: Formula, C: Cpu, V: Vector<Lane = C::X1>>(
    get_bytes: impl Fn(usize) -> &'a [u8],
) -> A::Block<V> {
    let mut words = [[[0; 16]; MAX_LANES]; 2];
    unroll!(V::LANES, unless V::LANES > 2, |lane| {
        let bytes = get_bytes(lane);
        unroll!(A::BLOCK_WORDS, |w| word_at::<C>(bytes, get_body_len::<A>(bytes) + 16 * w).store(&mut words[w][lane..]));
    });
    collect_words(
        #[inline(always)]
        |w| {
            gather_fresh(
                #[inline(always)]
                |lane| &words[w][lane],
            )
        },
    )
}

/// The plan gives every lane as many blocks.
#[cfg_attr(optimised, inline(always))]
fn absorb_ad<'a, A: Formula, C: Cpu, V: Vector<Lane = C::X1>>(
    state: A::State<V>,
    get_ad: impl Fn(usize) -> &'a [u8],
) -> A::State<V> {
    let body_len = get_body_len::<A>(get_ad(0));
    let state = absorb_lanes(
        &mut Blocks::<A, true>(PhantomData),
        state,
        #[inline(always)]
        |lane| &get_ad(lane)[..body_len],
        |_| None,
    );
    update::<A, _>(state, gather_last_blocks::<A, C, V>(get_ad))
}

#[cfg_attr(optimised, inline(always))]
fn crypt_buffers<'a, A: Formula, C: Cpu, V: Vector<Lane = C::X1>, const SEALS: bool>(
    mut state: A::State<V>,
    buffers: &mut [&mut [u8]; MAX_LANES],
    get_upcoming: impl Fn(usize) -> Option<&'a [u8]>,
) -> A::State<V> {
    // If any lane ends within a block, each leaves its last block, whole or not. So none sits out that update.
    let mut has_last_blocks = false;
    unroll!(V::LANES, |lane| has_last_blocks |=
        !buffers[lane].len().is_multiple_of(A::BLOCK_LEN));
    // Read now, while no store to their neighbours is in flight.
    let mut last = A::Block::filled(V::zero());
    if has_last_blocks {
        last = gather_last_blocks::<A, C, V>(
            #[inline(always)]
            |lane| buffers[lane],
        );
    }
    let mut bodies: [&mut [u8]; MAX_LANES] = Default::default();
    let mut remaining = buffers.iter_mut();
    unroll!(V::LANES, |lane| if let Some(buffer) = remaining.next() {
        let len = buffer.len().saturating_sub(has_last_blocks.into());
        bodies[lane] = &mut buffer[..len];
    });
    state = crypt_lanes(
        &mut Blocks::<A, SEALS>(PhantomData),
        state,
        &mut bodies,
        get_upcoming,
    );
    if !has_last_blocks {
        return state;
    }

    let get_mask = core::convert::identity(
        #[inline(always)]
        |w: usize| {
            V::from_lanes(
                #[inline(always)]
                |lane| {
                    first_bytes(
                        buffers[lane]
                            .len()
                            .saturating_sub(get_body_len::<A>(buffers[lane]) + 16 * w),
                    )
                },
            )
        },
    );
    let (state, key_stream) = absorb_last::<A, V, SEALS>(state, last, get_mask);
    let mut words = [[[0; 16]; MAX_LANES]; 2];
    unroll!(A::BLOCK_WORDS, |w| key_stream.at(w).store(&mut words[w]));
    unroll!(V::LANES, unless V::LANES > 2, |lane| {
        let start = get_body_len::<A>(buffers[lane]);
        if const { A::BLOCK_WORDS == 1 } {
            xor_end(buffers[lane], start, C::X1::splat(&words[0][lane]));
        } else {
            xor_end(buffers[lane], start, Group::<C::X1, 2>::gather(#[inline(always)] |w| &words[w][lane]));
        }
    });
    state
}

struct Blocks<A, const SEALS: bool>(PhantomData<A>);

impl<A: Formula, R: Vector, const SEALS: bool> Steps<R> for Blocks<A, SEALS> {
    type State<V: Copy> = A::State<V>;
    type Block = A::Block<R>;

    #[cfg_attr(optimised, inline(always))]
    fn step(&self, state: A::State<R>, block: Self::Block) -> A::State<R> {
        update::<A, _>(state, block)
    }

    #[cfg_attr(optimised, inline(always))]
    fn crypt(&self, state: A::State<R>, block: Self::Block) -> (A::State<R>, Self::Block) {
        crypt::<A, R, SEALS>(state, block)
    }
}
