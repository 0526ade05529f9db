//! Prints a table of nanoseconds per message. `scripts/check wasm-speed` runs it under node.

mod implementations;

use implementations::{BLAKE3, Call, HMAC};
use std::{array, hint::black_box};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn print_line(start: *const u8, len: usize);
}

const LENGTHS: [usize; 4] = [64, 256, 1500, 16384];

/// Each case runs this often, in turn with all others, and its best time counts. That leaves out
/// the engine's first, unoptimised code.
const SAMPLES: usize = 60;

const BYTES_PER_SAMPLE: usize = 128 << 10;

type Row = [f64; LENGTHS.len()];

fn nanoseconds(call: &Call, message: &mut [u8]) -> f64 {
    let calls = BYTES_PER_SAMPLE / (message.len() + 256);
    let start = milliseconds();
    for _ in 0..calls {
        call(black_box(message));
    }
    (milliseconds() - start) * 1e6 / calls as f64
}

fn print(line: &str) {
    print_line(line.as_ptr(), line.len());
}

fn print_row(name: &str, row: Row, decimals: usize) {
    let cells = row.map(|figure| format!("{figure:.decimals$}"));
    print(&format!("| {name} | {} |", cells.join(" | ")));
}

fn main() {
    let [mut all, others] = implementations::list_implementations();
    let ours = all.len();
    all.extend(others);

    let mut rows = vec![[f64::INFINITY; LENGTHS.len()]; all.len()];
    let mut messages = LENGTHS.map(|len| vec![0x5a; len]);
    for _ in 0..SAMPLES {
        for ((_, call), row) in all.iter().zip(&mut rows) {
            for (best, message) in row.iter_mut().zip(&mut messages) {
                *best = best.min(nanoseconds(call, message));
            }
        }
    }

    let lengths = LENGTHS.map(|len| format!("{len} B")).join(" | ");
    let backend = aes_round::Backend::current();
    print(&format!("| Nanoseconds on `{backend}` | {lengths} |"));
    print(&format!("|---|{}", "--:|".repeat(LENGTHS.len())));
    for ((name, _), row) in all.iter().zip(&rows) {
        print_row(name, *row, 0);
    }
    let fastest = |i: usize| {
        rows[..ours]
            .iter()
            .map(|row| row[i])
            .fold(f64::MAX, f64::min)
    };
    for ((name, _), row) in all.iter().zip(&rows) {
        if [HMAC, BLAKE3].contains(&name.as_str()) {
            let ratios = array::from_fn(|i| row[i] / fastest(i));
            print_row(&format!("Speed of our fastest MAC over {name}"), ratios, 2);
        }
    }
}
