//! Reads the known answers in `vectors/`.

pub use scheme_list::vectors::Case;
use std::path::Path;

/// The directory of the vector files.
pub fn directory() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/vectors"))
}

/// The published and the computed cases of one file.
pub fn load(name: &str) -> Vec<Case> {
    let text = std::fs::read_to_string(directory().join(name).with_extension("json")).unwrap();
    scheme_list::vectors::parse_cases(name, &text).collect()
}
