//! The file of decisions from which a search resumes.

use anyhow::{Context, Result, bail, ensure};
use std::collections::HashMap;
use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

/// The result for one candidate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Decision {
    Passed,
    Failed,
    Undecided,
}

const DECISION_NAMES: [(Decision, &str); 3] = [
    (Decision::Passed, "passed"),
    (Decision::Failed, "failed"),
    (Decision::Undecided, "undecided"),
];

/// A heading that names the search, and then a decision and a design on each line.
pub(super) struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// Opens or starts the journal in `output_directory`, and returns the last decision on each design.
    pub fn open(
        output_directory: &Path,
        heading: &str,
    ) -> Result<(Self, HashMap<String, Decision>)> {
        let path = output_directory.join("journal");
        let name = path.display();
        let mut options = OpenOptions::new();
        let file = options.read(true).append(true).create(true).open(&path);
        let mut file = file.with_context(|| format!("cannot open {name}"))?;
        file.try_lock()
            .with_context(|| format!("another search is using {name}"))?;
        let mut text = String::new();
        file.read_to_string(&mut text)
            .with_context(|| format!("cannot read {name}"))?;
        let heading = format!("{heading}\n");
        if heading.starts_with(&text) {
            file.write_all(&heading.as_bytes()[text.len()..])
                .with_context(|| format!("cannot write {name}"))?;
            return Ok((Self { file, path }, HashMap::new()));
        }
        ensure!(
            text.starts_with(&heading),
            "{name} belongs to another search; choose another output directory"
        );

        // An interruption may have cut the last line short.
        let complete_len = text.rfind('\n').map_or(0, |end| end + 1);
        file.set_len(complete_len as u64)
            .with_context(|| format!("cannot truncate {name}"))?;
        let mut decisions = HashMap::new();
        for (number, line) in (1..).zip(text[..complete_len].lines()).skip(1) {
            let (decision_name, design) = line.split_once(' ').unwrap_or_default();
            let Some((decision, _)) = DECISION_NAMES
                .iter()
                .find(|(_, known)| *known == decision_name)
            else {
                bail!("{name}: line {number} has no decision");
            };
            decisions.insert(design.to_owned(), *decision);
        }
        Ok((Self { file, path }, decisions))
    }

    pub fn record(&mut self, design: &str, decision: Decision) -> Result<()> {
        let (_, decision_name) = DECISION_NAMES[decision as usize];
        let line = format!("{decision_name} {design}\n");
        self.file
            .write_all(line.as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
