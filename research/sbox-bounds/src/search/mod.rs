//! Searches a class of step functions for those that reach a bound.

mod class;
mod jean_nikolic;
mod journal;
mod lemac;
mod result_file;
mod smac;
mod timing;
mod wiring;

pub use class::{Class, Family};
pub use timing::rank_by_speed;

use crate::bound::solve;
use crate::budget::{deadline_after, has_passed};
use crate::design::Design;
use crate::interval::{Bound, Interval};
use crate::pattern::Model;
use crate::trail::Trail;
use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use itertools::Itertools;
use journal::{Decision, Journal};
use rayon::prelude::*;
use std::collections::HashSet;
use std::fs;
use std::iter::repeat_with;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};
use wiring::Wiring;

/// Sampling ends after this many draws in a row without a new candidate.
const MAX_FRUITLESS_DRAWS: usize = 100_000;
/// A collision needs one step to introduce a difference, and another to cancel it.
const MIN_STEPS: usize = 2;

/// A search that keeps its results in a directory, and resumes from them.
///
/// The example takes its directory from the `tempfile` crate.
///
/// ```
/// use sbox_bounds::{Class, Family, Model, Search};
/// use std::time::Duration;
///
/// let output_directory = tempfile::tempdir()?;
/// let family = Family::JeanNikolic;
/// let search = Search {
///     class: Class { family, words: 3, rounds: 3, message_words: 1, memory: 0, xors: 0 },
///     least: 22,
///     model: Model::Linear,
///     steps: None,
///     seed: 1,
///     folder: output_directory.path().into(),
///     time: None,
///     time_each: Duration::from_secs(60),
///     wanted: None,
/// };
/// let tally = search.run(&|_| ())?;
/// assert!(tally.is_exhausted && tally.passed.is_empty() && tally.failed > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    /// Where to look.
    pub class: Class,
    /// The active S-boxes that every collision must have, without the dependent ones.
    pub least: u32,
    /// The model in which they are counted.
    pub model: Model,
    /// Limits collisions to so many steps, at least 2. A design with no collision that short
    /// passes. Only [`Model::Linear`] and [`Model::Exact`] can do without a limit.
    pub steps: Option<usize>,
    /// Fixes the order of the candidates.
    pub seed: u64,
    /// Takes the journal, and a design file for each candidate that passes.
    pub folder: PathBuf,
    /// When to stop.
    pub time: Option<Duration>,
    /// When to leave one candidate undecided. A resumed search tries it again.
    pub time_each: Duration,
    /// Stop once this many have passed.
    pub wanted: Option<usize>,
}

/// The decisions of a search so far, with those of the runs that it resumes.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The design files of the candidates that are proved to reach the bound.
    pub passed: Vec<PathBuf>,
    /// How many have a cheaper pattern.
    pub failed: usize,
    /// How many more shuffles of SMAC have one that a fast filter found. The journal omits these.
    pub filtered: u64,
    /// How many have neither a proof nor such a pattern.
    pub undecided: usize,
    /// Whether every member of the class was tried.
    pub is_exhausted: bool,
}

/// A member of a class.
pub(crate) enum Candidate {
    Text(String),
    Shuffle([u8; 16]),
}

impl Class {
    /// Members in a random order, and whether they are the whole class. Only shuffles can repeat.
    pub(crate) fn list_candidates(
        self,
        seed: u64,
    ) -> (Box<dyn Iterator<Item = Candidate> + Send>, bool) {
        let mut rng = Rng::with_seed(seed);
        let mut seen = HashSet::new();
        let mut if_new = move |wiring: Wiring| {
            Some(wiring.canonical().text()).filter(|text| seen.insert(text.clone()))
        };
        let draw = match self.family {
            Family::Smac => {
                return (
                    Box::new(repeat_with(move || {
                        Candidate::Shuffle(smac::draw_order(&mut rng))
                    })),
                    false,
                );
            }
            Family::LeMac => lemac::draw,
            Family::JeanNikolic => match jean_nikolic::all(&self) {
                None => jean_nikolic::draw,
                Some(mut members) => {
                    rng.shuffle(&mut members);
                    return (
                        Box::new(members.into_iter().filter_map(if_new).map(Candidate::Text)),
                        true,
                    );
                }
            },
        };
        let next = move || (0..MAX_FRUITLESS_DRAWS).find_map(|_| if_new(draw(&self, &mut rng)?));
        (
            Box::new(std::iter::from_fn(next).fuse().map(Candidate::Text)),
            false,
        )
    }
}

impl Search {
    /// Tries candidates on all cores, and calls `progress` after each.
    ///
    /// Invalid parameters are an error before anything is written, and so is an output directory
    /// that belongs to another search. No design file is overwritten.
    pub fn run(&self, progress: &(dyn Fn(&Tally) + Sync)) -> Result<Tally> {
        self.class.validate()?;
        self.validate_steps()?;
        let deadline = deadline_after(self.time);
        let output_directory = &self.folder;
        fs::create_dir_all(output_directory)
            .with_context(|| format!("cannot create {}", output_directory.display()))?;
        let heading = format!("{}, {}, seed {}", self.class, self.demand(), self.seed);
        let (journal, earlier) = Journal::open(output_directory, &heading)?;

        let shared = Mutex::new((journal, Tally::default()));
        let lock = || shared.lock().expect("no thread panics");
        let (candidates, is_whole_class) = self.class.list_candidates(self.seed);
        let mut is_cut_short = false;
        let candidates = candidates.enumerate().take_while(|_| {
            let has_enough = self
                .wanted
                .is_some_and(|wanted| lock().1.passed.len() >= wanted);
            is_cut_short = has_enough || has_passed(deadline);
            !is_cut_short
        });
        candidates
            .fuse()
            .par_bridge()
            .try_for_each(|(number, candidate)| -> Result<()> {
                let Some(text) = self.filter_candidate(candidate) else {
                    let tally = &mut lock().1;
                    tally.filtered += 1;
                    if tally.filtered.is_multiple_of(1024) {
                        progress(tally);
                    }
                    return Ok(());
                };
                let design = text.parse::<Design>()?;
                let charged = design.clone().without_dependent_sboxes();
                // A journal does not say whether its proof counted dependent S-boxes.
                let known = earlier
                    .get(&text)
                    .copied()
                    .filter(|&decision| match decision {
                        Decision::Passed => charged == design,
                        decision => decision == Decision::Failed,
                    });
                let decision = match known {
                    Some(decision) => decision,
                    None => self.judge(&charged, deadline)?,
                };
                let (journal, tally) = &mut *lock();
                match decision {
                    Decision::Passed => tally.passed.push(self.save(number, &text)?),
                    Decision::Failed => tally.failed += 1,
                    Decision::Undecided => tally.undecided += 1,
                }
                if known.is_none() {
                    journal.record(&text, decision)?;
                }
                progress(tally);
                Ok(())
            })?;

        let mut tally = std::mem::take(&mut lock().1);
        tally.passed.sort();
        tally.is_exhausted = is_whole_class && !is_cut_short;
        Ok(tally)
    }

    fn validate_steps(&self) -> Result<()> {
        let Some(steps) = self.steps else {
            let model = self.model.name();
            ensure!(
                self.model >= Model::Linear,
                "the {model} model needs a number of steps"
            );
            return Ok(());
        };
        let (class, is_smac) = (self.class, self.class.family == Family::Smac);
        ensure!(
            !is_smac || steps >= 3,
            "steps must be at least 3 for SMAC, not {steps}: no collision is shorter"
        );
        let per_step = class.message_words + class.rounds + usize::from(is_smac);
        let max_steps = Trail::max_steps_for_sizes(class.words + class.memory, per_step);
        let message =
            format!("steps must be {MIN_STEPS}..={max_steps} for this class, not {steps}");
        ensure!(
            steps >= MIN_STEPS,
            "{message}: no collision is that short, so every design would pass"
        );
        ensure!(steps <= max_steps, message);
        Ok(())
    }

    /// The design file, unless the class's own filters reject the candidate.
    fn filter_candidate(&self, candidate: Candidate) -> Option<String> {
        match candidate {
            Candidate::Text(text) => Some(text),
            Candidate::Shuffle(order) => {
                smac::filter_shuffle(order, self.least, self.steps.unwrap_or(usize::MAX))
            }
        }
    }

    fn judge(&self, design: &Design, deadline: Option<Instant>) -> Result<Decision> {
        let own_deadline = deadline_after(Some(self.time_each));
        let interval = Interval {
            deadline: deadline.into_iter().chain(own_deadline).min(),
            enough: Some(self.least),
            is_parallel: false,
            ..Interval::new(design, self.model)
        };
        Ok(match solve(&interval, self.steps)? {
            Bound { proved, .. } if proved >= self.least => Decision::Passed,
            Bound {
                found: Some(found), ..
            } if found < self.least => Decision::Failed,
            _ => Decision::Undecided,
        })
    }

    fn demand(&self) -> String {
        let length = self.steps.map_or("of any length".into(), |steps| {
            format!("within {steps} steps")
        });
        let (least, model) = (self.least, self.model.name());
        format!("at least {least} active S-boxes in collisions {length}, in the {model} model")
    }

    fn save(&self, number: usize, text: &str) -> Result<PathBuf> {
        let path = self.folder.join(format!("{number:07}.txt"));
        let (Self { class, seed, .. }, demand) = (self, self.demand());
        let file = format!(
            "# Candidate {number} of seed {seed} in the class {class}.\n# Proved: {demand}.\n{}\n",
            text.split("; ").join("\n")
        );
        result_file::write_once(&path, &file)?;
        Ok(path)
    }
}
