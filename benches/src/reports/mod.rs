//! The reports, and the Markdown, JSON and SVG files that they become.

mod chart;
pub mod compare;
mod figures;
mod goals;
mod limit;
pub mod machine;
pub mod papers;
pub mod sweep;
pub mod targets;
mod traffic;

use crate::bench::Bench;
use chart::Chart;
use comfy_table::{CellAlignment, Table, presets::ASCII_MARKDOWN};
use serde_json::{Value, json};
use std::{error::Error, fs, io::Write, path::Path};

#[derive(Default)]
pub struct Report {
    markdown: String,
    /// What is too long for a terminal, and goes only to the file.
    appendix: String,
    charts: Vec<Chart>,
    targets: Vec<Value>,
}

impl Report {
    /// Adds a heading, a paragraph and a table, unless that has no rows.
    fn section(&mut self, title: &str, about: &str, table: &Rows) {
        if !table.rows.is_empty() {
            self.markdown += &format!(
                "\n## {title}\n\n{about}\n\n{}\n",
                table.markdown(usize::MAX)
            );
        }
    }

    /// Likewise, but the terminal gets only the first rows.
    fn long_section(&mut self, title: &str, about: &str, table: &Rows) {
        const SHOWN: usize = 30;
        let count = table.rows.len();
        if count <= SHOWN {
            return self.section(title, about, table);
        }
        let (top, all) = (table.markdown(SHOWN), table.markdown(count));
        let rest = format!("The end of the Markdown file has all {count} rows.");
        self.markdown += &format!("\n## {title}\n\n{about} {rest}\n\n{top}\n");
        self.appendix += &format!("\n## {title}, in full\n\n{all}\n");
    }

    /// Prints the report and writes its files.
    pub fn publish(
        self,
        bench: &Bench,
        directory: &Path,
        name: &str,
    ) -> Result<(), Box<dyn Error>> {
        let machine = machine::describe(bench);
        let list: String = machine
            .iter()
            .map(|(k, v)| format!("- {k}: {v}\n"))
            .collect();
        let text = format!("{list}{}", self.markdown);
        // A reader that has closed the pipe should still get the files.
        let _ = std::io::stdout().write_all(text.as_bytes());

        fs::create_dir_all(directory).map_err(|e| format!("{}: {e}", directory.display()))?;
        let json = json!({
            "machine": Value::from_iter(machine),
            "timings": bench.json(),
            "targets": self.targets,
        });
        fs::write(
            directory.join(format!("{name}.json")),
            format!("{json:#}\n"),
        )?;
        fs::write(directory.join(format!("{name}.md")), text + &self.appendix)?;
        for chart in &self.charts {
            chart.draw(directory)?;
        }
        let charts = self.charts.len();
        eprintln!(
            "\nWrote {name}.md, {name}.json and {charts} charts to {}",
            directory.display()
        );
        Ok(())
    }
}

/// A table whose first columns are text, and whose others are figures.
struct Rows {
    header: Vec<String>,
    text_columns: usize,
    rows: Vec<Vec<String>>,
}

impl Rows {
    fn new(text: &[&str], figures: impl IntoIterator<Item = impl ToString>) -> Self {
        let header = text.iter().map(ToString::to_string);
        Self {
            header: header
                .chain(figures.into_iter().map(|f| f.to_string()))
                .collect(),
            text_columns: text.len(),
            rows: Vec::new(),
        }
    }

    fn push(&mut self, text: &[&str], figures: impl IntoIterator<Item = String>) {
        self.rows.push(Self::new(text, figures).header);
    }

    fn markdown(&self, limit: usize) -> String {
        let mut table = Table::new();
        table.load_style(ASCII_MARKDOWN).set_header(&self.header);
        table.add_rows(self.rows.iter().take(limit));
        for column in table.column_iter_mut().skip(self.text_columns) {
            column.set_cell_alignment(CellAlignment::Right);
        }
        table.to_string()
    }
}
