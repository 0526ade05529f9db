//! The conversions between tags and hex whose traces must not depend on the digits.

use crate::trace::record_calls;
use lemac::Tag;
use std::array;
use std::fmt::{self, Write};
use std::hint::black_box;

const DIGITS: &[u8; 22] = b"0123456789abcdefABCDEF";

/// Each symbol repeated, which puts it at every index, and then random mixtures.
fn generate_inputs<const N: usize>(symbols: &[u8]) -> Vec<[u8; N]> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mixtures = (0..8).map(|_| array::from_fn(|_| *rng.choice(symbols).unwrap()));
    symbols
        .iter()
        .map(|&symbol| [symbol; N])
        .chain(mixtures)
        .collect()
}

fn record_parsing<const DIGIT_COUNT: usize, T>(name: &str, parse: impl Fn(&str) -> T) {
    record_calls(name, &generate_inputs::<DIGIT_COUNT>(DIGITS), |digits| {
        black_box(parse(str::from_utf8(digits).unwrap()));
    });
}

fn record_formatting<const N: usize>(
    name: &str,
    format: impl Fn(&mut String, Tag<N>) -> fmt::Result,
) {
    // Each digit in both halves of a byte.
    let bytes: [u8; 16] = array::from_fn(|digit| 0x11 * digit as u8);
    // With this capacity, no call allocates.
    let mut text = String::with_capacity(2 * N + 2);
    record_calls(name, &generate_inputs(&bytes), |&tag| {
        text.clear();
        format(black_box(&mut text), tag.into()).unwrap();
    });
}

fn record_tag<const N: usize, const DIGIT_COUNT: usize>() {
    let name = |operation| format!("Tag<{N}> {operation}");
    record_parsing::<DIGIT_COUNT, _>(&name("FromStr"), |text| text.parse::<Tag<N>>().unwrap());
    record_formatting::<N>(&name("Display"), |text, tag| write!(text, "{tag}"));
    record_formatting::<N>(&name("LowerHex"), |text, tag| write!(text, "{tag:#x}"));
    record_formatting::<N>(&name("UpperHex"), |text, tag| write!(text, "{tag:X}"));
}

pub fn parse_and_format_tags() {
    record_tag::<16, 32>();
    record_tag::<20, 40>();
    record_tag::<32, 64>();
}

/// An injected fault: the executed instructions depend on the digits.
pub fn parse_with_branches() {
    record_parsing::<32, _>("branch", |text| {
        // `black_box` prevents a conditional move.
        let decode_digit = |digit: u8| match digit {
            b'0'..=b'9' => black_box(digit - b'0'),
            _ => (digit | 0x20) - b'a' + 10,
        };
        text.bytes()
            .map(decode_digit)
            .fold(0, |sum, value| sum << 4 | u128::from(value))
    });
}

/// An injected fault: only the addresses of loads depend on the digits.
pub fn format_with_table() {
    record_formatting::<16>("table", |text, tag| {
        let digit = black_box(DIGITS)[usize::from(tag.as_array()[0] & 15)];
        text.write_char(char::from(digit & 0x7f))
    });
}
