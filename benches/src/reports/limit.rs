//! The least time that a case could take on its back end.

use crate::bench::Bench;
use crate::case::{Call, Case, KIB, Traffic};
use crate::implementations::limits::{CHAIN, OPERATIONS, READING, ROUNDS};

/// The nanoseconds per operation of one of the [limits](crate::implementations::limits).
pub fn per_operation(bench: &Bench, name: &'static str, like: Case) -> f64 {
    bench.ns(Case::new(name, OPERATIONS, like.backend)) / OPERATIONS as f64
}

/// The highest of three bounds in nanoseconds, and its name. `None` unless the code is ours.
pub fn limit(bench: &Bench, case: Case) -> Option<(f64, &'static str)> {
    let work = bench.find(case.scheme)?.bounding_work()?;
    if case.call == Call::KeySetup {
        return None;
    }
    let blocks = (case.len + case.ad).div_ceil(work.block) as f64;
    let lanes = if case.call.is_batch() {
        4
    } else {
        work.lanes.min(4)
    };
    let narrow = per_operation(
        bench,
        ROUNDS[lanes.next_power_of_two().ilog2() as usize],
        case,
    );
    let wide = per_operation(bench, ROUNDS[2], case);
    let rounds = blocks * work.narrow * narrow + (blocks * work.wide + work.fixed) * wide;

    // The chains of different messages overlap in a batch, and if they are short and independent.
    let overlap = case.call.is_batch() || (case.len < 4 * KIB && case.traffic != Traffic::Chained);
    let chain = if overlap {
        0.0
    } else {
        blocks * work.chain * per_operation(bench, CHAIN, case)
    };
    let reading = bench.ns(Case::new(READING, case.len, case.backend));

    let bounds = [
        (rounds, "AES units"),
        (chain, "AES latency"),
        (reading, "reading"),
    ];
    bounds.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))
}
