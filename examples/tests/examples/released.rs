//! What the programs of version 0.1.0 stored.

use crate::Example;
use std::fs;

/// The program, in a copy of `tests/released`.
pub fn with_released_files(program: &'static str) -> Example {
    let example = Example::new(program);
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released")).unwrap() {
        let file = file.unwrap();
        example.write(
            file.file_name().to_str().unwrap(),
            fs::read(file.path()).unwrap(),
        );
    }
    example
}

#[test]
fn tag_files_verify() {
    let example = with_released_files(env!("CARGO_BIN_EXE_file-tag"));
    for (prefix, key) in [("", "raw-16"), ("raw:", "digits-16"), ("raw:", "text-16")] {
        let args = format!("verify data {key}.tag --key");
        if !prefix.is_empty() {
            example.fails(&format!("{args} {key}.key"), &format!("raw:{key}.key"));
        }
        let output = example.succeeds(&format!("{args} {prefix}{key}.key"));
        assert_eq!(output, "the tag is right\n");
    }
}

#[test]
fn sealed_files_open() {
    let example = with_released_files(env!("CARGO_BIN_EXE_file-crypt"));
    for (prefix, key) in [
        ("", "raw-32"),
        ("raw:", "digits-32"),
        ("raw:", "digits-30-crlf"),
    ] {
        let args = format!("decrypt {key}.sealed {key}.opened --key");
        if !prefix.is_empty() {
            example.fails(&format!("{args} {key}.key"), &format!("raw:{key}.key"));
        }
        example.succeeds(&format!("{args} {prefix}{key}.key"));
        assert_eq!(example.read(&format!("{key}.opened")), example.read("data"));
    }
    example.succeeds("decrypt zeros-65537.sealed zeros --key raw-32.key");
    assert!(example.read("zeros") == [0; 65537]);
}

#[test]
fn merkle_roots_stay() {
    let example = with_released_files(env!("CARGO_BIN_EXE_merkle"));
    let root = example.succeeds("zeros-65537.sealed");
    assert_eq!(root.as_bytes(), example.read("zeros-65537.sealed.root"));
}
