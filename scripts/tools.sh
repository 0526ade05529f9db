# shellcheck shell=bash
# What the parts share: installing tools, choosing a compiler and a target, reporting.

tools=${CHECK_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/aes-round-checks}
# The newest compiler that conda-forge has with the source of `std` and with other targets.
cross_rust=1.96.0
libraries=(aes-round mac-common ewcdm lemac petitmac jean-nikolic aes-smac aes-areion aes-aegis aead-session dyn-mac)
host=$(rustc --print host-tuple)

# One directory for the workspace and for checks/, which then share their dependencies.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
out=$CARGO_TARGET_DIR

fail() {
    echo "error: $*" >&2
    exit 1
}

# under LIMIT VALUE UNIT. A value of zero means that the measurement broke.
under() {
    (($2 > 0 && $2 < $1)) || fail "$2 $3, which must be under $1"
}

# must_fail PATTERN COMMAND...: an injected fault must be caught, and for the expected reason.
must_fail() {
    local pattern=$1 output
    shift
    if output=$("$@" 2>&1); then fail "an injected fault passed: $*"; fi
    grep -Eq -- "$pattern" <<<"$output" || fail "expected \"$pattern\" from $*, but got: $output"
    echo "An injected fault was caught: $(grep -Em1 -- "$pattern" <<<"$output")"
}

# must_print PATTERN COMMAND...: the command succeeds, and says what shows that it did its work.
must_print() {
    local pattern=$1 log
    shift
    log=$(mktemp)
    "$@" 2>&1 | tee "$log"
    tr -d '\r' <"$log" | grep -E -- "$pattern" >/dev/null || fail "no line matches \"$pattern\": $*"
    rm "$log"
}

# Runs a command that runs tests, and fails if a filter left none.
some_tests() {
    must_print '^test result: ok\. [1-9]' "$@"
}

# Sets `scratch` to a directory outside the workspace, which goes when the part ends.
make_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
}

# Two runs of the script may need the same installer at once.
exclusively() {
    mkdir -p "$tools"
    (flock 9 && "$@") 9>"$tools/lock"
}

apt_get() {
    local sudo=()
    ((EUID == 0)) || sudo=(sudo)
    exclusively "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@"
}

need_debian() {
    local package missing=()
    command -v apt-get >/dev/null || fail "this part needs the Debian packages $*"
    for package; do
        [[ $(dpkg-query -Wf '${Status}' "$package" 2>/dev/null) == *" installed" ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}"
    apt_get update
    apt_get install -y --no-install-recommends "${missing[@]}" >/dev/null
}

# need_command COMMAND DEBIAN_PACKAGE
need_command() {
    command -v "$1" >/dev/null || need_debian "$2"
}

install_from_conda() {
    [[ ! -e $1/complete ]] || return 0
    command -v micromamba >/dev/null || fail "this part needs micromamba, to install ${*:2}"
    micromamba create -q -y -p "$1" --override-channels -c conda-forge "${@:2}"
    touch "$1/complete"
}

# from_conda NAME ARGUMENT...: installs packages under that name, and puts them on the path.
from_conda() {
    exclusively install_from_conda "$tools/$1" "${@:2}"
    PATH=$tools/$1/bin:$PATH
}

need_conda() {
    command -v "$1" >/dev/null || from_conda "$1" "$1"
}

# install_once DIRECTORY FUNCTION: calls the function on an empty DIRECTORY, unless it succeeded before.
install_once() {
    [[ ! -e $1/complete ]] || return 0
    rm -rf "$1" && mkdir -p "$1" && "$2" "$1" && touch "$1/complete"
}

# Puts the version in .python-version on the path. Debian's is older.
need_python() {
    local version
    version=$(<.python-version)
    [[ $(python3 --version 2>/dev/null) == "Python $version."* ]] || from_conda "python-$version" "python=$version" pip
}

# Likewise for the least version that package.json allows.
need_node() {
    local version
    version=$(sed -n 's/.*"node": ">=\([0-9]*\)".*/\1/p' package.json)
    node -e "process.exit(parseInt(process.versions.node) >= $version ? 0 : 1)" 2>/dev/null ||
        from_conda "node-$version" "nodejs=$version"
}

has_rust_components() {
    (cd "$(rustc --print sysroot)/lib/rustlib" && ls -d "$@") &>/dev/null
}

# use_target TRIPLE [STD_CRATES]: builds for that target from here on. The default compiler serves
# if it has the target or the source of `std`, and otherwise an older one from conda-forge.
# The second argument names the crates of the standard library to build where the target is missing.
use_target() {
    export CARGO_BUILD_TARGET=$1
    if ! has_rust_components "$1" && ! has_rust_components src; then
        local packages=(rust rust-src rust-std-{x86_64-unknown-linux-gnu,wasm32-unknown-unknown})
        from_conda "rust-$cross_rust" --no-deps "${packages[@]/%/=$cross_rust}"
        PATH=$PWD/scripts/older-rust:$PATH
        export OLDER_CARGO=$tools/rust-$cross_rust/bin/cargo
    fi
    unset CARGO_UNSTABLE_BUILD_STD
    has_rust_components "$1" || export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=${2:-std}
}

# target_setting NAME VALUE: sets the linker, the runner or the flags of the current target.
target_setting() {
    local triple=${CARGO_BUILD_TARGET^^}
    export "CARGO_TARGET_${triple//-/_}_$1=$2"
}

# use_linux_on ARCH DEBIAN_ARCH: `use_target`, with a linker and a C library.
use_linux_on() {
    need_debian "gcc-$1-linux-gnu" "libc6-dev-$2-cross"
    use_target "$1-unknown-linux-gnu"
    target_setting LINKER "$1-linux-gnu-gcc"
}

# checks SUBCOMMAND ARGUMENT...: cargo, on the crates under checks/.
checks() {
    cargo "$1" --manifest-path checks/Cargo.toml "${@:2}"
}

# bindings SUBCOMMAND ARGUMENT...: cargo, on the crates under bindings/.
bindings() {
    cargo "$1" --locked --manifest-path bindings/Cargo.toml "${@:2}"
}

# Builds the two programs that use every scheme, for this machine, and sets `smoke_tests` to
# their directory. That is slow, so several parts share it. The flag adds one call to the
# comparison of tags, and changes no kernel.
build_smoke_tests() {
    need_debian valgrind
    RUSTFLAGS="--cfg aes_round_declassify" \
        checks build --release --target "$host" -p smoke-test --features constant-time
    smoke_tests=$out/$host/release
}

# known_answers_on BACKEND COMMAND...: the command runs the program known-answers on that back end.
known_answers_on() {
    must_print "^[1-9][0-9]* known answers .* are right on $1\$" "${@:2}"
}

# suite CARGO_OPTION...: runs the conformance suite.
suite() {
    cargo test --locked -p conformance --test suite "$@"
}

# The bytes of code and constants in a binary. binutils comes with the linker.
code_size() {
    size -A "$1" | awk '$1 ~ /^\.(text|rodata|data)$/ { sum += $2 } END { print sum }'
}
