//! Styled and wrapped text.

use std::fmt::Display;
use std::io::{self, Write};

use anstyle::Style;

/// False under `NO_COLOR`, and where standard output is not a terminal.
pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Writes `text` to standard output, without its styles unless [`has_colour`].
pub fn print_styled(text: &str) -> anyhow::Result<()> {
    Ok(anstream::stdout().write_all(text.as_bytes())?)
}

pub fn apply_style(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn bold(text: impl Display) -> String {
    apply_style(Style::new().bold(), text)
}

/// Such as "1 ply" or "40 plies".
pub fn format_count(count: impl Into<u64>, singular: &str, plural: &str) -> String {
    let count = count.into();
    format!("{count} {}", if count == 1 { singular } else { plural })
}

/// Wraps `text` to the terminal's width, and appends a newline.
pub fn format_paragraph(indent: usize, text: &str) -> String {
    format_item(indent, "", 0, text)
}

/// Formats `term`, and then wrapped `text` that starts `term_width` columns further right.
pub fn format_item(indent: usize, term: &str, term_width: usize, text: &str) -> String {
    let padding = term_width.saturating_sub(textwrap::core::display_width(term));
    let initial_indent = format!("{:indent$}{term}{:padding$}", "", "");
    let subsequent_indent = " ".repeat(indent + term_width);
    let options = textwrap::Options::new(textwrap::termwidth().clamp(50, 100))
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false)
        .initial_indent(&initial_indent)
        .subsequent_indent(&subsequent_indent);
    textwrap::fill(text, options) + "\n"
}
