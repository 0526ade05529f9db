//! Parsers of the options' values.

use aes_round::internal::normalize_name;
use anyhow::{Result, anyhow};
use clap::ValueEnum;
use itertools::Itertools;
use std::time::Duration;

pub fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.trim().parse()?)?)
}

/// The choice that `text` names, whatever its letter case and separators.
pub fn parse_choice<T: ValueEnum>(text: &str) -> Result<T> {
    let name = |choice: &T| Some(choice.to_possible_value()?.get_name().to_owned());
    let mut choices = T::value_variants().iter();
    let known = choices.clone().filter_map(name).join(", ");
    let chosen = choices.find(|choice| {
        name(choice).is_some_and(|name| normalize_name(&name).eq(normalize_name(text)))
    });
    chosen
        .cloned()
        .ok_or_else(|| anyhow!("the choices are {known}"))
}
