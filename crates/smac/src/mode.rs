//! The members of the family, as types.

use aes_round::{Array, Word};
use core::{fmt, marker::PhantomData};
use digest::array::{ArraySize, AssocArraySize};

/// A member of the family: a [`Rate`] by itself, or its [`Aggregated`] mode.
///
/// The trait is sealed, and gives no way to a state or to more of a tag than a key type has.
pub trait Mode: Layout + Copy + Send + Sync + 'static {
    /// The rate at which each lane runs.
    type Rate: Rate;
    /// The nonce, which the paper calls the IV: `[u8; 16]`, or `[u8; 15]` when aggregated.
    type Nonce: Array<u8> + AssocArraySize + for<'a> TryFrom<&'a [u8]> + Send + Sync;
}

/// A mode's sizes. Being private, it also seals [`Mode`].
pub trait Layout {
    /// One word for each lane.
    type Row: Array<Word>;
    /// The lane count of an aggregated mode.
    const LANES: Option<u8>;
}

/// Writes the paper's name for a mode.
pub(crate) fn write_name<M: Mode>(f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(M::Rate::NAME)?;
    M::LANES.map_or(Ok(()), |lanes| write!(f, "×{lanes}"))
}

/// Writes the name to which `derive` binds a key, as in `smac-3/4x8-tag12`.
pub(crate) fn write_derivation_name<M: Mode>(
    f: &mut fmt::Formatter<'_>,
    tag_len: usize,
) -> fmt::Result {
    write_name_with_lanes::<M>(f, M::LANES, tag_len)
}

/// The same for a lane count that is known only at run time.
pub(crate) fn write_name_with_lanes<M: Mode>(
    f: &mut fmt::Formatter<'_>,
    lanes: Option<u8>,
    tag_len: usize,
) -> fmt::Result {
    write!(f, "smac{}", &M::Rate::NAME["SMAC".len()..])?;
    lanes.map_or(Ok(()), |lanes| write!(f, "x{lanes}"))?;
    if tag_len != M::Rate::MAX_TAG {
        write!(f, "-tag{tag_len}")?;
    }
    Ok(())
}

/// Fails to compile for sizes that the family lacks.
pub(crate) const fn check_sizes<M: Mode>(tag_len: usize) {
    assert!(matches!(M::Row::LEN, 1..=16), "SMAC has 1 to 16 lanes");
    assert!(
        4 <= tag_len && tag_len <= M::Rate::MAX_TAG,
        "tag length T must be 4..=16 for Rate1, 4..=20 for Rate34, and 4..=32 for Rate12"
    );
}

/// How many clocks a word costs. More clocks buy a longer tag.
pub trait Rate: Sealed + Copy + Send + Sync + 'static {
    /// The paper's name for the scheme.
    const NAME: &'static str;
    /// The byte permutation: byte `i` of the result is byte `SIGMA[i]` of the input.
    const SIGMA: [u8; 16];
    /// After how many words a dummy clock follows, if ever.
    const DUMMY_EVERY: Option<u8>;
    /// The longest tag, in bytes.
    const MAX_TAG: usize;
}

pub trait Sealed {}
impl Sealed for Rate1 {}
impl Sealed for Rate34 {}
impl Sealed for Rate12 {}

/// SMAC-1: one clock per word. Its designers claim 118 bits against forgery.
#[derive(Clone, Copy, Debug)]
pub enum Rate1 {}

/// SMAC-3/4: four clocks per three words. Its designers claim 152 bits against forgery.
#[derive(Clone, Copy, Debug)]
pub enum Rate34 {}

/// SMAC-1/2: two clocks per word. Its designers claim 252 bits against forgery.
#[derive(Clone, Copy, Debug)]
pub enum Rate12 {}

impl Rate for Rate1 {
    const NAME: &str = "SMAC-1";
    const SIGMA: Word = [0, 7, 14, 11, 4, 13, 10, 1, 8, 15, 6, 3, 12, 5, 2, 9];
    const DUMMY_EVERY: Option<u8> = None;
    const MAX_TAG: usize = 16;
}

impl Rate for Rate34 {
    const NAME: &str = "SMAC-3/4";
    const SIGMA: Word = [7, 14, 15, 10, 12, 13, 3, 0, 4, 6, 1, 5, 8, 11, 2, 9];
    const DUMMY_EVERY: Option<u8> = Some(3);
    const MAX_TAG: usize = 20;
}

impl Rate for Rate12 {
    const NAME: &str = "SMAC-1/2";
    const SIGMA: Word = [0, 11, 7, 14, 6, 4, 1, 15, 9, 3, 8, 5, 13, 2, 10, 12];
    const DUMMY_EVERY: Option<u8> = Some(1);
    const MAX_TAG: usize = 32;
}

impl<R: Rate> Layout for R {
    type Row = [Word; 1];
    const LANES: Option<u8> = None;
}

impl<R: Rate> Mode for R {
    type Rate = R;
    type Nonce = [u8; 16];
}

/// `N` lanes of the rate `R`, which take the input's words in turn. For long messages.
///
/// `N` is part of the scheme: both sides must agree on it, and every processor gives the same tag.
///
/// ```
/// use smac::{KeyInit, Smac1xKey};
///
/// let key = Smac1xKey::<16>::new(&[7; 32].into());
/// let nonce = [1; 15];
/// let tag = key.mac(&nonce, &[0; 4096]);
/// assert!(key.verify(&nonce, &[0; 4096], &tag).is_ok());
/// ```
///
/// Lane counts outside 1 to 16 do not compile.
#[derive(Clone, Copy, Debug)]
pub struct Aggregated<R, const N: usize>(PhantomData<R>);

impl<R: Rate, const N: usize> Layout for Aggregated<R, N> {
    type Row = [Word; N];
    const LANES: Option<u8> = Some(N as u8);
}

impl<R: Rate, const N: usize> Mode for Aggregated<R, N> {
    type Rate = R;
    type Nonce = [u8; 15];
}

/// The lengths that a tag can have: `[u8; 4]` to `[u8; 32]`. Each rate has its own upper limit.
pub trait TagSize {
    /// The length as the RustCrypto traits spell it.
    type Size: ArraySize;
}

macro_rules! tag_sizes {
    ($($len:literal)+) => {$(
        impl TagSize for [u8; $len] {
            type Size = <Self as AssocArraySize>::Size;
        }
    )+};
}
tag_sizes!(4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32);
