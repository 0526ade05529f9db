//! AES-CTR-SMAC on a window of packets.
//!
//! One kernel takes each packet from its nonce to its tag, with one packet per lane. The cipher fills
//! the registers in another way, and has its own. Opening runs it last, on the valid packets alone.

use super::lanes::{TagWriter, estimate_cost, get_size};
use super::packet_ctr::{Crypt, CtrPacket};
use super::tasks::Parameters;
use aes_round::internal::{BatchKernel, Cost, Dispatcher, Grouped, Padding, Plan, Size, StackMark};
use aes_round::internal::{WINDOW, check_window};
use aes_round::{Cpu, Vector};

/// One window of packets.
pub(crate) struct PacketWindow<'w, 'a> {
    pub parameters: &'w Parameters,
    pub packets: &'w mut [CtrPacket<'a>],
    pub operation: Operation<'w>,
    pub tag_len: usize,
}

/// The tags lie end to end.
pub(crate) enum Operation<'w> {
    Seal {
        tags: &'w mut [u8],
    },
    Open {
        tags: &'w [u8],
        valid: &'w mut [bool],
    },
}

impl PacketWindow<'_, '_> {
    #[inline(never)]
    pub fn run(&mut self, dispatcher: Dispatcher) -> Grouped {
        self.plan_and_run(dispatcher)
    }
}

impl BatchKernel for PacketWindow<'_, '_> {
    const PADDING: Padding = Padding::Zeros(16);

    #[inline(always)]
    fn estimate_cost<C: Cpu>() -> Cost {
        // In a single call the cipher runs beside SMAC, and in a group it costs extra. With
        // one word per register, a single call already keeps the AES units busy.
        let cost = estimate_cost::<C>();
        let has_groups = C::Wide::LANES > 1 || C::TUNING.software;
        Cost {
            lanes: if has_groups { cost.lanes } else { 1 },
            step: cost.step + 12,
            ..cost
        }
    }

    #[inline(always)]
    fn get_sizes(&self) -> impl ExactSizeIterator<Item = Size> + Clone {
        self.packets.iter().map(get_size)
    }

    #[inline(always)]
    fn run_groups(&mut self, dispatcher: Dispatcher, plan: &Plan) -> StackMark {
        let Self {
            parameters,
            ref mut packets,
            ref mut operation,
            tag_len,
        } = *self;
        let write_tags = |jobs: &[CtrPacket<'_>], tags: &mut [u8]| {
            TagWriter {
                parameters,
                is_keyed: false,
                jobs,
                tags,
                tag_len,
            }
            .write_tags(dispatcher, plan)
        };
        match operation {
            Operation::Seal { tags } => {
                let mark = Crypt(packets, plan.order()).run(dispatcher);
                mark.merge(write_tags(packets, tags))
            }
            Operation::Open { tags, valid } => {
                let grouped = check_window(tags, tag_len, valid, |expected_tags| Grouped {
                    indices: plan.indices(),
                    mark: write_tags(packets, expected_tags),
                });
                let (mut order, mut count) = ([0; WINDOW], 0);
                for &index in plan.order() {
                    order[count % WINDOW] = index;
                    count += usize::from(valid[usize::from(index)]);
                }
                grouped
                    .mark
                    .merge(Crypt(packets, &order[..count]).run(dispatcher))
            }
        }
    }
}
