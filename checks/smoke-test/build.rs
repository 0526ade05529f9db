//! Lists the vector files, so that none can be forgotten, and compiles the calls to valgrind.

use std::{env, fmt::Write, fs, path::Path};

fn main() {
    list_vector_files();
    #[cfg(feature = "constant-time")]
    {
        let source = "src/bin/constant-time/memcheck.c";
        println!("cargo::rerun-if-changed={source}");
        cc::Build::new().file(source).compile("memcheck");
    }
}

fn list_vector_files() {
    let directory = Path::new("../../tests/vectors").canonicalize().unwrap();
    println!("cargo::rerun-if-changed={}", directory.display());
    let mut list = String::new();
    for entry in directory.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap();
        writeln!(list, "({name:?}, include_str!({path:?})),").unwrap();
    }
    let output = Path::new(&env::var_os("OUT_DIR").unwrap()).join("files.rs");
    fs::write(output, format!("&[{list}]")).unwrap();
}
