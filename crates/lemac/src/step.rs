//! The step functions of LeMac, LeMac-x2 and LeMac-0.

use aes_round::{Cpu, Vector};
use ewcdm::Scheme;

/// One step of the words `X[0..=8]`. `delayed` comes out of the delay line.
#[inline(always)]
fn step_x<V: Vector>(x: [V; 9], [m0, m1, m2, m3]: [V; 4], delayed: V) -> [V; 9] {
    let [x1, x2, x3, x4, x5, x6, x7, x8] = V::rounds([
        (x[0], m3),
        (x[1], m3),
        (x[2], delayed),
        (x[3], m0),
        (x[4], m0),
        (x[5], m1),
        (x[6], m1),
        (x[7], m3),
    ]);
    [x[0] ^ x[8] ^ m2, x1, x2, x3, x4, x5, x6, x7, x8]
}

/// LeMac's step function, as its designers corrected it.
#[derive(Clone, Copy, Debug)]
pub enum LeMacStep {}

impl Scheme for LeMacStep {
    const NAME: &str = "LeMac";
    const DERIVATION_NAME: &str = "lemac";
    const KEYED: usize = 9;
    const FOLDED: usize = 9;
    const BLANK_STEPS: usize = 4;

    type State<T: Copy> = [T; 13];
    type Block<T: Copy> = [T; 4];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; 29];
    type Batch<C: Cpu> = C::Wide;

    ewcdm::compile_kernels!();

    #[inline(always)]
    fn step<V: Vector>([x @ .., q, r0, r1, r2]: [V; 13], m: [V; 4]) -> [V; 13] {
        let [x0, x1, x2, x3, x4, x5, x6, x7, x8] = step_x(x, m, r1 ^ r2);
        [x0, x1, x2, x3, x4, x5, x6, x7, x8, m[2], q ^ m[1], r0, r1]
    }
}

/// Two LeMac states side by side, in the format of Google's Highway library.
#[derive(Clone, Copy, Debug)]
pub enum LeMacX2Step {}

impl Scheme for LeMacX2Step {
    const NAME: &str = "LeMac-x2";
    const DERIVATION_NAME: &str = "lemac-x2";
    const DOMAIN: u8 = 1;
    const KEYED: usize = LeMacStep::KEYED;
    const FOLDED: usize = LeMacStep::FOLDED;
    const BLANK_STEPS: usize = LeMacStep::BLANK_STEPS;

    type State<T: Copy> = [T; 13];
    type Block<T: Copy> = [T; 4];
    type Lanes<T: Copy> = [T; 2];
    type Subkeys<T: Copy> = [T; 47];
    type Batch<C: Cpu> = C::X1;

    ewcdm::compile_kernels!();

    #[inline(always)]
    fn step<V: Vector>(state: [V; 13], m: [V; 4]) -> [V; 13] {
        LeMacStep::step(state, m)
    }
}

/// The step function of the paper's first printing, whose delay line is one word shorter.
#[cfg(feature = "hazmat")]
#[derive(Clone, Copy, Debug)]
pub enum LeMac0Step {}

#[cfg(feature = "hazmat")]
impl Scheme for LeMac0Step {
    const NAME: &str = "LeMac-0";
    const DERIVATION_NAME: &str = "lemac-0";
    const KEYED: usize = 9;
    const FOLDED: usize = 9;
    const BLANK_STEPS: usize = 3;

    type State<T: Copy> = [T; 12];
    type Block<T: Copy> = [T; 4];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; 29];
    type Batch<C: Cpu> = C::Wide;

    ewcdm::compile_kernels!();

    #[inline(always)]
    fn step<V: Vector>([x @ .., r0, r1, r2]: [V; 12], m: [V; 4]) -> [V; 12] {
        let [x0, x1, x2, x3, x4, x5, x6, x7, x8] = step_x(x, m, r1 ^ r2);
        [x0, x1, x2, x3, x4, x5, x6, x7, x8, m[2], r0 ^ m[1], r1]
    }
}
