//! The reference against every known answer.

use crate::support::vectors::{self, Case};
use conformance::input::{Output, Spec};
use conformance::reference::areion;
use conformance::schemes;

fn check_case(spec: &Spec, case: &Case) {
    let Output { ciphertext, tag } = (spec.reference)(case.input());
    assert!(case.has_ciphertext(&ciphertext), "{case}");
    assert!(case.output.len() >= spec.tag_len, "{case}");
    assert_eq!(tag[..case.output.len()], case.output, "{case}");
    if let Some(hash) = &case.hash {
        let frame = spec.ewcdm.unwrap();
        assert_eq!(frame.hash(&case.key, &case.message), *hash, "{case}");
    }
}

fn check_inverse(file: &str, case: &Case) {
    let message = match file {
        "areion256" => Some(areion::p256_inverse(&case.output)),
        "areion512" => Some(areion::p512_inverse(&case.output)),
        "areion512-kwf" => areion::unwrap(&case.key, &case.ad, &case.output, case.message.len()),
        _ => return,
    };
    assert_eq!(message.as_ref(), Some(&case.message), "{case}");
}

#[test]
fn gives_every_known_answer() {
    let specs = Vec::from_iter(schemes::subjects().into_iter().map(|s| s.spec()));
    let mut missing_files = Vec::from_iter(specs.iter().filter_map(|spec| spec.vectors));
    for entry in vectors::directory().read_dir().unwrap() {
        let path = entry.unwrap().path();
        let file = path.file_stem().unwrap().to_str().unwrap();
        missing_files.retain(|&name| name != file);
        for case in vectors::load(file) {
            let applies = |spec: &&&Spec| spec.vectors == Some(file) && spec.lanes == case.lanes;
            let spec = specs.iter().find(applies);
            check_case(
                spec.unwrap_or_else(|| panic!("no reference for {case}")),
                &case,
            );
            check_inverse(file, &case);
        }
    }
    assert!(missing_files.is_empty(), "no file for {missing_files:?}");
}
