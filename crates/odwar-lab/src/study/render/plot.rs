//! Draws a grid as SVG. Colours are CSS classes, so that one drawing supports light and dark
//! themes.

use super::document::{Column, EstimateGrid, GridCell, NumberFormat, PlotLayout, escape_xml};

pub(super) const STYLE: &str = include_str!("plot.css");

const WIDTH: f64 = 1100.0;
const ROW_HEIGHT: f64 = 20.0;
const MARGIN: f64 = 12.0;
const FOOTER_HEIGHT: f64 = 28.0;
/// The width of a character in a row label, and approximately of one in the legend.
const CHARACTER_WIDTH: f64 = 6.7;
const PANEL_GAP: f64 = 16.0;
/// With more panels than this, the values are not printed beside them.
const MAX_PANELS_WITH_VALUES: usize = 5;
const VALUE_WIDTH: f64 = 44.0;

/// Maps a range of values to x coordinates.
struct Axis {
    low: f64,
    high: f64,
    left: f64,
    width: f64,
}

impl Axis {
    fn to_x(&self, value: f64) -> f64 {
        self.left + self.width * ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// Round values in the range, at the closest spacing that is legible.
    fn iter_ticks(&self, unit: NumberFormat) -> impl Iterator<Item = (f64, String)> {
        let min_step = (self.high - self.low) * unit.scale / (self.width / 30.0).clamp(3.0, 11.0);
        let power = 10f64.powf(min_step.log10().floor());
        let quarter = if power >= 10.0 { 2.5 } else { 5.0 };
        let step = [1.0, 2.0, quarter, 5.0]
            .into_iter()
            .find(|factor| factor * power >= min_step)
            .unwrap_or(10.0)
            * power;
        let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
        let [first, last] = [self.low, self.high].map(|end| end * unit.scale / step);
        ((first - 1e-9).ceil() as i64..=(last + 1e-9).floor() as i64).map(move |count| {
            let tick = count as f64 * step;
            let text = format!("{tick:.decimals$}{}", unit.suffix).replace('-', "−");
            (self.to_x(tick / unit.scale), text)
        })
    }
}

/// The rows span `top..bottom`, and their labels end at `left`.
struct Canvas {
    parts: Vec<String>,
    top: f64,
    bottom: f64,
    left: f64,
}

impl Canvas {
    fn get_row_center(&self, row: usize) -> f64 {
        self.top + ROW_HEIGHT * (row as f64 + 0.5)
    }

    fn draw_text(&mut self, class: &str, x: f64, y: f64, text: &str) {
        let (y, text) = (y + 4.0, escape_xml(text));
        self.parts.push(format!(r#"<text class="{class}" x="{x:.0}" y="{y:.0}">{text}</text>"#));
    }

    fn draw_rect(&mut self, class: &str, [x, y, width, height]: [f64; 4], tooltip: &str) {
        let tooltip = if tooltip.is_empty() {
            String::new()
        } else {
            format!("<title>{}</title>", escape_xml(tooltip))
        };
        self.parts.push(format!(
            r#"<rect class="{class}" x="{x:.1}" y="{y:.0}" width="{width:.1}" height="{height}">{tooltip}</rect>"#
        ));
    }

    fn draw_vertical_line(&mut self, class: &str, x: f64) {
        let Canvas { top, bottom, .. } = *self;
        self.parts.push(format!(r#"<path class="{class}" d="M{x:.1} {top}V{bottom}"/>"#));
    }

    fn draw_axis(&mut self, axis: &Axis, unit: NumberFormat) {
        for (x, label) in axis.iter_ticks(unit) {
            self.draw_vertical_line("rule", x);
            self.draw_text("tick", x, self.bottom + 11.0, &label);
        }
    }

    fn draw_interval(&mut self, axis: &Axis, row: usize, cell: GridCell, unit: NumberFormat) {
        let GridCell { estimate, is_faint } = cell;
        let [x, from, to] =
            [estimate.value, estimate.low, estimate.high].map(|value| axis.to_x(value));
        let (y, class) = (self.get_row_center(row), if is_faint { "faint" } else { "mark" });
        // An arrowhead shows that the interval extends beyond the axis.
        let left = if estimate.low < axis.low { "l3 -3v6z" } else { "" };
        let right = if estimate.high > axis.high { "m0 0l-3 -3v6z" } else { "" };
        self.parts.push(format!(
            r#"<g class="{class}"><title>{}</title><path d="M{from:.1} {y}{left}H{to:.1}{right}"/><circle cx="{x:.1}" cy="{y}" r="3.2"/></g>"#,
            unit.format_interval(estimate)
        ));
    }
}

impl EstimateGrid {
    /// A standalone SVG file, with the lines of `caption` below the plot.
    pub fn to_svg_file(&self, caption: &[String]) -> String {
        self.draw(&format!("<style>{STYLE}</style>"), caption) + "\n"
    }

    /// An SVG element for a page that includes [`STYLE`].
    pub fn to_inline_svg(&self) -> String {
        self.draw("", &[])
    }

    fn draw(&self, style: &str, caption: &[String]) -> String {
        let longest = self.rows.iter().map(|row| row.label.chars().count()).max().unwrap_or(0);
        let left = (2.0 * MARGIN + CHARACTER_WIDTH * longest as f64).round();
        let width = WIDTH.max(left + 700.0);
        let head_lines = match self.layout {
            PlotLayout::Stacked { .. } => {
                self.lay_out_legend(left, width).last().map_or(0, |entry| entry.1) + 1
            }
            _ => self
                .columns
                .iter()
                .map(|column| column.title.split(", ").count())
                .max()
                .unwrap_or(1),
        };
        let top = MARGIN + 6.0 + 16.0 * head_lines as f64;
        let bottom = top + ROW_HEIGHT * self.rows.len() as f64;
        let mut canvas = Canvas { parts: Vec::new(), top, bottom, left };
        let height = bottom + FOOTER_HEIGHT + 16.0 * caption.len() as f64;
        canvas.draw_rect("paper", [0.0, 0.0, width, height], "");
        for (line, text) in caption.iter().enumerate() {
            canvas.draw_text(
                "caption",
                MARGIN,
                bottom + FOOTER_HEIGHT + 4.0 + 15.0 * line as f64,
                text,
            );
        }
        for (index, row) in self.rows.iter().enumerate() {
            let y = canvas.get_row_center(index);
            if index % 2 == 0 {
                canvas.draw_rect("stripe", [0.0, y - ROW_HEIGHT / 2.0, width, ROW_HEIGHT], "");
            }
            canvas.draw_text("label", MARGIN, y, &row.label);
        }
        match self.layout {
            PlotLayout::Stacked { first_win } => self.draw_stacks(&mut canvas, width, first_win),
            _ => self.draw_panels(&mut canvas, width),
        }
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="plot" viewBox="0 0 {width} {height}" role="img" aria-label="{}">{style}{}</svg>"#,
            escape_xml(&self.title),
            canvas.parts.concat()
        )
    }

    fn draw_panels(&self, canvas: &mut Canvas, width: f64) {
        let pitch = (width - canvas.left) / self.columns.len() as f64;
        let shows_values = self.columns.len() <= MAX_PANELS_WITH_VALUES;
        let panel_width = pitch - PANEL_GAP - if shows_values { VALUE_WIDTH } else { 0.0 };
        for (index, Column { title, unit, neutral }) in self.columns.iter().enumerate() {
            let (low, high) = self.get_axis_range(index);
            let axis =
                Axis { low, high, left: canvas.left + pitch * index as f64, width: panel_width };
            for (line, words) in title.split(", ").enumerate() {
                canvas.draw_text(
                    "title",
                    axis.left + panel_width / 2.0,
                    MARGIN + 6.0 + 15.0 * line as f64,
                    words,
                );
            }
            canvas.draw_axis(&axis, *unit);
            if let Some(neutral) = neutral {
                canvas.draw_vertical_line("neutral", axis.to_x(*neutral));
            }
            for (row, cell) in self.rows.iter().map(|row| row.cells[index]).enumerate() {
                let Some(cell) = cell else { continue };
                canvas.draw_interval(&axis, row, cell, *unit);
                if shows_values {
                    let (x, y) =
                        (axis.left + panel_width + VALUE_WIDTH, canvas.get_row_center(row));
                    canvas.draw_text("figure", x, y, &unit.format_value(cell.estimate.value));
                }
            }
        }
    }

    /// The range of the axis of `column`. A very wide interval is clipped.
    fn get_axis_range(&self, column: usize) -> (f64, f64) {
        let columns = if self.layout == PlotLayout::SharedAxis {
            0..self.columns.len()
        } else {
            column..column + 1
        };
        let cells = self.rows.iter().flat_map(|row| &row.cells[columns.clone()]).flatten();
        let estimates = cells.map(|cell| cell.estimate);
        let is_share = self.columns[column].unit.scale > 1.0;
        let largest = estimates.clone().map(|estimate| estimate.value.abs()).fold(0.0, f64::max);
        let limit = if is_share { 1.0 } else { (1.6 * largest).max(1.0) };
        let ends = estimates
            .flat_map(|estimate| [estimate.low, estimate.high])
            .map(|end| end.clamp(-limit, limit));
        let ends = ends.chain(self.columns[column].neutral);
        let (low, high) =
            ends.fold((limit, -limit), |(low, high), end| (end.min(low), end.max(high)));
        let padding = ((high - low) * 0.04).max(0.005);
        (low - padding, high + padding)
    }

    /// The x coordinate and the line index of each column's legend entry.
    fn lay_out_legend(&self, left: f64, width: f64) -> Vec<(f64, usize)> {
        let (mut x, mut line) = (left, 0);
        let position_entry = |column: &Column| {
            let length = 34.0 + CHARACTER_WIDTH * column.title.len() as f64;
            if x + length > width {
                (x, line) = (left, line + 1);
            }
            x += length;
            (x - length, line)
        };
        self.columns.iter().map(position_entry).collect()
    }

    fn draw_stacks(&self, canvas: &mut Canvas, width: f64, first_win: usize) {
        let axis =
            Axis { low: 0.0, high: 1.0, left: canvas.left, width: width - canvas.left - 24.0 };
        canvas.draw_axis(&axis, NumberFormat::PERCENT);
        let class = |column: usize| match column.checked_sub(first_win) {
            None => format!("draw-{}", column % 5),
            Some(win) => format!("win-{}", win % 6),
        };
        for (column, (x, line)) in self.lay_out_legend(canvas.left, width).into_iter().enumerate() {
            let y = MARGIN + 4.0 + 16.0 * line as f64;
            canvas.draw_rect(&class(column), [x, y - 5.0, 11.0, 11.0], "");
            canvas.draw_text("key", x + 16.0, y, &self.columns[column].title);
        }
        for (index, row) in self.rows.iter().enumerate() {
            let mut sum = 0.0;
            for (column, cell) in row.cells.iter().enumerate() {
                let Some(rate) = cell.map(|cell| cell.estimate).filter(|rate| rate.value > 0.0)
                else {
                    continue;
                };
                let tooltip = format!(
                    "{}, {}",
                    self.columns[column].title,
                    NumberFormat::PERCENT.format_interval(rate)
                );
                let bounds = [
                    axis.to_x(sum),
                    canvas.get_row_center(index) - 7.0,
                    axis.width * rate.value,
                    14.0,
                ];
                canvas.draw_rect(&class(column), bounds, &tooltip);
                sum += rate.value;
            }
        }
    }
}
