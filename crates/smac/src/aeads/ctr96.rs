//! A counter mode that keeps its nonce and its counter apart.

use super::key_streams::{DisjointKeyStreams, NamedCipher, StreamTask};
use crate::drivers::ctr::CTR_STREAM_LEN;
use cipher::consts::{U12, U16};
use cipher::inout::InOutBuf;
use cipher::{AlgorithmName, BlockCipherEncrypt, InnerIvInit, Iv, IvSizeUser, Key, KeyInit};
use cipher::{KeyIvInit, KeySizeUser, StreamCipher, StreamCipherError};
use core::fmt::{self, Write};

/// Counter mode over a 128-bit block cipher: block `i` of the key stream encrypts the 12-byte
/// nonce followed by `i` as 4 big-endian bytes. [`SmacAead`](super::SmacAead) has an example.
///
/// Used by itself, `B` wipes its own round keys; for the `aes` crate that takes its `zeroize` feature.
pub struct Ctr96<B: BlockCipherEncrypt<BlockSize = U16>> {
    cipher: B,
    nonce: [u8; 12],
    /// The bytes of key stream so far. Counted here, since `ctr` stops one block short of the range.
    used: u64,
}

impl<B: BlockCipherEncrypt<BlockSize = U16> + KeyInit> DisjointKeyStreams for Ctr96<B> {
    fn schedule(key: &Key<Self>) -> Option<Self> {
        Some(Self::new(key, &Default::default()))
    }

    #[inline(always)]
    fn with_stream<T: StreamTask>(
        schedule: Option<&Self>,
        key: &Key<Self>,
        nonce: &Iv<Self>,
        task: T,
    ) -> T::Output {
        match schedule {
            Some(Self { cipher, .. }) => task.run(&mut Ctr96 {
                cipher,
                nonce: nonce.0,
                used: 0,
            }),
            None => task.run(&mut Self::new(key, nonce)),
        }
    }
}

/// The block cipher's `AlgorithmName` in lower case, and `-ctr`, as in `aes128-ctr`.
impl<B: BlockCipherEncrypt<BlockSize = U16> + AlgorithmName> NamedCipher for Ctr96<B> {
    fn write_cipher_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct LowerCase<'a, 'f>(&'a mut fmt::Formatter<'f>);

        impl Write for LowerCase<'_, '_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                text.chars()
                    .try_for_each(|c| self.0.write_char(c.to_ascii_lowercase()))
            }
        }

        write!(LowerCase(f), "{}-ctr", fmt::from_fn(B::write_alg_name))
    }
}

impl<B: BlockCipherEncrypt<BlockSize = U16> + KeyInit> KeySizeUser for Ctr96<B> {
    type KeySize = B::KeySize;
}

impl<B: BlockCipherEncrypt<BlockSize = U16>> IvSizeUser for Ctr96<B> {
    type IvSize = U12;
}

impl<B: BlockCipherEncrypt<BlockSize = U16> + KeyInit> KeyIvInit for Ctr96<B> {
    fn new(key: &Key<Self>, nonce: &Iv<Self>) -> Self {
        Self {
            cipher: B::new(key),
            nonce: nonce.0,
            used: 0,
        }
    }
}

impl<B: BlockCipherEncrypt<BlockSize = U16>> StreamCipher for Ctr96<B> {
    #[inline]
    fn check_remaining(&self, len: usize) -> Result<(), StreamCipherError> {
        let fits = len as u64 <= CTR_STREAM_LEN.saturating_sub(self.used);
        fits.then_some(()).ok_or(StreamCipherError)
    }

    #[inline]
    fn unchecked_apply_keystream_inout(&mut self, buffer: InOutBuf<'_, '_, u8>) {
        let mut block = [0; 16];
        block[..12].copy_from_slice(&self.nonce);
        block[12..].copy_from_slice(&((self.used / 16) as u32).to_be_bytes());
        let mut ctr =
            ctr::Ctr32BE::from_core(ctr::CtrCore::inner_iv_init(&self.cipher, &block.into()));
        if let skipped @ 1.. = self.used as usize % 16 {
            ctr.unchecked_apply_keystream(&mut block[..skipped]);
            aes_round::wipe(&mut block);
        }
        self.used = self.used.saturating_add(buffer.len() as u64);
        ctr.unchecked_apply_keystream_inout(buffer);
    }

    #[inline]
    fn unchecked_write_keystream(&mut self, buffer: &mut [u8]) {
        buffer.fill(0);
        self.unchecked_apply_keystream(buffer);
    }
}

impl<B: BlockCipherEncrypt<BlockSize = U16>> fmt::Debug for Ctr96<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ctr96").finish_non_exhaustive()
    }
}
