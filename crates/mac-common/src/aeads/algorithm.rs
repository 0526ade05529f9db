//! What an AEAD supplies.

use crate::keyed::Keyed;
use aead::array::ArraySize;
use aead::{Result, inout::InOutBuf};
use aes_round::Array;
use aes_round::internal::{Dispatcher, Grouped, Grouping, StackMark, optimization_barrier};

/// The nonce of `A`, as a plain array.
pub type Nonce<A> = <<A as AeadAlgorithm>::NonceSize as ArraySize>::ArrayType<u8>;

/// How many start states [`AeadAlgorithm::compute_starts`] computes.
pub const START_COUNT: usize = 8;

/// The expanded key of an AEAD.
pub trait AeadAlgorithm: Keyed {
    /// The length of a nonce.
    type NonceSize: ArraySize;
    /// The bytes of a tag.
    type TagBytes: Array<u8>;
    /// The start states of [`START_COUNT`] nonces, or `()` if the scheme does not compute them ahead.
    type Starts: Default + Send;

    /// Whether `open` writes the plaintext even if the tag is invalid.
    const DECRYPTS_FIRST: bool;
    /// Whether `open_grouped` does.
    const GROUPS_DECRYPT_FIRST: bool = false;
    /// The bytes that one key may protect. A message counts with its associated data and 64 more.
    const MAX_BYTES_PER_KEY: u64 = u64::MAX;
    /// When batches are more than single calls.
    const GROUPING: Grouping = Grouping::Never;

    /// Whether `seal` and `open` take a message of `len` bytes.
    fn accepts_len(&self, nonce: &Nonce<Self>, len: usize) -> bool;

    /// Encrypts, and writes the tag. Writes nothing if it does not accept the length.
    fn seal(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
    ) -> Result<StackMark>;

    /// Computes the start states of nonces that the caller will soon seal under, if doing that
    /// side by side is faster. Returns whether it has.
    #[inline(always)]
    fn compute_starts(
        &self,
        _get_nonce: impl Fn(usize) -> Nonce<Self>,
        _: &mut Self::Starts,
    ) -> bool {
        false
    }

    /// [`seal`](Self::seal), given the start states and the index of `nonce` among them.
    #[inline(always)]
    fn seal_from_start(
        &self,
        _start: Option<(&Self::Starts, usize)>,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
    ) -> Result<StackMark> {
        self.seal(nonce, ad, buffer, tag)
    }

    /// Decrypts, and compares the tag. Writes nothing if it does not accept the length.
    fn open(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> Result<Opened>;

    /// Seals the packets that gain from a group, in one window of a batch.
    fn seal_grouped<'a>(
        _: Dispatcher,
        _packets: impl Iterator<Item = PacketRef<'a, Self>>,
        _tags: &mut [Self::TagBytes],
    ) -> Grouped
    where
        Self: 'a,
    {
        Grouped::NONE
    }

    /// Sets `valid[i]` for the packets that gain from a group, and decrypts at least the valid ones.
    fn open_grouped<'a>(
        _: Dispatcher,
        _packets: impl Iterator<Item = PacketRef<'a, Self>>,
        _tags: &[Self::TagBytes],
        _valid: &mut [bool],
    ) -> Grouped
    where
        Self: 'a,
    {
        Grouped::NONE
    }
}

/// The result of [`AeadAlgorithm::open`].
pub struct Opened {
    /// Whether the tag was valid.
    pub is_valid: bool,
    /// The stack that held the expected tag or plaintext.
    pub mark: StackMark,
}

/// One packet of a batch, whatever the caller's type of key.
pub struct PacketRef<'a, A: AeadAlgorithm> {
    /// The expanded key.
    pub key: &'a A,
    /// The nonce.
    pub nonce: &'a Nonce<A>,
    /// The associated data.
    pub ad: &'a [u8],
    /// The plaintext or the ciphertext.
    pub buffer: &'a mut [u8],
}

/// Which way an AEAD's kernel runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// From plaintext to ciphertext.
    Seal,
    /// From ciphertext to plaintext.
    Open,
}

/// [`unmerged`](aes_round::internal::unmerged) for an AEAD's buffer.
#[inline(always)]
pub fn unmerged_buffer<'i, 'o>(buffer: InOutBuf<'i, 'o, u8>) -> InOutBuf<'i, 'o, u8> {
    let len = optimization_barrier(buffer.len()).min(buffer.len());
    buffer.split_at(len).0
}
