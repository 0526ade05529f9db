//! The LeMac paper's class: an invertible linear layer, rounds on some words, and a linear
//! message schedule with memory.
//!
//! The schedule is in the paper's normal form: each message word enters one state word alone, and
//! the memory is a set of shift registers with feedback.

use super::class::Class;
use super::wiring::{Injection, Wire, Wiring};
use crate::linear::{Span, Sum, bits};
use fastrand::Rng;
use itertools::Itertools;
use std::ops::Range;

/// A random member, unless this draw misses the number of XORs or wastes a word.
pub(super) fn draw(class: &Class, rng: &mut Rng) -> Option<Wiring> {
    let registers = registers(class.memory, rng);
    let mut wiring = Wiring {
        wires: cheapest_wires(class, rng),
        memory: cheapest_memory(class, &registers, rng),
    };
    for _ in 0..4 * class.xors {
        if wiring.xors() >= class.xors {
            break;
        }
        add_term(&mut wiring, class, &registers, rng);
    }
    let is_read = |word: usize| {
        wiring
            .wires
            .iter()
            .any(|w| w.injection.memory >> word & 1 == 1)
    };
    let is_useful = |register: &Range<usize>| {
        let feeds_back = wiring.memory[register.start].memory >> (register.end - 1) == 1;
        is_read(register.end - 1) || feeds_back && register.clone().any(is_read)
    };
    let fits = wiring.xors() == class.xors && registers.iter().all(is_useful);
    (fits && is_invertible(&wiring.wires) && is_connected(&wiring.wires)).then_some(wiring)
}

/// Cuts the memory into shift registers.
fn registers(memory: usize, rng: &mut Rng) -> Vec<Range<usize>> {
    let cuts = (0..=memory).filter(|&cut| cut == 0 || cut == memory || rng.u8(..4) == 0);
    cuts.tuple_windows()
        .map(|(start, end)| start..end)
        .collect()
}

fn cheapest_wires(class: &Class, rng: &mut Rng) -> Vec<Wire> {
    let [sources, ranks] = [(); 2].map(|()| {
        let mut order = (0..class.words).collect_vec();
        rng.shuffle(&mut order);
        order
    });
    let wire = |word: usize| {
        let has_round = ranks[word] < class.rounds;
        let mut injection = Injection::default();
        if word < class.message_words {
            injection.message = 1 << word;
        } else if has_round && rng.u8(..8) != 0 {
            inject(&mut injection, class, rng);
        }
        Wire {
            has_round,
            sources: 1 << sources[word],
            feeds_forward: false,
            injection,
        }
    };
    (0..class.words).map(wire).collect()
}

fn cheapest_memory(class: &Class, registers: &[Range<usize>], rng: &mut Rng) -> Vec<Injection> {
    let mut memory = Vec::new();
    for register in registers {
        memory.push(Injection {
            message: 1 << rng.usize(..class.message_words),
            memory: 0,
        });
        let shifts = register.start..register.end - 1;
        memory.extend(shifts.map(|word| Injection {
            message: 0,
            memory: 1 << word,
        }));
    }
    memory
}

fn inject(injection: &mut Injection, class: &Class, rng: &mut Rng) {
    match rng.usize(..class.message_words + class.memory) {
        index if index < class.message_words => injection.message |= 1 << index,
        index => injection.memory |= 1 << (index - class.message_words),
    }
}

fn add_term(wiring: &mut Wiring, class: &Class, registers: &[Range<usize>], rng: &mut Rng) {
    let word = rng.usize(..class.words);
    match (rng.u8(..4), rng.choice(registers)) {
        (0, Some(register)) => {
            wiring.memory[register.start].memory |= 1 << rng.usize(register.clone());
        }
        (1, Some(register)) => {
            let message = 1 << rng.usize(..class.message_words);
            wiring.memory[rng.usize(register.clone())].message |= message;
        }
        (2, _) if word >= class.message_words => {
            inject(&mut wiring.wires[word].injection, class, rng)
        }
        _ => wiring.wires[word].sources |= 1 << rng.usize(..class.words),
    }
}

fn is_invertible(wires: &[Wire]) -> bool {
    let mut span = Span::default();
    wires.iter().all(|wire| {
        let mut row = Sum::default();
        bits(wire.sources).for_each(|source| row ^= &Sum::unknown(source));
        span.extend(row)
    })
}

/// Whether every state word depends on every other in the end.
fn is_connected(wires: &[Wire]) -> bool {
    let widen = |set: u64, _| bits(set).fold(set, |set, word| set | wires[word].sources);
    let ancestors = |wire: &Wire| wires.iter().fold(wire.sources, widen);
    wires
        .iter()
        .all(|wire| ancestors(wire).count_ones() as usize == wires.len())
}
