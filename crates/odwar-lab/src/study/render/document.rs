//! The format-independent content of a report. Backticks in text delimit code.

use odwar_rules::Variant;
use odwar_selfplay::{Estimate, Measure};
use serde::Serialize;

/// The serialized form is the input of `page.html.jinja`.
#[derive(Serialize)]
#[serde(tag = "kind", content = "content", rename_all = "kebab-case")]
pub(super) enum Block {
    Heading(String),
    Subheading(String),
    Paragraph(String),
    Warning(String),
    List(Vec<String>),
    Table(TextTable),
    Grid(EstimateGrid),
    /// A game's ranking. In HTML the reader can choose other weights.
    Ranking(Variant, TextTable),
    /// The pairwise comparison of a game's rulesets, which only HTML shows.
    Pairs(Variant),
    /// Blocks that the terminal shows only with `--full`.
    Detail(Vec<Block>),
}

/// The first column has the row labels.
#[derive(Serialize)]
pub(super) struct TextTable {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// Estimates that are shown both as a table and as a plot.
pub(super) struct EstimateGrid {
    /// The stem of the plot's file name.
    pub name: String,
    pub title: String,
    /// The header of the label column.
    pub label_header: &'static str,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    pub layout: PlotLayout,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PlotLayout {
    /// A panel for each column, each with its own axis.
    Panels,
    /// The same, with one axis for all.
    SharedAxis,
    /// One stacked bar for each row. The columns before `first_win` are draws.
    Stacked { first_win: usize },
}

pub(super) struct Column {
    pub title: String,
    pub unit: NumberFormat,
    /// The value that means "no difference", if there is one.
    pub neutral: Option<f64>,
}

pub(super) struct Row {
    pub label: String,
    pub cells: Vec<Option<GridCell>>,
}

#[derive(Clone, Copy)]
pub(super) struct GridCell {
    pub estimate: Estimate,
    /// Whether to draw it as not significant.
    pub is_faint: bool,
}

impl From<Estimate> for GridCell {
    fn from(estimate: Estimate) -> GridCell {
        GridCell { estimate, is_faint: false }
    }
}

#[derive(Clone, Copy)]
pub(super) struct NumberFormat {
    pub scale: f64,
    pub suffix: &'static str,
    decimals: usize,
    is_change: bool,
}

impl NumberFormat {
    pub const PERCENT: NumberFormat =
        NumberFormat { scale: 100.0, suffix: "%", decimals: 1, is_change: false };
    pub const MERIT: NumberFormat = NumberFormat { suffix: "", ..NumberFormat::PERCENT };

    pub const fn plain(decimals: usize) -> NumberFormat {
        NumberFormat { scale: 1.0, suffix: "", decimals, is_change: false }
    }

    pub fn for_measure(measure: Measure) -> NumberFormat {
        match measure {
            _ if measure.is_share() => NumberFormat::PERCENT,
            Measure::MeanPlies | Measure::EscapePly => NumberFormat::plain(0),
            Measure::LeadChanges => NumberFormat::plain(2),
            _ => NumberFormat::plain(1),
        }
    }

    /// The format of a difference. That of two percentages is in points.
    pub fn for_difference(self) -> NumberFormat {
        NumberFormat { suffix: "", is_change: true, ..self }
    }

    pub fn format_value(self, value: f64) -> String {
        self.format_number(value) + self.suffix
    }

    /// Such as `45.2% (40.3–50.1)`.
    pub fn format_interval(self, Estimate { value, low, high }: Estimate) -> String {
        let dash = if self.is_change || low < 0.0 { " to " } else { "–" };
        format!(
            "{} ({}{dash}{})",
            self.format_value(value),
            self.format_number(low),
            self.format_number(high)
        )
    }

    fn format_number(self, value: f64) -> String {
        if value.is_infinite() {
            return "∞".to_owned();
        }
        let digits = format!("{:.*}", self.decimals, value.abs() * self.scale);
        let sign = match () {
            _ if digits.trim_matches(['0', '.']).is_empty() => "",
            _ if value < 0.0 => "−",
            _ if self.is_change => "+",
            _ => "",
        };
        format!("{sign}{digits}")
    }
}

impl Column {
    pub fn for_measure(measure: Measure) -> Column {
        let is_score = [Measure::FirstMoverScore, Measure::FirstMoverWins, Measure::SkillScore];
        let neutral = is_score.contains(&measure).then_some(0.5);
        Column {
            title: measure.title().to_owned(),
            unit: NumberFormat::for_measure(measure),
            neutral,
        }
    }
}

impl EstimateGrid {
    /// Removes the empty columns. `None` if all are empty.
    pub fn remove_empty_columns(mut self) -> Option<EstimateGrid> {
        for column in (0..self.columns.len()).rev() {
            if self.rows.iter().all(|row| row.cells[column].is_none()) {
                self.columns.remove(column);
                self.rows.iter_mut().for_each(|row| _ = row.cells.remove(column));
            }
        }
        (!self.columns.is_empty()).then_some(self)
    }

    pub fn to_table(&self) -> TextTable {
        let cell = |(grid_cell, column): (&Option<GridCell>, &Column)| match grid_cell {
            None => "–".to_owned(),
            Some(GridCell { estimate, is_faint }) => {
                let star = if column.unit.is_change && !is_faint { " ★" } else { "" };
                column.unit.format_interval(*estimate) + star
            }
        };
        let row = |row: &Row| {
            let texts = row.cells.iter().zip(&self.columns).map(cell);
            std::iter::once(format_code(&row.label)).chain(texts).collect()
        };
        let titles = self.columns.iter().map(|column| column.title.clone());
        TextTable {
            head: std::iter::once(self.label_header.to_owned()).chain(titles).collect(),
            rows: self.rows.iter().map(row).collect(),
        }
    }
}

pub(super) fn format_code(text: impl std::fmt::Display) -> String {
    format!("`{text}`")
}

/// Such as `12,000`.
pub(super) fn format_thousands(number: impl Into<u64>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", format_thousands(large / 1000), large % 1000),
    }
}

/// Escapes HTML and SVG text and attribute values.
pub(super) fn escape_xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Escapes control characters and backticks in text from a study's files, which may have been
/// edited.
pub(super) fn escape_untrusted(text: &str) -> String {
    text.escape_debug().to_string().replace('`', "\\u{60}")
}
