//! Times each family on 16 KiB, on the best back end.

use crate::list::Family;
use std::hint::black_box;
use std::time::{Duration, Instant};

const LEN: usize = 16 << 10;

#[repr(align(64))]
struct Message([u8; LEN]);

/// Prints each name and its bytes per nanosecond, with a tab between them.
pub fn print(families: &[Family]) {
    let mut message = Box::new(Message([1; LEN]));
    for family in families {
        let mut call = (family.timed)();
        let mut time = |count: u32| {
            let start = Instant::now();
            for _ in 0..count {
                call(black_box(&mut message.0));
            }
            start.elapsed()
        };
        let mut count = 1;
        while time(count) < Duration::from_micros(500) {
            count *= 2;
        }
        // Other work on the machine can only add time.
        let best = (0..20).map(|_| time(count)).min().unwrap();
        let speed = LEN as f64 * f64::from(count) / best.as_nanos() as f64;
        println!("{}\t{speed}", family.name);
    }
}
