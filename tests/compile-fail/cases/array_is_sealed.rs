//! Complete but for the seal, so it compiles if the seal is removed.

use std::ops::{Index, IndexMut};

#[derive(Clone, Copy)]
struct Short([u8; 1]);

impl aes_round::Array<u8> for Short {
    const LEN: usize = 1000;

    fn filled(value: u8) -> Self { Self([value]) }
    fn from_slice(_: &[u8]) -> &Self { &Self([0]) }
    fn whole(_: &[u8]) -> &[Self] { &[] }
    fn whole_mut(_: &mut [u8]) -> &mut [Self] { &mut [] }
    fn flatten(_: &[Self]) -> &[u8] { &[] }
    fn flatten_mut(_: &mut [Self]) -> &mut [u8] { &mut [] }
}

impl AsRef<[u8]> for Short {
    fn as_ref(&self) -> &[u8] { &self.0 }
}

impl AsMut<[u8]> for Short {
    fn as_mut(&mut self) -> &mut [u8] { &mut self.0 }
}

impl Index<usize> for Short {
    type Output = u8;

    fn index(&self, index: usize) -> &u8 { &self.0[index] }
}

impl IndexMut<usize> for Short {
    fn index_mut(&mut self, index: usize) -> &mut u8 { &mut self.0[index] }
}

fn main() {}
