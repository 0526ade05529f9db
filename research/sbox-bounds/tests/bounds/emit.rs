//! The emitted source is current, has the right sizes, compiles, and fails its test after a typo.

use crate::command::list_results;
use crate::soundness::random_design;
use ewcdm::Scheme;
use itertools::Itertools;
use sbox_bounds::{Design, emit};
use std::{fs, process::Command};

fn emit_built_in(prefix: &str) -> String {
    let names = Design::built_in_names().filter(|name| name.starts_with(prefix));
    emit(&names.filter_map(Design::find_built_in_file).collect_vec()).unwrap()
}

#[test]
fn research_macs_is_current() {
    assert_eq!(
        emit_built_in("candidate"),
        include_str!("../../../research-macs/src/candidates.rs")
    );
    assert_eq!(
        emit_built_in("ring"),
        include_str!("../../../research-macs/src/rings.rs")
    );
}

fn assert_sizes<S: Scheme>() {
    let source = emit(&[Design::find_built_in_file(S::NAME).unwrap()]).unwrap();
    for (name, value) in [
        ("KEYED", S::KEYED),
        ("FOLDED", S::FOLDED),
        ("BLANK_STEPS", S::BLANK_STEPS),
    ] {
        assert!(
            source.contains(&format!("{name}: usize = {value};")),
            "{source}"
        );
    }
}

#[test]
fn the_sizes_are_those_that_the_designers_chose() {
    assert_sizes::<lemac::LeMacStep>();
    assert_sizes::<lemac::hazmat::LeMac0Step>();
    assert_sizes::<petitmac::PetitMacStep>();
    assert_sizes::<jean_nikolic::JeanNikolicStep>();
}

#[test]
fn a_design_that_is_no_mac_is_rejected() {
    let seventeen_words = format!(
        "X' = A(X) + {}",
        (0..17).map(|i| format!("M{i}")).join(" + ")
    );
    for (text, cause) in [
        ("X' = A(X)", "not 0"),
        (&seventeen_words, "not 17"),
        ("X' = X + M0", "none can hold a key"),
    ] {
        let error = format!("{:#}", emit(&[("step", text)]).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
#[ignore = "runs cargo"]
fn emitted_designs_compile_without_warnings_and_their_test_catches_a_typo() {
    let awkward = "# ```\n# \u{202e} \"quoted\" */\nconstant K = 0x000102030405060708090a0b0c0d0e0f\n\
                   R0' = M1, UNUSED = A(M0), T = A(FN + K), U = T + A(R0) + K\n\
                   FN' = MC(T + U) + A(U) + A(T), DEAD' = S(0), SELF' = U";
    let random = (0..30).map(|seed| {
        (
            seed.to_string(),
            random_design(&mut fastrand::Rng::with_seed(seed), true),
        )
    });
    let random = random.filter(|(_, text)| text.contains("A(")).collect_vec();
    let mut designs = vec![("self", awkward), ("größe \"1\"", "X' = R(X) + M0")];
    designs.extend(random.iter().map(|(name, text)| (&**name, &**text)));
    let source = format!("#![deny(warnings)]\n{}", emit(&designs).unwrap());

    let directory = tempfile::tempdir().unwrap();
    let crates = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates");
    let dependencies = ["aes-round", "ewcdm"]
        .map(|name| format!("{name} = {{ path = '{crates}/{name}', default-features = false }}\n"));
    let manifest =
        "[package]\nname = 'emitted'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n[dependencies]\n";
    fs::write(
        directory.path().join("Cargo.toml"),
        manifest.to_owned() + &dependencies.concat(),
    )
    .unwrap();
    let run_tests = |source: &str| {
        fs::write(directory.path().join("lib.rs"), source).unwrap();
        let output = Command::new(env!("CARGO"))
            .arg("test")
            .current_dir(&directory)
            .output()
            .unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let output = run_tests(&source);
    assert!(
        output.contains("ok. 1 passed") && !output.contains("error"),
        "{output}"
    );
    assert!(run_tests(&source.replacen("(x0, m0)", "(m0, x0)", 1)).contains("0 passed; 1 failed"));
}

#[test]
#[ignore = "runs cargo"]
fn a_timed_search_lists_every_result_from_the_fastest() {
    let directory = tempfile::tempdir().unwrap();
    let mut paths = list_results("--at-least 1", directory.path());
    let mut lines = list_results("--at-least 1 --time", directory.path());
    assert!(paths.pop().is_some() && lines.pop().is_some() && paths.len() > 1);
    let (speeds, ranked): (Vec<_>, Vec<_>) = lines
        .iter()
        .map(|line| line.split_once(" GB/s  ").unwrap())
        .unzip();
    let speeds = speeds
        .iter()
        .map(|speed| speed.trim().parse::<f64>().unwrap());
    assert!(speeds.rev().is_sorted());
    assert_eq!(ranked.into_iter().sorted().collect_vec(), paths);
}
