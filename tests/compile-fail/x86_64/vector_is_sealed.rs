//! Complete but for the seal. The message changes if `Rounds` is removed or made public.

use aes_round::{Vector, Word};
use std::ops::{BitAnd, BitXor, BitXorAssign};

#[derive(Clone, Copy)]
struct Empty;

impl Vector for Empty {
    const LANES: usize = 1;

    type Lane = Self;
    type Register = Self;
    type RegisterOf<G: Vector<Lane = Self>> = Self;

    fn from_lanes(_: impl FnMut(usize) -> Self) -> Self { Self }
    fn lane(self, _: usize) -> Self { Self }
    fn splat(_: &Word) -> Self { Self }
    fn load(_: &[Word]) -> Self { Self }
    fn store(self, _: &mut [Word]) {}
    fn shuffle_by(self, _: Self) -> Self { Self }
    fn low_halves(self, _: Self) -> Self { Self }
    fn high_halves(self, _: Self) -> Self { Self }
    fn add_columns(self, _: Self) -> Self { Self }
    fn fold(self) -> Self { Self }
}

impl BitAnd for Empty {
    type Output = Self;

    fn bitand(self, _: Self) -> Self { Self }
}

impl BitXor for Empty {
    type Output = Self;

    fn bitxor(self, _: Self) -> Self { Self }
}

impl BitXorAssign for Empty {
    fn bitxor_assign(&mut self, _: Self) {}
}

fn main() {}
