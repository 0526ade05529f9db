//! The step function of Figure 11 in Jean and Nikolić's paper.

use aes_round::{Cpu, Vector};

/// The rate-2 step function: six rounds for three words of message.
#[derive(Clone, Copy, Debug)]
pub enum JeanNikolicStep {}

impl ewcdm::Scheme for JeanNikolicStep {
    const NAME: &str = "Jean-Nikolić";
    const DERIVATION_NAME: &str = "jean-nikolic";
    const KEYED: usize = 12;
    const FOLDED: usize = 12;
    const BLANK_STEPS: usize = 0;

    type State<T: Copy> = [T; 12];
    type Block<T: Copy> = [T; 3];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; 35];
    type Batch<C: Cpu> = C::Wide;

    ewcdm::compile_kernels!();

    #[inline(always)]
    fn step<V: Vector>(x: [V; 12], [m0, m1, m2]: [V; 3]) -> [V; 12] {
        let [x0, x3, x6] = [x[11] ^ m0, x[2] ^ m1, x[5] ^ m2];
        let [x1, y2, x4, y5, x7, y8] = V::rounds([
            (x[0], m0),
            (x[1], m0),
            (x[3], m1),
            (x[4], m1),
            (x[6], m2),
            (x[7], m2),
        ]);
        let [x2, x5, x8] = [y2 ^ x[2], y5 ^ x[5], y8 ^ x[8]];
        let [x9, x10, x11] = [x[8] ^ m0, x[9] ^ m1, x[10] ^ m2];
        [x0, x1, x2, x3, x4, x5, x6, x7, x8, x9, x10, x11]
    }
}
