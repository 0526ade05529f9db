//! Output, progress and processor time.

use anyhow::{Context, Result};
use cpu_time::ProcessTime;
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{Write, stdout};
use std::time::Duration;

pub fn print_text(text: &str) -> Result<()> {
    let mut output = stdout().lock();
    let result = output
        .write_all(text.as_bytes())
        .and_then(|()| output.flush());
    result.context("cannot write to standard output")
}

/// One line of progress on the terminal.
pub fn spinner() -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {wide_msg}")?;
    let spinner = ProgressBar::new_spinner().with_style(style);
    spinner.enable_steady_tick(Duration::from_millis(200));
    Ok(spinner)
}

pub fn processor_seconds() -> Result<f64> {
    Ok(ProcessTime::try_now()?.as_duration().as_secs_f64())
}
