//! The AEAD over any suitable stream cipher, in two passes.

use super::key_streams::{DisjointKeyStreams, NamedCipher, StreamTask};
use crate::drivers::ctr::CTR_BYTES_PER_KEY;
use crate::drivers::ctr::STATE_WORDS;
use crate::drivers::tasks::{Finish, Origin, Parameters, SavedState};
use crate::mode::{check_sizes, write_derivation_name};
use crate::{Rate, Rate1, TagSize};
use aead::array::{Array, ArraySize};
use aead::{Error, Key, KeyInit, consts::U16, inout::InOutBuf};
use aes_round::internal::{Message, StackMark, WINDOW, Window, Wiped};
use aes_round::{Word, wipe};
use cipher::StreamCipher;
use core::{fmt, iter::repeat_n, marker::PhantomData};
use mac_common::internal::{AeadAlgorithm, Derivable, Keyed, Nonce, Opened, match_and_wipe};

/// The stream cipher `C` with SMAC at the rate `R`, and tags of `T` bytes.
///
/// **One repeated nonce leaks plaintext.** After an invalid tag, a buffer that was opened in place still
/// holds the ciphertext, and a separate output holds zeros. A message longer than the cipher's key
/// stream is an error, and nothing is written.
///
/// For AES, [`AesCtrSmac`](super::AesCtrSmac) gives the same bytes faster. This example takes
/// AES-192 from the `aes` crate:
///
/// ```
/// use smac::{AeadInOut, Ctr96, KeyInit, SmacAead};
///
/// let (aead, nonce) = (SmacAead::<Ctr96<aes::Aes192>>::new(&[7; 24].into()), [1; 12].into());
/// let mut packet = *b"hello";
/// let tag = aead.encrypt_inout_detached(&nonce, b"header", packet.as_mut_slice().into())?;
/// aead.decrypt_inout_detached(&nonce, b"header", packet.as_mut_slice().into(), &tag)?;
/// assert_eq!(&packet, b"hello");
/// # Ok::<(), smac::aead::Error>(())
/// ```
pub struct SmacAead<C: DisjointKeyStreams, R: Rate = Rate1, const T: usize = 16>(Composed<C, R, T>);

mac_common::forward!(keyed [C: DisjointKeyStreams, R: Rate, const T: usize] SmacAead<C, R, T>(Composed<C, R, T>));
mac_common::forward!(
    aead [C: DisjointKeyStreams, R: Rate, const T: usize] SmacAead<C, R, T>,
    nonce: <C::IvSize as ArraySize>::ArrayType<u8>, tag_len: T, tag_size: <[u8; T] as TagSize>::Size
    where [u8; T]: TagSize
);

impl<C: DisjointKeyStreams, R: Rate, const T: usize> Clone for SmacAead<C, R, T> {
    fn clone(&self) -> Self {
        Self::new(&self.0.key)
    }
}

/// The key, and the cipher's schedule if it has one.
pub struct Composed<C: DisjointKeyStreams, R, const T: usize> {
    key: Wiped<Key<C>>,
    schedule: Wiped<Option<C>>,
    rate: PhantomData<R>,
}

/// Every call to a cipher has a fixed cost. So the first one gives the whole key stream of a
/// message up to the size of a packet, into a buffer of this many bytes.
const SHORT: usize = 32 * WINDOW;

/// What it gives of a longer one: the state, and the rest of a whole number of blocks.
const HEAD: usize = 256;

/// The bytes of the cipher's own frames that are wiped after an invalid tag. Another crate returns no
/// mark, and its frames hold key stream but neither the expected tag nor plaintext.
const CIPHER_STACK: usize = 256;

/// Whether the key stream has `len` bytes beyond the state.
struct CheckLen(usize);

impl StreamTask for CheckLen {
    type Output = bool;

    #[inline(always)]
    fn run(self, cipher: &mut impl StreamCipher) -> bool {
        let total = self.0.checked_add(16 * STATE_WORDS);
        total.is_some_and(|total| cipher.check_remaining(total).is_ok())
    }
}

/// One message under one key stream.
struct Crypt<'a> {
    parameters: &'a Parameters,
    ad: &'a [u8],
    buffer: InOutBuf<'a, 'a, u8>,
    /// Gets the computed tag.
    tag: &'a mut [u8],
    /// Given when opening.
    received: Option<&'a [u8]>,
}

impl StreamTask for Crypt<'_> {
    type Output = aead::Result<Opened>;

    #[inline(always)]
    fn run(mut self, cipher: &mut impl StreamCipher) -> aead::Result<Opened> {
        if !CheckLen(self.buffer.len()).run(cipher) {
            return Err(Error);
        }
        let total = self.buffer.len() + 16 * STATE_WORDS;
        let (mut head, head_len) = (Window::default(), if total <= SHORT { total } else { HEAD });
        let head = head
            .fill_from(repeat_n([[0; 16]; 2], head_len.div_ceil(32).max(HEAD / 32)))
            .as_flattened_mut();
        cipher.unchecked_apply_keystream(&mut head.as_flattened_mut()[..head_len]);
        let (state, pad) = head.split_at_mut(STATE_WORDS);
        let pad = &pad.as_flattened()[..head_len - 16 * STATE_WORDS];

        let (mut is_valid, mut mark) = (true, StackMark::here().extend(CIPHER_STACK));
        if let Some(received) = self.received {
            mark = mark.merge(write_tag(
                self.parameters,
                state,
                self.ad,
                self.buffer.get_in(),
                self.tag,
            ));
            is_valid = match_and_wipe(self.tag, received);
        }
        if is_valid {
            let (start, rest) = self.buffer.reborrow().split_at(pad.len());
            xor(start, pad);
            if !rest.is_empty() {
                cipher.unchecked_apply_keystream_inout(rest);
            }
        }
        if self.received.is_none() {
            write_tag(
                self.parameters,
                state,
                self.ad,
                self.buffer.get_out(),
                self.tag,
            );
        }
        wipe(head.as_flattened_mut());
        Ok(Opened { is_valid, mark })
    }
}

/// In words, since a loop over bytes that may overlap stays one.
#[inline]
fn xor(buffer: InOutBuf<'_, '_, u8>, pad: &[u8]) {
    let ((words, mut rest), (pad_words, pad_rest)) = (buffer.into_chunks::<U16>(), pad.as_chunks());
    for (mut word, pad) in words.into_iter().zip(pad_words) {
        word.xor_in2out(pad.into());
    }
    rest.xor_in2out(pad_rest);
}

#[inline(always)]
fn write_tag(
    parameters: &Parameters,
    words: &mut [Word],
    ad: &[u8],
    ciphertext: &[u8],
    tag: &mut [u8],
) -> StackMark {
    let origin = Origin::SavedState(SavedState {
        words,
        until_dummy: &mut parameters.dummy_every.into(),
    });
    Finish::whole(parameters, origin, ad, Message::new(ciphertext), tag).run_one_lane()
}

impl<C: DisjointKeyStreams, R: Rate, const T: usize> Composed<C, R, T> {
    #[inline(always)]
    fn with_stream<Task: StreamTask>(&self, nonce: &Nonce<Self>, task: Task) -> Task::Output {
        let Ok(nonce) = nonce.as_ref().try_into() else {
            unreachable!()
        };
        C::with_stream(self.schedule.as_ref(), &self.key, nonce, task)
    }

    #[inline(never)]
    fn crypt(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
        received: Option<&[u8]>,
    ) -> aead::Result<Opened> {
        let parameters = &const { Parameters::of::<R>() };
        self.with_stream(
            nonce,
            Crypt {
                parameters,
                ad,
                buffer,
                tag,
                received,
            },
        )
    }
}

impl<C: DisjointKeyStreams, R: Rate, const T: usize> Keyed for Composed<C, R, T> {
    type KeySize = C::KeySize;

    #[inline(always)]
    fn zeroed() -> Self {
        const { check_sizes::<R>(T) };
        Self {
            key: Wiped::new(Array::default()),
            schedule: Wiped::new(None),
            rate: PhantomData,
        }
    }

    #[inline(always)]
    fn set_key(&mut self, key: &Key<C>) {
        self.key.copy_from_slice(key);
        *self.schedule = C::schedule(key);
    }

    fn write_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} AEAD", R::NAME)
    }
}

impl<C: DisjointKeyStreams + NamedCipher, R: Rate, const T: usize> Derivable for Composed<C, R, T> {
    fn write_derivation_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        C::write_cipher_name(f)?;
        f.write_str("-")?;
        write_derivation_name::<R>(f, T)
    }
}

impl<C: DisjointKeyStreams, R: Rate, const T: usize> AeadAlgorithm for Composed<C, R, T> {
    type NonceSize = C::IvSize;
    type TagBytes = [u8; T];
    type Starts = ();

    const DECRYPTS_FIRST: bool = false;
    // The cipher may be AES in counter mode.
    const MAX_BYTES_PER_KEY: u64 = CTR_BYTES_PER_KEY;

    #[inline]
    fn accepts_len(&self, nonce: &Nonce<Self>, len: usize) -> bool {
        self.with_stream(nonce, CheckLen(len))
    }

    #[inline]
    fn seal(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
    ) -> aead::Result<StackMark> {
        Ok(self.crypt(nonce, ad, buffer, tag, None)?.mark)
    }

    #[inline]
    fn open(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> aead::Result<Opened> {
        self.crypt(nonce, ad, buffer, &mut [0; T], Some(tag))
    }
}
