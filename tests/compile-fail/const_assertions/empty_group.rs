use aes_round::{Cpu, Group, Kernel, Vector};

struct LaneCount;

impl Kernel for LaneCount {
    type Output = usize;

    fn run<C: Cpu>(self) -> usize {
        Group::<C::X1, 0>::LANES
    }
}

fn main() {
    aes_round::dispatch(LaneCount);
}
