# shellcheck shell=bash
# What a user's build gets under each profile, and what it costs. checks/Cargo.toml has the profiles.

# build_families PROFILE: sets `families` to the program that uses every family.
build_families() {
    checks build -q -p programs --features families --bin families --profile "$1"
    families=$out/$1/families
}

right_under() {
    local profile task
    for profile; do
        echo "With the profile $profile:"
        build_families "$profile"
        task=answers
        [[ $profile != dev-deps* ]] || task=mixed-answers
        must_print '^[1-9][0-9]* families are right on' "$families" $task
    done
}

extended profiles "every family is right on a 128 KiB stack, in the profiles with the largest frames"
part_profiles() {
    right_under dev-deps-bare release-z dev-plain
    must_fail "a wrong answer" "$families" injected-answer
    must_fail "overflowed its stack" "$families" injected-overflow
}

# The share of the release build's speed that each profile aims for.
declare -A speed_targets=([release-asserting]=0.8 [release-s]=0.8 [release-z]=0.5 [dev-deps]=0.7)

by_hand profile-speed "the same in every profile, and each family's share of the release speed on 16 KiB"
part_profile_speed() {
    local profile columns=(release-asserting release-s release-z dev-deps dev-deps-bare dev-plain)
    make_scratch
    right_under release "${columns[@]}"
    # In rounds, so that a slow spell of the machine does not fall on one profile.
    for _ in 1 2 3; do
        for profile in release "${columns[@]}"; do
            "$out/$profile/families" speed | sed "s/^/$profile\t${speed_targets[$profile]:-}\t/"
        done
    done >"$scratch/speeds"
    awk -F '\t' -f checks/programs/shares.awk "$scratch/speeds"
}

# one_call [LIBRARY]: builds the program that makes one call to that library, or to none.
one_call() {
    checks build -q --release -p programs --bin one-call --features "${1:-}"
}

one_call_size() {
    one_call "$@"
    "$CARGO_TARGET_DIR/release/one-call"
    code_size "$CARGO_TARGET_DIR/release/one-call"
}

native size "LeMac adds under 64 KiB of code, and dyn-mac with every family at most 736 KiB"
part_size() {
    local empty lemac all
    shopt -s inherit_errexit
    empty=$(one_call_size)
    lemac=$(one_call_size lemac)
    all=$(one_call_size dyn-mac)
    echo "LeMac adds $((lemac - empty)) bytes, and dyn-mac $((all - empty))."
    under $((64 << 10)) $((lemac - empty)) "bytes for LeMac"
    under $(((736 << 10) + 1)) $((all - empty)) "bytes for dyn-mac"
}

# Prints the user and system time of a command that prints nothing.
processor_seconds() {
    local TIMEFORMAT="%U %S"
    { time "$@" 2>&3; } 3>&2 2>"$scratch/time"
    awk '{ printf "%.1f", $1 + $2 }' "$scratch/time"
}

by_hand build-costs "a table of each library's build times, in processor seconds, and of its size"
part_build_costs() {
    local library empty clean again size source=checks/programs/src/bin/one-call.rs
    shopt -s inherit_errexit
    make_scratch
    checks fetch -q
    empty=$(one_call_size)
    printf '| Library | Clean release build | Rebuild after an edit | Bytes added |\n|---|--:|--:|--:|\n'
    for library in lemac petitmac jean-nikolic aes-smac aes-areion aes-aegis dyn-mac; do
        export CARGO_TARGET_DIR=$scratch/$library
        clean=$(processor_seconds one_call $library)
        # A release build is not incremental, so this compiles the whole program again.
        touch $source
        again=$(processor_seconds one_call $library)
        [[ $CARGO_TARGET_DIR/release/one-call -nt $source ]] || fail "nothing was rebuilt"
        size=$(one_call_size $library)
        echo "| \`$library\` | $clean s | $again s | $((size - empty)) |"
    done
    echo "The targets are 1.5 s for a rebuild, and 30 s and $((736 << 10)) bytes for dyn-mac."
}

# Miri runs neither inline assembly nor most intrinsics.
has_no_assembly() {
    local source
    source=$(RUSTC_BOOTSTRAP=1 cargo rustc -q -p aes-round --profile check -- -Zunpretty=expanded "$@")
    grep -q 'fn dispatch' <<<"$source" || fail "rustc printed no source"
    ! grep -E 'asm!\(|core::arch' <<<"$source" || fail "Miri would meet assembly or intrinsics"
}

cross miri-cfg "with --cfg miri, aes-round has the portable back end alone, and no assembly"
part_miri_cfg() {
    has_no_assembly --cfg miri
    must_fail 'asm!' has_no_assembly
    # A target of its own keeps this flag from invalidating what is built for the host.
    RUSTFLAGS="--cfg miri" must_print '^back ends: portable$' \
        checks run -q --target "$host" -p programs --bin one-call --features aes-round
}
