//! Values that `serde` reads as strings.

use alloc::string::String;
use core::{fmt::Display, str::FromStr};
use serde::{Deserialize, Deserializer, de::Error};

pub(crate) fn deserialize_text<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    String::deserialize(deserializer)?
        .parse()
        .map_err(Error::custom)
}
