//! Tags as hex, and in `serde`.

use crate::{Tag, TagError};
use aes_round::wipe;
use core::{fmt, str::FromStr};
use ct_codecs::{Decoder, Encoder, Hex};

/// Lower-case hex. Width, alignment and precision act as on a string, so `{:.8}` gives 8 digits.
impl<const N: usize> fmt::Display for Tag<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_hex::<N>(&self.0, f, false, |_| ())
    }
}

/// Like `Display`. With `#`, the string starts with `0x`.
impl<const N: usize> fmt::LowerHex for Tag<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_hex::<N>(&self.0, f, f.alternate(), |_| ())
    }
}

/// Like `LowerHex`, with upper-case digits.
impl<const N: usize> fmt::UpperHex for Tag<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_hex::<N>(&self.0, f, f.alternate(), <[u8]>::make_ascii_uppercase)
    }
}

/// Writes at most `N` bytes as a padded string of hex digits.
pub fn write_hex<const N: usize>(
    bytes: &[u8],
    f: &mut fmt::Formatter<'_>,
    has_prefix: bool,
    convert_case: fn(&mut [u8]),
) -> fmt::Result {
    let prefix = if has_prefix { "0x" } else { "" };
    // A generic array cannot have the length `2 * N + 2`.
    let mut buffer = [[0; 4]; N];
    let Some(text) = buffer
        .as_flattened_mut()
        .get_mut(..prefix.len() + 2 * bytes.len())
    else {
        return f.pad(prefix);
    };
    let (start, digits) = text.split_at_mut(prefix.len());
    start.copy_from_slice(prefix.as_bytes());
    Hex::encode(digits, bytes).map_err(|_| fmt::Error)?;
    convert_case(digits);
    let result = str::from_utf8(text).map_or(Err(fmt::Error), |text| f.pad(text));
    wipe(text);
    result
}

/// Takes hex in either case, and ignores white space around it.
impl<const N: usize> FromStr for Tag<N> {
    type Err = TagError;

    fn from_str(text: &str) -> Result<Self, TagError> {
        let mut tag = Self([0; N]);
        decode_hex(text, &mut tag.0)?;
        Ok(tag)
    }
}

/// Fills `tag` from exactly twice as many digits, with any white space around them.
pub fn decode_hex(text: &str, tag: &mut [u8]) -> Result<(), TagError> {
    let (digits, expected) = (text.trim(), 2 * tag.len());
    if digits.len() != expected {
        let actual = digits.chars().count();
        return Err(match actual == expected {
            true => TagError::NotHex,
            false => TagError::Digits { expected, actual },
        });
    }
    Hex::decode(tag, digits, None).map_err(|_| TagError::NotHex)?;
    Ok(())
}

#[cfg(feature = "serde")]
mod serialized {
    use crate::Tag;
    use core::fmt;
    use serde::de::{Deserialize, Deserializer, Error, Visitor};

    /// Hex in formats for people, and bytes in the others.
    impl<const N: usize> serde::Serialize for Tag<N> {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            match serializer.is_human_readable() {
                true => serializer.collect_str(self),
                false => serializer.serialize_bytes(&self.0),
            }
        }
    }

    impl<'de, const N: usize> Deserialize<'de> for Tag<N> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            match deserializer.is_human_readable() {
                true => deserializer.deserialize_str(Expecting),
                false => deserializer.deserialize_bytes(Expecting),
            }
        }
    }

    struct Expecting<const N: usize>;

    impl<const N: usize> Visitor<'_> for Expecting<N> {
        type Value = Tag<N>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "a tag of {N} bytes")
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<Tag<N>, E> {
            text.parse().map_err(E::custom)
        }

        fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Tag<N>, E> {
            bytes.try_into().map_err(E::custom)
        }
    }
}
