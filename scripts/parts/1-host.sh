# shellcheck shell=bash
# The source, and the tests on this machine, with its default compiler.

native format "rustfmt, and the linters of these scripts and of the workflow"
part_format() {
    for manifest in Cargo.toml {checks,bindings}/Cargo.toml; do
        cargo fmt --manifest-path "$manifest" --all --check
    done
    rustfmt --edition 2024 --check checks/outside/*.rs
    need_conda shellcheck
    need_conda actionlint
    shellcheck .ci/run scripts/check scripts/tools.sh scripts/parts/*.sh scripts/older-rust/cargo checks/bochs/run
    actionlint
}

native test "the tests, as the README runs them"
part_test() {
    some_tests cargo test
}

cross clippy "clippy on all code, and on the libraries for other targets"
part_clippy() {
    local deny=(-- -D warnings)
    need_debian libipsec-mb-dev
    cargo clippy --locked --workspace --all-targets --all-features "${deny[@]}"
    need_python
    bindings clippy --workspace --all-targets "${deny[@]}"
    need_debian valgrind
    checks clippy --workspace --exclude cortex-m4 --features smoke-test/constant-time,programs/aegis-peer,programs/families,programs/dyn-mac "${deny[@]}"
    # A target of its own keeps these flags from invalidating what is built for the host.
    RUSTFLAGS="--cfg aes_round_portable --cfg aes_round_declassify" \
        cargo clippy --target "$host" -p aes-round "${deny[@]}"
    (
        use_target aarch64-unknown-linux-gnu
        # This older clippy overlooks that features can empty a constant list.
        cargo clippy "${libraries[@]/#/-p}" --all-features "${deny[@]}" -A clippy::const_is_empty
    )
    (
        use_wasm +simd128
        cargo clippy -p aes-round "${deny[@]}"
        checks clippy -p programs --bin wasm-speed --features wasm-speed "${deny[@]}"
    )
    use_cortex_m4
    # Apart, or the first would get the second's `alloc`.
    for package in cortex-m4 smoke-test; do checks clippy -p $package "${deny[@]}"; done
}

cross docs "rustdoc"
part_docs() {
    export RUSTDOCFLAGS="-D warnings"
    need_debian libipsec-mb-dev
    cargo doc --workspace --no-deps --all-features
    cargo doc "${libraries[@]/#/-p}" --no-deps
}

native release "the suite in a release build, where an invalid tag must leave no secret on the stack"
part_release() {
    some_tests suite --release
}

native aegis-peer "aes-aegis agrees with the aegis crate on random inputs"
part_aegis_peer() {
    local run=(checks run -q -p programs --features aegis-peer --bin aegis-peer)
    must_fail "a batch disagrees" "${run[@]}" injected
    must_print "inputs agree on portable" "${run[@]}"
}

by_hand gigabytes "messages of several gigabytes"
part_gigabytes() {
    some_tests suite --release -- --ignored long::
}

cross sanitizer "the suite under AddressSanitizer"
part_sanitizer() {
    export RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Zsanitizer=address CARGO_BUILD_TARGET=$host
    # The suite leaks on purpose, for test helpers that take only static data.
    export ASAN_OPTIONS=detect_leaks=0
    must_fail heap-buffer-overflow checks run -p programs --bin read-past-the-end
    # Unoptimised code keeps every access. Tests of the stack would see the sanitizer's own frames.
    CONFORMANCE_QUICK=1 some_tests suite --profile dev -- --skip stack --skip residue::
    echo "SKIPPED: the tests of stack use, and of what stays there. Other parts run them."
}
