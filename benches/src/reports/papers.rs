//! The papers' own tables, with this machine's figures beside the published ones.

use super::figures::figure;
use super::{Report, Rows, machine};
use crate::bench::Bench;
use crate::case::Call::{Batch, OneShot, Open, Owning};
use crate::case::{Call, Case, KIB, Traffic, size};
use crate::implementation::Kind;

struct Published {
    title: &'static str,
    about: &'static str,
    /// Empty for functions of a fixed size.
    sizes: &'static [usize],
    ad: usize,
    traffic: Traffic,
    /// Converts the paper's unit to cycles per byte.
    to_cpb: fn(f64) -> f64,
    rows: &'static [(&'static str, Call, &'static [f64])],
}

const PLAIN: Published = Published {
    title: "",
    about: "",
    sizes: &[],
    ad: 0,
    traffic: Traffic::Steady,
    to_cpb: |cpb| cpb,
    rows: &[],
};

#[rustfmt::skip]
const TABLES: [Published; 12] = [
    Published {
        title: "LeMac paper, Table 4: AMD Zen 3 (EPYC 7513)",
        about: "Bariant et al., ToSC 2024(2). Its LeMac is today's LeMac-0, so both stand beside that row.",
        sizes: &[KIB, 16 * KIB, 256 * KIB],
        rows: &[
            ("LeMac", OneShot, &[0.309, 0.085, 0.072]),
            ("LeMac-0", OneShot, &[0.309, 0.085, 0.072]),
            ("Jean-Nikolić", OneShot, &[0.312, 0.111, 0.098]),
            ("PetitMac", OneShot, &[0.655, 0.510, 0.501]),
        ],
        ..PLAIN
    },
    Published {
        title: "LeMac paper, Table 4: Intel Ice Lake (Xeon Gold 5320)",
        about: "The same measurements, beside another of the paper's processors.",
        sizes: &[KIB, 16 * KIB, 256 * KIB],
        rows: &[
            ("LeMac", OneShot, &[0.289, 0.082, 0.068]),
            ("LeMac-0", OneShot, &[0.289, 0.082, 0.068]),
            ("Jean-Nikolić", OneShot, &[0.307, 0.126, 0.113]),
            ("PetitMac", OneShot, &[0.521, 0.384, 0.376]),
        ],
        ..PLAIN
    },
    Published {
        title: "LeMac paper, Table 2: Intel Tiger Lake (Core i5-1135G7)",
        about: "The paper times its candidates' steps, and we time whole MACs on our readings of them.",
        sizes: &[16 * KIB, 256 * KIB],
        rows: &[
            ("Candidate-C1", OneShot, &[0.079, 0.068]),
            ("Candidate-C2", OneShot, &[0.086, 0.080]),
            ("Candidate-C3", OneShot, &[0.104, 0.099]),
            ("Candidate-C4", OneShot, &[0.180, 0.175]),
        ],
        ..PLAIN
    },
    Published {
        title: "Jean-Nikolić paper, Table 3: Intel Skylake (Core i5-6200U)",
        about: "The paper times the steps of its Figures 5 to 10. We time whole MACs, on designs \
                of the same sizes and cost that our search found.",
        sizes: &[64 * KIB],
        rows: &[
            ("Ring-S6-A6", OneShot, &[0.188]),
            ("Ring-S7-A6", OneShot, &[0.188]),
            ("Ring-S8-A6", OneShot, &[0.188]),
            ("Ring-S9-A9", OneShot, &[0.188]),
            ("Ring-S7-A5", OneShot, &[0.156]),
            ("Ring-S8-A5", OneShot, &[0.156]),
        ],
        ..PLAIN
    },
    Published {
        title: "SMAC paper, Table 7: Intel Tiger Lake (Core i5-1145G7)",
        about: "Wang et al. The paper times the compression alone, and we time whole messages.",
        sizes: &[1024 * KIB],
        rows: &[
            ("SMAC-1", OneShot, &[0.226]),
            ("SMAC-1×4", OneShot, &[0.059]),
            ("SMAC-1×8", OneShot, &[0.037]),
            ("SMAC-1×16", OneShot, &[0.035]),
        ],
        ..PLAIN
    },
    Published {
        title: "SMAC paper, Table 8: Intel Tiger Lake (Core i5-1145G7)",
        about: "The paper gives Gbit/s, converted here at the 4.4 GHz that its Table 7 implies. \
                The owning rows include the subkeys.",
        sizes: &[64, 256, KIB, 4 * KIB, 16 * KIB, 64 * KIB, 256 * KIB],
        to_cpb: |gbps| 8.0 * 4.4 / gbps,
        rows: &[
            ("SMAC-1", OneShot, &[19.1, 65.0, 113.0, 142.0, 152.0, 155.0, 156.0]),
            ("SMAC-3/4", OneShot, &[18.4, 58.0, 90.0, 104.0, 108.0, 109.0, 109.0]),
            ("SMAC-1/2", OneShot, &[18.4, 44.0, 63.0, 70.0, 72.0, 73.0, 73.0]),
            ("SMAC-1×4", OneShot, &[10.6, 41.0, 134.0, 315.0, 493.0, 564.0, 579.0]),
            ("SMAC-1×8", OneShot, &[10.6, 41.0, 150.0, 415.0, 723.0, 877.0, 925.0]),
            ("LeMac", OneShot, &[8.2, 31.0, 104.0, 251.0, 410.0, 431.0, 455.0]),
            ("LeMac", Owning, &[2.6, 10.0, 38.0, 124.0, 293.0, 396.0, 445.0]),
            ("PetitMac", OneShot, &[13.3, 47.0, 73.0, 85.0, 89.0, 90.0, 90.0]),
            ("PetitMac", Owning, &[3.4, 12.0, 35.0, 64.0, 82.0, 88.0, 90.0]),
        ],
        ..PLAIN
    },
    Published {
        title: "Areion paper, Table 8: Intel Ice Lake (Core i7-1068NG7)",
        about: "Isobe et al., ePrint 2023/794. One block. Ours is the latency of a call, from memory to memory.",
        traffic: Traffic::Chained,
        rows: &[
            ("Areion-256", OneShot, &[1.92]),
            ("Areion-256 inverse", OneShot, &[2.84]),
            ("Areion-512", OneShot, &[1.09]),
            ("Areion-512 inverse", OneShot, &[2.52]),
        ],
        ..PLAIN
    },
    Published {
        title: "Areion paper, Table 9: Intel Ice Lake (Core i7-1068NG7)",
        about: "Blocks in parallel: eight in the paper, and a slice of 256 here.",
        rows: &[
            ("Areion-256", Batch, &[0.55]),
            ("Areion-256 inverse", Batch, &[0.66]),
            ("Areion-512", Batch, &[0.64]),
            ("Areion-512 inverse", Batch, &[1.24]),
        ],
        ..PLAIN
    },
    Published {
        title: "Areion paper, Table 10: Intel Ice Lake (Core i7-1068NG7)",
        about: "One block. Ours is the latency of a call, from memory to memory.",
        traffic: Traffic::Chained,
        rows: &[("Areion256-DM", OneShot, &[2.01]), ("Areion512-DM", OneShot, &[1.05])],
        ..PLAIN
    },
    Published {
        title: "Areion paper, Table 11: Intel Ice Lake (Core i7-1068NG7)",
        about: "The hash of any length.",
        sizes: &[64, 128, 256, 512, KIB, 2 * KIB, 4 * KIB],
        rows: &[("Areion512-MD", OneShot, &[1.99, 2.35, 2.54, 2.60, 2.63, 2.65, 2.66])],
        ..PLAIN
    },
    Published {
        title: "Areion paper, Table 13: Intel Ice Lake (Core i7-1068NG7)",
        about: "With 256 bytes of associated data. We count them as bytes, as the paper's figures suggest.",
        ad: 256,
        rows: &[("Areion512-KWF", OneShot, &[2.38]), ("Areion512-KWF", Open, &[2.38])],
        ..PLAIN
    },
    Published {
        title: "Areion paper, Table 14: Intel Ice Lake (Core i7-1068NG7)",
        about: "With 128 bytes of associated data. We count them as bytes, as the paper's figures suggest.",
        sizes: &[64, 128, 256, 512, KIB, 2 * KIB],
        ad: 128,
        rows: &[
            ("Areion256-OPP", OneShot, &[1.95, 1.52, 1.22, 1.03, 0.88, 0.80]),
            ("Areion256-OPP", Open, &[2.10, 2.03, 1.46, 1.32, 1.20, 1.14]),
            ("Areion256-OTR", OneShot, &[2.23, 1.82, 1.29, 1.06, 0.91, 0.82]),
            ("Areion256-OTR", Open, &[2.23, 1.82, 1.45, 1.26, 1.15, 1.08]),
        ],
        ..PLAIN
    },
];

pub fn write(bench: &Bench, report: &mut Report) {
    report.markdown += "\nEach cell is cycles per byte here, then the published figure in brackets. \
        Cycles are estimated: they are the time multiplied by the clock rate, which is measured in \
        the same run on a chain of one-cycle integer operations. A processor that slows down for \
        wide vectors takes fewer cycles than shown.\n";
    for backend in bench.filter.backends() {
        for table in &TABLES {
            let selected = table
                .sizes
                .iter()
                .filter(|&&len| bench.filter.has_size(len));
            let mut header = Vec::from_iter(selected.map(|&len| size(len)));
            if table.sizes.is_empty() {
                header.push("One input".into());
            }
            let mut rows = Rows::new(&["Scheme"], header);
            for &(scheme, call, published) in table.rows {
                let sizes = match bench.find(scheme).map(|c| c.kind) {
                    None => continue,
                    Some(Kind::Fixed(len)) => vec![len],
                    Some(_) => table.sizes.to_vec(),
                };
                let case = Case::new(scheme, 0, backend).by(call).with(table.traffic);
                let cases = sizes.iter().map(|&len| Case {
                    len,
                    ad: table.ad,
                    ..case
                });
                let cell = |(case, &published): (Case, &f64)| {
                    let cpb = bench.ns(case) * machine::clock(bench) / (case.len + case.ad) as f64;
                    format!("{} ({})", figure(cpb), figure((table.to_cpb)(published)))
                };
                let selected = cases
                    .zip(published)
                    .filter(|(case, _)| bench.filter.has(*case));
                let cells = Vec::from_iter(selected.map(cell));
                if !cells.is_empty() {
                    rows.push(&[&case.who()], cells);
                }
            }
            report.section(
                table.title,
                &format!("{} Ours runs on {backend}.", table.about),
                &rows,
            );
        }
    }
}
