//! Computes the Merkle root of a file, hashing each level of the tree as a batch.
//!
//! A leaf is `MD(00 ‖ 1 KiB of the file)` and a node is `MD(01 ‖ left ‖ right)`, so neither can
//! pose as the other. A hash without a partner moves up as it is: doubling it would give two
//! files one root. The hash is Areion512-MD, since `dm512` claims no collision resistance.

use anyhow::Result;
use areion::{Areion512Md, Digest};
use clap::Parser;
use ct_codecs::{Encoder, Hex};
use examples::{arguments, open, print, read_chunk};
use std::{io::Read, path::PathBuf};

type Hash = [u8; 32];

const LEAF: u8 = 0;
const NODE: u8 = 1;
const LEAF_LEN: usize = 1024;
/// A power of two, so that each group of leaves is a subtree, and only its root is kept.
const GROUP: usize = 256;

/// Prints the Areion512-MD Merkle root of a file.
#[derive(Parser)]
struct Args {
    /// The file, or - for standard input
    file: PathBuf,
}

fn main() -> Result<()> {
    let root = root_of_stream(open(&arguments::<Args>()?.file)?)?;
    print(Hex::encode_to_string(root)? + "\n")
}

fn root_of_stream(mut input: impl Read) -> Result<Hash> {
    let (mut subtrees, mut data) = (Vec::new(), Vec::new());
    loop {
        data.clear();
        let len = read_chunk(&mut input, GROUP * LEAF_LEN, &mut data)?;
        if len > 0 {
            subtrees.push(root(hash_each(LEAF, &data, LEAF_LEN)?)?);
        }
        if len < GROUP * LEAF_LEN {
            return root(subtrees);
        }
    }
}

/// The root of no leaves is the hash of nothing, which has neither prefix.
fn root(mut level: Vec<Hash>) -> Result<Hash> {
    while level.len() > 1 {
        let (pairs, unpaired) = level.split_at(level.len() / 2 * 2);
        let mut parents = hash_each(NODE, pairs.as_flattened(), 2 * size_of::<Hash>())?;
        parents.extend(unpaired);
        level = parents;
    }
    Ok(level
        .pop()
        .unwrap_or_else(|| Areion512Md::digest([]).into()))
}

/// Cuts `data` into pieces of `len` bytes, and hashes each behind `prefix`, all in one batch.
fn hash_each(prefix: u8, data: &[u8], len: usize) -> Result<Vec<Hash>> {
    let mut prefixed = Vec::with_capacity(data.len() + data.len().div_ceil(len));
    for piece in data.chunks(len) {
        prefixed.push(prefix);
        prefixed.extend(piece);
    }
    let messages = Vec::from_iter(prefixed.chunks(1 + len));
    let mut hashes = vec![[0; 32]; messages.len()];
    Areion512Md::digest_batch(&messages, &mut hashes)?;
    Ok(hashes)
}
