//! Formats the report as plain text and as Markdown.

use super::document::{Block, EstimateGrid, TextTable, escape_xml};
use super::findings;
use super::sections::TITLE;
use crate::study::report::Report;

const GAP: &str = "   ";

impl Report {
    /// Text for a terminal of `width` columns, with the main tables or, if `full`, all of them. It
    /// omits [`Archive::warnings`](crate::study::Archive::warnings).
    pub fn to_text(&self, width: usize, full: bool) -> String {
        format_for_terminal(&self.build_document(), width, full)
    }

    /// A Markdown page, and the file name and SVG text of each plot. A link to a plot is `url_prefix`
    /// followed by its file name.
    pub fn to_markdown(&self, url_prefix: &str) -> (String, Vec<(String, String)>) {
        let (document, caption) = (self.build_document(), findings::describe_size(self));
        let (mut parts, mut grids) = (vec![format!("# {TITLE}")], Vec::new());
        append_markdown(&document, url_prefix, &mut parts, &mut grids);
        let plots =
            grids.iter().map(|grid| (format!("{}.svg", grid.name), grid.to_svg_file(&caption)));
        (parts.join("\n\n") + "\n", plots.collect())
    }
}

pub(super) fn format_for_terminal(blocks: &[Block], width: usize, full: bool) -> String {
    let mut parts = Vec::new();
    append_plain_text(blocks, width, full, &mut parts);
    parts.join("\n\n") + "\n"
}

fn append_plain_text(blocks: &[Block], width: usize, full: bool, parts: &mut Vec<String>) {
    let wrap = |text: &str, first, later| {
        let options = textwrap::Options::new(width.min(100))
            .word_separator(textwrap::WordSeparator::AsciiSpace)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .break_words(false);
        textwrap::fill(
            &text.replace('`', ""),
            options.initial_indent(first).subsequent_indent(later),
        )
    };
    let underline =
        |text: &str, line: &str| format!("{text}\n{}", line.repeat(get_display_width(text)));
    for block in blocks {
        match block {
            Block::Heading(text) => parts.push(underline(text, "=")),
            Block::Subheading(text) => parts.push(underline(text, "-")),
            Block::Paragraph(text) => parts.push(wrap(text, "", "")),
            Block::List(items) => {
                let items: Vec<_> = items.iter().map(|item| wrap(item, "- ", "  ")).collect();
                parts.push(items.join("\n"));
            }
            Block::Table(table) | Block::Ranking(_, table) => {
                parts.extend(split_table(table, width))
            }
            Block::Grid(grid) => {
                parts.push(underline(&grid.title, "-"));
                parts.extend(split_table(&grid.to_table(), width));
            }
            Block::Detail(details) if full => append_plain_text(details, width, full, parts),
            Block::Detail(_) | Block::Pairs(_) | Block::Warning(_) => {}
        }
    }
}

fn get_display_width(text: &str) -> usize {
    text.chars().filter(|&character| character != '`').count()
}

/// Splits `table` by columns into pieces that fit `width`. Each piece repeats the first column.
fn split_table(table: &TextTable, width: usize) -> Vec<String> {
    let lines = || std::iter::once(&table.head).chain(&table.rows);
    let widest =
        |column: usize| lines().map(|line| get_display_width(&line[column])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table.head.len()).map(widest).collect();
    let mut pieces: Vec<Vec<usize>> = Vec::new();
    for column in 1..widths.len() {
        let used =
            |piece: &[usize]| piece.iter().map(|&column| widths[column] + GAP.len()).sum::<usize>();
        match pieces.last_mut() {
            Some(piece) if used(piece) + widths[column] <= width => piece.push(column),
            _ => pieces.push(vec![0, column]),
        }
    }
    let format_piece = |piece: Vec<usize>| {
        let line = |cells: &Vec<String>| {
            let pad =
                |&column: &usize| format!("{:1$}", cells[column].replace('`', ""), widths[column]);
            piece.iter().map(pad).collect::<Vec<_>>().join(GAP).trim_end().to_owned()
        };
        lines().map(line).collect::<Vec<_>>().join("\n")
    };
    pieces.into_iter().map(format_piece).collect()
}

fn append_markdown<'a>(
    blocks: &'a [Block],
    url_prefix: &str,
    parts: &mut Vec<String>,
    plots: &mut Vec<&'a EstimateGrid>,
) {
    for block in blocks {
        match block {
            Block::Heading(text) => parts.push(format!("## {}", format_inline(text))),
            Block::Subheading(text) => parts.push(format!("### {}", format_inline(text))),
            Block::Paragraph(text) => parts.push(format_inline(text)),
            Block::Warning(text) => parts.push(format!("> Warning: {}", escape_markdown(text))),
            Block::List(items) => {
                let items: Vec<_> =
                    items.iter().map(|item| format!("- {}", format_inline(item))).collect();
                parts.push(items.join("\n"));
            }
            Block::Table(table) | Block::Ranking(_, table) => {
                parts.push(format_markdown_table(table))
            }
            Block::Grid(grid) => {
                let (title, name) = (format_inline(&grid.title), &grid.name);
                parts.push(format!("### {title}\n\n![{title}]({url_prefix}{name}.svg)"));
                parts.push(format_markdown_table(&grid.to_table()));
                plots.push(grid);
            }
            Block::Detail(details) => append_markdown(details, url_prefix, parts, plots),
            Block::Pairs(_) => {}
        }
    }
}

/// Escapes `text`, except for its code spans.
fn format_inline(text: &str) -> String {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => escape_markdown(part),
        _ => part.to_owned(),
    };
    text.split('`').enumerate().map(part).collect::<Vec<_>>().join("`")
}

fn escape_markdown(text: &str) -> String {
    let escape = |character: char| match character {
        '&' | '<' | '>' => escape_xml(&character.to_string()),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => format!("\\{character}"),
        _ if character.is_control() => " ".to_owned(),
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}

fn format_markdown_table(table: &TextTable) -> String {
    let line = |cells: &Vec<String>| {
        let cells: Vec<String> = cells.iter().map(|cell| format_inline(cell)).collect();
        format!("| {} |", cells.join(" | "))
    };
    let head = [line(&table.head), "|---".repeat(table.head.len()) + "|"];
    head.into_iter().chain(table.rows.iter().map(line)).collect::<Vec<_>>().join("\n")
}
