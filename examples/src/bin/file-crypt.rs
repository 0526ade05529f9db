//! Encrypts and decrypts a file in chunks, in constant memory.
//!
//! The output is a random nonce prefix, then the sealed chunks. `aead-stream` puts each chunk's
//! number and a "last" flag into its nonce, so a chunk that is moved, dropped or added fails.
//! The last chunk is the one that is not full, and may be empty.

use aead_stream::{DecryptorBE32, EncryptorBE32};
use anyhow::{Context, Result, anyhow, ensure};
use clap::{Parser, ValueEnum};
use examples::{KeyFile, arguments, is_standard_stream, open, read_chunk, write_output};
use smac::{SmacAead, chacha20::XChaCha20};
use std::io::{Read, Write};
use std::path::PathBuf;

/// XChaCha20's nonce leaves a prefix that is long enough to draw at random. A 12-byte nonce
/// would leave 7 bytes, which are not.
type Cipher = SmacAead<XChaCha20>;
const PREFIX_LEN: usize = 19;
const TAG_LEN: usize = 16;
const CHUNK_LEN: usize = 1 << 16;

/// Encrypts or decrypts a file with XChaCha20 and SMAC-1.
#[derive(Parser)]
struct Args {
    action: Action,
    /// The file to read, or - for standard input
    input: PathBuf,
    /// The file to create, or - to encrypt to standard output
    output: PathBuf,
    /// A file of 32 random bytes, raw or in hex
    #[arg(long)]
    key: KeyFile,
}

#[derive(Clone, PartialEq, ValueEnum)]
enum Action {
    Encrypt,
    Decrypt,
}

fn main() -> Result<()> {
    let args = arguments::<Args>()?;
    ensure!(
        args.action == Action::Encrypt || !is_standard_stream(&args.output),
        "cannot decrypt to standard output, since a truncated input is detected only at its end; \
         name an output file"
    );
    let (cipher, input) = (args.key.read_key()?, open(&args.input)?);
    write_output(&args.output, |output| match args.action {
        Action::Encrypt => encrypt(cipher, input, output),
        Action::Decrypt => decrypt(cipher, input, output),
    })
}

fn encrypt(cipher: Cipher, mut input: impl Read, mut output: impl Write) -> Result<()> {
    let too_long = |_| anyhow!("the file has more than 2^32 chunks");
    let mut prefix = [0; PREFIX_LEN];
    getrandom::fill(&mut prefix).context("cannot generate a nonce")?;
    output.write_all(&prefix)?;

    let mut stream = EncryptorBE32::from_aead(cipher, &prefix.into());
    let mut chunk = Vec::new();
    while read_chunk(&mut input, CHUNK_LEN, &mut chunk)? == CHUNK_LEN {
        stream
            .encrypt_next_in_place(&[], &mut chunk)
            .map_err(too_long)?;
        output.write_all(&chunk)?;
        chunk.clear();
    }
    stream
        .encrypt_last_in_place(&[], &mut chunk)
        .map_err(too_long)?;
    Ok(output.write_all(&chunk)?)
}

/// What this writes must not be used unless it succeeds: only the last chunk proves the end.
fn decrypt(cipher: Cipher, mut input: impl Read, mut output: impl Write) -> Result<()> {
    const SEALED_LEN: usize = CHUNK_LEN + TAG_LEN;
    let refused = |_| anyhow!("the file is altered, reordered or cut short, or the key is wrong");
    let mut prefix = Vec::new();
    read_chunk(&mut input, PREFIX_LEN, &mut prefix)?;
    let prefix = prefix
        .as_array::<PREFIX_LEN>()
        .context("the file is cut short")?;

    let mut stream = DecryptorBE32::from_aead(cipher, prefix.into());
    let mut chunk = Vec::new();
    while read_chunk(&mut input, SEALED_LEN, &mut chunk)? == SEALED_LEN {
        stream
            .decrypt_next_in_place(&[], &mut chunk)
            .map_err(refused)?;
        output.write_all(&chunk)?;
        chunk.clear();
    }
    stream
        .decrypt_last_in_place(&[], &mut chunk)
        .map_err(refused)?;
    Ok(output.write_all(&chunk)?)
}
