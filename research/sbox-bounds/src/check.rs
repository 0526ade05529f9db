//! Confirms a pattern from the models' definitions. It shares only field arithmetic with the solvers.

use crate::design::{Design, Layer, Operation};
use crate::exact::has_differences;
use crate::pattern::{Activity, Model, Pattern};
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, BTreeSet};

/// Confirms that `pattern` obeys its model and is a trail of `design`, and counts its S-boxes.
///
/// The error names the first rule that is broken.
///
/// ```
/// use sbox_bounds::{Design, Options, bound, check};
///
/// let aes = Design::built_in("AES").unwrap();
/// let options = Options { rounds: Some(2), ..Options::default() };
/// let mut pattern = bound(&aes, &options, &|_| ())?.pattern.unwrap();
/// assert_eq!(check(&aes, &pattern)?, 5);
///
/// pattern.steps[1][0].bytes = 0;
/// assert!(check(&aes, &pattern).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check(design: &Design, pattern: &Pattern) -> Result<u32> {
    let operations = design.operations();
    let fits = pattern
        .steps
        .iter()
        .all(|step| step.len() == operations.len());
    ensure!(
        fits && !pattern.steps.is_empty(),
        "the pattern does not fit the design"
    );
    let forms: &[fn(&Activity) -> u16] = match pattern.model {
        Model::Plain => &[|word| word.bytes],
        _ => &[|word| word.bytes, |word| word.unmixed],
    };

    let mut sboxes = 0;
    let state_words = design.next_state().len();
    let mut state = vec![Activity::default(); state_words];
    if design.is_permutation() {
        state = pattern.steps[0][..state_words].to_vec();
    }
    for (number, step) in (1..).zip(&pattern.steps) {
        for (index, (operation, word)) in operations.iter().zip(step).enumerate() {
            let holds = match *operation {
                Operation::State(index) => forms.iter().all(|of| of(word) == of(&state[index])),
                Operation::Message(_) => true,
                Operation::Constant(_) => word.bytes == 0,
                Operation::Sum(ref terms) => forms.iter().all(|of| {
                    let words = terms.iter().map(|&term| &step[term]).chain([word]);
                    (0..16).all(|byte| words.clone().filter(|w| is_set(of(w), byte)).count() != 1)
                }),
                Operation::Apply(layer, input) => {
                    sboxes += step[input].bytes.count_ones() * u32::from(design.is_counted(index));
                    layer_allows(layer, step[input].bytes, word, pattern.model)
                }
            };
            let forms_agree =
                pattern.model == Model::Plain || mixes_to(shift_rows(word.unmixed), word.bytes);
            ensure!(
                holds && forms_agree,
                "step {number} breaks the rule of {operation:?}"
            );
        }
        state = design.next_state().iter().map(|&word| step[word]).collect();
    }

    let inputs = &pattern.steps[0][..state_words + design.message_words()];
    ensure!(
        inputs.iter().any(|word| word.bytes != 0),
        "the trail starts with no difference"
    );
    let collides = state.iter().all(|word| word.bytes == 0);
    ensure!(
        collides || !design.must_collide(),
        "the trail ends with a difference"
    );
    if pattern.model >= Model::Linear {
        let sums = sums_of_unknowns(design, pattern.steps.len());
        for (of, byte) in forms
            .iter()
            .flat_map(|of| (0..16).map(move |byte| (of, byte)))
        {
            let active = pattern
                .steps
                .iter()
                .flatten()
                .map(|word| is_set(of(word), byte));
            let holds = can_be_active(&sums, &active.collect::<Vec<_>>());
            ensure!(
                holds,
                "byte {byte} is active in a sum of words where it is inactive"
            );
        }
    }
    ensure!(
        pattern.model < Model::Exact || has_differences(design, pattern),
        "no differences activate exactly these S-boxes"
    );
    Ok(sboxes)
}

fn is_set(bytes: u16, byte: usize) -> bool {
    bytes >> byte & 1 == 1
}

fn gather(bytes: u16, source: impl Fn(usize) -> usize) -> u16 {
    (0..16)
        .map(|i| u16::from(is_set(bytes, source(i))) << i)
        .sum()
}

fn shift_rows(bytes: u16) -> u16 {
    gather(bytes, |i| 5 * i % 16)
}

fn mixes_to(before: u16, after: u16) -> bool {
    [0x000f, 0x00f0, 0x0f00, 0xf000].iter().all(|column| {
        let active = (before & column).count_ones() + (after & column).count_ones();
        active == 0 || active >= 5
    })
}

fn layer_allows(layer: Layer, input: u16, output: &Activity, model: Model) -> bool {
    let before_mixing = match layer {
        Layer::LastRound => return output.bytes == shift_rows(input),
        Layer::Shuffle(order) => return output.bytes == gather(input, |i| order[i].into()),
        Layer::Round => shift_rows(input),
        Layer::MixColumns => input,
    };
    mixes_to(before_mixing, output.bytes)
        && (model == Model::Plain || shift_rows(output.unmixed) == before_mixing)
}

/// Every word of every step, as the set of words that it adds up and that are no sums themselves.
fn sums_of_unknowns(design: &Design, steps: usize) -> Vec<BTreeSet<usize>> {
    let mut sums: Vec<BTreeSet<usize>> = Vec::new();
    for step in 0..steps {
        let first = sums.len();
        for operation in design.operations() {
            sums.push(match operation {
                Operation::State(index) if step > 0 => {
                    sums[first - design.operations().len() + design.next_state()[*index]].clone()
                }
                Operation::Sum(terms) => {
                    let add = |sum, term: &usize| &sum ^ &sums[first + term];
                    terms.iter().fold(BTreeSet::new(), add)
                }
                _ => BTreeSet::from([sums.len()]),
            });
        }
    }
    sums
}

/// Whether no active word is a sum of inactive ones.
fn can_be_active(sums: &[BTreeSet<usize>], active: &[bool]) -> bool {
    let mut zero = BTreeMap::new();
    let reduce = |zero: &BTreeMap<usize, BTreeSet<usize>>, sum: &BTreeSet<usize>| {
        let mut sum = sum.clone();
        while let Some(row) = sum.last().and_then(|last| zero.get(last)) {
            sum = &sum ^ row;
        }
        sum
    };
    let words = || sums.iter().zip(active);
    for (sum, _) in words().filter(|(_, active)| !**active) {
        let row = reduce(&zero, sum);
        if let Some(&last) = row.last() {
            zero.insert(last, row);
        }
    }
    words().all(|(sum, &active)| !active || !reduce(&zero, sum).is_empty())
}
