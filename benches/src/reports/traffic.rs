//! Input that is not uniform, valid and cached.

use super::figures::duration;
use super::{Report, Rows};
use crate::bench::Bench;
use crate::case::{Call, Case, KIB, Traffic, size};
use crate::implementation::Kind;
use aes_round::Backend;

/// One scheme for each batch kernel, and one whose batches are single calls.
const BATCH_SCHEMES: [&str; 8] = [
    "LeMac",
    "LeMac-x2",
    "PetitMac",
    "SMAC-1",
    "Smac256",
    "AES-256-CTR-SMAC-1",
    "AEGIS-128L",
    "Areion512-MD",
];

const JOB_COUNTS: [usize; 7] = [2, 3, 4, 6, 8, 17, 32];

pub fn write(bench: &Bench, backend: Backend, report: &mut Report) {
    write_mixed_and_uncached(bench, backend, report);
    write_batch_gains(bench, backend, report);
    write_invalid_tags(bench, backend, report);
    write_page_ends(bench, backend, report);
}

fn is_selected(bench: &Bench, case: Case) -> bool {
    bench.interface(case).is_some() && bench.filter.has(case)
}

/// For each scheme and batch call, a list per kind of traffic, with a case per count of jobs.
pub fn list_batch_cases(bench: &Bench, backend: Backend) -> Vec<Vec<Vec<Case>>> {
    let mut lists = Vec::new();
    for c in BATCH_SCHEMES.iter().filter_map(|name| bench.find(name)) {
        for call in [Call::Batch, Call::VerifyBatch, Call::OpenBatch] {
            let case = Case::new(c.name, 0, backend).by(call);
            let mut cases = vec![case.at(16), case.at(200), case.at(1500), case.mixed(c.kind)];
            // Making the tags to verify would bring the messages into the caches.
            if call == Call::Batch {
                cases.push(case.at(4 * KIB).with(Traffic::Uncached));
            }
            cases.retain(|&case| is_selected(bench, case));
            let with_counts = |case| {
                JOB_COUNTS
                    .map(|count| Case {
                        jobs: Some(count),
                        ..case
                    })
                    .into()
            };
            lists.push(cases.into_iter().map(with_counts).collect());
        }
    }
    lists
}

fn write_mixed_and_uncached(bench: &Bench, backend: Backend, report: &mut Report) {
    for (title, kind, headers) in [
        ("MACs", Kind::Mac, ["Mixed traffic", "4 KiB, uncached"]),
        ("AEADs", Kind::Aead, ["Sealing", "Opening"]),
    ] {
        let mut rows = Rows::new(&["Per message"], headers);
        for c in bench.all.iter().filter(|c| c.kind == kind) {
            for case in [Call::OneShot, Call::Batch]
                .map(|call| Case::new(c.name, 0, backend).by(call).mixed(kind))
            {
                let second = match (kind, case.call) {
                    (Kind::Mac, _) => case.at(4 * KIB).with(Traffic::Uncached),
                    (_, Call::Batch) => case.by(Call::OpenBatch),
                    _ => case.by(Call::Open),
                };
                if is_selected(bench, case) {
                    rows.push(
                        &[&case.who()],
                        [case, second].map(|case| duration(bench.ns(case))),
                    );
                }
            }
        }
        let about = "Mixed traffic has 40 to 1500 B, mostly under 130 B, and in an AEAD a 13-byte \
                     header. Only batches also have seven keys, and open 10% invalid tags.";
        report.section(
            &format!("{title} on mixed traffic ({backend})"),
            about,
            &rows,
        );
    }
}

fn write_batch_gains(bench: &Bench, backend: Backend, report: &mut Report) {
    let mut rows = Rows::new(
        &["What", "Messages"],
        JOB_COUNTS.map(|count| format!("{count} jobs")),
    );
    for cases in list_batch_cases(bench, backend).concat() {
        let format_gain = |&case: &Case| {
            format!(
                "{:.2}×",
                bench.ns(case.by(case.call.to_singles())) / bench.ns(case)
            )
        };
        let messages = Case {
            jobs: None,
            ..cases[0]
        }
        .messages();
        rows.push(&[&cases[0].who(), &messages], cases.iter().map(format_gain));
    }
    let about = "The speed of a batch, relative to single calls on the same jobs.";
    report.section(
        &format!("Batches against single calls ({backend})"),
        about,
        &rows,
    );
}

/// A table of times, each relative to that of the baseline for its case.
fn tabulate_slowdowns(
    bench: &Bench,
    cases: impl Iterator<Item = Case>,
    lens: &[usize],
    get_baseline: impl Fn(Case) -> Case,
) -> Rows {
    let mut rows = Rows::new(&["What"], lens.iter().map(|&len| size(len)));
    for case in cases.filter(|&case| is_selected(bench, case)) {
        let format_slowdown =
            |case| format!("{:.2}×", bench.ns(case) / bench.ns(get_baseline(case)));
        rows.push(
            &[&case.who()],
            lens.iter().map(|&len| format_slowdown(case.at(len))),
        );
    }
    rows
}

fn write_invalid_tags(bench: &Bench, backend: Backend, report: &mut Report) {
    let cases = bench
        .ours()
        .map(|c| Case::new(c.name, 64, backend).by(Call::Reject));
    let rows = tabulate_slowdowns(bench, cases, &[16, 64, 1500, 16 * KIB], |case| {
        let is_mac = bench.interface(case.by(Call::Verify)).is_some();
        case.by(if is_mac { Call::Verify } else { Call::Open })
    });
    let about = "The time of a rejection, relative to that of a success.";
    report.section(&format!("Invalid tags ({backend})"), about, &rows);
}

/// A masked access that reaches a page that is not resident takes a microcode assist.
fn write_page_ends(bench: &Bench, backend: Backend, report: &mut Report) {
    let single = ["SMAC-1×16", "LeMac-x2"].map(|name| Case::new(name, 64, backend));
    let batch = BATCH_SCHEMES.map(|name| Case::new(name, 64, backend).by(Call::Batch));
    let cases = single.into_iter().chain(batch).map(|case| Case {
        is_at_page_end: true,
        ..case
    });
    let rows = tabulate_slowdowns(bench, cases, &[0, 64, 100, 4 * KIB], |case| Case {
        is_at_page_end: false,
        ..case
    });
    let about =
        "The time of messages that end before a page that is not resident, relative to others.";
    report.section(&format!("Page ends ({backend})"), about, &rows);
}
