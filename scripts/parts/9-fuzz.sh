# shellcheck shell=bash
# The fuzz target, for a fixed number of inputs. checks/fuzz/src/main.rs has the command for a long run.

# run_fuzzer INPUT_COUNT. libFuzzer has a line for each input that it keeps, which this omits.
run_fuzzer() {
    "$out/$host/debug/calls" -seed=1 -runs="$1" -len_control=0 -max_len=1024 -artifact_prefix="$out/" 2>&1 |
        grep -Ev '^#[0-9]+\s+(NEW|REDUCE) |NEW_FUNC|# Uses: '
}

cross fuzz "the fuzz target, briefly and with a fixed seed"
part_fuzz() {
    # cargo-fuzz's flags for coverage. Without a sanitizer they need no nightly compiler.
    local flags=(-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-{level=3,inline-8bit-counters,pc-table})
    # At least 1000 covered edges, and 100 inputs that each added coverage.
    local summary_pattern='DONE +cov: [0-9]{4,} .* corp: [0-9]{3,}/'
    need_command c++ g++
    RUSTFLAGS=${flags[*]} checks build --locked -p fuzz --target "$host"
    must_fail "no line matches" must_print "$summary_pattern" run_fuzzer 0
    must_print "$summary_pattern" run_fuzzer 1000
}
