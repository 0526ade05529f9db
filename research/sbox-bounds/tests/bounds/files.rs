//! Design files as people type them, and their mistakes.

use crate::built_in;
use itertools::Itertools;
use sbox_bounds::Design;

const CLEAN: &str = "X0' = A(X1) + M0\nX1' = X0 + X1\n";

#[test]
fn spellings_do_not_matter() {
    let clean: Design = CLEAN.parse().unwrap();
    for text in [
        "\u{feff}x0'=a(x1)^m0\r\nx1'=x0^x1",
        "# comment\r\rX0′ = A( X1 ) ⊕ M0 # more\rX1’ = X0 ⊕ X1\r",
        "\tX0 ' =\u{a0}A (X1) + M0        X1' = X0 + X1\n\n",
        "X0' = A(X1) + M0, X1' = X1 + X0;",
        "X0' = R(X1) + M0\nX1' = X0 + X1",
        "T = A(X1)\nX0' = M0 + T\nX1' = (X0 + X1)",
    ] {
        assert_eq!(text.parse(), Ok(clean.clone()), "{text:?}");
    }
}

#[test]
fn names_work_as_people_type_them() {
    for (typed, clean) in [
        (" LeMac_0 ", "lemac-0"),
        ("Jean–Nikolić", "jean-nikolic"),
        ("SMAC 3/4", "smac-3-4"),
        ("AEGIS128L", "aegis-128l"),
        ("LeMac×2", "lemac"),
    ] {
        assert_eq!(built_in(typed), built_in(clean));
    }
    assert_eq!(Design::built_in("lemac-1"), None);
    let designs = Design::built_in_names().map(built_in).collect_vec();
    assert!(designs.iter().array_combinations().all(|[a, b]| a != b));
}

#[test]
fn a_mistake_gets_its_line_and_cause() {
    let nested = format!("X2' = {}X0", "(".repeat(100_000));
    for (mistake, cause) in [
        ("X2' = A(X3)", "`X3` is unknown"),
        ("X2' = A(X0", "expected `)`, found the end of the line"),
        ("X2' = X0 +", "expected a word"),
        ("X2' = X0 X1", "or `+` before it"),
        ("X2' = X0 * X1", "'*' has no meaning"),
        ("X2' = B(X0)", "`B` is not `A`"),
        ("X2' = X2'", "`X2'` is not yet assigned"),
        ("X2' A(X0)", "has the form `X2' = ...`"),
        ("X2'' = X0", "a prime must follow a name"),
        ("X1' = X0", "assigned twice"),
        ("X1 = X0", "takes a prime"),
        ("M0' = X0", "reserved"),
        ("M0 = X0", "reserved"),
        ("X2' = M2", "`M1` is not"),
        ("X2' = M64", "too large"),
        ("= X0", "expected an assignment"),
        ("constant C = 01", "32 hex digits"),
        ("constant", "expected a new name"),
        ("shuffle P = 0 1 2", "each of 0 to 15 once"),
        (
            "shuffle P = 0 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15",
            "each of 0 to 15 once",
        ),
        (&nested, "nest"),
    ] {
        let error = format!("{CLEAN}{mistake}\n\n")
            .parse::<Design>()
            .unwrap_err();
        assert!(
            error.line == 3 && error.cause.contains(cause),
            "{error}, not {cause}"
        );
    }
    assert!(
        "# nothing"
            .parse::<Design>()
            .unwrap_err()
            .cause
            .contains("no state word")
    );
}

#[test]
fn a_design_that_is_too_large_is_refused() {
    let ring = |words: usize, layers: usize| {
        let (open, close) = ("A(".repeat(layers), ")".repeat(layers));
        let line = |i| format!("X{i}' = {open}X{}{close} + M0\n", (i + 1) % words);
        (0..words).map(line).join("").parse::<Design>()
    };
    assert!(ring(64, 1).is_ok());
    assert_eq!(ring(65, 1).unwrap_err().line, 65);
    assert!(ring(64, 2).unwrap_err().cause.contains("too large"));
}

/// Mutates the built-in files. Nothing may panic, and an error must name one of the text's lines.
#[test]
fn the_parser_survives_seeded_mutations() {
    let fragments = "A(|R(|S(|MC(|SIGMA(|(|)|+|=|'|′|,|\n|\r|#| |0|M0|M1|M64|X0|X0'|T|constant |shuffle |15 |é|\0|\u{feff}|\
                     M99999999999999999999|000102030405060708090a0b0c0d0e0f";
    let fragments = fragments.split('|').collect_vec();
    let names = Design::built_in_names().collect_vec();
    let mut rng = fastrand::Rng::with_seed(0);
    let input_count =
        std::env::var("FUZZ_INPUT_COUNT").map_or(10_000, |count| count.parse().unwrap());
    let accepted = (0..input_count).filter(|_| {
        let (_, text) = Design::find_built_in_file(names[rng.usize(..names.len())]).unwrap();
        let mut characters = text.chars().collect_vec();
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..characters.len());
            let end = characters.len().min(start + rng.usize(..4));
            let fragment =
                fragments[rng.usize(..fragments.len())].repeat([0, 1, 1, 1, 2, 70][rng.usize(..6)]);
            characters.splice(start..end, fragment.chars());
        }
        let text = String::from_iter(characters);
        match text.parse::<Design>() {
            Ok(design) => {
                let mut indices = 0..design.operations().len();
                assert!(
                    design
                        .next_state()
                        .iter()
                        .all(|index| indices.contains(index)),
                    "{text}"
                );
                assert!(
                    indices.all(|index| !design.describe_operation(index).is_empty()),
                    "{text}"
                );
                true
            }
            Err(error) => {
                assert!(
                    (1..=text.split(['\n', '\r']).count()).contains(&error.line),
                    "{text}"
                );
                false
            }
        }
    });
    assert!((input_count / 20..input_count / 2).contains(&accepted.count()));
}
