//! No bound exceeds the truth.

use crate::byte_model::has_trail;
use crate::{built_in, exact, over, run, up_to};
use fastrand::Rng;
use itertools::Itertools;
use sbox_bounds::{Design, Model, Obstacle, Options};
use std::ops::Range;

const STEPS: usize = 4;

/// Two or three words, with every kind of layer and no care for security.
pub fn random_design(rng: &mut Rng, has_message: bool) -> String {
    let words = rng.usize(2..=3);
    let mut order = (0..16).collect_vec();
    rng.shuffle(&mut order);
    let mut text = format!("shuffle P = {}\n", order.iter().join(" "));
    for word in 0..words {
        let layer = ["A", "A", "A", "A", "A", "S", "MC", "P", ""][rng.usize(..9)];
        let mut sometimes = |one_in: u8, term: String| match rng.u8(..one_in) {
            0 => format!(" + {term}"),
            _ => String::new(),
        };
        let inside = sometimes(6, format!("X{}", (word + 2) % words));
        let mut outside = sometimes(3, format!("X{word}"));
        if has_message {
            outside += &sometimes(if word == 0 { 1 } else { 2 }, "M0".into());
        }
        text += &format!(
            "X{word}' = {layer}(X{}{inside}){outside}\n",
            (word + 1) % words
        );
    }
    text
}

/// Compares the bounds up to `cap`, above which the plain model takes too long.
fn compare(seeds: Range<u64>, cap: u32) {
    let (mut refuted, mut confirmed) = (0, 0);
    for seed in seeds.clone() {
        let text = random_design(&mut Rng::with_seed(seed), seed % 4 != 0);
        let design: Design = text.parse().unwrap();
        let steps = if design.is_permutation() { 3 } else { STEPS };
        let mut questions = vec![[Model::Plain, Model::TwoForms, Model::Linear][seed as usize % 3]]
            .into_iter()
            .map(|model| over(steps, model))
            .collect_vec();
        questions.extend((!design.is_permutation()).then(Options::default));
        for options in questions {
            let bound = run(
                &design,
                Options {
                    enough: Some(cap),
                    ..options
                },
            );
            let has_trail = |most| has_trail(&design, bound.model, steps, most);
            if let Some(too_few) = bound.proved.min(cap).checked_sub(1) {
                assert!(!has_trail(too_few), "{bound:?} is too high for\n{text}");
                refuted += 1;
            }
            // The plain model must be able to say yes, or its no means nothing.
            if let Some(pattern) = bound.pattern.as_ref().filter(|p| p.steps.len() <= steps) {
                let found = pattern.sboxes(&design);
                assert!(
                    found > 2 * cap || has_trail(found),
                    "{bound:?} is no trail of\n{text}"
                );
                confirmed += u64::from(found <= 2 * cap);
            }
        }
    }
    let designs = seeds.end - seeds.start;
    assert!(
        refuted >= designs && confirmed >= designs / 2,
        "{refuted}, {confirmed}"
    );
}

#[test]
fn random_designs_agree_with_the_plain_byte_model() {
    compare(0..50, 8);
}

#[test]
#[ignore = "takes minutes"]
fn many_more_random_designs_agree() {
    compare(50..350, 10);
}

#[test]
fn weakened_designs_fall() {
    let lemac = include_str!("../../designs/lemac.txt");
    let petitmac = include_str!("../../designs/petitmac.txt");
    for (text, strong, weak) in [
        (lemac, "A(X2) + R1 + R2", "A(X2)"),
        (lemac, "A(X5) + M1", "X5 + M1"),
        (petitmac, "A(A(X) + M0 + R4)", "A(X + M0 + R4)"),
        (petitmac, "R4' = R2", "R4' = 0"),
    ] {
        assert!(text.contains(strong));
        let bound = run(&text.replace(strong, weak).parse().unwrap(), up_to(18));
        assert!(
            bound.found.is_some_and(|found| found < 18),
            "{weak}: {bound:?}"
        );
    }
    for name in ["lemac", "petitmac"] {
        assert_eq!(run(&built_in(name), up_to(18)).proved, 18);
    }
}

#[test]
fn a_free_collision_gets_zero_and_its_trail() {
    // Two message words for one round, and a delay that makes the collision long.
    let delay = (1..40)
        .map(|word| format!("X{word}' = X{}\n", word - 1))
        .join("");
    let design = format!("X0' = M0\n{delay}Y' = A(Y) + X39 + M1")
        .parse()
        .unwrap();
    let bound = run(&design, Options::default());
    assert_eq!((bound.proved, bound.found), (0, Some(0)));
    assert_eq!(bound.pattern.unwrap().steps.len(), 41);
}

#[test]
fn a_collision_longer_than_any_short_search_is_not_missed() {
    let delay = (1..30)
        .map(|word| format!("R{word}' = R{}\n", word - 1))
        .join("");
    let design = format!("X' = A(A(X)) + M0 + R29\nR0' = M0\n{delay}")
        .parse()
        .unwrap();
    assert_eq!(
        run(&design, over(20, Model::Linear)).obstacle,
        Some(Obstacle::NoCollision)
    );
    assert_eq!(exact(&design, Options::default()), 10);
}

#[test]
fn an_open_ended_trail_need_not_collide() {
    // One byte enters X and four cancel it, which leaves a difference in Y.
    let design: Design = "X' = A(X) + M0 \n Y' = Y + M0".parse().unwrap();
    for model in [Model::Plain, Model::Linear] {
        assert_eq!(exact(&design.clone().open_ended(), over(5, model)), 1);
        assert!(exact(&design, over(5, model)) > 1);
    }
}

#[test]
fn a_round_that_loses_differences_gets_no_credit_for_short_runs() {
    // The two outputs can cancel, and then no later round has a difference.
    let design = "X' = A(X) + A(X + Y) \n Y' = 0".parse().unwrap();
    assert_eq!(exact(&design, over(6, Model::Plain)), 2);
}
