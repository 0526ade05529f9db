//! The `guess` command.

use crate::report::{print_text, processor_seconds};
use crate::source::load_design;
use anyhow::Result;
use sbox_bounds::Scenario;
use serde_json::json;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in permutation, such as smac-1-mix, or a design file
    #[arg(value_name = "NAME_OR_FILE")]
    design: PathBuf,
    /// The permutation's rounds
    #[arg(long)]
    rounds: usize,
    /// Known words: X for an input, X' for an output, X':0-3 for some bytes [default: the whole output]
    #[arg(long, value_name = "WORDS", value_delimiter = ',')]
    known: Vec<String>,
    /// Do not add the input to the output
    #[arg(long)]
    no_feed_forward: bool,
    /// The same is known of a second input, which differs by a known value
    #[arg(long)]
    related: bool,
    /// How often the search replaces a few guesses
    #[arg(long, default_value_t = Scenario::new(1).iteration_count)]
    iterations: usize,
    /// Fixes the search's choices
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let scenario = Scenario {
        rounds: arguments.rounds,
        known: arguments.known,
        has_feed_forward: !arguments.no_feed_forward,
        has_related_input: arguments.related,
        iteration_count: arguments.iterations,
        seed: arguments.seed,
    };
    let guesses = scenario.find_guesses(&load_design(&arguments.design)?)?;
    let (count, seconds) = (guesses.len(), processor_seconds()?);
    print_text(&if arguments.json {
        format!(
            "{:#}\n",
            json!({ "guess_count": count, "guesses": guesses, "processor_seconds": seconds })
        )
    } else {
        let lines = String::from_iter(guesses.iter().map(|guess| format!("{guess}\n")));
        format!(
            "{lines}guesses {count} bytes; fewer may exist\ntime    {seconds:.1} processor seconds\n"
        )
    })?;
    Ok(ExitCode::SUCCESS)
}
