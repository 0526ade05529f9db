//! Each program must fail to compile with the message in its `.stderr` file.
//!
//! `TRYBUILD=overwrite cargo test --test compile_fail` rewrites those files. Review the diff.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

/// Some messages list the types of the back ends.
const HAS_X86_64_BACKENDS: bool = cfg!(all(target_arch = "x86_64", target_os = "linux"));

fn has_rust_src() -> bool {
    let output = Command::new("rustc").arg("--print=sysroot").output();
    let sysroot = String::from_utf8(output.unwrap().stdout).unwrap();
    Path::new(sysroot.trim()).join("lib/rustlib/src").exists()
}

#[test]
fn misuse_fails_to_compile() {
    let cases = trybuild::TestCases::new();
    // With a passing case trybuild runs `cargo build`. `cargo check` would skip the `const`
    // assertions that depend on generic parameters.
    cases.pass("valid_sizes.rs");
    cases.compile_fail("cases/*.rs");
    if HAS_X86_64_BACKENDS {
        cases.compile_fail("x86_64/*.rs");
    }
    if has_rust_src() {
        // The messages would quote the source of `panic!`, and no stable flag prevents that.
        let note = "note: SKIPPED const_assertions/, which needs a toolchain without rust-src";
        writeln!(io::stderr(), "{note}").unwrap();
        return;
    }
    cases.compile_fail("const_assertions/*_sizes.rs");
    if HAS_X86_64_BACKENDS {
        cases.compile_fail("const_assertions/empty_group.rs");
    }
}
