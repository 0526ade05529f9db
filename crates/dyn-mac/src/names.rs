//! Reading and writing the names of algorithms.

use crate::Algorithm;
use crate::algorithm::FAMILIES;
use aes_round::internal::normalize_name;
use alloc::string::String;
use core::{fmt, str::FromStr};

/// Why a name chooses no [`Algorithm`]. It never repeats the text, which may be a misplaced key.
///
/// ```
/// use dyn_mac::{Algorithm, NameError};
///
/// assert_eq!("smac-1x17".parse::<Algorithm>(), Err(NameError::SmacLanes));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NameError {
    /// No algorithm has this name. The message lists those that exist.
    Unknown,
    /// The algorithm needs this cargo feature, which is off.
    FeatureOff(&'static str),
    /// The name is LeMac-0, which its designers replaced.
    LeMac0,
    /// The name is an aggregated SMAC, but its lane count is not one of 1 to 16.
    SmacLanes,
    /// The name asks for SMAC without nonces, at a rate or with lanes for which that is too weak.
    SmacZeroNonce,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The bytes of the longest text that is read as a name.
const MAX_NAME_LEN: usize = 256;

/// Ignores letter case, white space and separators, and reads `×` as `x`. `smac256` is `smac-1/2-zero-nonce`.
impl FromStr for Algorithm {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        if text.len() > MAX_NAME_LEN {
            return Err(NameError::Unknown);
        }
        let mut normalized = String::from_iter(normalize_name(text));
        if normalized == "smac256" {
            normalized = String::from_iter(normalize_name("smac-1/2-zero-nonce"));
        }
        let mut all = Self::ALL.iter().copied();
        all.find(|algorithm| normalize_name(algorithm.name()).eq(normalized.chars()))
            .ok_or_else(|| diagnose(&normalized))
    }
}

fn diagnose(normalized: &str) -> NameError {
    let has_name = |names: &[&str]| {
        names
            .iter()
            .any(|name| normalize_name(name).eq(normalized.chars()))
    };
    let starts_with_any = |prefixes: &[&str]| prefixes.iter().any(|p| normalized.starts_with(p));
    if let Some((feature, _)) = FAMILIES.iter().find(|(_, names)| has_name(names)) {
        NameError::FeatureOff(feature)
    } else if normalized.starts_with("lemac0") {
        NameError::LeMac0
    } else if normalized.starts_with("smac") && normalized.ends_with("zerononce") {
        NameError::SmacZeroNonce
    } else if starts_with_any(&["smac1x", "smac34x", "smac12x"]) {
        NameError::SmacLanes
    } else {
        NameError::Unknown
    }
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => f.write_str("unknown MAC"),
            Self::FeatureOff(feature) => write!(f, "this MAC needs dyn-mac's `{feature}` feature"),
            Self::LeMac0 => f.write_str(
                "LeMac-0 is rejected: it misses its security bound, and its designers replaced it \
                 with LeMac",
            ),
            Self::SmacLanes => f.write_str("SMAC's lane count is a number from 1 to 16"),
            Self::SmacZeroNonce => {
                f.write_str("SMAC's only zero-nonce form is smac-1/2-zero-nonce")
            }
        }?;
        list_known(f)
    }
}

impl core::error::Error for NameError {}

/// Lists the names, with each run of sixteen lane counts as a range.
fn list_known(f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if Algorithm::ALL.is_empty() {
        return f.write_str("; this build has no named MACs");
    }
    let mut separator = "; known: ";
    for name in Algorithm::ALL.iter().map(|algorithm| algorithm.name()) {
        match name.strip_prefix("smac").and_then(|n| n.split_once('x')) {
            None | Some((_, "1")) => write!(f, "{separator}{name}")?,
            Some((_, "16")) => write!(f, " to {name}")?,
            Some(_) => {}
        }
        separator = ", ";
    }
    Ok(())
}

#[cfg(feature = "serde")]
impl serde::Serialize for Algorithm {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Algorithm {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::text::deserialize_text(deserializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Holds under every choice of features.
    #[test]
    fn a_name_parses_or_names_its_feature() {
        let on = [
            ("lemac", cfg!(feature = "lemac")),
            ("petitmac", cfg!(feature = "petitmac")),
            ("jean-nikolic", cfg!(feature = "jean-nikolic")),
            ("hmac", cfg!(feature = "hmac")),
            ("smac", cfg!(feature = "smac")),
        ];
        for &(feature, names) in FAMILIES {
            for &name in names {
                let off = NameError::FeatureOff(feature);
                let expected = on.contains(&(feature, true)).then_some(name).ok_or(off);
                assert_eq!(name.parse().map(Algorithm::name), expected);
                assert_eq!(diagnose(&String::from_iter(normalize_name(name))), off);
            }
        }
    }
}
