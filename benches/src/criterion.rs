//! The implementations under criterion, as `group/scheme/bytes`.

use crate::case::{Call, Case, HUGE, SIZES, ascii};
use crate::implementation::{Implementation, Kind};
use aes_round::Backend;
use criterion::{BenchmarkId, Criterion, Throughput};
use std::time::Duration;

pub fn run(all: &[Implementation]) {
    // Brief, since there are hundreds. The command line overrides this.
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(300))
        .sample_size(10)
        .nresamples(2000)
        .configure_from_args();

    let every_size = [&[16][..], &SIZES, &[HUGE]].concat();
    let groups: [(_, _, _, &[usize]); 8] = [
        ("mac", Some(Kind::Mac), Call::OneShot, &every_size),
        ("key-setup", None, Call::KeySetup, &[]),
        ("batch", None, Call::Batch, &[64, 1500]),
        ("seal", Some(Kind::Aead), Call::OneShot, &SIZES),
        ("open", Some(Kind::Aead), Call::Open, &SIZES),
        ("hash", Some(Kind::Hash), Call::OneShot, &SIZES),
        ("block-256", Some(Kind::Fixed(32)), Call::OneShot, &[]),
        ("block-512", Some(Kind::Fixed(64)), Call::OneShot, &[]),
    ];
    for (name, kind, call, sizes) in groups {
        let mut group = criterion.benchmark_group(name);
        for implementation in all.iter().filter(|c| kind.is_none_or(|k| k == c.kind)) {
            let Some(interface) = implementation.interface(call) else {
                continue;
            };
            for len in implementation.sizes(call, sizes) {
                let case = Case::new(implementation.name, len, Backend::current()).by(call);
                let scheme = ascii(case.scheme);
                let id = if call == Call::KeySetup {
                    BenchmarkId::from_parameter(scheme)
                } else {
                    group.throughput(Throughput::Bytes((len * interface.messages) as u64));
                    BenchmarkId::new(scheme, len)
                };
                // Prepared on first use, so that what a filter leaves out costs nothing.
                let mut timed = None;
                group.bench_function(id, |bencher| {
                    bencher.iter_custom(timed.get_or_insert_with(|| (interface.prepare)(case)));
                });
            }
        }
        group.finish();
    }
    criterion.final_summary();
}
