//! The exact model against an exhaustive search, and against real pairs.

use crate::checker::activity;
use crate::shipped::words_of_step;
use crate::soundness::random_design;
use crate::{over, run};
use fastrand::Rng;
use itertools::Itertools;
use sbox_bounds::{Activity, Design, Model, Operation, Options, Pattern, has_differences};
use std::ops::Range;
use std::time::Duration;

/// Whether some choice of at most `max_count` S-boxes is real. This has no solver, and no rule on bytes.
fn has_real_pattern(design: &Design, steps: usize, max_count: usize) -> bool {
    let inputs = design
        .operations()
        .iter()
        .filter_map(|operation| match *operation {
            Operation::Apply(layer, input) if layer.has_sboxes() => Some(input),
            _ => None,
        });
    let inputs = inputs.collect_vec();
    let first_step = usize::from(
        !design.is_permutation()
            && inputs
                .iter()
                .all(|&input| input < design.state_names().len()),
    );
    let sboxes =
        itertools::iproduct!(first_step..steps, inputs.iter().unique(), 0..16).collect_vec();
    let mut choices = (0..=max_count).flat_map(|count| sboxes.iter().combinations(count));
    choices.any(|active| {
        let mut steps = vec![vec![Activity::default(); design.operations().len()]; steps];
        for &(step, &input, byte) in active {
            steps[step][input].bytes |= 1 << byte;
        }
        let pattern = Pattern {
            model: Model::Exact,
            steps,
        };
        pattern.sboxes(design) as usize <= max_count && has_differences(design, &pattern)
    })
}

/// Each pattern has passed the checker, so only `proved` can be wrong.
fn compare(seeds: Range<u64>, exhaustive_cap: u32) {
    let mut searched_count = 0;
    for seed in seeds.clone() {
        let text = random_design(&mut Rng::with_seed(seed), seed % 4 != 0);
        let design: Design = text.parse().unwrap();
        let [linear, exact] = [Model::Linear, Model::Exact].map(|model| {
            run(
                &design,
                Options {
                    enough: Some(12),
                    // A shuffle and MixColumns without S-boxes can make a dense code, whose distance is hard to prove.
                    time: Some(Duration::from_secs(10)),
                    ..over(3, model)
                },
            )
        });
        // A real pattern of the linear model is one of the exact model, and the converse always holds.
        if let Some(pattern) = linear
            .pattern
            .filter(|pattern| has_differences(&design, pattern))
        {
            assert!(exact.proved <= pattern.sboxes(&design), "{text}");
        }
        assert!(
            exact.found.is_none_or(|found| found >= linear.proved),
            "{text}"
        );
        if let Some(too_few) = exact.proved.min(exhaustive_cap).checked_sub(1) {
            assert!(!has_real_pattern(&design, 3, too_few as usize), "{text}");
            searched_count += 1;
        }
    }
    assert!(searched_count >= seeds.count() / 2);
}

#[test]
fn random_designs_have_no_real_pattern_under_their_bound() {
    compare(0..40, 2);
    let design = "X' = A(X) + M0".parse().unwrap();
    assert!(has_real_pattern(&design, 2, 1) && !has_real_pattern(&design, 2, 0));
}

#[test]
#[ignore = "takes minutes"]
fn many_more_random_designs_have_none() {
    compare(40..340, 3);
}

#[test]
fn no_real_pair_is_under_the_bound() {
    let mut rng = Rng::with_seed(0);
    let mut tight_count = 0;
    for _ in 0..30 {
        let design: Design = random_design(&mut rng, false).parse().unwrap();
        let proved = run(&design, over(3, Model::Exact)).proved;
        let state = design
            .state_names()
            .iter()
            .map(|_| rng.u128(..).to_le_bytes())
            .collect_vec();
        let counts = (0..state.len())
            .cartesian_product(0..16)
            .map(|(word, byte)| {
                let mut states = [state.clone(), state.clone()];
                states[1][word][byte] ^= 1;
                let steps = (0..3).map(|_| {
                    let words = states
                        .each_ref()
                        .map(|state| words_of_step(&design, state, &[], [0; 16]));
                    states = words
                        .each_ref()
                        .map(|words| design.next_state().iter().map(|&i| words[i]).collect());
                    words[0]
                        .iter()
                        .zip(&words[1])
                        .map(|(&a, &b)| activity(a, b))
                        .collect()
                });
                Pattern {
                    model: Model::Exact,
                    steps: steps.collect(),
                }
                .sboxes(&design)
            });
        let least = counts.min().unwrap();
        assert!(proved <= least);
        tight_count += u32::from(proved == least);
    }
    assert!(tight_count >= 5);
}

#[test]
fn the_coefficients_rule_out_what_the_linear_model_allows() {
    // Twice MixColumns turns one byte into two. The linear model lets it return to one.
    let design: Design = "X' = S(MC(MC(S(X))))".parse().unwrap();
    let counts = [Model::Linear, Model::Exact].map(|model| crate::exact(&design, over(1, model)));
    assert_eq!(counts, [1 + 1, 1 + 2]);
}
