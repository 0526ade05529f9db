//! The statements of a step.

use super::sizes::Sizes;
use crate::design::{Design, Layer, Operation};
use aes_round::Word;
use itertools::Itertools;
use std::collections::BTreeMap;

const ZERO: &str = "V::zero()";

/// An expression, which is available after `stage` calls of `V::rounds`.
#[derive(Clone)]
struct Value {
    code: String,
    stage: usize,
}

/// One call of `V::rounds`, and the statements that follow it.
#[derive(Default)]
struct Stage {
    outputs: Vec<String>,
    arguments: Vec<String>,
    statements: Vec<String>,
}

/// The first XOR after a round becomes its key, and independent rounds share one call of `V::rounds`.
pub(super) fn format_body(design: &Design, sizes: &Sizes, constants: &[Word]) -> String {
    let operations = design.operations();
    let use_counts = count_uses(design);
    // A sum takes in its first round, unless something else needs that round alone.
    let find_fused_round = |index: usize| match &operations[index] {
        Operation::Sum(terms) if use_counts[index] > 0 => {
            terms.iter().find_map(|&term| match operations[term] {
                Operation::Apply(Layer::Round, input) if use_counts[term] == 1 => {
                    Some((term, input))
                }
                _ => None,
            })
        }
        _ => None,
    };
    let fused_rounds = (0..operations.len())
        .filter_map(|index| Some(find_fused_round(index)?.0))
        .collect_vec();

    let mut values = vec![
        Value {
            code: "_".into(),
            stage: 0
        };
        operations.len()
    ];
    let mut stages = BTreeMap::<usize, Stage>::new();
    let mut names = (0..).map(|number| format!("t{number}"));
    for index in (0..operations.len())
        .filter(|index| use_counts[*index] > 0 && !fused_rounds.contains(index))
    {
        let input = |code| Value { code, stage: 0 };
        let mut add_round = |input: &Value, key: Value| {
            let (code, stage) = (
                names.next().unwrap_or_default(),
                1 + input.stage.max(key.stage),
            );
            let call = stages.entry(stage).or_default();
            call.outputs.push(code.clone());
            call.arguments
                .push(format!("({}, {})", input.code, key.code));
            Value { code, stage }
        };
        let call_method = |operand: usize, call: &str| {
            let Value { code, stage } = &values[operand];
            let code = if code.contains('^') {
                format!("({code}).{call}")
            } else {
                format!("{code}.{call}")
            };
            Value {
                code,
                stage: *stage,
            }
        };
        let mut value = match operations[index] {
            Operation::State(word) => input(
                match sizes
                    .order
                    .iter()
                    .take_while(|&&other| other != word)
                    .count()
                {
                    position if position < sizes.keyed => format!("x{position}"),
                    position => format!("r{}", position - sizes.keyed),
                },
            ),
            Operation::Message(word) => input(format!("m{word}")),
            Operation::Constant(word) => input(format!("V::splat(&{:?})", constants[word])),
            Operation::Sum(ref terms) => {
                let fused = find_fused_round(index);
                let others = terms
                    .iter()
                    .filter(|&&term| fused.is_none_or(|(round, _)| term != round));
                let sum = add_values(others.map(|&term| &values[term]));
                match fused {
                    Some((_, input)) => add_round(&values[input], sum),
                    None => sum,
                }
            }
            Operation::Apply(Layer::Round, operand) => {
                add_round(&values[operand], input(ZERO.into()))
            }
            Operation::Apply(Layer::LastRound, operand) => {
                call_method(operand, &format!("last_round({ZERO})"))
            }
            Operation::Apply(Layer::MixColumns, operand) => call_method(
                operand,
                &format!("inverse_last_round({ZERO}).round({ZERO})"),
            ),
            Operation::Apply(Layer::Shuffle(order), operand) => {
                call_method(operand, &format!("shuffle(&{order:?})"))
            }
        };
        if use_counts[index] > 1 && !value.code.chars().all(char::is_alphanumeric) {
            let name = names.next().unwrap_or_default();
            stages
                .entry(value.stage)
                .or_default()
                .statements
                .push(format!("let {name} = {};", value.code));
            value.code = name;
        }
        values[index] = value;
    }

    let join = |indices: &mut dyn Iterator<Item = usize>| {
        indices.map(|index| &values[index].code).join(", ")
    };
    let message_indices = sizes.order.len()..sizes.order.len() + design.message_words();
    let mut lines = vec![
        format!("let [{}] = state;", join(&mut sizes.order.iter().copied())),
        format!("let [{}] = block;", join(&mut message_indices.into_iter())),
    ];
    for Stage {
        outputs,
        arguments,
        statements,
    } in stages.into_values()
    {
        if !outputs.is_empty() {
            lines.push(format!("let [{}] = V::rounds([", outputs.join(", ")));
            lines.extend(arguments.iter().map(|argument| format!("    {argument},")));
            lines.push("]);".into());
        }
        lines.extend(statements);
    }
    lines.push(format!(
        "[{}]",
        join(&mut sizes.order.iter().map(|&word| design.next_state()[word]))
    ));
    lines
        .iter()
        .map(|line| format!("        {line}"))
        .join("\n")
}

fn add_values<'a>(terms: impl Iterator<Item = &'a Value> + Clone) -> Value {
    let code = terms.clone().map(|term| &term.code).join(" ^ ");
    Value {
        code: if code.is_empty() { ZERO.into() } else { code },
        stage: terms.map(|term| term.stage).max().unwrap_or(0),
    }
}

/// How often the next state uses each operation's result, directly or not.
fn count_uses(design: &Design) -> Vec<usize> {
    let mut use_counts = vec![0; design.operations().len()];
    design
        .next_state()
        .iter()
        .for_each(|&index| use_counts[index] += 1);
    for (index, operation) in design.operations().iter().enumerate().rev() {
        let operands = match operation {
            Operation::Sum(terms) if use_counts[index] > 0 => &terms[..],
            Operation::Apply(_, input) if use_counts[index] > 0 => std::slice::from_ref(input),
            _ => &[],
        };
        operands
            .iter()
            .for_each(|&operand| use_counts[operand] += 1);
    }
    use_counts
}
