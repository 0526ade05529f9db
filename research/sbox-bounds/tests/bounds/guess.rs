//! Guess and determine, against the SMAC paper's Table 3 and cases that can be counted by hand.

use crate::built_in;
use sbox_bounds::{Design, Scenario};

fn count_guesses(design: &Design, known: &[&str], scenario: Scenario) -> usize {
    let known = known.iter().map(|&word| word.into()).collect();
    let scenario = Scenario {
        known,
        iteration_count: 30,
        ..scenario
    };
    scenario.find_guesses(design).unwrap().len()
}

#[test]
fn smacs_first_rounds_are_as_published() {
    let design = built_in("smac-1-mix");
    for has_related_input in [false, true] {
        let count = |rounds| {
            count_guesses(
                &design,
                &[],
                Scenario {
                    has_related_input,
                    ..Scenario::new(rounds)
                },
            )
        };
        assert_eq!([1, 2, 3].map(count), [8, 16, 16]);
    }
    let known = ["a1", " A2", "A1'", "A2′", "A3'"];
    assert_eq!(
        [6, 9].map(|rounds| count_guesses(&design, &known, Scenario::new(rounds))),
        [0, 16]
    );
}

#[test]
fn without_the_feed_forward_only_the_unknown_output_is_guessed() {
    let scenario = Scenario {
        has_feed_forward: false,
        ..Scenario::new(3)
    };
    let count = |known| count_guesses(&built_in("aes"), known, scenario.clone());
    assert_eq!(
        [count(&[]), count(&["X':0-9"]), count(&["X:15"])],
        [0, 6, 15]
    );
}

#[test]
fn a_cycle_through_the_feed_forward_needs_one_guess() {
    // ShiftRows has four fixed bytes, two cycles of four, and two of two.
    let design = "X' = S(X)".parse().unwrap();
    assert_eq!(count_guesses(&design, &[], Scenario::new(1)), 4 + 2 + 2);
}
