# shellcheck shell=bash
# Whether a branch, an address or the time depends on a secret, in a release build.

native constant-time "valgrind finds no branch or address that depends on a secret"
part_constant_time() {
    local valgrind=(valgrind -q --error-exitcode=1 --num-callers=4)
    build_smoke_tests
    must_fail "Conditional jump" "${valgrind[@]}" "$smoke_tests/constant-time" injected-branch
    must_fail "Use of uninitialised value" "${valgrind[@]}" "$smoke_tests/constant-time" injected-look-up
    "${valgrind[@]}" "$smoke_tests/constant-time" taint
    # These start valgrind themselves. In its traces, I is an instruction and L a load.
    must_fail 'differ: Some\(\("I ' "$smoke_tests/constant-time" injected-hex-branch
    must_fail 'differ: Some\(\(" L ' "$smoke_tests/constant-time" injected-hex-look-up
    must_print "equal traces" "$smoke_tests/constant-time" hex
    echo "SKIPPED: the VAES back ends, which valgrind cannot run. See the part \"timing\"."
}

by_hand timing "a statistical timing test of the VAES back ends; needs a quiet machine"
part_timing() {
    build_smoke_tests
    "$smoke_tests/constant-time" timing
}
