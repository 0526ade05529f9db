//! Numbers as the reports print them.

/// Three significant digits, or all those before the point.
pub fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{value:.decimals$}")
}

pub fn duration(ns: f64) -> String {
    match ns {
        1e6.. => format!("{} ms", figure(ns / 1e6)),
        1e3.. => format!("{} µs", figure(ns / 1e3)),
        _ => format!("{} ns", figure(ns)),
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}
