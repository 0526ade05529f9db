//! Which forms of which words get variables.

use super::System;
use crate::linear::Sum;
use crate::pattern::Model;
use crate::trail::without_cancelled;
use itertools::Itertools;

/// A word itself, and the word with MixColumns and ShiftRows undone.
pub(super) const MIXED: usize = 0;
pub(super) const UNMIXED: usize = 1;

/// A system as the solver encodes it.
pub(super) struct Layout {
    /// Any words beyond the original's are sums of those.
    pub system: System,
    /// For each word, whether each form has variables. An XOR holds in each form that all its words have.
    pub has_form: Vec<[bool; 2]>,
}

impl Layout {
    pub fn new(system: &System, model: Model) -> Self {
        let mut has_form = vec![
            [
                model < Model::Exact,
                matches!(model, Model::TwoForms | Model::Linear)
            ];
            system.words.len()
        ];
        for link in &system.links {
            has_form[link.input][MIXED] = true;
            has_form[link.output][usize::from(link.layer.mixes())] = true;
        }
        for &word in system.differences.iter().flatten() {
            has_form[word][MIXED] = true;
        }
        let mut layout = Self {
            system: system.clone(),
            has_form,
        };
        if model == Model::Exact {
            layout.split_xors();
        }
        layout
    }

    /// The exact model learns any rule that it lacks, so it starts with only the strongest. An XOR of
    /// layers' inputs and rounds' outputs passes through MixColumns once, as the sum of those outputs.
    /// That is a tighter rule than one for each term, and has fewer variables.
    fn split_xors(&mut self) {
        let at_layers = self.has_form.clone();
        for xor in std::mem::take(&mut self.system.xors) {
            if xor.iter().any(|&word| at_layers[word] == [false; 2]) {
                continue;
            }
            if [MIXED, UNMIXED]
                .iter()
                .any(|&form| xor.iter().all(|&word| at_layers[word][form]))
            {
                self.system.xors.push(xor);
                continue;
            }
            for form in [MIXED, UNMIXED] {
                let (with_form, others): (Vec<_>, Vec<_>) =
                    xor.iter().partition(|&&word| at_layers[word][form]);
                let sum = self.add_sum(&others);
                for part in [with_form, others] {
                    self.system
                        .xors
                        .push(without_cancelled(part.iter().copied().chain([sum])));
                }
            }
        }
        self.system.xors = self.system.xors.drain(..).unique().collect();
    }

    /// The index of the sum of `terms`, which gets both forms.
    fn add_sum(&mut self, terms: &[usize]) -> usize {
        let words = &mut self.system.words;
        let mut sum = Sum::default();
        terms.iter().for_each(|&term| sum ^= &words[term]);
        let index = words
            .iter()
            .position(|word| *word == sum)
            .unwrap_or_else(|| {
                words.push(sum);
                self.has_form.push([false; 2]);
                words.len() - 1
            });
        self.has_form[index] = [true; 2];
        index
    }
}
