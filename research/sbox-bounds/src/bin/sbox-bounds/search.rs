//! The `search` command.

use crate::report::{print_text, processor_seconds, spinner};
use crate::values::{parse_choice, parse_seconds};
use anyhow::{Result, bail, ensure};
use sbox_bounds::{Class, Family, Model, Search, Tally, rank_by_speed};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub struct Arguments {
    /// jean-nikolic, lemac, or smac for the shuffles of SMAC-1
    #[arg(value_parser = parse_choice::<Family>)]
    class: Family,
    /// State words, without the memory
    #[arg(long)]
    words: Option<usize>,
    /// AES rounds in a step
    #[arg(long)]
    rounds: Option<usize>,
    /// Message words in a step
    #[arg(long)]
    message_words: Option<usize>,
    /// Words of the message schedule's memory
    #[arg(long, default_value_t = 0)]
    memory: usize,
    /// XORs in a step; the first one after a round is free
    #[arg(long)]
    xors: Option<u32>,
    /// The bound that a design must reach [default: 22; for smac, 20]
    #[arg(long, value_name = "SBOXES")]
    at_least: Option<u32>,
    /// plain, two-forms, linear or exact [default: linear; for smac, exact]
    #[arg(long, value_parser = parse_choice::<Model>)]
    model: Option<Model>,
    /// The most steps of a collision, at least 2 [default: any length; for smac, 4]
    #[arg(long)]
    steps: Option<usize>,
    /// Fixes the order of the candidates
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The directory for design files and the journal; run again with the same one to resume
    #[arg(long, value_name = "DIRECTORY")]
    out: PathBuf,
    /// Stop once this many designs have passed
    #[arg(long, value_name = "DESIGNS")]
    stop_after: Option<usize>,
    /// When to stop [default: when no candidate is left]
    #[arg(long, value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// When to leave one candidate undecided
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = parse_seconds)]
    seconds_each: Duration,
    /// Compile the designs that pass with cargo, and list them by their measured speed
    #[arg(long)]
    time: bool,
}

fn build_class(arguments: &Arguments) -> Result<Class> {
    let &Arguments {
        class: family,
        words,
        rounds,
        message_words,
        memory,
        xors,
        ..
    } = arguments;
    match (family, words, rounds, message_words, xors) {
        (Family::Smac, None, None, None, None) if memory == 0 => Ok(Class::SMAC),
        (Family::Smac, ..) => bail!("smac takes no sizes; its number of clocks is --steps"),
        (_, Some(words), Some(rounds), Some(message_words), Some(xors)) => Ok(Class {
            family,
            words,
            rounds,
            message_words,
            memory,
            xors,
        }),
        _ => bail!("this class needs --words, --rounds, --message-words and --xors"),
    }
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    ensure!(
        arguments.out.as_os_str() != "-",
        "--out must be a directory, not standard output"
    );
    let class = build_class(&arguments)?;
    let (least, model, steps) = match class.family {
        Family::Smac => (20, Model::Exact, Some(4)),
        _ => (22, Model::Linear, None),
    };
    let search = Search {
        class,
        least: arguments.at_least.unwrap_or(least),
        model: arguments.model.unwrap_or(model),
        steps: arguments.steps.or(steps),
        seed: arguments.seed,
        folder: arguments.out,
        time: arguments.seconds,
        time_each: arguments.seconds_each,
        wanted: arguments.stop_after,
    };
    let spinner = spinner()?;
    let start = Instant::now();
    let result = search.run(&|tally| {
        spinner.set_message(match tally.filtered {
            0 => counts(tally),
            filtered => format!("{filtered} filtered, {}", counts(tally)),
        })
    });
    spinner.finish_and_clear();
    let tally = result?;
    let elapsed = start.elapsed();

    let mut lines = if arguments.time {
        let ranking = rank_by_speed(&tally.passed)?.into_iter();
        ranking
            .map(|(path, speed)| format!("{speed:6.1} GB/s  {}", path.display()))
            .collect()
    } else {
        Vec::from_iter(tally.passed.iter().map(|path| path.display().to_string()))
    };
    if let Some(steps) = search.steps {
        lines.push(format!(
            "note: a design with no collision within {steps} steps passes, and longer collisions \
             may be cheaper; check each file with `bound`"
        ));
    }
    if class.family == Family::Smac {
        let count = tally.filtered + (tally.passed.len() + tally.failed + tally.undecided) as u64;
        let rate = count as f64 / elapsed.as_secs_f64();
        lines.push(format!(
            "{count} shuffles, {rate:.0} per second; the filters rejected {}. Of the rest:",
            tally.filtered
        ));
    }
    let extent = if tally.is_exhausted {
        "the whole class"
    } else {
        "a sample of the class"
    };
    let seconds = processor_seconds()?;
    lines.push(format!(
        "{}: {extent}, in {seconds:.1} processor seconds",
        counts(&tally)
    ));
    print_text(&(lines.join("\n") + "\n"))?;
    Ok(ExitCode::SUCCESS)
}

fn counts(tally: &Tally) -> String {
    let Tally {
        failed, undecided, ..
    } = tally;
    format!(
        "{} passed, {failed} failed, {undecided} undecided",
        tally.passed.len()
    )
}
