//! Each speed target beside the measured ratio.

use super::figures::duration;
use super::goals::{Comparison, Goal, list_goals};
use super::{Report, Rows};
use crate::bench::Bench;
use crate::case::Case;
use serde_json::json;

struct Outcome {
    text: [String; 4],
    figures: [String; 4],
    /// The measured ratio over the target.
    attained: f64,
}

pub fn write(bench: &Bench, report: &mut Report) {
    let outcomes = outcomes(bench, report);
    section(report, "Targets", &outcomes);
}

/// The same, furthest from its target first.
pub fn write_worst_first(bench: &Bench, report: &mut Report) {
    let mut outcomes = outcomes(bench, report);
    outcomes.sort_by(|a, b| a.attained.total_cmp(&b.attained));
    section(report, "Targets, worst first", &outcomes);
}

fn outcomes(bench: &Bench, report: &mut Report) -> Vec<Outcome> {
    let backends = bench.filter.backends().into_iter();
    let goals = backends.flat_map(|backend| list_goals(bench, backend));
    goals
        .filter_map(|goal| evaluate_goal(bench, &goal, report))
        .collect()
}

/// The two cases that decide a goal, unless the build or the filters leave none.
fn find_deciding_pair(bench: &Bench, comparison: &Comparison) -> Option<(Case, Case)> {
    let exists = |case: &Case| bench.interface(*case).is_some();
    let is_selected = |case: &Case| exists(case) && bench.filter.has(*case);
    match comparison {
        Comparison::Fastest { ours, others } => {
            if !ours.iter().any(is_selected) {
                return None;
            }
            let find_fastest = |cases: &[Case]| bench.fastest(cases.iter().copied().filter(exists));
            Some((find_fastest(ours)?.0, find_fastest(others)?.0))
        }
        Comparison::Worst(pairs) => {
            let pairs = pairs
                .iter()
                .filter(|(ours, other)| is_selected(ours) && exists(other));
            let ratios =
                pairs.map(|&(ours, other)| (bench.ns(other) / bench.ns(ours), (ours, other)));
            Some(ratios.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
        }
    }
}

fn evaluate_goal(bench: &Bench, goal: &Goal, report: &mut Report) -> Option<Outcome> {
    let (ours, other) = find_deciding_pair(bench, &goal.comparison)?;
    let ratio = bench.ns(other) / bench.ns(ours);
    let result = if ratio >= goal.ratio { "met" } else { "MISSED" };
    let (mut what, mut messages, mut against) = (ours.who(), ours.messages(), other.who());
    match &goal.comparison {
        Comparison::Fastest { ours, others } => {
            if ours.len() > 1 {
                what = format!("our best: {what}");
            }
            if others.len() > 1 {
                against = format!("best peer: {against}");
            }
        }
        Comparison::Worst(_) => messages = format!("worst: {messages}"),
    }
    report.targets.push(json!({
        "what": what,
        "messages": messages,
        "backend": ours.backend.to_string(),
        "against": against,
        "target": goal.ratio,
        "ratio": ratio,
        "verdict": result.to_lowercase(),
    }));
    let [target, measured] = [goal.ratio, ratio].map(|ratio| format!("{ratio:.2}×"));
    Some(Outcome {
        text: [what, messages, ours.backend.to_string(), against],
        figures: [duration(bench.ns(ours)), target, measured, result.into()],
        attained: ratio / goal.ratio,
    })
}

fn section(report: &mut Report, title: &str, outcomes: &[Outcome]) {
    let text = ["What", "Messages", "Back end", "Against"];
    let mut rows = Rows::new(&text, ["Time", "Target", "Measured", ""]);
    for outcome in outcomes {
        rows.push(
            &outcome.text.each_ref().map(String::as_str),
            outcome.figures.clone(),
        );
    }
    let met_count = outcomes.iter().filter(|o| o.attained >= 1.0).count();
    let about = format!(
        "{met_count} of {} met. Ratios are of speeds. There is one set of targets for VAES-512, and \
         one for VAES-256 that also serves the other back ends.",
        outcomes.len()
    );
    report.section(title, &about, &rows);
}
