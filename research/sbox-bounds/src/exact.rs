//! Whether real differences can follow a pattern through everything but the S-boxes.

use crate::design::{Design, Operation};
use crate::field::{Equations, Form, WordForms, apply_linear_part};
use crate::pattern::Pattern;
use std::array::from_fn;

/// Whether some differences activate exactly the pattern's S-boxes, if an active S-box could turn
/// any difference into any other. It reads only the S-boxes' inputs, and panics if a step
/// lacks one. A pattern that has passed [`check`](crate::check) lacks none.
///
/// This is the rule of [`Model::Exact`](crate::Model::Exact). The others ignore the coefficients of MixColumns.
/// `false` shows that no pair of inputs follows the pattern. `true` does not show that one does.
pub fn has_differences(design: &Design, pattern: &Pattern) -> bool {
    let mut equations = Equations::default();
    let mut unknown_count = 0;
    let mut new_word = |bytes: u16| -> WordForms {
        unknown_count += 16;
        from_fn(|i| match bytes >> i & 1 {
            0 => Form::default(),
            _ => Form::unknown(unknown_count + i),
        })
    };
    let mut active = Vec::new();
    let at_start = if design.is_permutation() { u16::MAX } else { 0 };
    let mut state: Vec<WordForms> = design
        .next_state()
        .iter()
        .map(|_| new_word(at_start))
        .collect();
    let mut start = Vec::new();
    for step in &pattern.steps {
        let mut words: Vec<WordForms> = Vec::new();
        for operation in design.operations() {
            let word = match *operation {
                Operation::State(index) => state[index].clone(),
                Operation::Message(_) => new_word(u16::MAX),
                Operation::Constant(_) => WordForms::default(),
                Operation::Sum(ref terms) => {
                    from_fn(|i| Form::sum(terms.iter().map(|&t| (1, &words[t][i]))))
                }
                Operation::Apply(layer, input) if layer.has_sboxes() => {
                    let output = new_word(step[input].bytes);
                    for (before, after) in words[input].iter().zip(&output) {
                        match after.is_zero() {
                            true => equations.set_to_zero(before),
                            false => active.extend([before.clone(), after.clone()]),
                        }
                    }
                    apply_linear_part(layer, &output)
                }
                Operation::Apply(layer, input) => apply_linear_part(layer, &words[input]),
            };
            words.push(word);
        }
        if start.is_empty() {
            start = words[..state.len() + design.message_words()].concat();
        }
        state = design.select_next_state(&words);
    }
    if design.must_collide() {
        state
            .iter()
            .flatten()
            .for_each(|byte| equations.set_to_zero(byte));
    }
    let can_differ = |byte: &Form| !equations.reduce(byte).is_zero();
    start.iter().any(can_differ) && active.iter().all(can_differ)
}
