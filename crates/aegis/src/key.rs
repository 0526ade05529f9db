//! The AEADs, as types.

use crate::drivers::{LanePacket, Message, PacketWindow, StartTask, Starts};
use crate::variant::{KeyWords, Variant, Variant128L, Variant256};
use aead::array::{Array, ArraySize};
use aead::consts::{U16, U32};
use aead::{Error, inout::InOutBuf};
use aes_round::internal::{
    Dispatcher, Grouped, Grouping, StackMark, Window, Words, check_window, unmerged,
};
use aes_round::{Array as _, Word};
use core::fmt;
use mac_common::internal::{AeadAlgorithm, Derivable, Direction, Keyed, Opened, PacketRef};
use mac_common::internal::{match_and_wipe, unmerged_buffer};

/// The variant `A` of AEGIS, with tags of `T` bytes. Use it as [`Aegis128L`] or [`Aegis256`].
///
/// **One repeated nonce leaks plaintext.** After an invalid tag, a buffer that was opened in place holds
/// the ciphertext again, and a separate output holds zeros. The [crate's front page](crate) shows batches.
///
/// ```
/// use aes_aegis::{AeadInOut, Aegis128L, KeyInit};
///
/// let (aead, nonce) = (Aegis128L::new(&[7; 16].into()), [1; 16].into());
/// let mut packet = *b"hello";
/// let tag = aead.encrypt_inout_detached(&nonce, b"header", packet.as_mut_slice().into())?;
/// aead.decrypt_inout_detached(&nonce, b"header", packet.as_mut_slice().into(), &tag)?;
/// assert_eq!(&packet, b"hello");
/// # Ok::<(), aes_aegis::aead::Error>(())
/// ```
#[derive(Clone)]
pub struct Aegis<A: Variant, const T: usize>(RawKey<A, T>);

mac_common::forward!(keyed [A: Variant, const T: usize] Aegis<A, T>(RawKey<A, T>) where [u8; T]: TagSize);
mac_common::forward!(
    aead [A: Variant, const T: usize] Aegis<A, T>,
    nonce: A::Nonce, tag_len: T, tag_size: <[u8; T] as TagSize>::Size
    where [u8; T]: TagSize
);

/// AEGIS-128L: a 16-byte key, nonce and tag. [`Aegis`] has an example.
pub type Aegis128L = Aegis128LWithTag<16>;
/// AEGIS-256: a 32-byte key and nonce, and a 16-byte tag. The nonce is long enough to draw at random.
///
/// ```
/// use aes_aegis::{AeadInOut, Aegis256, KeyInit};
///
/// let (aead, nonce) = (Aegis256::new(&[7; 32].into()), [1; 32].into());
/// let mut packet = *b"hello";
/// let tag = aead.encrypt_inout_detached(&nonce, b"", packet.as_mut_slice().into())?;
/// aead.decrypt_inout_detached(&nonce, b"", packet.as_mut_slice().into(), &tag)?;
/// # Ok::<(), aes_aegis::aead::Error>(())
/// ```
pub type Aegis256 = Aegis256WithTag<16>;
/// AEGIS-128L with tags of `T` bytes, which is 16 or 32.
pub type Aegis128LWithTag<const T: usize> = Aegis<Variant128L, T>;
/// AEGIS-256 with tags of `T` bytes, which is 16 or 32.
pub type Aegis256WithTag<const T: usize> = Aegis<Variant256, T>;

/// The lengths that a tag can have: `[u8; 16]` and `[u8; 32]`.
#[diagnostic::on_unimplemented(message = "the tag length T must be 16 or 32 for AEGIS")]
pub trait TagSize {
    /// The length as the RustCrypto traits spell it.
    type Size: ArraySize;
}

impl TagSize for [u8; 16] {
    type Size = U16;
}

impl TagSize for [u8; 32] {
    type Size = U32;
}

/// The key, which AEGIS does not expand.
#[derive(Clone)]
pub struct RawKey<A: Variant, const T: usize>(KeyWords<A>);

impl<A: Variant, const T: usize> Drop for RawKey<A, T> {
    #[inline]
    fn drop(&mut self) {
        self.0.wipe();
    }
}

impl<A: Variant, const T: usize> Keyed for RawKey<A, T> {
    type KeySize = A::Size;

    const IS_SET_BY_KERNEL: bool = false;

    #[inline(always)]
    fn zeroed() -> Self {
        Self(Words::ZEROS)
    }

    #[inline(always)]
    fn set_key(&mut self, key: &Array<u8, A::Size>) {
        self.0.flat_mut().as_flattened_mut().copy_from_slice(key);
    }

    fn write_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(A::NAME)
    }
}

impl<A: Variant, const T: usize> Derivable for RawKey<A, T> {
    fn write_derivation_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(A::DERIVATION_NAME)?;
        if T == 16 {
            Ok(())
        } else {
            write!(f, "-tag{T}")
        }
    }
}

#[inline(always)]
fn as_words<A: Variant>(nonce: &A::Nonce) -> &A::Key<Word> {
    A::Key::from_slice(nonce.as_ref().as_chunks().0)
}

impl<A: Variant, const T: usize> RawKey<A, T> {
    // Out of line, a copy of `buffer` would stall on the stores that made it.
    #[inline(always)]
    fn crypt(
        &self,
        direction: Direction,
        start: Option<&A::State<Word>>,
        nonce: &A::Nonce,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
    ) -> aead::Result<StackMark> {
        if !self.accepts_len(nonce, buffer.len()) {
            return Err(Error);
        }
        let (key, nonce) = (&self.0[0], as_words::<A>(nonce));
        let (ad, buffer) = (unmerged(ad), unmerged_buffer(buffer));
        Ok(A::run_message(&mut Message {
            direction,
            start,
            key,
            nonce,
            ad,
            buffer,
            tag,
        }))
    }

    #[inline(always)]
    fn to_lane_packet(packet: PacketRef<'_, Self>) -> LanePacket<'_, A> {
        let PacketRef {
            key,
            nonce,
            ad,
            buffer,
        } = packet;
        LanePacket {
            key: &key.0[0],
            nonce: as_words::<A>(nonce),
            ad,
            buffer,
        }
    }
}

impl<A: Variant, const T: usize> AeadAlgorithm for RawKey<A, T> {
    type NonceSize = A::Size;
    type TagBytes = [u8; T];
    type Starts = Starts<A>;

    const DECRYPTS_FIRST: bool = true;
    const GROUPS_DECRYPT_FIRST: bool = true;
    const GROUPING: Grouping = Grouping::Late;

    #[inline(always)]
    fn accepts_len(&self, _: &A::Nonce, len: usize) -> bool {
        (len as u64) < 1 << 61
    }

    #[inline(always)]
    fn seal(
        &self,
        nonce: &A::Nonce,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
    ) -> aead::Result<StackMark> {
        self.seal_from_start(None, nonce, ad, buffer, tag)
    }

    #[inline(always)]
    fn compute_starts(
        &self,
        get_nonce: impl Fn(usize) -> A::Nonce,
        starts: &mut Starts<A>,
    ) -> bool {
        let nonces = &core::array::from_fn(|index| *as_words::<A>(&get_nonce(index)));
        A::run_starts(&mut StartTask {
            key: &self.0[0],
            nonces,
            starts,
        })
    }

    #[inline(always)]
    fn seal_from_start(
        &self,
        start: Option<(&Starts<A>, usize)>,
        nonce: &A::Nonce,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
    ) -> aead::Result<StackMark> {
        let start = start.map(|(starts, index)| starts.get_state(index));
        self.crypt(Direction::Seal, start, nonce, ad, buffer, tag)
    }

    #[inline(always)]
    fn open(
        &self,
        nonce: &A::Nonce,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> aead::Result<Opened> {
        let expected_tag = &mut [0; T];
        let mark = self.crypt(Direction::Open, None, nonce, ad, buffer, expected_tag)?;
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
        let mut window = Window::default();
        let (packets, tags) = (
            window.fill_from(packets.map(Self::to_lane_packet)),
            tags.as_flattened_mut(),
        );
        A::run_window(
            &mut PacketWindow {
                direction: Direction::Seal,
                packets,
                tags,
                tag_len: T,
            },
            dispatcher,
        )
    }

    #[inline(always)]
    fn open_grouped<'a>(
        dispatcher: Dispatcher,
        packets: impl Iterator<Item = PacketRef<'a, Self>>,
        tags: &[[u8; T]],
        valid: &mut [bool],
    ) -> Grouped {
        let mut window = Window::default();
        let packets = window.fill_from(packets.map(Self::to_lane_packet));
        check_window(tags.as_flattened(), T, valid, |tags| {
            A::run_window(
                &mut PacketWindow {
                    direction: Direction::Open,
                    packets,
                    tags,
                    tag_len: T,
                },
                dispatcher,
            )
        })
    }
}
