# shellcheck shell=bash
# Targets without an operating system.

use_cortex_m4() {
    need_command qemu-system-arm qemu-system-arm
    use_target thumbv7em-none-eabi core,alloc
    target_setting RUSTFLAGS "-Clink-arg=-Tlink.x -L$PWD/checks/cortex-m4"
    # A fault leaves the processor spinning, hence the time limit.
    target_setting RUNNER "timeout 300 qemu-system-arm -M mps2-an386 -display none -nic user,restrict=on -semihosting -icount shift=0 -kernel"
}

extended cortex-m4 "the known answers on a Cortex-M4, under qemu"
part_cortex_m4() {
    use_cortex_m4
    known_answers_on portable checks run -p smoke-test --bin known-answers --profile brisk
}

extended soft-float "a user of every library builds and links for x86_64-unknown-none"
part_soft_float() {
    use_target x86_64-unknown-none core,alloc
    # The x86 code of these three dependencies crashes the compiler here, once it is used.
    for crate in aes chacha20 sha2; do export RUSTFLAGS+=" --cfg ${crate}_backend=\"soft\""; done
    checks build --profile brisk -p smoke-test --bin known-answers
}

extended footprint "PetitMac on a Cortex-M4: code, stack and instructions per byte"
part_footprint() {
    local profile code cost
    use_cortex_m4
    for profile in fast small; do
        checks run -q --profile $profile -p cortex-m4 --bin petitmac-alone
        code=$(code_size "$out/$CARGO_BUILD_TARGET/$profile/petitmac-alone")
        cost=$(checks run -q --profile $profile -p cortex-m4 --bin petitmac-cost)
        printf '\nProfile "%s"\nbytes of code: %s\n%s\n' $profile "$code" "$cost"
        under 4096 "$(sed -n 's/^bytes of stack for derive: //p' <<<"$cost")" "bytes of stack for derive"
    done
    # The limits are for the last of the two.
    under 8192 "$code" "bytes of code"
    under 2048 "$(sed -n 's/^bytes of stack: //p' <<<"$cost")" "bytes of stack"
}
