//! What a reader must know about the run to trust its figures.

use super::figures::figure;
use crate::bench::Bench;
use crate::case::{Case, KIB};
use crate::implementations::limits::{CYCLES, OPERATIONS};
use crate::implementations::peers::OPTIONAL;
use crate::measure::QUANTILE;
use aes_round::Backend;
use sysinfo::{CpuRefreshKind, RefreshKind, System};

pub fn processor() -> String {
    let refresh = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system = System::new_with_specifics(refresh).ok();
    let cpu = system.as_ref().and_then(|system| system.cpus().first());
    let brand = cpu.map(|cpu| cpu.brand().trim());
    brand.unwrap_or("unknown").into()
}

/// Cycles per nanosecond.
pub fn clock(bench: &Bench) -> f64 {
    OPERATIONS as f64 / bench.ns(Case::new(CYCLES, OPERATIONS, Backend::Portable))
}

fn has_vaes(backend: Backend) -> bool {
    matches!(backend, Backend::Vaes256 | Backend::Vaes512)
}

pub fn describe(bench: &Bench) -> Vec<(&'static str, String)> {
    let backends: Vec<_> = Backend::available().map(|b| b.to_string()).collect();
    let (arch, ghz) = (std::env::consts::ARCH, figure(clock(bench)));
    let mut lines = vec![
        (
            "Processor",
            format!("{} ({arch}), measured at {ghz} GHz", processor()),
        ),
        ("Back ends, best last", backends.join(", ")),
        (
            "Times",
            format!("the {QUANTILE} quantile of interleaved samples"),
        ),
    ];
    if let Some(flags) = option_env!("RUSTFLAGS").filter(|flags| !flags.is_empty()) {
        lines.push(("RUSTFLAGS", flags.into()));
    }
    if cfg!(debug_assertions) {
        lines.push(("Warning", "this is not a release build".into()));
    }
    let absent = OPTIONAL
        .iter()
        .filter(|(name, _)| bench.find(name).is_none());
    let unpackaged = ["libhiae's HiAEx4", "intel-ipsec-mb's development version"];
    let absent = Vec::from_iter(absent.map(|&(_, peer)| peer).chain(unpackaged));
    lines.push(("Peers not timed", absent.join(", ")));
    #[cfg(target_arch = "x86_64")]
    if !is_x86_feature_detected!("sha") {
        lines.push((
            "Warning",
            "SHA-256 has no SHA-NI here, which flatters Areion".into(),
        ));
    }
    if Backend::available().any(has_vaes) {
        let ns = |name| bench.ns(Case::new(name, 16 * KIB, Backend::Portable));
        let gain = ns("AEGIS-128L MAC") / ns("AEGIS-128X2 MAC");
        let conclusion = match gain {
            1.3.. => "so it has its VAES code",
            _ => "SO IT SEEMS TO LACK ITS VAES CODE; see the README of the benchmarks",
        };
        lines.push((
            "AEGIS",
            format!("128X2 runs at {gain:.2}× 128L, {conclusion}"),
        ));
    }
    lines
}
