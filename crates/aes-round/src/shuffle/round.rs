//! The four rounds, by Hamburg's method (CHES 2009). The tables' module has the formulas.
//!
//! A look-up is a shuffle of a register, so no address depends on the state.

use super::Bytes;
use super::tables::{FORWARD, INVERSE, Tables};
use crate::Word;
use crate::vector::Round;

#[cfg_attr(optimised, inline(always))]
pub(super) fn apply(state: Bytes, round: Round, key: Bytes) -> Bytes {
    match round {
        Round::Full => full(state, key),
        Round::Last => last(state, &FORWARD) ^ (key ^ Bytes::table(&FORWARD.constant)),
        Round::InverseFull => inverse_full(state) ^ key,
        Round::InverseLast => last(state, &INVERSE) ^ key,
    }
}

/// MixColumns maps the S-box's constant to itself, so that can join the key.
#[cfg_attr(optimised, inline(always))]
fn full(state: Bytes, key: Bytes) -> Bytes {
    let (inverted, rows) = (invert(state, &FORWARD), &FORWARD.rows);
    let once = output(inverted, &FORWARD.substituted);
    let twice = output(inverted, &FORWARD.multiples[0]);
    (key ^ Bytes::table(&FORWARD.constant) ^ permute(twice, &rows[0]))
        ^ (permute(once, &rows[2]) ^ permute(once, &rows[3]))
        ^ permute(once ^ twice, &rows[1])
}

#[cfg_attr(optimised, inline(always))]
fn inverse_full(state: Bytes) -> Bytes {
    let (
        inverted,
        Tables {
            multiples, rows, ..
        },
    ) = (invert(state, &INVERSE), &INVERSE);
    permute(output(inverted, &multiples[0]), &rows[0])
        ^ permute(output(inverted, &multiples[1]), &rows[1])
        ^ permute(output(inverted, &multiples[2]), &rows[2])
        ^ permute(output(inverted, &multiples[3]), &rows[3])
}

#[cfg_attr(optimised, inline(always))]
fn last(state: Bytes, tables: &'static Tables) -> Bytes {
    permute(
        output(invert(state, tables), &tables.substituted),
        &tables.rows[0],
    )
}

/// The nibbles `p` and `q` of each byte's inverse.
#[cfg_attr(optimised, inline(always))]
fn invert(state: Bytes, tables: &'static Tables) -> [Bytes; 2] {
    let mask = Bytes::table(&tables.low_nibbles);
    let (low, high) = (state & mask, state.high_nibbles(mask));
    let i = look_up(&tables.i_of_low, low) ^ look_up(&tables.i_of_high, high);
    let k = low ^ look_up(&tables.k_of_high, high);
    let j = i ^ k;
    let (one_over, a_over_k) = (Bytes::table(&tables.one_over), look_up(&tables.a_over, k));
    [
        j ^ one_over.pick(one_over.pick(i) ^ a_over_k),
        i ^ one_over.pick(one_over.pick(j) ^ a_over_k),
    ]
}

#[inline(always)]
fn output([p, q]: [Bytes; 2], [of_p, of_q]: &'static [Word; 2]) -> Bytes {
    look_up(of_p, p) ^ look_up(of_q, q)
}

#[inline(always)]
fn look_up(table: &'static Word, nibbles: Bytes) -> Bytes {
    Bytes::table(table).pick(nibbles)
}

#[inline(always)]
fn permute(bytes: Bytes, pattern: &'static Word) -> Bytes {
    bytes.pick(Bytes::table(pattern))
}
