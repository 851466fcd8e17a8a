//! Word wrapping of movetext.

use std::fmt::{self, Write};

/// The maximum line length in the PGN standard.
const LINE_WIDTH: usize = 79;

/// Wraps words into lines. The last word is buffered, since a bracket may be appended to it.
pub(crate) struct LineWrapper<W> {
    output: W,
    column: usize,
    word: String,
    /// Whether the next word is appended to the buffered one.
    joins_next_word: bool,
}

impl<W: Write> LineWrapper<W> {
    pub fn new(output: W) -> LineWrapper<W> {
        LineWrapper { output, column: 0, word: String::new(), joins_next_word: false }
    }

    /// Returns `false` if the comment is empty.
    pub fn write_comment(&mut self, commands: &[String], text: &str) -> Result<bool, fmt::Error> {
        let is_separator = |character: char| character.is_whitespace() || character.is_control();
        let words = text.split(is_separator).filter(|word| !word.is_empty());
        let mut words = commands.iter().map(String::as_str).chain(words).peekable();
        if words.peek().is_none() {
            return Ok(false);
        }
        if text.contains('}') {
            // PGN cannot escape a brace, but a `;` comment may contain one.
            self.write_word(&words.fold(";".to_owned(), |line, word| line + " " + word))?;
            return self.end_line().map(|()| true);
        }
        self.open_bracket("{")?;
        words.try_for_each(|word| self.write_word(word))?;
        self.close_bracket("}");
        Ok(true)
    }

    pub fn write_word(&mut self, word: &str) -> fmt::Result {
        if !std::mem::take(&mut self.joins_next_word) {
            self.flush_word()?;
        }
        self.word.push_str(word);
        Ok(())
    }

    /// Writes `bracket` with no space after it.
    pub fn open_bracket(&mut self, bracket: &str) -> fmt::Result {
        self.write_word(bracket)?;
        self.joins_next_word = true;
        Ok(())
    }

    /// Writes `bracket` with no space before it.
    pub fn close_bracket(&mut self, bracket: &str) {
        self.word.push_str(bracket);
    }

    /// Ends the current line, unless it is empty.
    pub fn end_line(&mut self) -> fmt::Result {
        self.flush_word()?;
        if self.column == 0 {
            return Ok(());
        }
        self.column = 0;
        self.output.write_char('\n')
    }

    /// Ends the current line, and writes `lines`, which must end in a line ending, without
    /// wrapping.
    pub fn write_verbatim(&mut self, lines: &str) -> fmt::Result {
        self.end_line()?;
        self.output.write_str(lines)
    }

    fn flush_word(&mut self) -> fmt::Result {
        if self.word.is_empty() {
            return Ok(());
        }
        let width = self.word.chars().count();
        if self.column > 0 && self.column + 1 + width > LINE_WIDTH {
            self.output.write_char('\n')?;
            self.column = 0;
        }
        // At the start of a line, other programs parse `[` as a tag and `%` as an escape line.
        if self.column > 0 || self.word.starts_with(['[', '%']) {
            self.output.write_char(' ')?;
            self.column += 1;
        }
        self.column += width;
        self.output.write_str(&self.word)?;
        self.word.clear();
        Ok(())
    }
}
