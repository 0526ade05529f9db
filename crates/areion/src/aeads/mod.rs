//! The AEADs behind the `aead` traits.

mod kernel;
mod mask;
mod opp;
mod otr;
mod text;
mod walk;

pub use opp::Opp;
pub use otr::Otr;

use crate::{Areion256, Areion512};
use aead::array::{Array, AssocArraySize};
use aead::{consts::U16, inout::InOutBuf};
use aes_round::internal::{StackMark, unmerged};
use aes_round::{Word, wipe};
use core::{fmt, marker::PhantomData};
use kernel::Task;
use mac_common::internal::{AeadAlgorithm, Derivable, Direction, Keyed, Opened};
use mac_common::internal::{match_and_wipe, unmerged_buffer};

/// An AEAD mode on a permutation: [`Opp`] or [`Otr`]. The trait is sealed.
pub trait Mode: Compiled + Copy {}

/// A mode's kernels. No other crate can make the task that they take.
pub trait Compiled {
    const NAME: &'static str;
    /// The name to which `derive` binds a key of 16 bytes with tags of 16.
    const DERIVATION_NAME: &'static str;
    const HAS_LONG_SIZES: bool;

    fn run(task: &mut Task<'_>) -> StackMark;
}

macro_rules! mode {
    ($mode:ty, $name:literal, $derivation_name:literal, has_long_sizes: $long:literal) => {
        impl Mode for $mode {}

        impl Compiled for $mode {
            const NAME: &str = $name;
            const DERIVATION_NAME: &str = $derivation_name;
            const HAS_LONG_SIZES: bool = $long;

            #[inline(never)]
            fn run(task: &mut Task<'_>) -> StackMark {
                task.run::<Self>()
            }
        }
    };
}

mode!(Opp<Areion256>, "Areion256-OPP", "areion256-opp", has_long_sizes: true);
mode!(Otr, "Areion256-OTR", "areion256-otr", has_long_sizes: true);
mode!(Opp<Areion512>, "Areion512-OPP", "areion512-opp", has_long_sizes: false);

/// The AEAD `M` with a key of `KEY` bytes and tags of `TAG` bytes: 16 or 32 each, and 16 on Areion-512.
///
/// **A nonce must never repeat under a key, and raw key bytes serve one mode and one tag length.**
/// We assume 128-bit security at every size. A 32-byte key is XORed with the nonce, so keys must be
/// independent of each other.
///
/// These modes authenticate the plaintext, so opening decrypts before it knows. After an invalid tag, a
/// buffer that was opened in place holds the ciphertext again, and a separate output holds zeros.
///
/// ```
/// use areion::{AeadInOut, KeyInit, Otr256};
///
/// let (aead, nonce) = (Otr256::<32, 32>::new(&[7; 32].into()), [1; 16].into());
/// let mut packet = *b"hello";
/// let tag = aead.encrypt_inout_detached(&nonce, b"header", packet.as_mut_slice().into())?;
/// assert_eq!(tag.len(), 32);
/// aead.decrypt_inout_detached(&nonce, b"header", packet.as_mut_slice().into(), &tag)?;
/// assert_eq!(&packet, b"hello");
/// # Ok::<(), areion::aead::Error>(())
/// ```
///
/// Other sizes do not compile.
#[derive(Clone)]
pub struct AreionAead<M: Mode, const KEY: usize, const TAG: usize>(KeyWords<M, KEY, TAG>);

mac_common::forward!(
    keyed [M: Mode, const KEY: usize, const TAG: usize] AreionAead<M, KEY, TAG>(KeyWords<M, KEY, TAG>)
    where [u8; KEY]: AssocArraySize
);
mac_common::forward!(
    aead [M: Mode, const KEY: usize, const TAG: usize] AreionAead<M, KEY, TAG>,
    nonce: [u8; 16], tag_len: TAG, tag_size: <[u8; TAG] as AssocArraySize>::Size
    where [u8; KEY]: AssocArraySize, [u8; TAG]: AssocArraySize
);

/// Areion256-OPP with a key of `KEY` bytes and tags of `TAG` bytes.
pub type Opp256<const KEY: usize, const TAG: usize> = AreionAead<Opp<Areion256>, KEY, TAG>;
/// Areion256-OTR with a key of `KEY` bytes and tags of `TAG` bytes.
pub type Otr256<const KEY: usize, const TAG: usize> = AreionAead<Otr, KEY, TAG>;
/// Areion256-OPP with 16-byte keys and tags. The [crate's front page](crate) has an example.
pub type Areion256Opp = Opp256<16, 16>;
/// Areion256-OTR with 16-byte keys and tags. [`AreionAead`] has an example.
pub type Areion256Otr = Otr256<16, 16>;
/// Areion512-OPP, as GMO's code defines it, with 16-byte keys and tags.
pub type Areion512Opp = AreionAead<Opp<Areion512>, 16, 16>;

/// The key, which these modes do not expand. One of 16 bytes stands after a word of zeros.
#[derive(Clone)]
pub struct KeyWords<M, const KEY: usize, const TAG: usize>([Word; 2], PhantomData<M>);

impl<M: Mode, const KEY: usize, const TAG: usize> KeyWords<M, KEY, TAG> {
    // Out of line, a copy of `buffer` would stall on the stores that made it.
    #[inline(always)]
    fn crypt(
        &self,
        direction: Direction,
        nonce: &Word,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
    ) -> StackMark {
        let (key, ad, buffer) = (&self.0, unmerged(ad), unmerged_buffer(buffer));
        M::run(&mut Task {
            direction,
            key,
            nonce,
            ad,
            buffer,
            tag,
        })
    }
}

impl<M: Mode, const KEY: usize, const TAG: usize> Keyed for KeyWords<M, KEY, TAG>
where
    [u8; KEY]: AssocArraySize,
{
    type KeySize = <[u8; KEY] as AssocArraySize>::Size;

    const IS_SET_BY_KERNEL: bool = false;

    #[inline(always)]
    fn zeroed() -> Self {
        const {
            let is_defined = KEY == 16 && TAG == 16
                || M::HAS_LONG_SIZES && matches!((KEY, TAG), (16 | 32, 16 | 32));
            assert!(
                is_defined,
                "KEY and TAG must each be 16 or 32, and 16 on Areion-512"
            );
        }
        Self([[0; 16]; 2], PhantomData)
    }

    #[inline(always)]
    fn set_key(&mut self, key: &Array<u8, Self::KeySize>) {
        self.0.as_flattened_mut()[32 - KEY..].copy_from_slice(key);
    }

    fn write_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(M::NAME)
    }
}

impl<M: Mode, const KEY: usize, const TAG: usize> Derivable for KeyWords<M, KEY, TAG>
where
    [u8; KEY]: AssocArraySize,
{
    fn write_derivation_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = |len, text| if len == 32 { text } else { "" };
        write!(
            f,
            "{}{}{}",
            M::DERIVATION_NAME,
            suffix(KEY, "-key32"),
            suffix(TAG, "-tag32")
        )
    }
}

impl<M: Mode, const KEY: usize, const TAG: usize> AeadAlgorithm for KeyWords<M, KEY, TAG>
where
    [u8; KEY]: AssocArraySize,
{
    type NonceSize = U16;
    type TagBytes = [u8; TAG];
    type Starts = ();

    const DECRYPTS_FIRST: bool = true;

    #[inline(always)]
    fn accepts_len(&self, _: &Word, _: usize) -> bool {
        true
    }

    #[inline(always)]
    fn seal(
        &self,
        nonce: &Word,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &mut [u8],
    ) -> aead::Result<StackMark> {
        Ok(self.crypt(Direction::Seal, nonce, ad, buffer, tag))
    }

    #[inline(always)]
    fn open(
        &self,
        nonce: &Word,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &[u8],
    ) -> aead::Result<Opened> {
        let expected_tag = &mut [0; TAG];
        let mark = self.crypt(Direction::Open, nonce, ad, buffer, expected_tag);
        Ok(Opened {
            is_valid: match_and_wipe(expected_tag, tag),
            mark,
        })
    }
}

impl<M, const KEY: usize, const TAG: usize> Drop for KeyWords<M, KEY, TAG> {
    #[inline]
    fn drop(&mut self) {
        wipe(self.0.as_flattened_mut());
    }
}
