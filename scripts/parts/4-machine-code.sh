# shellcheck shell=bash
# What the compiler makes of the kernels in a user's release build.

machine_code() {
    need_python
    need_command llvm-objdump-22 llvm-22
    python3 scripts/machine_code.py "$@"
}

# Sets `program` to a build for aarch64 that has every kernel.
build_for_arm() {
    use_aarch64
    # Mangled names then say which kernel a function is. The code stays the same.
    target_setting RUSTFLAGS -Csymbol-mangling-version=v0
    checks build --release -p smoke-test --bin known-answers
    program=$out/$CARGO_BUILD_TARGET/release/known-answers
}

native inlining "no intrinsic stays out of line on x86, in a user of every scheme"
part_inlining() {
    build_smoke_tests
    machine_code "$smoke_tests/known-answers" inlined
    # The compiler may turn one load per lane into an AVX-512 gather, which is slower.
    llvm-objdump-22 -d "$smoke_tests/known-answers" >"$out/known-answers.s"
    ! grep -m 3 -E 'vp(gather|scatter)' "$out/known-answers.s" || fail "a kernel has a gather or a scatter"
    checks build -p programs --features lemac --bin one-mac
    must_fail "out of line" machine_code "$out/debug/one-mac" inlined
}

extended arm-code "aarch64: nothing out of line, AESE next to AESMC, a tight LeMac loop"
part_arm_code() {
    build_for_arm
    machine_code "$program" lemac-loop 28
    must_fail "the limits are" machine_code "$program" lemac-loop 16
    machine_code "$program" inlined
    machine_code "$program" fused

    known_answers_on shuffle checks run -p smoke-test --bin known-answers --release shuffle
    for cpu in "${arm_cpus[@]}"; do
        use_aarch64 "$cpu"
        known_answers_on armv8 checks run -p smoke-test --bin known-answers --release
    done

    checks build -p programs --features lemac --bin one-mac --bin unfused
    must_fail "out of line: aes_round" machine_code "$out/$CARGO_BUILD_TARGET/debug/one-mac" inlined
    must_fail "not fused" machine_code "$out/$CARGO_BUILD_TARGET/debug/unfused" fused
}

by_hand estimates "llvm-mca's estimates of the main loops on Neoverse N1 and V2"
part_estimates() {
    build_for_arm
    machine_code "$program" estimates run_armv8 neoverse-n1 neoverse-v2
    echo "With EOR3:"
    machine_code "$program" estimates run_armv8_eor3 neoverse-v2
}
