//! The design file of a candidate that passed, which is written once and atomically.

use crate::design::{Design, read_design_file};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Creates `path` with `text`. An existing file stays as it is, and must define the same design.
pub(super) fn write_once(path: &Path, text: &str) -> Result<()> {
    let name = path.display();
    if !path.exists() {
        return create_atomically(path, text).with_context(|| format!("cannot write {name}"));
    }
    ensure!(
        read_design_file(path)?.parse::<Design>().ok() == Some(text.parse()?),
        "{name} exists, but does not define this candidate; move or delete it, and resume"
    );
    Ok(())
}

fn create_atomically(path: &Path, text: &str) -> io::Result<()> {
    let directory = path.parent().unwrap_or(Path::new("."));
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let file = tempfile::Builder::new().make_in(directory, |path| File::create_new(path))?;
    file.as_file().write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist_noclobber(path)?;
    Ok(())
}
