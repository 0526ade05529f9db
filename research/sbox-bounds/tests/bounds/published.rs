//! The published figures that are cheap to prove, and the places where ours differ.

use crate::{built_in, exact, over, run};
use sbox_bounds::{Model, Options, Pattern, check, has_differences};

fn by_rounds(name: &str, rounds: usize, model: Model) -> Vec<u32> {
    let design = built_in(name);
    (1..=rounds)
        .map(|rounds| exact(&design, over(rounds, model)))
        .collect()
}

#[test]
fn aes() {
    let published = [1, 5, 9, 25, 26, 30, 34, 50, 51, 55];
    assert_eq!(by_rounds("aes", 10, Model::Plain), published);
    assert_eq!(by_rounds("aes", 5, Model::Linear), published[..5]);
}

#[test]
fn areion() {
    assert_eq!(
        by_rounds("areion-256", 6, Model::Plain),
        [0, 6, 12, 38, 46, 53]
    );
    assert_eq!(by_rounds("areion-512", 5, Model::Plain), [0, 2, 5, 8, 20]);
}

#[test]
fn smac() {
    assert_eq!(
        by_rounds("smac-1-mix", 8, Model::Exact)[2..],
        [5, 6, 13, 30, 32, 40]
    );
    assert_eq!(exact(&built_in("smac-1"), over(3, Model::Exact)), 22);
    // The linear model has 19 and 39.
    assert_eq!(exact(&built_in("smac-1"), over(4, Model::Exact)), 20);
    assert_eq!(exact(&built_in("smac-1/2"), over(3, Model::Exact)), 41);
}

#[test]
fn petitmac_has_a_collision_of_26() {
    let design = built_in("petitmac");
    assert_eq!(exact(&design, over(8, Model::Linear)), 26);
}

#[test]
fn no_differences_follow_smacs_cheapest_pattern() {
    let design = built_in("smac-1");
    let bound = run(
        &design,
        Options {
            enough: Some(14),
            ..over(5, Model::Linear)
        },
    );
    assert_eq!(bound.found, Some(13));
    let pattern = bound.pattern.unwrap();
    assert!(!has_differences(&design, &pattern));
    assert!(
        check(
            &design,
            &Pattern {
                model: Model::Exact,
                ..pattern
            }
        )
        .is_err()
    );
}
