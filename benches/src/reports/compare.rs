//! Ours beside the peers.

use super::chart::{Chart, Series};
use super::figures::{duration, figure};
use super::{Report, Rows, machine, targets, traffic};
use crate::bench::Bench;
use crate::case::{Call, Case, HUGE, SIZES, size};
use crate::implementation::{Implementation, Kind};
use crate::implementations::limits::READING;
use aes_round::Backend;

struct Contest {
    title: &'static str,
    file: &'static str,
    kind: Kind,
    /// Ours enter with each of these. The peers enter with the last, or else one-shot.
    calls: &'static [Call],
    sizes: &'static [usize],
}

const WITH_HUGE: &[usize] = &[SIZES[0], SIZES[1], SIZES[2], SIZES[3], SIZES[4], HUGE];

#[rustfmt::skip]
const CONTESTS: [Contest; 12] = [
    Contest { title: "MACs", file: "macs", kind: Kind::Mac, calls: &[Call::OneShot], sizes: WITH_HUGE },
    Contest { title: "MACs, ours in batches of 32", file: "batches", kind: Kind::Mac, calls: &[Call::Batch], sizes: &[64, 256, 1500] },
    Contest { title: "MACs by clone, chain_update and verify_slice", file: "drop-in", kind: Kind::Mac, calls: &[Call::DropIn], sizes: &[64, 256, 1500] },
    Contest { title: "MACs by clone, update and verify_slice", file: "clone-update", kind: Kind::Mac, calls: &[Call::CloneUpdate], sizes: &[64, 256, 1500] },
    Contest { title: "MACs with a new key for each message", file: "new-key", kind: Kind::Mac, calls: &[Call::NewKey], sizes: &[64, 256, 1500] },
    Contest { title: "Keyrings, signing and verifying", file: "keyring", kind: Kind::Mac, calls: &[Call::Keyring], sizes: &[64, 256, 1500] },
    Contest { title: "MACs with a fixed nonce", file: "fixed-nonce", kind: Kind::Mac, calls: &[Call::Reset], sizes: &[64, 256, 1500] },
    Contest { title: "AEADs, sealing", file: "seal", kind: Kind::Aead, calls: &[Call::OneShot], sizes: &SIZES },
    Contest { title: "AEADs, opening", file: "open", kind: Kind::Aead, calls: &[Call::Open], sizes: &SIZES },
    Contest { title: "AEADs, ours sealing batches of 32", file: "seal-batches", kind: Kind::Aead, calls: &[Call::Batch], sizes: &[64, 256, 1500] },
    Contest { title: "AEADs, ours opening batches of 32", file: "open-batches", kind: Kind::Aead, calls: &[Call::OpenBatch], sizes: &[64, 256, 1500] },
    Contest { title: "Hashes", file: "hashes", kind: Kind::Hash, calls: &[Call::Batch, Call::OneShot], sizes: &SIZES },
];

pub fn write(bench: &Bench, report: &mut Report) {
    for backend in bench.filter.backends() {
        for contest in &CONTESTS {
            contest.write(bench, backend, report);
        }
        single_figures(bench, backend, report);
        traffic::write(bench, backend, report);
    }
    targets::write(bench, report);
}

impl Contest {
    /// The selected schemes of ours, then their peers: the named ones, or else all.
    fn entries(&self, bench: &Bench, backend: Backend) -> (Vec<Case>, Vec<Case>) {
        let filter = &bench.filter;
        let entry = |c: &Implementation, call| Case::new(c.name, 0, backend).by(call);
        let mut ours = Vec::new();
        for c in bench.ours().filter(|c| c.kind == self.kind) {
            let calls = self
                .calls
                .iter()
                .rev()
                .filter(|&&call| filter.has_call(call));
            ours.extend(calls.filter_map(|&call| c.interface(call).map(|_| entry(c, call))));
        }

        let peers = bench
            .all
            .iter()
            .filter(|c| c.kind == self.kind && !c.is_ours());
        let named = peers.clone().any(|c| filter.has_scheme(c.name));
        let last = self.calls[self.calls.len() - 1];
        let alone = named && filter.has_call(last) && matches!(last, Call::OneShot | Call::Open);
        if ours.is_empty() && !alone {
            return Default::default();
        }
        let peers = peers.filter(|c| !named || filter.has_scheme(c.name));
        // A drop-in stands only beside what it replaces.
        let is_drop_in = matches!(
            last,
            Call::DropIn | Call::CloneUpdate | Call::NewKey | Call::Keyring
        );
        let peers = peers.filter(|c| !is_drop_in || c.interface(last).is_some());
        let single = if last == Call::OpenBatch {
            Call::Open
        } else {
            Call::OneShot
        };
        let peers = peers.map(|c| entry(c, c.interface(last).map_or(single, |i| i.call)));
        (ours, peers.collect())
    }

    fn write(&self, bench: &Bench, backend: Backend, report: &mut Report) {
        let (ours, peers) = self.entries(bench, backend);
        let sizes = bench.filter.sizes_or(self.sizes);
        if peers.is_empty() {
            return;
        }
        let best_peer = |len| {
            bench
                .fastest(peers.iter().map(|p| p.at(len)))
                .map(|best| best.1)
        };
        let mut times = Rows::new(&["Per message"], sizes.iter().map(|&len| size(len)));
        let mut speeds = Rows::new(&["GB/s"], sizes.iter().map(|&len| size(len)));
        let mut series = Vec::new();
        let reading = (self.file == "macs").then_some(Case::new(READING, 0, backend));

        for &entry in ours.iter().chain(&peers).chain(&reading) {
            // A batch of huge messages would take gigabytes.
            let timed =
                |len| (!entry.call.is_batch() || len < HUGE / 32).then(|| bench.ns(entry.at(len)));
            let timings = Vec::from_iter(sizes.iter().map(|&len| (len, timed(len))));
            let gbps = Vec::from_iter(timings.iter().map(|&(len, ns)| Some(len as f64 / ns?)));
            let name = if self.calls == [entry.call] && entry.call != Call::Reset {
                entry.scheme.into()
            } else {
                entry.who()
            };
            let is_ours = ours.contains(&entry);
            let label = if is_ours {
                format!("**{name}**")
            } else {
                name.clone()
            };
            let cell = |&(len, ns): &(usize, Option<f64>)| {
                Some(format!("{} {:5.2}×", duration(ns?), best_peer(len)? / ns?))
            };
            times.push(
                &[&label],
                timings.iter().map(|t| cell(t).unwrap_or_default()),
            );
            speeds.push(
                &[&label],
                gbps.iter().map(|v| v.map(figure).unwrap_or_default()),
            );
            if entry.scheme != READING {
                series.push(Series {
                    name,
                    is_ours,
                    gbps,
                });
            }
        }

        let title = format!("{} ({backend})", self.title);
        let about = "Ours are in bold. Beside each time is the speed relative to the best peer.";
        report.section(&title, about, &times);
        report.markdown += &format!("\n{}\n", speeds.markdown(usize::MAX));
        report.charts.push(Chart {
            file: format!("{}-{backend}.svg", self.file),
            title: format!("{}: {}, {backend}", self.title, machine::processor()),
            sizes,
            series,
        });
    }
}

/// The calls that have only one size.
fn single_figures(bench: &Bench, backend: Backend, report: &mut Report) {
    let mut fixed = Rows::new(&["Function", "Input"], ["One", "In bulk"]);
    let mut keys = Rows::new(&["Scheme"], ["Time"]);
    for c in &bench.all {
        let cell = |call, len| {
            let case = Case::new(c.name, len, backend).by(call);
            let selected = bench.filter.has(case) && c.interface(call).is_some();
            selected.then(|| duration(bench.ns(case)))
        };
        if let Kind::Fixed(len) = c.kind {
            let cells = [Call::OneShot, Call::Batch].map(|call| cell(call, len));
            if cells.iter().any(Option::is_some) {
                fixed.push(&[c.name, &size(len)], cells.map(Option::unwrap_or_default));
            }
        }
        if let Some(time) = cell(Call::KeySetup, 0) {
            keys.push(&[c.name], [time]);
        }
    }
    report.section(
        &format!("Fixed-size functions ({backend})"),
        "Time per input.",
        &fixed,
    );
    report.section(
        &format!("Key set-up ({backend})"),
        "Expanding a key and dropping it.",
        &keys,
    );
}
