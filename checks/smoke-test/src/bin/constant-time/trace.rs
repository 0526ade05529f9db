//! Compares the instruction and data addresses of calls, as valgrind's lackey logs them.
//!
//! Unlike memcheck, this accepts a branch that goes the same way for every valid secret.

use std::env;
use std::hint::black_box;
use std::process::Command;

/// Set in the process that runs under valgrind.
const TRACED_VARIABLE: &str = "CONSTANT_TIME_TRACED";

unsafe extern "C" {
    safe fn log_marker();
}

/// Calls `operation` between two markers for each input, which is always at the same address.
pub fn record_calls<const N: usize>(
    name: &str,
    inputs: &[[u8; N]],
    mut operation: impl FnMut(&[u8; N]),
) {
    println!("{} {name}", inputs.len());
    let mut buffer;
    for input in inputs {
        buffer = *input;
        call_between_markers(black_box(&mut || operation(black_box(&buffer))));
    }
}

/// Out of line, so that unrolling the caller's loop cannot change the traced addresses.
#[inline(never)]
fn call_between_markers(call: &mut dyn FnMut()) {
    log_marker();
    call();
    log_marker();
}

/// Runs this program again under valgrind, where it calls `workload`. Panics unless all calls of
/// each [`record_calls`] there have the same trace.
pub fn compare_calls(workload: fn()) {
    if env::var_os(TRACED_VARIABLE).is_some() {
        return workload();
    }
    let output = Command::new("valgrind")
        // Without chasing, lackey logs no instruction that is translated but not executed.
        .args([
            "-q",
            "--tool=lackey",
            "--trace-mem=yes",
            "--basic-counts=no",
            "--vex-guest-chase=no",
        ])
        .arg(env::current_exe().unwrap())
        .args(env::args_os().skip(1))
        .env(TRACED_VARIABLE, "1")
        .output()
        .expect("cannot run valgrind");
    assert!(
        output.status.success(),
        "the traced run failed: {}",
        output.status
    );
    let log = String::from_utf8(output.stderr).unwrap();
    let mut traces = log.split("marker\n").skip(1).step_by(2);

    for group in String::from_utf8(output.stdout).unwrap().lines() {
        let (call_count, name) = group.split_once(' ').unwrap();
        let mut next_trace = || traces.next().expect("the log has too few markers");
        let expected = next_trace();
        let instruction_count = expected
            .lines()
            .filter(|line| line.starts_with('I'))
            .count();
        assert!(instruction_count > 0, "{name}: the trace is empty");
        for index in 1..call_count.parse().unwrap() {
            let actual = next_trace();
            let difference = expected.lines().zip(actual.lines()).find(|(a, b)| a != b);
            assert!(
                actual == expected,
                "{name}: the traces of inputs 0 and {index} differ: {difference:?}"
            );
        }
        println!("{name}: {call_count} equal traces of {instruction_count} instructions");
    }
    assert!(traces.next().is_none(), "the log has too many markers");
}
