//! Cuts a node's core into independent parts, and remembers what each costs.

use super::counts::Part;
use super::node::Core;
use crate::linear::bits;
use std::cell::RefCell;
use std::collections::HashMap;

/// A longer relation bounds the counts too weakly to pay for joining its parts.
const MAX_RELATION_WORDS: u32 = 5;
/// About 50 MB for each thread.
const MAX_REMEMBERED: usize = 200_000;

thread_local! {
    /// The same parts recur all over a tree, in the next tree, and in the next design.
    static COSTS: RefCell<HashMap<Box<[u64]>, Cost>> = RefCell::default();
}

/// The model of counts has no solution under `least`, and is not known to refuse `enough`.
#[derive(Clone, Copy)]
struct Cost {
    least: u32,
    enough: u32,
}

/// Whether the model of counts allows the core fewer than `goal` active S-boxes.
pub(super) fn may_cost_less(core: &Core, goal: u32, work: &mut u64) -> bool {
    let parts = split(core);
    let mut least: u32 = core.left_out + parts.iter().map(Part::sbox_layers).sum::<u32>();
    for (index, part) in parts.iter().enumerate() {
        if least >= goal {
            return false;
        }
        least -= part.sbox_layers();
        let most = goal - 1 - least;
        // The smaller parts need their exact cost. The largest only has to fit in the rest.
        let from = if index + 1 == parts.len() { most } else { 0 };
        match first_budget(part, from, most, work) {
            Some(cost) => least += cost,
            None => return false,
        }
    }
    least < goal
}

/// The first budget from `from` to `most` in which the part fits.
fn first_budget(part: &Part, from: u32, most: u32, work: &mut u64) -> Option<u32> {
    COSTS.with_borrow_mut(|costs| {
        if costs.len() >= MAX_REMEMBERED {
            costs.clear();
        }
        let cost = costs.entry(part.key()).or_insert(Cost {
            least: part.sbox_layers(),
            enough: u32::MAX,
        });
        for budget in from.max(cost.least)..=most {
            if budget >= cost.enough {
                return Some(budget);
            }
            if let Some(enough) = part.solve(budget, work) {
                cost.enough = enough;
                return Some(budget);
            }
            cost.least = budget + 1;
        }
        None
    })
}

/// The parts that no layer and no relation joins, from the smallest.
fn split(core: &Core) -> Vec<Part> {
    let pairs = core
        .links
        .iter()
        .map(|link| 1 << link.input | 1 << link.output);
    let is_short = |relation: &u64| relation.count_ones() <= MAX_RELATION_WORDS;
    let relations = core.relations.iter().copied().filter(is_short);
    let mut groups: Vec<u64> = Vec::new();
    for mut joined in pairs.chain(relations.clone()) {
        groups.retain(|&group| {
            let is_apart = group & joined == 0;
            if !is_apart {
                joined |= group;
            }
            is_apart
        });
        groups.push(joined);
    }
    groups.sort_by_key(|group| group.count_ones());
    let part = |group: u64| {
        let number = |word: usize| (group & ((1 << word) - 1)).count_ones() as usize;
        let links = core
            .links
            .iter()
            .filter(|link| group >> link.input & 1 == 1);
        let relations = relations.clone().filter(|relation| relation & group != 0);
        Part {
            words: group.count_ones() as usize,
            links: links.map(|link| link.renumbered(number)).collect(),
            relations: relations
                .map(|set| bits(set).map(|w| 1 << number(w)).sum())
                .collect(),
        }
    };
    groups.into_iter().map(part).collect()
}
