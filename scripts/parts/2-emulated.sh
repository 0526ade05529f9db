# shellcheck shell=bash
# The suite on processors that this machine is not.

# suite_on BACKENDS CARGO_OPTION...: the quick suite passes, on exactly those back ends.
suite_on() {
    CONFORMANCE_QUICK=1 must_print "back ends tested: $1\$" suite "${@:2}"
}

extended old-x86 "the suite on Nehalem, Westmere and Haswell, under qemu"
part_old_x86() {
    need_command qemu-x86_64 qemu-user
    local -A expected=(
        [Nehalem]="portable, shuffle"
        [Westmere]=aes-ni
        [Haswell]=aes-ni-avx
    )
    for cpu in Nehalem Westmere Haswell; do
        echo "-- $cpu"
        export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER="qemu-x86_64 -cpu $cpu,check=off"
        suite_on "${expected[$cpu]}" --release
        # Each later processor adds one back end.
        export CONFORMANCE_BEST_BACKEND=1
    done
}

# Neoverse N1 lacks the SHA3 instructions, and the second has them.
arm_cpus=(neoverse-n1 "max,pauth=off,sve=off")

# use_aarch64 [CPU]
use_aarch64() {
    need_command qemu-aarch64 qemu-user
    use_linux_on aarch64 arm64
    target_setting RUNNER "qemu-aarch64 -cpu ${1:-neoverse-n1} -L /usr/aarch64-linux-gnu"
}

extended aarch64 "the suite on 64-bit ARM, under qemu"
part_aarch64() {
    use_aarch64 "${arm_cpus[0]}"
    suite_on "portable, shuffle, armv8"
}

extended aarch64-sha3 "the same on a processor with the SHA3 instructions"
part_aarch64_sha3() {
    use_aarch64 "${arm_cpus[1]}"
    CONFORMANCE_BEST_BACKEND=1 suite_on armv8
}

extended s390x "the suite on a big-endian processor, under qemu"
part_s390x() {
    need_command qemu-s390x qemu-user
    use_linux_on s390x s390x
    target_setting RUNNER "qemu-s390x -L /usr/s390x-linux-gnu"
    suite_on portable
}

extended i686 "the suite on 32-bit x86, under qemu"
part_i686() {
    local root=/usr/i686-linux-gnu
    need_command qemu-i386 qemu-user
    use_linux_on i686 i386
    target_setting RUNNER "qemu-i386 -cpu Westmere,check=off -L $root -E LD_LIBRARY_PATH=$root/lib"
    suite_on "portable, shuffle, aes-ni"
}

# Unpacks a kernel and a shell for the emulated machine, without installing them on this one.
use_bochs() {
    local kernel system=$tools/linux
    need_debian bochs bochs-term bochsbios vgabios isolinux syslinux-common xorriso cpio
    if [[ ! -e $system/complete ]]; then
        apt_get update
        kernel=$(apt-cache depends linux-image-cloud-amd64 | sed -n 's/ *Depends: //p')
        rm -rf "$system" && mkdir -p "$system"
        (cd "$system" && apt-get download -qq "$kernel" busybox-static)
        for package in "$system"/*.deb; do dpkg -x "$package" "$system"; done
        touch "$system/complete"
    fi
    bochs=("$PWD/checks/bochs/run" "$system")
}

native avx512 "the known answers on the VAES-512 back end, under bochs"
part_avx512() {
    use_bochs
    build_smoke_tests
    known_answers_on vaes-512 "${bochs[@]}" "$smoke_tests/known-answers"
}

by_hand avx512-suite "the suite on Ice Lake, with the VAES-512 back end, under bochs"
part_avx512_suite() {
    use_bochs
    export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER=${bochs[*]}
    CONFORMANCE_BEST_BACKEND=1 suite_on vaes-512 --release
}
