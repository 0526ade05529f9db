//! Jean and Nikolić's class: each word takes the one before it, through a round or not, and may
//! add its own old value and one message word.

use super::class::Class;
use super::wiring::{Injection, Wire, Wiring};
use fastrand::Rng;
use itertools::{Itertools, iproduct};

/// A class that takes more steps than this to list is sampled instead.
const MAX_LISTING_STEPS: usize = 1_000_000;

fn choices(class: &Class, word: usize, has_round: bool) -> impl Iterator<Item = Wire> {
    let sources = 1 << ((word + class.words - 1) % class.words);
    let messages = (0..class.message_words).map(|index| 1 << index).chain([0]);
    iproduct!([false, true], messages).map(move |(feeds_forward, message)| Wire {
        has_round,
        sources,
        feeds_forward,
        injection: Injection { message, memory: 0 },
    })
}

fn messages(wires: &[Wire]) -> u64 {
    wires
        .iter()
        .fold(0, |all, wire| all | wire.injection.message)
}

fn finished(class: &Class, wires: Vec<Wire>) -> Option<Wiring> {
    let uses_all = messages(&wires).count_ones() as usize == class.message_words;
    let wiring = Wiring {
        wires,
        memory: Vec::new(),
    };
    (uses_all && wiring.xors() == class.xors).then_some(wiring)
}

/// Every member of the class, some of them several times, unless they are too many.
pub(super) fn all(class: &Class) -> Option<Vec<Wiring>> {
    let mut members = Vec::new();
    let mut beginnings = vec![Vec::new()];
    for _ in 0..MAX_LISTING_STEPS {
        let Some(wires): Option<Vec<Wire>> = beginnings.pop() else {
            return Some(members);
        };
        if wires.len() == class.words {
            members.extend(finished(class, wires));
            continue;
        }
        let rounds_left = class.rounds - wires.iter().filter(|wire| wire.has_round).count();
        let xors_left = class.xors - wires.iter().map(Wire::xors).sum::<u32>();
        let may_have = [
            (true, rounds_left > 0),
            (false, rounds_left < class.words - wires.len()),
        ];
        for (has_round, _) in may_have.into_iter().filter(|(_, may)| *may) {
            // Message words are numbered as they appear.
            let fits = |wire: &Wire| {
                wire.xors() <= xors_left
                    && wire.injection.message.saturating_sub(1) <= messages(&wires)
            };
            let longer = |wire| [&wires[..], &[wire]].concat();
            beginnings.extend(
                choices(class, wires.len(), has_round)
                    .filter(fits)
                    .map(longer),
            );
        }
    }
    None
}

/// A random member, unless this draw leaves a message word unused.
pub(super) fn draw(class: &Class, rng: &mut Rng) -> Option<Wiring> {
    let mut order = (0..class.words).collect_vec();
    rng.shuffle(&mut order);
    let mut wires = vec![Wire::default(); class.words];
    let mut xors_left = class.xors;
    let mut room = (2 * class.words - class.rounds) as u32;
    let mut has_round = (0..class.words)
        .map(|word| word < class.rounds)
        .collect_vec();
    rng.shuffle(&mut has_round);
    for word in order {
        room -= 2 - u32::from(has_round[word]);
        let fits = |wire: &Wire| {
            xors_left
                .checked_sub(wire.xors())
                .is_some_and(|left| left <= room)
        };
        wires[word] = rng.choice(
            choices(class, word, has_round[word])
                .filter(fits)
                .collect_vec(),
        )?;
        xors_left -= wires[word].xors();
    }
    finished(class, wires)
}
