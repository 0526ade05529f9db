//! The `bound` command.

use crate::report::{print_text, processor_seconds, spinner};
use crate::source::load_design;
use crate::values::{parse_choice, parse_seconds};
use anyhow::Result;
use itertools::Itertools;
use sbox_bounds::{Bound, Design, Model, Obstacle, Options, bound, has_differences};
use serde_json::{Value, json};
use std::io::{Write, stderr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// Which S-boxes count.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Count {
    All,
    Charged,
    Both,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in design, such as lemac, or a design file
    #[arg(value_name = "NAME_OR_FILE")]
    design: PathBuf,
    /// A permutation's rounds, or the most steps of a collision [default: any length]
    #[arg(long)]
    rounds: Option<usize>,
    /// Count every trail over the rounds, whether it collides or not
    #[arg(long, requires = "rounds")]
    open_ended: bool,
    /// plain, two-forms, linear or exact [default: linear for a MAC, plain for a permutation]
    #[arg(long, value_parser = parse_choice::<Model>)]
    model: Option<Model>,
    /// all S-boxes, as the papers count; charged, without the dependent ones; or both
    #[arg(long, default_value = "both", value_parser = parse_choice::<Count>)]
    count: Count,
    /// When to stop and report the interval so far
    #[arg(long, default_value = "300", value_parser = parse_seconds)]
    seconds: Duration,
    /// Stop once this much is proved, and exit with status 1 unless every count reaches it
    #[arg(long, value_name = "SBOXES")]
    at_least: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let start = Instant::now();
    let mut design = load_design(&arguments.design)?;
    if arguments.open_ended {
        design = design.open_ended();
    }
    let charged_design = design.clone().without_dependent_sboxes();
    if arguments.count == Count::Charged {
        design = charged_design.clone();
    }
    let needs_second_run = arguments.count == Count::Both && charged_design != design;
    let run_charged = || {
        run_bound(
            arguments,
            &charged_design,
            arguments.seconds / 2,
            "charged: ",
        )
    };
    let charged = needs_second_run.then(run_charged).transpose()?;
    let bound = run_bound(
        arguments,
        &design,
        arguments.seconds.saturating_sub(start.elapsed()),
        "",
    )?;
    let charged = charged
        .as_ref()
        .or((charged_design == design).then_some(&bound));

    let report = match arguments.json {
        true => format!("{:#}\n", as_json(arguments, &design, &bound, charged)?),
        false => as_text(arguments, &design, &bound, charged)?,
    };
    print_text(&report)?;
    let proved = charged.unwrap_or(&bound).proved;
    let falls_short = arguments.at_least.is_some_and(|least| proved < least);
    Ok(ExitCode::from(u8::from(falls_short)))
}

fn run_bound(
    arguments: &Arguments,
    design: &Design,
    timeout: Duration,
    label: &str,
) -> Result<Bound> {
    let options = Options {
        rounds: arguments.rounds,
        model: arguments.model,
        time: Some(timeout),
        enough: arguments.at_least,
    };
    let spinner = spinner()?;
    let show = |bound: &Bound| {
        let interval = format!("{label}proved {}, found {}", bound.proved, found(bound));
        // A log has no line to redraw. Progress that cannot be written is no reason to stop.
        if spinner.is_hidden()
            && spinner.message() != interval
            && let Ok(seconds) = processor_seconds()
        {
            let _ = writeln!(stderr(), "{interval}, in {seconds:.1} processor seconds");
        }
        spinner.set_message(interval);
    };
    let result = bound(design, &options, &show);
    spinner.finish_and_clear();
    result
}

/// Each dependent layer as an expression, with the cause.
fn describe_dependent_layers(design: &Design) -> Vec<String> {
    let layers = design.find_dependent_layers().into_iter();
    layers
        .map(|(index, cause)| format!("{} is {cause}", design.describe_operation(index)))
        .collect()
}

fn found(bound: &Bound) -> String {
    bound.found.map_or("none".into(), |found| found.to_string())
}

fn obstacle(bound: &Bound) -> Option<&'static str> {
    bound.obstacle.map(|obstacle| match obstacle {
        Obstacle::EndlessTrail => {
            "cheap trails outlast the steps that can be unrolled, so no more can be proved"
        }
        Obstacle::NoCollision => "the model has no collision within these steps",
    })
}

fn as_text(
    arguments: &Arguments,
    design: &Design,
    bound: &Bound,
    charged: Option<&Bound>,
) -> Result<String> {
    let trails = match arguments.rounds {
        None => "collisions of any length".into(),
        Some(rounds) if design.is_permutation() => format!("trails over {rounds} rounds"),
        Some(steps) if arguments.open_ended => format!("{steps} steps, colliding or not"),
        Some(steps) => format!("collisions within {steps} steps"),
    };
    let mut lines = Vec::from_iter(bound.pattern.iter().map(|pattern| pattern.draw(design)));
    lines.extend([
        format!(
            "Active S-boxes in {trails}, in the {} model",
            bound.model.name()
        ),
        format!("proved  {}", bound.proved),
        format!("found   {}", found(bound)),
    ]);
    let dependent_layers = describe_dependent_layers(design);
    if !dependent_layers.is_empty() {
        lines.extend(charged.map(|charged| {
            format!(
                "charged proved {}, found {}",
                charged.proved,
                found(charged)
            )
        }));
        lines.push(format!(
            "note    dependent S-boxes cannot be charged 2^6 each: {}",
            dependent_layers.join("; ")
        ));
    }
    lines.push(format!(
        "time    {:.1} processor seconds",
        processor_seconds()?
    ));
    if bound
        .pattern
        .as_ref()
        .is_some_and(|pattern| !has_differences(design, pattern))
    {
        lines.push("note    no real differences follow this pattern through MixColumns".into());
    }
    lines.extend(obstacle(bound).map(|note| format!("note    {note}")));
    Ok(lines.join("\n") + "\n")
}

fn as_json(
    arguments: &Arguments,
    design: &Design,
    bound: &Bound,
    charged: Option<&Bound>,
) -> Result<Value> {
    let inputs = design.state_names().len() + design.message_words();
    let steps = bound.pattern.as_ref().map(|pattern| {
        let masks = pattern.steps.iter().map(|step| {
            let bytes = step[..inputs].iter().map(|word| word.bytes).collect_vec();
            let (state, message) = bytes.split_at(design.state_names().len());
            json!({ "state": state, "message": message })
        });
        masks.collect_vec()
    });
    Ok(json!({
        "design": arguments.design.to_string_lossy(),
        "model": bound.model.name(),
        "rounds": arguments.rounds,
        "open_ended": arguments.open_ended,
        "proved": bound.proved,
        "found": bound.found,
        "charged": charged.map(|charged| json!({ "proved": charged.proved, "found": charged.found })),
        "dependent_layers": describe_dependent_layers(design),
        "has_differences": bound.pattern.as_ref().map(|pattern| has_differences(design, pattern)),
        "note": obstacle(bound),
        "processor_seconds": processor_seconds()?,
        "pattern": steps,
    }))
}
