//! A user's own scheme and kernel. Unlike the libraries', they are compiled with this crate's profile.

use crate::calls::Timed;
use aes_round::{Cpu, Group, Kernel, Vector, Word, dispatch};
use scheme_list::reference;
use std::hint::black_box;

/// PetitMac once more, so that the reference knows its answers.
#[derive(Clone, Copy)]
pub enum Step {}

impl ewcdm::Scheme for Step {
    const NAME: &str = "Own";
    const KEYED: usize = 1;
    const FOLDED: usize = 6;
    const BLANK_STEPS: usize = 0;

    type State<T: Copy> = [T; 6];
    type Block<T: Copy> = [T; 1];
    type Lanes<T: Copy> = [T; 1];
    type Subkeys<T: Copy> = [T; 18];
    type Batch<C: Cpu> = Group<C::Wide, 4>;

    #[inline(always)]
    fn step<V: Vector>([x, r0, r1, r2, r3, r4]: [V; 6], [m]: [V; 1]) -> [V; 6] {
        let u = m ^ r3;
        [x.round(m ^ r4).round(u), u, r4 ^ u, r4 ^ r0, r1, r2]
    }
}

/// The toy of `aes-round`'s README.
struct Absorb<'a>(&'a [[Word; 4]]);

impl Kernel for Absorb<'_> {
    type Output = Word;

    #[inline(always)]
    fn run<C: Cpu>(self) -> Word {
        let [mut a, mut b] = [C::X4::zero(); 2];
        for row in self.0 {
            [a, b] = C::X4::rounds([(b, C::X4::load(row)), (a, b)]);
        }
        (a ^ b).fold().word(0)
    }
}

fn rows(message: &[u8]) -> &[[Word; 4]] {
    message.as_chunks().0.as_chunks().0
}

pub fn use_kernel(message: &[u8]) -> Vec<u8> {
    dispatch(Absorb(rows(message))).to_vec()
}

pub fn time_kernel() -> Timed {
    Box::new(|message| _ = black_box(dispatch(Absorb(rows(message)))))
}

pub fn kernel_reference(message: &[u8]) -> Vec<u8> {
    use reference::{Word, aes::r};
    let mut sum = Word::ZERO;
    for lane in 0..4 {
        let [mut a, mut b] = [Word::ZERO; 2];
        for row in rows(message) {
            [a, b] = [r(b) ^ Word(row[lane]), r(a) ^ b];
        }
        sum = sum ^ a ^ b;
    }
    sum.0.to_vec()
}
