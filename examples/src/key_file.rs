//! Key files: hex digits are hex, bytes that are not text are raw, and other text is an error.

use crate::{read_chunk, text::decode_text};
use anyhow::{Context, Error, Result, anyhow, ensure};
use ct_codecs::{Decoder, Hex};
use lemac::KeyInit;
use std::ffi::OsString;
use std::fs::File;
use std::path::PathBuf;
use zeroize::Zeroizing;

type Secret = Zeroizing<Vec<u8>>;

const MIN_SECRET_LEN: usize = 16;
const MAX_FILE_LEN: usize = 512;

/// A key file on the command line: `FILE`, or `raw:FILE` or `hex:FILE` to state its format.
#[derive(Clone)]
pub struct KeyFile {
    path: PathBuf,
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Raw,
    Hex,
}

impl From<OsString> for KeyFile {
    fn from(argument: OsString) -> Self {
        let (path, format) = match argument.to_str().and_then(|text| text.split_once(':')) {
            Some(("raw", path)) => (path.into(), Some(Format::Raw)),
            Some(("hex", path)) => (path.into(), Some(Format::Hex)),
            _ => (argument.into(), None),
        };
        Self { path, format }
    }
}

impl KeyFile {
    /// Reads a key of the one length that `K` takes, and expands it.
    pub fn read_key<K: KeyInit>(&self) -> Result<K> {
        let (key, format) = self.decode_file()?;
        K::new_from_slice(&key).map_err(|_| self.describe_length(&key, format, "", K::key_size()))
    }

    /// Reads a secret of any length from 16 bytes.
    pub fn read_secret(&self) -> Result<Secret> {
        let (secret, format) = self.decode_file()?;
        ensure!(
            secret.len() >= MIN_SECRET_LEN,
            self.describe_length(&secret, format, "at least ", MIN_SECRET_LEN)
        );
        Ok(secret)
    }

    fn decode_file(&self) -> Result<(Secret, Format)> {
        let file = self.read_file()?;
        let (text, is_malformed) = decode_text(&file);
        let text = text.trim_ascii();
        let is_raw = match self.format {
            Some(format) => format == Format::Raw,
            None => !is_text(&file, text, is_malformed),
        };
        if is_raw {
            return Ok((file, Format::Raw));
        }

        let (name, hint) = (self.path.display(), self.format_raw_hint());
        ensure!(
            !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_hexdigit()),
            "{name} is not hex. Save only the key's hex digits, without 0x, in UTF-8 or in \
             UTF-16 with a BOM. {hint}"
        );
        let key = Hex::decode_to_vec(text, None).map_err(|_| {
            anyhow!(
                "{name} has {} hex digits, an odd number. {hint}",
                text.len()
            )
        })?;
        Ok((Zeroizing::new(key), Format::Hex))
    }

    fn read_file(&self) -> Result<Secret> {
        let name = self.path.display();
        // With spare capacity, since a reallocation would leave a copy behind.
        let mut bytes = Zeroizing::new(Vec::with_capacity(2 * MAX_FILE_LEN));
        let len = File::open(&self.path)
            .and_then(|file| read_chunk(file, MAX_FILE_LEN + 1, &mut bytes))
            .with_context(|| format!("cannot read the key file {name}"))?;
        ensure!(len > 0, "the key file {name} is empty");
        ensure!(
            len <= MAX_FILE_LEN,
            "the key file {name} has more than {MAX_FILE_LEN} bytes"
        );
        Ok(bytes)
    }

    fn describe_length(&self, key: &[u8], format: Format, qualifier: &str, len: usize) -> Error {
        let (name, hint) = (self.path.display(), self.format_raw_hint());
        let rule = format!(
            "the key must be {qualifier}{len} raw bytes or {} hex digits",
            2 * len
        );
        match format {
            Format::Raw => anyhow!("{name} has {} bytes, but {rule}", key.len()),
            Format::Hex => anyhow!(
                "{name} has {} hex digits, but {rule}. {hint}",
                2 * key.len()
            ),
        }
    }

    fn format_raw_hint(&self) -> String {
        let name = self.path.display();
        format!("To use every byte of the file as the key, write raw:{name}")
    }
}

/// Whether `file`, which decodes to `text`, is text. 16 random bytes are, about once in 8,000.
fn is_text(file: &[u8], text: &str, is_malformed: bool) -> bool {
    // UTF-16 without a BOM may be malformed as UTF-8, but has far more NULs than random bytes.
    let nul_count = file.iter().filter(|&&byte| byte == 0).count();
    let is_all_control = !text.is_empty() && text.chars().all(char::is_control);
    (!is_malformed || 4 * nul_count >= file.len()) && !is_all_control
}
