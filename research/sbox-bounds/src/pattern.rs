//! Which bytes of a trail are active, and the models that say which choices are possible.

use crate::design::Design;
use itertools::Itertools;

/// The rules that a pattern of active bytes obeys. Each model has the rules of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Model {
    /// No XOR has exactly one active byte, and MixColumns has none or at least five in a column.
    Plain,
    /// The XORs also hold before ShiftRows and MixColumns, as in the LeMac paper.
    TwoForms,
    /// Every linear relation among the trail's words holds, in both forms.
    Linear,
    /// The linear equations over the bytes' field have a solution with exactly these active S-boxes.
    Exact,
}

impl Model {
    /// The name by which the command and the manual know the model.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::TwoForms => "two-forms",
            Self::Linear => "linear",
            Self::Exact => "exact",
        }
    }
}

/// The active bytes of one word. Bit `4 * column + row` stands for a byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Activity {
    /// In the word itself.
    pub bytes: u16,
    /// In the word with MixColumns and ShiftRows undone. [`Model::Plain`] ignores it.
    pub unmixed: u16,
}

/// The active bytes of a whole trail. [`check`](crate::check) confirms one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The rules that it obeys.
    pub model: Model,
    /// For each step, the activity of each of the design's [operations](Design::operations).
    pub steps: Vec<Vec<Activity>>,
}

impl Pattern {
    /// The number of active S-boxes.
    pub fn sboxes(&self, design: &Design) -> u32 {
        self.steps.iter().map(|step| sboxes(design, step)).sum()
    }

    /// Draws each step's state and message as grids of bytes, with `x` for an active one.
    pub fn draw(&self, design: &Design) -> String {
        let messages = (0..design.message_words()).map(|index| format!("M{index}"));
        let names = design
            .state_names()
            .iter()
            .cloned()
            .chain(messages)
            .collect_vec();
        let grids = |title: String, words: &[Activity]| {
            let line = |cell: &dyn Fn(&String, u16) -> String| {
                let cells = names.iter().zip(words).map(|(name, word)| {
                    format!("{:1$}", cell(name, word.bytes), name.len().max(4))
                });
                format!("  {}\n", { cells }.join(" ").trim_end())
            };
            let rows = (0..4).map(|row| line(&|_, bytes| draw_row(bytes, row)));
            format!(
                "{title}\n{}{}",
                line(&|name, _| name.clone()),
                { rows }.join("")
            )
        };
        let mut parts = Vec::new();
        for (number, step) in (1..).zip(&self.steps) {
            let title = format!("step {number}, active S-boxes: {}", sboxes(design, step));
            parts.push(grids(title, step));
        }
        if let Some(last) = self.steps.last() {
            let end = design.next_state().iter().map(|&word| last[word]);
            parts.push(grids("end".into(), &end.collect_vec()));
        }
        parts.join("\n")
    }
}

fn sboxes(design: &Design, step: &[Activity]) -> u32 {
    design
        .counted_inputs()
        .map(|input| step[input].bytes.count_ones())
        .sum()
}

fn draw_row(bytes: u16, row: usize) -> String {
    let cell = |column: usize| match bytes >> (4 * column + row) & 1 {
        0 => '.',
        _ => 'x',
    };
    (0..4).map(cell).collect()
}
