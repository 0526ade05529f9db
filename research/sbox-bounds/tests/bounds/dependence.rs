//! Shared and chained S-boxes are found, and are not charged.

use crate::command::{command, json};
use crate::{built_in, exact, over};
use itertools::Itertools;
use sbox_bounds::{Design, Model};

fn describe_dependent_layers(design: &Design) -> String {
    let layers = design.find_dependent_layers().into_iter();
    layers
        .map(|(index, cause)| format!("{} {cause}", design.describe_operation(index)))
        .join(", ")
}

#[test]
fn each_kind_is_found_through_known_words_shuffles_and_later_steps() {
    let declarations = "constant C \n shuffle P = 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0 \n";
    for (text, expected) in [
        ("X' = A(A(X))", ""),
        ("X' = A(S(X) + Y), Y' = X + Y", ""),
        ("X' = A(X) + Y, Y' = S(X + C)", "S(X + C) shared"),
        ("X' = A(X) + Y, Y' = A(P(X))", "A(P(X)) shared"),
        ("X' = A(X) + A(Y), Y' = X", "A(Y) shared"),
        ("X' = A(P(S(X) + M0))", "A(P(M0 + S(X))) chained"),
        ("X' = A(Z), Y' = S(X), Z' = Y + C", "A(Z) chained"),
        ("X' = A(MC(MC(MC(A(X)))))", "A(MC(MC(MC(..)))) chained"),
        ("X' = A(X) + A(R), R' = M0", "A(R) public"),
    ] {
        let design = format!("{declarations}{text}").parse().unwrap();
        assert_eq!(describe_dependent_layers(&design), expected, "{text}");
    }
}

#[test]
fn only_areion_has_any_among_the_built_in_designs() {
    for name in Design::built_in_names() {
        let expected = match name {
            "areion-256" => "S(X0) shared",
            "areion-512" => "A(RC + S(X2)) chained, A(X2) shared, S(X0) shared",
            _ => "",
        };
        assert_eq!(
            describe_dependent_layers(&built_in(name)),
            expected,
            "{name}"
        );
    }
}

#[test]
fn a_shared_layer_counts_as_if_it_were_written_once() {
    let written_once: Design = "T = S(X0), X0' = X1 + A(MC(T)), X1' = T".parse().unwrap();
    let charged = built_in("areion-256").without_dependent_sboxes();
    for (rounds, model) in (1..=4).cartesian_product([Model::Plain, Model::Linear]) {
        assert_eq!(
            exact(&charged, over(rounds, model)),
            exact(&written_once, over(rounds, model))
        );
    }
}

#[test]
fn a_chained_pair_counts_once_in_every_model() {
    let design: Design = "X' = A(A(S(X))) + M0".parse().unwrap();
    for model in [Model::Plain, Model::Linear, Model::Exact] {
        assert_eq!(exact(&design, over(2, model)), 1 + 1 + 4);
        assert_eq!(
            exact(&design.clone().without_dependent_sboxes(), over(2, model)),
            1 + 4
        );
    }
}

#[test]
fn the_command_reports_both_counts_and_judges_the_charged_one() {
    let result = json(
        command("bound areion-512 --rounds 6 --json")
            .output()
            .unwrap(),
    );
    assert_eq!(
        (&result["proved"], &result["charged"]["proved"]),
        (&36.into(), &15.into())
    );
    let get_status = |options: &str| {
        let output = command(&format!(
            "bound areion-512 --rounds 6 --at-least 22{options}"
        ))
        .output();
        output.unwrap().status.code().unwrap()
    };
    assert_eq!(
        ["", " --count charged", " --count all"].map(get_status),
        [1, 1, 0]
    );
}
