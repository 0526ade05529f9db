//! The checker refuses what breaks a rule, and real differences pass it.

use crate::shipped::{Word, mix_columns, words_of_step};
use crate::{built_in, over, run};
use itertools::Itertools;
use sbox_bounds::{Activity, Design, Model, Pattern, check, has_differences};

#[test]
fn no_word_of_a_cheapest_pattern_can_lose_a_byte() {
    let design: Design = "X' = A(A(X)) + M0".parse().unwrap();
    for model in [Model::Plain, Model::TwoForms, Model::Linear] {
        let pattern = run(&design, over(2, model)).pattern.unwrap();
        assert_eq!(check(&design, &pattern).unwrap(), 5);
        let words = (0..2).cartesian_product(0..design.operations().len());
        for (step, word) in words.filter(|&(step, word)| pattern.steps[step][word].bytes != 0) {
            let mut changed = pattern.clone();
            let bytes = &mut changed.steps[step][word].bytes;
            *bytes &= *bytes - 1;
            assert!(check(&design, &changed).is_err(), "{model:?} {step} {word}");
        }
    }
}

#[test]
fn a_pattern_must_start_collide_and_fit() {
    let design: Design = "X' = A(X) + M0".parse().unwrap();
    let pattern = run(&design, over(2, Model::Linear)).pattern.unwrap();
    let cause = |steps| {
        check(&design, &Pattern { steps, ..pattern })
            .unwrap_err()
            .to_string()
    };
    let idle = vec![Activity::default(); design.operations().len()];
    assert!(cause(pattern.steps[..1].to_vec()).contains("ends with a difference"));
    assert!(cause(vec![idle.clone()]).contains("starts with no difference"));
    assert!(cause(vec![idle[1..].to_vec()]).contains("does not fit"));
    assert!(cause(Vec::new()).contains("does not fit"));
}

#[test]
fn each_model_refuses_a_pattern_of_the_one_before() {
    let design: Design = "T = M0 + M1 \n U = M0 + M1 \n X' = 0".parse().unwrap();
    let passes = |[m0, m1, t, u]: [Activity; 4]| {
        let step = vec![Activity::default(), m0, m1, t, u, Activity::default()];
        [Model::Plain, Model::TwoForms, Model::Linear].map(|model| {
            let steps = vec![step.clone()];
            check(&design, &Pattern { model, steps }).is_ok()
        })
    };
    // A full column, from either of two bytes of its diagonal.
    let [a, b] = [1 << 0, 1 << 5].map(|unmixed| Activity {
        bytes: 0xf,
        unmixed,
    });
    let zero = Activity::default();
    assert_eq!(passes([a, zero, a, a]), [true, true, true]);
    assert_eq!(passes([a, a, a, zero]), [true, true, false]);
    assert_eq!(passes([a, zero, a, b]), [true, false, false]);
    assert_eq!(passes([a, zero, a, zero]), [false, false, false]);
}

pub fn activity(a: Word, b: Word) -> Activity {
    let difference: Word = std::array::from_fn(|i| a[i] ^ b[i]);
    let unmixed = (0..3).fold(difference, |word, _| mix_columns(word));
    let active = |word: Word, i: usize| u16::from(word[i] != 0);
    Activity {
        bytes: (0..16).map(|i| active(difference, i) << i).sum(),
        unmixed: (0..16).map(|i| active(unmixed, i) << (5 * i % 16)).sum(),
    }
}

/// This ties the models, and with them every bound, to the real round.
#[test]
fn the_patterns_of_real_pairs_obey_every_model() {
    let mut rng = fastrand::Rng::with_seed(1);
    let shuffled =
        "shuffle P = 0 7 14 11 4 13 10 1 8 15 6 3 12 5 2 9 \n X' = P(X + Y) \n Y' = A(X)";
    let designs = ["aes", "areion-512", "areion-256"].map(built_in);
    for design in designs
        .iter()
        .chain([&shuffled.parse().unwrap()])
        .cycle()
        .take(40)
    {
        let state = design
            .state_names()
            .iter()
            .map(|_| rng.u128(..).to_le_bytes())
            .collect_vec();
        let mut states = [state.clone(), state];
        for _ in 0..rng.usize(1..4) {
            states[1][rng.usize(..design.state_names().len())][rng.usize(..16)] ^= rng.u8(1..);
        }
        let mut steps = Vec::new();
        for _ in 0..3 {
            let [a, b] = states
                .each_ref()
                .map(|state| words_of_step(design, state, &[], [7; 16]));
            steps.push(
                a.iter()
                    .zip(&b)
                    .map(|(&a, &b)| activity(a, b))
                    .collect_vec(),
            );
            states = [a, b].map(|words| design.next_state().iter().map(|&w| words[w]).collect());
        }
        for model in [Model::Plain, Model::TwoForms, Model::Linear, Model::Exact] {
            let pattern = Pattern {
                model,
                steps: steps.clone(),
            };
            check(design, &pattern).unwrap();
            assert!(has_differences(design, &pattern));
        }
    }
}
