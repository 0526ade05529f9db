//! Every scheme, interface and back end, searched for what is slower than it should be.

use super::figures::{duration, figure, percent};
use super::limit::{limit, per_operation};
use super::{Report, Rows, machine, targets};
use crate::bench::Bench;
use crate::case::{Call, Case, HUGE, KIB, MIB, MIXED_LEN, Traffic};
use crate::implementation::{Implementation, Kind};
use crate::implementations::limits::{CHAIN, ROUNDS};
use aes_round::Backend;

/// Both sides of the common block sizes, for the main calls.
const FINE: [usize; 23] = [
    0,
    1,
    15,
    16,
    17,
    40,
    63,
    64,
    65,
    127,
    129,
    255,
    256,
    257,
    577,
    1023,
    1500,
    4097,
    16 * KIB - 1,
    16 * KIB,
    64 * KIB + 1,
    256 * KIB - 1,
    MIB + 1,
];

/// For the other calls and kinds of traffic.
const COARSE: [usize; 6] = [0, 17, 63, 257, 1500, 16 * KIB - 1];

/// Long enough to hide a message's fixed cost, and within the second cache.
const LOOP: usize = 128 * KIB;

/// The ratio of times from which a difference is reported.
const NOTABLE: f64 = 1.15;

/// A difference of fewer nanoseconds is within what code alignment alone can cause.
const NOISE: f64 = 2.0;

pub fn write(bench: &Bench, report: &mut Report) {
    let backends = Vec::from_iter(Backend::available().filter(|&b| bench.filter.has_backend(b)));
    let mut series = Vec::new();
    for &backend in &backends {
        series.extend(bench.ours().flat_map(|c| series_of(bench, c, backend)));
    }
    let cases = series.concat();
    if cases.is_empty() {
        return;
    }
    hardware(bench, &backends, report);
    loops(bench, &backends, report);
    distances(bench, &cases, report);
    cliffs(bench, &series, report);
    inversions(bench, &cases, &backends, report);
    targets::write_worst_first(bench, report);
}

/// Runs of cases that differ only in size, shortest first.
fn series_of(bench: &Bench, c: &Implementation, backend: Backend) -> Vec<Vec<Case>> {
    let mut series = Vec::new();
    for call in c
        .interfaces
        .iter()
        .map(|i| i.call)
        .filter(|&call| bench.filter.has_call(call))
    {
        let aligned = Case::new(c.name, 0, backend).by(call);
        let odd = Case {
            offset: 1,
            ..aligned
        };
        let mut add = |case: Case, sizes: &[usize]| {
            let sizes = c.sizes(call, &bench.filter.sizes_or(sizes)).into_iter();
            let sizes =
                sizes.filter(|&len| bench.filter.has_size(len) && !(call.has_jobs() && len > MIB));
            series.push(Vec::from_iter(sizes.map(|len| case.at(len))));
        };
        match (call, c.kind) {
            (Call::KeySetup, _) => add(aligned, &[]),
            (Call::OneShot, Kind::Fixed(_)) => {
                add(odd, &[]);
                add(odd.with(Traffic::Chained), &[]);
            }
            (Call::OneShot | Call::Open, _) => {
                // The portable back end would take minutes, and memory is never its limit.
                let huge = (backend != Backend::Portable).then_some(HUGE - 1);
                add(odd, &[&FINE, huge.as_slice()].concat());
                add(aligned, &COARSE);
                if !matches!(c.kind, Kind::Fixed(_)) {
                    add(odd.with(Traffic::Varying), &COARSE[1..]);
                }
                if call == Call::OneShot {
                    add(odd.with(Traffic::Chained), &COARSE);
                }
            }
            (Call::Pieces, _) => add(odd, &[16 * KIB - 1, MIB + 1]),
            (Call::Batch | Call::Singles, Kind::Mac | Kind::Hash | Kind::Aead) => {
                add(odd, &COARSE);
                add(odd.with(Traffic::Varying), &COARSE[1..5]);
                if bench.filter.has_size(MIXED_LEN) {
                    series.push(vec![odd.mixed(c.kind)]);
                }
            }
            _ => add(odd, &COARSE),
        }
    }
    series
}

fn hardware(bench: &Bench, backends: &[Backend], report: &mut Report) {
    let mut rows = Rows::new(
        &["Back end"],
        ["Latency", "One lane", "Two lanes", "Four lanes"],
    );
    for &backend in backends {
        let like = Case::new(CHAIN, 0, backend);
        let cycles = |name| figure(per_operation(bench, name, like) * machine::clock(bench));
        rows.push(
            &[&backend.to_string()],
            [CHAIN, ROUNDS[0], ROUNDS[1], ROUNDS[2]].map(cycles),
        );
    }
    let about = "Cycles per AES round of one word: in a chain, and independent with as many lanes \
                 to a register as the scheme and the back end have.";
    report.section("What the hardware allows", about, &rows);
}

fn loops(bench: &Bench, backends: &[Backend], report: &mut Report) {
    let mut rows = Rows::new(&["Scheme"], backends);
    for c in bench.ours().filter(|c| !matches!(c.kind, Kind::Fixed(_))) {
        for call in [Call::OneShot, Call::Open] {
            let case = Case::new(c.name, LOOP, Backend::Portable).by(call);
            let cell = |&backend: &Backend| {
                let (ns, (least, bound)) =
                    (bench.ns(case.on(backend)), limit(bench, case.on(backend))?);
                let flag = if least / ns < 0.85 { " !" } else { "" };
                Some(format!(
                    "{}, {} of {bound}{flag}",
                    figure(LOOP as f64 / ns),
                    percent(least / ns)
                ))
            };
            let has_limit = c.bounding_work().is_some();
            if has_limit && c.interface(call).is_some() && bench.filter.has_call(call) {
                rows.push(&[&case.who()], backends.iter().filter_map(cell));
            }
        }
    }
    let about = "GB/s on 128 KiB, and the share of the back end's bound. `!` marks less than 85%.";
    report.section("Long-message loops", about, &rows);
}

/// A table whose rows start with a case, and are sorted by a key, lowest first.
fn ranked<const N: usize>(figures: [&str; N], mut found: Vec<(f64, Case, [String; N])>) -> Rows {
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut rows = Rows::new(&["What", "Messages", "Back end"], figures);
    for (_, case, figures) in found {
        rows.push(
            &[&case.who(), &case.messages(), &case.backend.to_string()],
            figures,
        );
    }
    rows
}

fn distances(bench: &Bench, cases: &[Case], report: &mut Report) {
    let distance = |&case: &Case| {
        let (ns, (least, bound)) = (bench.ns(case), limit(bench, case)?);
        let plain = Case::new(case.scheme, case.len, case.backend);
        let relative = format!("{:.2}×", bench.ns(plain) / ns);
        Some((
            least / ns,
            case,
            [duration(ns), relative, percent(least / ns), bound.into()],
        ))
    };
    let found = Vec::from_iter(cases.iter().filter_map(distance));
    // Apart, or the fixed costs of the shortest messages would bury everything else.
    let (short, long) = found.into_iter().partition(|(_, case, _)| case.len < KIB);
    let about = "The limit counts only AES rounds and reading. Plain calls are aligned, one-shot \
                 and independent.";
    for (title, found) in [("from 1 KiB", long), ("under 1 KiB", short)] {
        let rows = ranked(["Time", "Of plain speed", "Of limit", "Limit"], found);
        report.long_section(&format!("Furthest from the limit, {title}"), about, &rows);
    }
}

fn cliffs(bench: &Bench, series: &[Vec<Case>], report: &mut Report) {
    let mut found = Vec::new();
    for pair in series.iter().flat_map(|cases| cases.windows(2)) {
        let (shorter, longer) = (bench.ns(pair[0]), bench.ns(pair[1]));
        let growth = pair[1].len.max(16) as f64 / pair[0].len.max(16) as f64;
        let limits = [pair[0], pair[1]].map(|case| limit(bench, case).map_or(1.0, |l| l.0));
        // One more block, or a further cache, is a step that no code avoids.
        let fair = shorter * growth.max(limits[1] / limits[0]);
        let (excess, slow, fast) = match shorter > longer {
            true => (shorter / longer, pair[0], pair[1]),
            false => (longer / fair, pair[1], pair[0]),
        };
        if excess > NOTABLE && (longer - shorter).abs() > NOISE {
            let times = [slow, fast].map(|case| duration(bench.ns(case)));
            let [slow_time, fast_time] = times;
            found.push((
                -excess,
                slow,
                [
                    slow_time,
                    fast.messages(),
                    fast_time,
                    format!("{excess:.2}×"),
                ],
            ));
        }
    }
    let about = "A message that takes longer than the next longer one, or whose time grew from the \
                 next shorter one by more than its length and its limit did.";
    report.long_section(
        "Cliffs",
        about,
        &ranked(["Time", "Neighbour", "Its time", "Excess"], found),
    );
}

fn inversions(bench: &Bench, cases: &[Case], backends: &[Backend], report: &mut Report) {
    let inversion = |&case: &Case| {
        let ns = bench.ns(case);
        let narrower = backends
            .iter()
            .take_while(|&&backend| backend != case.backend);
        let (best, best_ns) = bench.fastest(narrower.map(|&backend| case.on(backend)))?;
        let excess = ns / best_ns;
        let figures = [
            duration(ns),
            best.backend.to_string(),
            duration(best_ns),
            format!("{excess:.2}×"),
        ];
        (excess > NOTABLE && ns - best_ns > NOISE).then_some((-excess, case, figures))
    };
    let found = cases.iter().filter_map(inversion).collect();
    let rows = ranked(["Time", "Loses to", "Its time", "Excess"], found);
    report.long_section(
        "Wide back ends that lose",
        "Each beside the best narrower one.",
        &rows,
    );
}
