//! The functions on inputs of a fixed length, one at a time and in bulk.

use crate::block::{load, store};
use crate::permutation::Permutation;
use crate::{Areion256, Areion512, LengthMismatch};
use aes_round::internal::{Blockwise, StackMark, each_block};
use aes_round::{Array, Cpu, Kernel, Vector, dispatch};
use core::marker::PhantomData;

/// Applies Areion-256.
///
/// ```
/// let mut block = [0; 32];
/// areion::permute256(&mut block);
/// assert_eq!(block[..4], [0x28, 0x12, 0xa7, 0x24]);
/// areion::inverse256(&mut block);
/// assert_eq!(block, [0; 32]);
/// ```
#[inline(never)]
pub fn permute256(block: &mut [u8; 32]) {
    dispatch(One(Permute::<Areion256, false>(block, PhantomData)));
}

/// Undoes [`permute256`].
#[inline(never)]
pub fn inverse256(block: &mut [u8; 32]) {
    dispatch(One(Permute::<Areion256, true>(block, PhantomData)));
}

/// Applies Areion-512.
#[inline(never)]
pub fn permute512(block: &mut [u8; 64]) {
    dispatch(One(Permute::<Areion512, false>(block, PhantomData)));
}

/// Undoes [`permute512`].
#[inline]
pub fn inverse512(block: &mut [u8; 64]) {
    invert_marked(block);
}

#[inline(never)]
pub(crate) fn invert_marked(block: &mut [u8; 64]) -> StackMark {
    dispatch(One(Permute::<Areion512, true>(block, PhantomData)))
}

/// [`permute256`] on every block, many at a time.
#[inline(never)]
pub fn permute256_batch(blocks: &mut [[u8; 32]]) {
    permute_batch::<Areion256, false, 32>(blocks);
}

/// [`inverse256`] on every block, many at a time.
#[inline(never)]
pub fn inverse256_batch(blocks: &mut [[u8; 32]]) {
    permute_batch::<Areion256, true, 32>(blocks);
}

/// [`permute512`] on every block, many at a time.
#[inline(never)]
pub fn permute512_batch(blocks: &mut [[u8; 64]]) {
    permute_batch::<Areion512, false, 64>(blocks);
}

/// [`inverse512`] on every block, many at a time.
#[inline(never)]
pub fn inverse512_batch(blocks: &mut [[u8; 64]]) {
    permute_batch::<Areion512, true, 64>(blocks);
}

/// Areion256-DM, a one-way function for hash-based signatures.
///
/// **No collision resistance is claimed**, only 256 bits of preimage resistance.
#[inline(never)]
#[must_use]
pub fn dm256(input: &[u8; 32]) -> [u8; 32] {
    dm::<Areion256>(input)
}

/// Areion512-DM, a one-way function for hash-based signatures.
///
/// **No collision resistance is claimed**, only 256 bits of preimage resistance. For a Merkle
/// tree over data that others choose, use [`Areion512Md`](crate::Areion512Md).
///
/// ```
/// let inputs = [[1; 64], [2; 64]];
/// let mut outputs = [[0; 32]; 2];
/// areion::dm512_batch(&inputs, &mut outputs)?;
/// assert_eq!(outputs[1], areion::dm512(&inputs[1]));
/// # Ok::<(), areion::LengthMismatch>(())
/// ```
#[inline(never)]
#[must_use]
pub fn dm512(input: &[u8; 64]) -> [u8; 32] {
    dm::<Areion512>(input)
}

/// [`dm256`] of every input, many at a time.
///
/// # Errors
///
/// If the slices differ in length. Nothing is written then.
#[inline(never)]
pub fn dm256_batch(inputs: &[[u8; 32]], outputs: &mut [[u8; 32]]) -> Result<(), LengthMismatch> {
    dm_batch::<Areion256, 32>(inputs, outputs)
}

/// [`dm512`] of every input, many at a time.
///
/// # Errors
///
/// If the slices differ in length. Nothing is written then.
#[inline(never)]
pub fn dm512_batch(inputs: &[[u8; 64]], outputs: &mut [[u8; 32]]) -> Result<(), LengthMismatch> {
    dm_batch::<Areion512, 64>(inputs, outputs)
}

#[inline]
fn permute_batch<P: Permutation, const INVERSE: bool, const N: usize>(blocks: &mut [[u8; N]]) {
    let count = blocks.len();
    let work = Permute::<P, INVERSE>(blocks.as_flattened_mut(), PhantomData);
    dispatch(Many::<P, _>(work, count, PhantomData));
}

#[inline]
fn dm<P: Permutation>(input: &[u8]) -> [u8; 32] {
    let mut output = [0; 32];
    dispatch(One(DaviesMeyer::<P>(input, &mut output, PhantomData)));
    output
}

#[inline]
fn dm_batch<P: Permutation, const N: usize>(
    inputs: &[[u8; N]],
    outputs: &mut [[u8; 32]],
) -> Result<(), LengthMismatch> {
    LengthMismatch::check(inputs, outputs)?;
    let work = DaviesMeyer::<P>(
        inputs.as_flattened(),
        outputs.as_flattened_mut(),
        PhantomData,
    );
    dispatch(Many::<P, _>(work, inputs.len(), PhantomData));
    Ok(())
}

struct Permute<'a, P, const INVERSE: bool>(&'a mut [u8], PhantomData<P>);

impl<P: Permutation, const INVERSE: bool> Blockwise for Permute<'_, P, INVERSE> {
    #[cfg_attr(optimised, inline(always))]
    fn blocks<V: Vector>(&mut self, first: usize) {
        let width = P::Block::<V>::LEN;
        let words = &mut self.0.as_chunks_mut().0[first * width..];
        let x = load::<V, _>(words);
        store(
            if INVERSE {
                P::inverse(x)
            } else {
                P::forward(x)
            },
            words,
        );
    }
}

struct DaviesMeyer<'a, P>(&'a [u8], &'a mut [u8], PhantomData<P>);

impl<P: Permutation> Blockwise for DaviesMeyer<'_, P> {
    #[cfg_attr(optimised, inline(always))]
    fn blocks<V: Vector>(&mut self, first: usize) {
        let width = P::Block::<V>::LEN;
        let x = load::<V, _>(&self.0.as_chunks().0[first * width..]);
        store(
            P::davies_meyer(x),
            &mut self.1.as_chunks_mut().0[first * 2..],
        );
    }
}

struct One<W>(W);

impl<W: Blockwise> Kernel for One<W> {
    type Output = StackMark;

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(mut self) -> StackMark {
        self.0.blocks::<C::X1>(0);
        C::mark_stack()
    }
}

struct Many<P, W>(W, usize, PhantomData<P>);

impl<P: Permutation, W: Blockwise> Kernel for Many<P, W> {
    type Output = ();

    #[cfg_attr(optimised, inline(always))]
    fn run<C: Cpu>(mut self) {
        each_block::<C, P::Bulk<C>>(self.1, &mut self.0);
    }
}
