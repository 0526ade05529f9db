//! The `emit` command.

use crate::report::print_text;
use crate::source::read_source;
use anyhow::Result;
use itertools::Itertools;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// Built-in designs or design files; each file's name becomes its type's
    #[arg(value_name = "NAME_OR_FILE", required = true)]
    designs: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let sources: Vec<_> = arguments
        .designs
        .iter()
        .map(|path| read_source(path))
        .try_collect()?;
    let designs = sources.iter().map(|(name, text)| (&**name, &**text));
    print_text(&sbox_bounds::emit(&designs.collect_vec())?)?;
    Ok(ExitCode::SUCCESS)
}
