//! Every scheme beside its peers: criterion's benchmarks, or the report that the first argument
//! names. The README has the commands and the method.

#![cfg_attr(
    not(all(
        feature = "aegis",
        feature = "areion",
        feature = "ewcdm",
        feature = "smac"
    )),
    allow(unused)
)]

mod bench;
mod case;
mod criterion;
mod filter;
mod implementation;
mod implementations;
mod input;
mod loops;
mod measure;
mod reports;

use bench::Bench;
use clap::{CommandFactory, Parser, Subcommand};
use reports::Report;
use std::{env, error::Error, path::PathBuf, process::ExitCode, time::Duration};

/// Reports on the speed of every scheme. Without a command, criterion runs instead.
#[derive(Parser)]
#[command(bin_name = "cargo bench -p comparison --")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    filter: filter::Filter,
    /// Milliseconds of timing for each case [default: up to 100, fewer when there are many]
    #[arg(short, long, global = true, value_parser = clap::value_parser!(u64).range(1..=60_000))]
    millis: Option<u64>,
    /// Where the files go, from the workspace's root
    #[arg(short, long, global = true, default_value = "target/comparison")]
    out: PathBuf,
    /// Cargo passes this to every benchmark.
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, Debug, Subcommand)]
enum Command {
    /// Ours beside the peers, with charts, and then the targets
    Compare,
    /// Each speed target beside the measured ratio
    Targets,
    /// The papers' tables, in cycles per byte
    Papers,
    /// Every scheme, interface and back end, furthest from its limit first
    Sweep,
}

impl Command {
    fn report(self, bench: &Bench) -> Report {
        let mut report = Report::default();
        match self {
            Self::Compare => reports::compare::write(bench, &mut report),
            Self::Targets => reports::targets::write(bench, &mut report),
            Self::Papers => reports::papers::write(bench, &mut report),
            Self::Sweep => reports::sweep::write(bench, &mut report),
        }
        report
    }
}

fn run(mut arguments: Arguments) -> Result<(), Box<dyn Error>> {
    let all = implementations::all();
    arguments.filter.resolve(&all)?;
    let mut bench = Bench::new(all, arguments.filter);
    let command = arguments.command;
    command.report(&bench);
    if bench.is_empty() {
        return Err("nothing in this report passes all the filters".into());
    }
    reports::machine::describe(&bench);
    bench.measure(arguments.millis.map(Duration::from_millis));

    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR")).with_file_name("");
    let name = format!("{command:?}").to_lowercase();
    let report = command.report(&bench);
    report.publish(&bench, &root.join(arguments.out), &name)
}

fn main() -> ExitCode {
    let is_command =
        |word: &str| word == "help" || Arguments::command().find_subcommand(word).is_some();
    if !env::args().skip(1).any(|word| is_command(&word)) {
        criterion::run(&implementations::all());
    } else if let Err(error) = run(Arguments::parse()) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
