//! Bar charts: a row per scheme and a panel per size, since twenty lines cannot be told apart.

use super::figures::figure;
use crate::case::size;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::{error::Error, path::Path};

pub struct Series {
    pub name: String,
    pub is_ours: bool,
    /// The speed at each size.
    pub gbps: Vec<Option<f64>>,
}

pub struct Chart {
    pub file: String,
    pub title: String,
    pub sizes: Vec<usize>,
    pub series: Vec<Series>,
}

// Blue and orange, which colour-blind readers can tell apart too.
const OURS: RGBColor = RGBColor(0, 114, 178);
const PEERS: RGBColor = RGBColor(230, 159, 0);

// The layout, in pixels.
const NAMES: u32 = 200;
const PANEL: u32 = 140;
const ROW: u32 = 20;
const HEADER: u32 = 64;
const CAPTION: u32 = 24;
const AXIS: u32 = 44;

fn text(points: u32, side: HPos) -> TextStyle<'static> {
    TextStyle::from(("sans-serif", points).into_font()).pos(Pos::new(side, VPos::Center))
}

impl Chart {
    pub fn draw(&self, directory: &Path) -> Result<(), Box<dyn Error>> {
        let rows = self.series.len();
        let width = NAMES + PANEL * self.sizes.len().max(3) as u32;
        let height = HEADER + CAPTION + ROW * rows as u32 + AXIS;
        let path = directory.join(&self.file);
        let root = SVGBackend::new(&path, (width, height)).into_drawing_area();
        root.fill(&WHITE)?;

        root.draw_text(&self.title, &text(21, HPos::Left), (12, 20))?;
        for (x, colour, label) in [(12, OURS, "ours"), (82, PEERS, "peers")] {
            root.draw(&Rectangle::new([(x, 40), (x + 12, 52)], colour.filled()))?;
            root.draw_text(label, &text(15, HPos::Left), (x + 18, 46))?;
        }
        let hint = "Longer is faster. Each message size has its own scale.";
        root.draw_text(hint, &text(15, HPos::Left), (NAMES as i32, 46))?;
        for (row, series) in (0..).zip(&self.series) {
            let y = HEADER + CAPTION + ROW * row + ROW / 2;
            root.draw_text(
                &series.name,
                &text(15, HPos::Right),
                (NAMES as i32 - 8, y as i32),
            )?;
        }

        let panels = root
            .margin(HEADER, 0, NAMES, 0)
            .split_evenly((1, self.sizes.len()));
        for (column, panel) in panels.iter().enumerate() {
            let speeds = self.series.iter().map(|series| series.gbps[column]);
            let fastest = speeds.flatten().fold(0.001, f64::max);
            panel.draw_text(&size(self.sizes[column]), &text(17, HPos::Left), (0, 10))?;
            let mut chart = ChartBuilder::on(panel)
                .margin_top(CAPTION)
                .margin_right(12)
                .x_label_area_size(AXIS)
                .build_cartesian_2d(0.0..fastest * 1.36, rows as f64..0.0)?;
            chart
                .configure_mesh()
                .disable_mesh()
                .x_labels(4)
                // A label further out could run into the next panel's zero.
                .x_label_formatter(&|&gbps| match gbps < fastest * 1.25 {
                    true => (gbps as f32).to_string(),
                    false => String::new(),
                })
                .label_style(("sans-serif", 14))
                .x_desc("GB/s")
                .draw()?;
            for (row, series) in self.series.iter().enumerate() {
                let (Some(gbps), y) = (series.gbps[column], row as f64) else {
                    continue;
                };
                let colour = if series.is_ours { OURS } else { PEERS };
                let bar = Rectangle::new([(0.0, y + 0.15), (gbps, y + 0.85)], colour.filled());
                let label = Text::new(figure(gbps), (3, 0), text(13, HPos::Left));
                chart.plotting_area().draw(&bar)?;
                chart
                    .plotting_area()
                    .draw(&(EmptyElement::at((gbps, y + 0.5)) + label))?;
            }
        }
        Ok(root.present()?)
    }
}
