//! The sizes and the cost that define a class of step functions.

use crate::design::MAX_WORDS;
use anyhow::{Result, bail, ensure};
use std::fmt;

/// The paper whose kind of step function is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Family {
    /// Each word takes the one before it, and may add its own old value and a message word.
    JeanNikolic,
    /// A linear layer, rounds, and a linear message schedule with memory.
    #[value(name = "lemac")]
    LeMac,
    /// SMAC-1 with any shuffle. Its only class is [`Class::SMAC`].
    Smac,
}

/// The step functions of one family with the same sizes and cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class {
    /// The kind of wiring.
    pub family: Family,
    /// State words, without the memory.
    pub words: usize,
    /// AES rounds in a step.
    pub rounds: usize,
    /// Message words in a step.
    pub message_words: usize,
    /// Words of the message schedule's memory.
    pub memory: usize,
    /// XORs in a step. The first one after a round is free.
    pub xors: u32,
}

impl Class {
    /// The shuffles of SMAC-1. A step is one clock.
    pub const SMAC: Self = Self {
        family: Family::Smac,
        words: 3,
        rounds: 2,
        message_words: 1,
        memory: 0,
        xors: 2,
    };

    pub(super) fn validate(&self) -> Result<()> {
        let Self {
            words,
            rounds,
            message_words,
            memory,
            xors,
            ..
        } = *self;
        ensure!(
            words.saturating_add(memory) <= MAX_WORDS,
            "a design has at most {MAX_WORDS} words"
        );
        ensure!(
            (1..=words).contains(&rounds),
            "the rounds must be from 1 to the number of words"
        );
        ensure!(
            (1..=words).contains(&message_words),
            "the message words must be from 1 to the number of words"
        );
        let most_xors = match self.family {
            Family::JeanNikolic => 2 * words - rounds,
            Family::LeMac => 4 * (words + memory),
            Family::Smac if *self == Self::SMAC => return Ok(()),
            Family::Smac => bail!("SMAC's sizes are fixed"),
        };
        ensure!(
            xors as usize <= most_xors,
            "these sizes allow at most {most_xors} XORs"
        );
        ensure!(
            self.family == Family::LeMac || memory == 0,
            "Jean and Nikolić's class has no memory"
        );
        Ok(())
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            family,
            words,
            rounds,
            message_words,
            memory,
            xors,
        } = self;
        write!(
            f,
            "{family:?}: words {words}, rounds {rounds}, message words {message_words}, "
        )?;
        write!(f, "memory {memory}, XORs {xors}")
    }
}
