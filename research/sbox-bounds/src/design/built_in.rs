//! The design files that come with the crate.

use super::Design;
use aes_round::internal::normalize_name;

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../designs/", $name, ".txt")))),*]
    };
}

const FILES: &[(&str, &str)] = files! {
    "lemac" "lemac-0" "petitmac" "jean-nikolic" "smac-1" "smac-3-4" "smac-1-2"
    "smac-1-mix" "smac-3-4-mix" "smac-1-2-mix"
    "areion-256" "areion-512" "aes" "aegis-128l"
    "candidate-c1" "candidate-c2" "candidate-c3" "candidate-c4"
    "ring-s6-a6" "ring-s7-a6" "ring-s8-a6" "ring-s9-a9" "ring-s7-a5" "ring-s8-a5"
};

impl Design {
    /// The names of the built-in designs.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        FILES.iter().map(|(name, _)| *name)
    }

    /// The built-in design with this name. Letter case, spaces and separators do not matter.
    pub fn built_in(name: &str) -> Option<Self> {
        let (_, text) = Self::find_built_in_file(name)?;
        Some(text.parse().expect("the tests read every built-in design"))
    }

    /// The same design's own name, and the text of its file.
    pub fn find_built_in_file(name: &str) -> Option<(&'static str, &'static str)> {
        let is_named = |known| normalize_name(known).eq(normalize_name(name));
        // The two lanes of LeMac-x2 are LeMac states that never meet before the fold.
        let matches = |known| is_named(known) || known == "lemac" && is_named("lemac-x2");
        FILES.iter().copied().find(|&(known, _)| matches(known))
    }
}
