//! AES in counter mode with SMAC, as a type.

use crate::drivers::ctr::{CTR_BYTES_PER_KEY, CTR_STREAM_LEN, STATE_WORDS};
use crate::drivers::one_pass::OnePass;
use crate::drivers::packet_ctr::CtrPacket;
use crate::drivers::packets::{Operation, PacketWindow};
use crate::drivers::tasks::Parameters;
use crate::mode::{check_sizes, write_derivation_name};
use crate::{Rate, Rate1, Rate12, Rate34, TagSize};
use aead::array::{Array, ArraySize};
use aead::consts::{U12, U16, U32};
use aead::{Error, inout::InOutBuf};
use aes_round::internal::{
    Dispatcher, Grouped, Grouping, KeySchedule, StackMark, Window, Wiped, unmerged,
};
use core::{fmt, marker::PhantomData};
use mac_common::internal::{AeadAlgorithm, Derivable, Direction, Keyed, Opened, PacketRef};
use mac_common::internal::{match_and_wipe, unmerged_buffer};

/// AES with so many round keys, in counter mode with SMAC at the rate `R`, in one pass, with tags
/// of `T` bytes. Use it as [`Aes256CtrSmac`] or [`Aes128CtrSmac`].
///
/// **One repeated nonce leaks plaintext.** After an invalid tag, a buffer that was opened in place holds
/// the ciphertext again, and a separate output holds zeros. A message longer than 16(2^32 − 3) bytes
/// is an error, and nothing is written. The [crate's front page](crate#encryption) shows the calls for batches.
///
/// ```
/// use smac::{AeadInOut, Aes256CtrSmac1, KeyInit};
///
/// let aead = Aes256CtrSmac1::new(&[7; 32].into());
/// let nonce = [1; 12].into();
/// let mut packet = *b"hello";
/// let tag = aead.encrypt_inout_detached(&nonce, b"header", packet.as_mut_slice().into())?;
/// aead.decrypt_inout_detached(&nonce, b"header", packet.as_mut_slice().into(), &tag)?;
/// assert_eq!(&packet, b"hello");
/// # Ok::<(), smac::aead::Error>(())
/// ```
#[derive(Clone)]
pub struct AesCtrSmac<const ROUND_KEYS: usize, R: Rate, const T: usize>(Fused<ROUND_KEYS, R, T>);

mac_common::forward!(
    keyed [const ROUND_KEYS: usize, R: Rate, const T: usize] AesCtrSmac<ROUND_KEYS, R, T>(Fused<ROUND_KEYS, R, T>)
    where KeySchedule<ROUND_KEYS>: AesKeySize
);
mac_common::forward!(
    aead [const ROUND_KEYS: usize, R: Rate, const T: usize] AesCtrSmac<ROUND_KEYS, R, T>,
    nonce: [u8; 12], tag_len: T, tag_size: <[u8; T] as TagSize>::Size
    where KeySchedule<ROUND_KEYS>: AesKeySize, [u8; T]: TagSize
);

/// AES-256-CTR-SMAC at the rate `R`, with tags of `T` bytes. [`AesCtrSmac`] has an example.
pub type Aes256CtrSmac<R, const T: usize> = AesCtrSmac<15, R, T>;
/// AES-128-CTR-SMAC at the rate `R`, with tags of `T` bytes.
pub type Aes128CtrSmac<R, const T: usize> = AesCtrSmac<11, R, T>;
/// AES-256-CTR-SMAC-1, with 16-byte tags. [`AesCtrSmac`] has an example.
pub type Aes256CtrSmac1 = Aes256CtrSmac<Rate1, 16>;
/// AES-256-CTR-SMAC-3/4, with 20-byte tags.
pub type Aes256CtrSmac34 = Aes256CtrSmac<Rate34, 20>;
/// AES-256-CTR-SMAC-1/2, with 32-byte tags.
pub type Aes256CtrSmac12 = Aes256CtrSmac<Rate12, 32>;
/// AES-128-CTR-SMAC-1, with the sizes of AES-128-GCM. Its bytes are those of `SmacAead<Ctr96<Aes128>>`.
///
/// ```
/// use smac::{AeadInOut, Aes128CtrSmac1, KeyInit};
///
/// let (aead, nonce) = (Aes128CtrSmac1::new(&[7; 16].into()), [1; 12].into());
/// let mut packet = *b"hello";
/// let tag = aead.encrypt_inout_detached(&nonce, b"", packet.as_mut_slice().into())?;
/// aead.decrypt_inout_detached(&nonce, b"", packet.as_mut_slice().into(), &tag)?;
/// # Ok::<(), smac::aead::Error>(())
/// ```
pub type Aes128CtrSmac1 = Aes128CtrSmac<Rate1, 16>;

/// The raw key of a schedule.
pub trait AesKeySize {
    /// Its length.
    type Size: ArraySize;
}

impl AesKeySize for KeySchedule<11> {
    type Size = U16;
}

impl AesKeySize for KeySchedule<15> {
    type Size = U32;
}

/// The expanded key.
#[derive(Clone)]
pub struct Fused<const ROUND_KEYS: usize, R, const T: usize>(
    Wiped<KeySchedule<ROUND_KEYS>>,
    PhantomData<R>,
);

impl<const ROUND_KEYS: usize, R: Rate, const T: usize> Fused<ROUND_KEYS, R, T> {
    const KEY_BITS: usize = 32 * (ROUND_KEYS - 7);
    const PARAMETERS: &Parameters = &Parameters::of::<R>();

    // Out of line, a copy of `buffer` would stall on the stores that made it.
    #[inline(always)]
    fn crypt(
        &self,
        direction: Direction,
        nonce: &[u8; 12],
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
    ) -> aead::Result<StackMark> {
        if !fits_counter(buffer.len()) {
            return Err(Error);
        }
        let (parameters, keys) = (Self::PARAMETERS, self.0.round_keys());
        let (ad, buffer) = (unmerged(ad), unmerged_buffer(buffer));
        Ok(OnePass {
            parameters,
            direction,
            keys,
            nonce,
            ad,
            buffer,
            tag,
        }
        .run())
    }

    #[inline(always)]
    fn run_window<'a>(
        dispatcher: Dispatcher,
        packets: impl Iterator<Item = PacketRef<'a, Self>>,
        operation: Operation<'_>,
    ) -> Grouped
    where
        KeySchedule<ROUND_KEYS>: AesKeySize,
    {
        let mut window = Window::default();
        let packets = window.fill_from(packets.map(|packet| {
            CtrPacket::new(
                packet.key.0.round_keys(),
                packet.nonce,
                packet.ad,
                packet.buffer,
            )
        }));
        PacketWindow {
            parameters: Self::PARAMETERS,
            packets,
            operation,
            tag_len: T,
        }
        .run(dispatcher)
    }
}

/// Whether a message fits the counter's range, less the blocks that become the state.
#[inline(always)]
fn fits_counter(len: usize) -> bool {
    len as u64 <= CTR_STREAM_LEN - 16 * STATE_WORDS as u64
}

impl<const ROUND_KEYS: usize, R: Rate, const T: usize> Keyed for Fused<ROUND_KEYS, R, T>
where
    KeySchedule<ROUND_KEYS>: AesKeySize,
{
    type KeySize = <KeySchedule<ROUND_KEYS> as AesKeySize>::Size;

    #[inline(always)]
    fn zeroed() -> Self {
        const { check_sizes::<R>(T) };
        Self(Wiped::new(KeySchedule::ZEROS), PhantomData)
    }

    #[inline(always)]
    fn set_key(&mut self, key: &Array<u8, Self::KeySize>) {
        self.0.set_key(key);
    }

    fn write_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AES-{}-CTR-{}", Self::KEY_BITS, R::NAME)
    }
}

impl<const ROUND_KEYS: usize, R: Rate, const T: usize> Derivable for Fused<ROUND_KEYS, R, T>
where
    KeySchedule<ROUND_KEYS>: AesKeySize,
{
    fn write_derivation_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "aes{}-ctr-", Self::KEY_BITS)?;
        write_derivation_name::<R>(f, T)
    }
}

impl<const ROUND_KEYS: usize, R: Rate, const T: usize> AeadAlgorithm for Fused<ROUND_KEYS, R, T>
where
    KeySchedule<ROUND_KEYS>: AesKeySize,
{
    type NonceSize = U12;
    type TagBytes = [u8; T];
    type Starts = ();

    const DECRYPTS_FIRST: bool = true;
    const MAX_BYTES_PER_KEY: u64 = CTR_BYTES_PER_KEY;
    const GROUPING: Grouping = Grouping::Late;

    #[inline(always)]
    fn accepts_len(&self, _: &[u8; 12], len: usize) -> bool {
        fits_counter(len)
    }

    #[inline(always)]
    fn seal(
        &self,
        nonce: &[u8; 12],
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
    ) -> aead::Result<StackMark> {
        self.crypt(Direction::Seal, nonce, ad, buffer, tag)
    }

    #[inline(always)]
    fn open(
        &self,
        nonce: &[u8; 12],
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> aead::Result<Opened> {
        let expected_tag = &mut [0; T];
        let mark = self.crypt(Direction::Open, nonce, ad, buffer, expected_tag)?;
        Ok(Opened {
            is_valid: match_and_wipe(expected_tag, tag),
            mark,
        })
    }

    #[inline(always)]
    fn seal_grouped<'a>(
        dispatcher: Dispatcher,
        packets: impl Iterator<Item = PacketRef<'a, Self>>,
        tags: &mut [[u8; T]],
    ) -> Grouped {
        Self::run_window(
            dispatcher,
            packets,
            Operation::Seal {
                tags: tags.as_flattened_mut(),
            },
        )
    }

    #[inline(always)]
    fn open_grouped<'a>(
        dispatcher: Dispatcher,
        packets: impl Iterator<Item = PacketRef<'a, Self>>,
        tags: &[[u8; T]],
        valid: &mut [bool],
    ) -> Grouped {
        Self::run_window(
            dispatcher,
            packets,
            Operation::Open {
                tags: tags.as_flattened(),
                valid,
            },
        )
    }
}
