//! A design from the command line.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use sbox_bounds::{Design, read_design_file};
use std::path::Path;

/// The name and the text of a design file, or else of a built-in design.
pub fn read_source(source: &Path) -> Result<(String, String)> {
    if !source.is_file()
        && let Some((name, text)) = source.to_str().and_then(Design::find_built_in_file)
    {
        return Ok((name.into(), text.into()));
    }
    ensure!(
        source.exists(),
        "`{}` is no built-in design ({}), and no file",
        source.display(),
        Design::built_in_names().join(", ")
    );
    let name = source.file_stem().unwrap_or_default().to_string_lossy();
    Ok((name.into(), read_design_file(source)?))
}

pub fn load_design(source: &Path) -> Result<Design> {
    let (_, text) = read_source(source)?;
    text.parse().with_context(|| source.display().to_string())
}
