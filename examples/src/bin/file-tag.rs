//! Tags and verifies a file of any size as a stream, in constant memory.
//!
//! The tag file is one line: the nonce and the tag, in hex. The nonce is random, so there is no
//! counter to keep between runs.

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Parser, ValueEnum};
use ct_codecs::{Decoder, Encoder, Hex};
use examples::{KeyFile, arguments, is_standard_stream, open, print, read_text, write_output};
use lemac::{LeMacKey, LeMacState, Mac, Tag};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

/// Tags or verifies a file with LeMac.
#[derive(Parser)]
struct Args {
    action: Action,
    /// The file, or - for standard input
    file: PathBuf,
    /// The file with the nonce and the tag, or - for standard output or input
    tag_file: PathBuf,
    /// A file of 16 random bytes, raw or in hex
    #[arg(long)]
    key: KeyFile,
}

#[derive(Clone, ValueEnum)]
enum Action {
    Tag,
    Verify,
}

fn main() -> Result<()> {
    let args = arguments::<Args>()?;
    match args.action {
        Action::Tag => {
            let key = args.key.read_key()?;
            write_output(&args.tag_file, |output| {
                let mut nonce = [0; 16];
                getrandom::fill(&mut nonce).context("cannot generate a nonce")?;
                let tag = Tag::<16>::from(absorb(&key, &nonce, &args.file)?.finalize());
                Ok(writeln!(output, "{} {tag}", Hex::encode_to_string(nonce)?)?)
            })
        }
        Action::Verify => {
            ensure!(
                !is_standard_stream(&args.file) || !is_standard_stream(&args.tag_file),
                "FILE and TAG_FILE cannot both be standard input"
            );
            let key = args.key.read_key()?;
            let name = args.tag_file.display();
            let (nonce, tag) = read_tag_file(open(&args.tag_file)?)
                .with_context(|| format!("cannot read a nonce and a tag in hex from {name}"))?;
            absorb(&key, &nonce, &args.file)?
                .verify_slice(tag.as_ref())
                .map_err(|_| anyhow!("the tag is invalid: the file, the tag or the key differs"))?;
            print("the tag is right\n")
        }
    }
}

fn absorb<'k>(key: &'k LeMacKey, nonce: &[u8; 16], path: &Path) -> Result<LeMacState<'k>> {
    let mut mac = key.start(nonce);
    io::copy(
        &mut BufReader::with_capacity(1 << 16, open(path)?),
        &mut mac,
    )?;
    Ok(mac)
}

fn read_tag_file(file: impl Read) -> Result<([u8; 16], Tag<16>)> {
    let text = read_text(file)?;
    let words = Vec::from_iter(text.split_whitespace());
    let [nonce, tag] = words[..] else {
        bail!("it has {} words, and must have 2", words.len());
    };
    let nonce = Hex::decode_to_vec(nonce, None).ok();
    let nonce = nonce.and_then(|bytes| bytes.as_array().copied());
    Ok((
        nonce.context("the nonce is not 32 hex digits")?,
        tag.parse()?,
    ))
}
