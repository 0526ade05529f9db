# shellcheck shell=bash
# WebAssembly, under node.

# use_wasm [TARGET_FEATURES]
use_wasm() {
    need_node
    use_target wasm32-unknown-unknown
    target_setting RUSTFLAGS "${1:+-Ctarget-feature=$1}"
    target_setting RUNNER "node $PWD/checks/run-wasm.mjs"
}

extended wasm "the known answers on WebAssembly: without SIMD, with simd128, and with relaxed SIMD"
part_wasm() {
    use_wasm
    known_answers_on portable checks run -p smoke-test --bin known-answers --profile brisk
    use_wasm +simd128
    known_answers_on shuffle checks run -p smoke-test --bin known-answers --profile brisk
    # One instruction differs here, so the build that takes the least time will do.
    use_wasm +simd128,+relaxed-simd
    known_answers_on shuffle checks run -p smoke-test --bin known-answers
}

by_hand wasm-speed "times the MACs and AEADs under node, beside their peers; needs a quiet machine"
part_wasm_speed() {
    for features in "" +simd128 +simd128,+relaxed-simd; do
        printf '\nTarget features: %s\n\n' "${features:-none}"
        use_wasm "$features"
        checks run -q --release -p programs --bin wasm-speed --features "wasm-speed${features:+,simd}"
    done
}
