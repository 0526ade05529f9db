//! The injected fault for the check of fusion: an instruction between AESE and its AESMC.

fn main() {
    #[cfg(target_arch = "aarch64")]
    // SAFETY: changes only the register that it names. The program is read, never run.
    unsafe {
        std::arch::asm!(
            ".arch_extension aes",
            "aese v0.16b, v0.16b",
            "nop",
            "aesmc v0.16b, v0.16b",
            out("v0") _,
        );
    }
}
