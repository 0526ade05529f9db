//! The command: bounds a design, searches a class of them, writes their code, or guesses their bytes.
#![forbid(unsafe_code)]

mod bound;
mod emit;
mod guess;
mod report;
mod search;
mod source;
mod values;

use clap::Parser;
use report::print_text;
use std::io::{Write, stderr};
use std::process::ExitCode;

/// Bounds the active S-boxes of step functions on the AES round, and searches for good ones.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Proves a lower bound for a design, and finds its cheapest pattern
    Bound(bound::Arguments),
    /// Searches a class of step functions for those that reach a bound
    Search(search::Arguments),
    /// Prints designs as Rust source for the crate ewcdm, with a test
    Emit(emit::Arguments),
    /// Finds few bytes from which all others of a permutation follow
    Guess(guess::Arguments),
}

fn main() -> ExitCode {
    let result = match Command::try_parse() {
        Ok(Command::Bound(arguments)) => bound::run(&arguments),
        Ok(Command::Search(arguments)) => search::run(arguments),
        Ok(Command::Emit(arguments)) => emit::run(&arguments),
        Ok(Command::Guess(arguments)) => guess::run(arguments),
        Err(error) if error.use_stderr() => error.exit(),
        // `exit` would ignore a failure to print the help.
        Err(help) => print_text(&help.render().to_string()).map(|()| ExitCode::SUCCESS),
    };
    result.unwrap_or_else(|error| {
        // There is nowhere left to report a closed standard error.
        let _ = writeln!(stderr(), "error: {error:#}");
        ExitCode::from(2)
    })
}
