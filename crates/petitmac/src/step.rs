//! PetitMac's step function.

use aes_round::{Cpu, Vector};

/// PetitMac's step function: two rounds per word, and five words of memory.
#[derive(Clone, Copy, Debug)]
pub enum PetitMacStep {}

impl ewcdm::Scheme for PetitMacStep {
    const NAME: &str = "PetitMac";
    const DERIVATION_NAME: &str = "petitmac";
    const KEYED: usize = 1;
    const FOLDED: usize = 6;
    const BLANK_STEPS: usize = 0;

    type State<T: Copy> = [T; 6];
    type Block<T: Copy> = [T; 1];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; 18];
    type Batch<C: Cpu> = C::Several;

    ewcdm::compile_kernels!();

    #[inline(always)]
    fn step<V: Vector>([x, r0, r1, r2, r3, r4]: [V; 6], [m]: [V; 1]) -> [V; 6] {
        let u = m ^ r3;
        [x.round(m ^ r4).round(u), u, r4 ^ u, r4 ^ r0, r1, r2]
    }
}
