//! Arguments that take few bytes of the fuzzer's input.

use arbitrary::Arbitrary;

/// One item of any list.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Choice(u16);

impl Choice {
    pub fn below(self, count: usize) -> usize {
        usize::from(self.0) % count
    }

    pub fn of<T>(self, items: &[T]) -> &T {
        &items[self.below(items.len())]
    }

    /// Flips one bit, if there is any.
    pub fn flip(self, bytes: &mut [u8]) {
        if !bytes.is_empty() {
            bytes[self.below(8 * bytes.len()) / 8] ^= 1 << self.below(8);
        }
    }
}

/// Up to 4 KiB, though mostly far less.
#[derive(Arbitrary, Debug)]
pub struct Bytes {
    size: u16,
    content: Content,
}

#[derive(Arbitrary, Debug)]
enum Content {
    Noise(u8),
    /// Can look like padding.
    Repeated([u8; 3]),
}

impl Bytes {
    pub fn len(&self) -> usize {
        usize::from(self.size & 0xfff) >> (self.size >> 13)
    }

    pub fn with_len(&self, len: usize) -> Vec<u8> {
        let mut bytes = vec![0; len];
        match self.content {
            Content::Noise(seed) => fastrand::Rng::with_seed(seed.into()).fill(&mut bytes),
            Content::Repeated(pattern) => {
                bytes
                    .chunks_mut(3)
                    .for_each(|chunk| chunk.copy_from_slice(&pattern[..chunk.len()]));
            }
        }
        bytes
    }

    pub fn to_vec(&self) -> Vec<u8> {
        self.with_len(self.len())
    }
}
