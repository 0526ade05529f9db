# shellcheck shell=bash
# The libraries as others receive them.

extended features "each library compiles with no feature, and with each alone"
part_features() {
    local library feature features
    need_command jq jq
    export RUSTFLAGS="-D warnings" CARGO_BUILD_TARGET=$host
    for library in "${libraries[@]}"; do
        features=$(cargo metadata --no-deps --format-version 1 |
            jq -r --arg name "$library" '.packages[] | select(.name == $name).features | keys[]')
        for feature in "" $features; do
            echo "$library [$feature]"
            cargo check -q -p "$library" --no-default-features --features "$feature"
        done
    done
    cargo build -q "${libraries[@]/#/-p}" --all-features
}

cross dyn-mac "its tests of serde, and of the message for a family that is off, which plain cargo test lacks"
part_dyn_mac() {
    some_tests cargo test -p dyn-mac --profile dev --all-features --lib --tests
    some_tests cargo test -p dyn-mac --profile dev --no-default-features --lib
}

# run_outside SOURCE [CARGO_OPTION...]: runs a new crate that takes each library from SOURCE.
run_outside() {
    local library crate
    crate=$(mktemp -d -p "$scratch")
    cargo init -q --vcs none --name outside "$crate"
    cp checks/outside/main.rs "$crate/src/"
    for library in "${libraries[@]}"; do echo "$library = $1"; done >>"$crate/Cargo.toml"
    must_print "^all verified" cargo run -q --manifest-path "$crate/Cargo.toml" "${@:2}"
}

native package "cargo package; outside crates run against the packages and against a git URL"
part_package() {
    local library file version patches=()
    make_scratch
    version=$(sed -n 's/^version = //p' Cargo.toml | tr -d '"')
    # The outside crate builds every package, so cargo need not.
    cargo package --no-verify --allow-dirty --target-dir "$scratch/target" "${libraries[@]/#/-p}"
    for library in "${libraries[@]}"; do
        tar -xf "$scratch/target/package/$library-$version.crate" -C "$scratch"
        for file in README.md LICENSE-APACHE LICENSE-MIT; do
            [[ -s $scratch/$library-$version/$file ]] || fail "the package $library lacks $file"
        done
        patches+=(--config "patch.crates-io.$library.path = '$scratch/$library-$version'")
    done
    run_outside "\"=$version\"" "${patches[@]}"

    echo "The git dependency sees only what is committed."
    run_outside "{ git = \"file://$PWD\", rev = \"$(git rev-parse HEAD)\" }"
}

# check_examples SCRIPT ARGUMENT...: runs a script that builds examples in an outside crate.
check_examples() {
    need_python
    PYTHONDONTWRITEBYTECODE=1 CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false "checks/outside/$1" "$scratch" "${@:2}"
}

cross doc-examples "each doc example compiles outside, with only the dependencies that its text documents"
part_doc_examples() {
    local error
    make_scratch
    shopt -s globstar
    for error in 'unresolved import .smac::aead::Aead' 'unresolved import .smac::Generate' 'crate (or module )?.aes'; do
        must_fail "$error" check_examples doc_examples.py checks/outside/injected.md
    done
    must_print '^[1-9][0-9]* examples compile' \
        check_examples doc_examples.py README.md docs/*.md crates/*/README.md crates/*/src/**/*.rs
}

native released "the programs of the released manuals run unchanged, from an outside crate"
part_released() {
    make_scratch
    must_print '^[1-9][0-9]* released examples ran' check_examples released.py checks/released/releases.toml
}

# firmware SUBCOMMAND ARGUMENT...: cargo, on the crate of `part_lean`.
firmware() {
    CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false cargo "$1" -q --manifest-path "$scratch/Cargo.toml" "${@:2}"
}

only_released_dependencies() {
    local all added
    all=$(firmware tree --target all --edges normal,build --prefix none "$@" | cut -d' ' -f1 | sort -u)
    grep -qx lemac <<<"$all" || fail "cargo tree did not list lemac"
    added=$(grep -vxFf checks/released/lemac-dependencies.txt <<<"$all" |
        grep -vxF -e firmware "${libraries[@]/#/-e}" || true)
    [[ -z $added ]] || fail "lemac has new dependencies: $added"
}

needs_no_allocator() {
    firmware rustc --profile check --crate-type staticlib "$@" -- -C panic=abort
}

native lean "lemac without features has no new dependency, and does not link alloc"
part_lean() {
    make_scratch
    cargo init -q --vcs none --lib --name firmware "$scratch"
    cp checks/outside/no_alloc.rs "$scratch/src/lib.rs"
    cp Cargo.lock "$scratch"
    echo "lemac = { path = '$PWD/crates/lemac', default-features = false }" >>"$scratch/Cargo.toml"
    only_released_dependencies --features ""
    must_fail "new dependencies: ct-codecs" only_released_dependencies --features lemac/hex
    needs_no_allocator --features ""
    must_fail "no global memory allocator" needs_no_allocator --features lemac/alloc
}

cross inference "linking the libraries with all their features breaks no type inference in unrelated code"
part_inference() {
    local source manifest
    need_command jq jq
    make_scratch
    source=$scratch/src/lib.rs manifest=$scratch/Cargo.toml
    cargo init -q --vcs none --lib --name inference "$scratch"
    cp Cargo.lock "$scratch"
    cp checks/outside/inference.rs "$source"
    cargo metadata --no-deps --format-version 1 |
        jq '.packages[] | select(.name | IN($ARGS.positional[]))' --args "${libraries[@]}" >"$scratch/packages"
    jq -r '"\(.name) = { path = \(.manifest_path | rtrimstr("/Cargo.toml") | tojson), features = \(.features | keys) }"' \
        "$scratch/packages" >>"$manifest"
    # The compiler ignores the impls of a dependency that the source does not name.
    jq -r '.targets[] | select(.kind == ["lib"]) | "use \(.name) as _;"' "$scratch/packages" >>"$source"
    must_print "^${#libraries[@]}\$" grep -c ' as _;$' "$source"
    cargo check -q --manifest-path "$manifest"

    # This crate implements `From<base16ct::Error>` for `fmt::Error`.
    echo 'base16ct = "1"' >>"$manifest"
    echo 'use base16ct as _;' >>"$source"
    must_fail E0282 cargo check -q --manifest-path "$manifest"
}

cross deny "cargo-deny: the licences and sources of all dependencies"
part_deny() {
    need_conda cargo-deny
    for manifest in Cargo.toml {checks,bindings}/Cargo.toml; do
        cargo deny --manifest-path "$manifest" check --config deny.toml -A license-not-encountered licenses sources
    done
    make_scratch
    sed '/"BSD-3-Clause"/d' deny.toml >"$scratch/deny.toml"
    must_fail "license is not explicitly allowed" cargo deny check --config "$scratch/deny.toml" licenses
}

extended other-systems "the libraries type-check for Windows and macOS on ARM"
part_other_systems() {
    for triple in aarch64-pc-windows-msvc aarch64-apple-darwin; do
        use_target $triple
        RUSTFLAGS="-D warnings" cargo check "${libraries[@]/#/-p}" --all-features
    done
}
