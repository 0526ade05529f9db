//! The text of a design file.

use anyhow::{Context, Result, ensure};
use std::{fs::File, io::Read, path::Path};

const MAX_FILE_BYTES: u64 = 1 << 20;

/// Reads at most 1 MiB of UTF-8, or of UTF-16 with a byte-order mark.
pub fn read_design_file(path: &Path) -> Result<String> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let len =
        File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    ensure!(
        len.with_context(|| format!("cannot read {name}"))? as u64 <= MAX_FILE_BYTES,
        "{name} is too large for a design file, which has at most {MAX_FILE_BYTES} bytes"
    );
    // Malformed sequences are left to the parser, which knows their line and skips comments.
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
