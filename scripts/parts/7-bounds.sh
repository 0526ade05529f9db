# shellcheck shell=bash
# The bounds on active S-boxes in docs/bounds.md, and the research designs.

sbox_bounds() {
    "$out/release/sbox-bounds" "$@"
}

# has_interval PROVED FOUND ARGUMENT...: `bound` gives these numbers. Each is a regular expression.
has_interval() {
    local interval
    interval=$(sbox_bounds bound --json "${@:3}" 2>/dev/null | jq -r '"\(.proved) \(.found)"') || true
    echo "${*:3}: proved and found are $interval"
    [[ $interval =~ ^$1\ $2$ ]] || fail "expected $1 and $2 from: sbox-bounds bound ${*:3}"
}

exactly() { has_interval "$1" "$1" "${@:2}"; }
at_least() { has_interval "$1" '.*' "${@:2}" --at-least "$1"; }

# by_rounds DESIGN COUNT...: the least counts over one round, two rounds, and so on.
by_rounds() {
    local count rounds=0
    for count in "${@:2}"; do exactly "$count" "$1" --rounds $((++rounds)); done
}

extended bounds "the rows of docs/bounds.md that take seconds to prove"
part_bounds() {
    need_command jq jq
    make_scratch
    cargo build --locked --release -p sbox-bounds

    by_rounds aes 1 5 9 25 26 30 34 50 51 55
    by_rounds areion-256 0 6 12 38 46 53 60 86 92 99
    by_rounds areion-512 0 2 5 8 20 36
    at_least 22 lemac
    at_least 22 petitmac
    has_interval '[0-9]+' 25 lemac-0 --at-least 26
    at_least 22 jean-nikolic
    exactly 15 areion-512 --rounds 6 --count charged
    exactly 39 smac-1-2
    exactly 41 smac-1-2 --model exact
    exactly 20 smac-1 --model exact --rounds 5
    exactly 56 smac-1-mix --model exact --rounds 9
    must_print '^guesses 26 ' sbox_bounds guess smac-3-4-mix --rounds 4
    exactly 35 aegis-128l

    exactly 23 ring-s6-a6
    exactly 25 ring-s7-a6
    at_least 34 ring-s8-a6
    exactly 26 ring-s9-a9
    exactly 22 ring-s7-a5
    at_least 23 ring-s8-a5
    must_print "^21 passed, 211 failed, 0 undecided: the whole class" sbox_bounds search jean-nikolic \
        --words 6 --rounds 6 --message-words 2 --xors 0 --out "$scratch/figure-5"

    sed 's/A(X2) + R1 + R2/A(X2)/' research/sbox-bounds/designs/lemac.txt >"$scratch/weakened.txt"
    must_fail "expected 22" at_least 22 "$scratch/weakened.txt"
}

extended emit "emitted designs compile, their test catches a typo, and a timed search ranks them"
part_emit() {
    must_print '^test result: ok\. 2 passed' cargo test --locked -p sbox-bounds --test bounds -- --ignored emit::
}

by_hand research "the suite, with the ten research designs among its MACs"
part_research() {
    some_tests suite --features research
}

by_hand soundness "the bounds of 300 more random designs against an independent byte model and an exhaustive search"
part_soundness() {
    some_tests cargo test --locked -p sbox-bounds --test bounds -- --ignored many_more
}
