//! Compares the schemes with the vector files.

use alloc::{format, string::String, vec::Vec};
use scheme_list::vectors::{Case, parse_cases};
use smoke_test::Scheme;

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// Whether `scheme` gives the answer of `case`, or `None` if the case is for other sizes.
fn compare(scheme: &Scheme, case: &Case) -> Option<bool> {
    let fits = scheme
        .message_len
        .is_none_or(|len| len == case.message.len());
    if !fits || scheme.key_len != case.key.len() || scheme.lanes != case.lanes {
        return None;
    }
    let output = (scheme.run)(case.input());
    let has_tag = output.tag.len() >= 16 && case.output.starts_with(&output.tag);
    Some(has_tag && case.has_ciphertext(&output.ciphertext))
}

/// Panics at the first wrong answer, and otherwise says how many were right.
pub fn check() -> String {
    let (schemes, mut count) = (smoke_test::list_schemes(), 0);
    for &(name, text) in FILES {
        let passes = |case: &Case| {
            let schemes = schemes.iter().filter(|scheme| scheme.vectors == Some(name));
            let results = Vec::from_iter(schemes.filter_map(|scheme| compare(scheme, case)));
            !results.is_empty() && !results.contains(&false)
        };
        for (index, mut case) in parse_cases(name, text).enumerate() {
            assert!(passes(&case), "wrong answer for {case}");
            if index == 0 {
                case.output[0] ^= 1;
                assert!(!passes(&case), "an injected fault passed in {case}");
            }
            count += 1;
        }
    }
    let (files, backend) = (FILES.len(), aes_round::Backend::current());
    format!("{count} known answers in {files} files are right on {backend}")
}
