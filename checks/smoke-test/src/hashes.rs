//! Every interface of Areion's functions without a key.

use crate::bytes::{assert_same, prefixes};
use crate::scheme::Scheme;
use alloc::{vec, vec::Vec};
use areion::*;
use scheme_list::input::{Input, Output, array};

/// Enough blocks for the widest vectors, and then for each narrower one.
const BLOCKS: usize = 39;

fn md(input: Input<'_>) -> Output {
    let digest = Areion512Md::digest(input.message);
    let (head, tail) = input.message.split_at(input.message.len() / 3);
    let streamed = Areion512Md::new_with_prefix(head).chain_update(tail);
    assert_same(&streamed.finalize(), &digest);
    let mut digests = [[0; 32]; 17];
    Areion512Md::digest_batch(&prefixes(input.message, 17), &mut digests).unwrap();
    assert_same(&digests[0], &digest);
    digest.to_vec().into()
}

type Singly<const N: usize> = fn(&mut [u8; N]);
type Batch<const N: usize> = fn(&mut [[u8; N]]);

fn permutation<const N: usize>(input: &[u8], one: [Singly<N>; 2], many: [Batch<N>; 2]) -> Output {
    let mut block = *array(input);
    let mut blocks = [block; BLOCKS];
    let [image, preimage] = [0, 1].map(|direction| {
        one[direction](&mut block);
        many[direction](&mut blocks);
        assert_same(blocks.as_flattened(), &block.repeat(BLOCKS));
        block
    });
    assert_same(&preimage, input);
    image.to_vec().into()
}

type DmBatch<const N: usize> = fn(&[[u8; N]], &mut [[u8; 32]]) -> Result<(), LengthMismatch>;

fn dm<const N: usize>(input: &[u8], one: fn(&[u8; N]) -> [u8; 32], many: DmBatch<N>) -> Output {
    let (digest, mut digests) = (one(array(input)), [[0; 32]; BLOCKS]);
    many(&[*array(input); BLOCKS], &mut digests).unwrap();
    assert_same(digests.as_flattened(), &digest.repeat(BLOCKS));
    digest.to_vec().into()
}

pub fn list_hashes() -> Vec<Scheme> {
    let fixed = |file, len, run| Scheme::new(file, 0, Some(len), run);
    vec![
        Scheme::new("areion512-md", 0, None, md),
        fixed("areion256", 32, |input| {
            let batches = [permute256_batch, inverse256_batch];
            permutation(input.message, [permute256, inverse256], batches)
        }),
        fixed("areion512", 64, |input| {
            let batches = [permute512_batch, inverse512_batch];
            permutation(input.message, [permute512, inverse512], batches)
        }),
        fixed("areion256-dm", 32, |i| dm(i.message, dm256, dm256_batch)),
        fixed("areion512-dm", 64, |i| dm(i.message, dm512, dm512_batch)),
    ]
}
