//! How much of each sweep to run.

use conformance::aead::AeadScheme;
use conformance::mac::MacScheme;
use conformance::schemes::{self, AEADS, MACS};
use conformance::subject::Subject;

/// Whether `CONFORMANCE_QUICK` asks for thin sweeps.
pub fn quick() -> bool {
    is_set("CONFORMANCE_QUICK")
}

pub(super) fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty() && value != "0")
}

/// All of `items`, or in a quick run a subsample.
pub fn subsampled<T>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    let items = Vec::from_iter(items);
    if quick() { subsample(items) } else { items }.into_iter()
}

/// Every 13th item, a step that is coprime to every row and block length. Where that would leave
/// fewer than three items, the first, the middle and the last.
fn subsample<T>(items: Vec<T>) -> Vec<T> {
    const STEP: usize = 13;
    let len = items.len();
    if len > 2 * STEP {
        return items.into_iter().step_by(STEP).collect();
    }
    let is_selected = |index| [0, len / 2, len - 1].contains(&index);
    let select = |(index, item)| is_selected(index).then_some(item);
    items.into_iter().enumerate().filter_map(select).collect()
}

/// The step of a sweep: `step` for the 48 aggregated modes and the 17 key wraps, each family
/// being one piece of generic code, and 1 for all other schemes.
pub fn stride(subject: &dyn Subject, step: usize) -> usize {
    let spec = subject.spec();
    let in_a_family = spec.lanes.is_some() || spec.vectors == Some("areion512-kwf");
    if in_a_family { step } else { 1 }
}

/// In a quick run, a few stand for each family.
fn in_sweeps(subject: &dyn Subject) -> bool {
    let spec = subject.spec();
    let stands_for_others = match (spec.vectors, spec.lanes) {
        (Some("smac-1xn"), Some(lanes)) => matches!(lanes, 2 | 16),
        (Some("smac-34xn"), Some(lanes)) => lanes == 5,
        (Some("smac-12xn"), Some(lanes)) => lanes == 3,
        (Some("areion512-kwf"), _) => matches!(subject.fit((0, 0)), (_, 0 | 15 | 16)),
        // Other sizes of key and tag change nothing that depends on a length.
        (Some("areion256-opp" | "areion256-otr"), _) => spec.key_len == spec.tag_len,
        _ => true,
    };
    stands_for_others || !quick()
}

/// The schemes of every kind that sweeps cover.
pub fn subjects() -> impl Iterator<Item = &'static dyn Subject> {
    schemes::subjects().into_iter().filter(|s| in_sweeps(*s))
}

/// The MACs that sweeps cover.
pub fn macs() -> impl Iterator<Item = &'static MacScheme> {
    MACS.iter().filter(|scheme| in_sweeps(*scheme))
}

/// The AEADs that sweeps cover.
pub fn aeads() -> impl Iterator<Item = &'static AeadScheme> {
    AEADS.iter().filter(|scheme| in_sweeps(*scheme))
}

#[test]
fn a_subsample_spans_a_list_of_any_length() {
    let subsample_indices = |len: usize| subsample(Vec::from_iter(0..len));
    for len in 0..=3 {
        assert_eq!(subsample_indices(len), Vec::from_iter(0..len));
    }
    assert_eq!(subsample_indices(5), [0, 2, 4]);
    assert_eq!(subsample_indices(13), [0, 6, 12]);
    assert_eq!(subsample_indices(26), [0, 13, 25]);
    assert_eq!(subsample_indices(27), [0, 13, 26]);
    assert_eq!(subsample_indices(60), [0, 13, 26, 39, 52]);
}
