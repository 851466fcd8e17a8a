//! Line-based input and output for the terminal game.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};

use odwar_rules::text_format::normalize;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::terminal::{bold, format_paragraph, has_colour};

/// Longer than any path. A longer line is truncated, and is then rejected as an unknown command.
const MAX_LINE_BYTES: u64 = 8192;

/// A pipe's capacity, so that [`Console::has_buffered_line`] is true for most lines of a script.
const INPUT_BUFFER_BYTES: usize = 1 << 16;

pub struct Console<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// Replaces `input` when both streams are terminals.
    editor: Option<DefaultEditor>,
    output: Box<dyn Write + 'a>,
    is_terminal: bool,
}

impl<'a> Console<'a> {
    pub fn new(input: impl Read + 'a, output: impl Write + 'a, is_terminal: bool) -> Self {
        let input = BufReader::with_capacity(INPUT_BUFFER_BYTES, Box::new(input) as Box<dyn Read>);
        Console { input, editor: None, output: Box::new(output), is_terminal }
    }

    /// Uses standard input and output, with line editing and history at a terminal.
    pub fn from_stdio() -> rustyline::Result<Self> {
        let mut console = Console::new(io::stdin(), anstream::stdout(), io::stdin().is_terminal());
        if console.is_terminal && io::stdout().is_terminal() {
            // Without bracketed paste, each line of a pasted list of moves is played in turn.
            let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
            console.editor = Some(DefaultEditor::with_config(config)?);
        }
        Ok(console)
    }

    /// Whether a person is typing, rather than a script.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Whether the next [`Console::prompt`] returns without blocking.
    pub fn has_buffered_line(&self) -> bool {
        self.input.buffer().contains(&b'\n')
    }

    pub fn print(&mut self, text: &str) -> io::Result<()> {
        self.output.write_all(text.as_bytes())?;
        self.output.flush()
    }

    pub fn print_paragraph(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        self.print(&format_paragraph(0, text.as_ref()))
    }

    /// Reads a trimmed line. Returns `None` at the end of the input, or after Ctrl-C.
    pub fn prompt(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let (plain, styled) = (format!("{prompt} "), format!("{} ", bold(prompt)));
        let line = match &mut self.editor {
            Some(editor) => edit_line(editor, if has_colour() { &styled } else { &plain })?,
            None => self.read_line(&styled)?,
        };
        Ok(line.map(|line| line.trim().to_owned()))
    }

    /// As [`Console::prompt`], with the answer normalized and in lower case.
    pub fn prompt_keyword(&mut self, prompt: &str) -> io::Result<Option<String>> {
        Ok(self.prompt(prompt)?.map(|answer| normalize(&answer).to_lowercase()))
    }

    fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.print(prompt)?;
        let mut bytes = Vec::new();
        let length = self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
        if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            self.input.skip_until(b'\n')?;
        }
        // As in `edit_line`, so that `save` never writes to a file name with replaced bytes.
        let line = str::from_utf8(&bytes).unwrap_or("\u{fffd}");
        let line = line.trim_start_matches('\u{feff}').to_owned();
        if length == 0 || !self.is_terminal {
            // No terminal has echoed the line.
            self.print(&format!("{}\n", replace_control_chars(line.trim())))?;
        }
        Ok((length > 0).then_some(line))
    }
}

fn edit_line(editor: &mut DefaultEditor, prompt: &str) -> io::Result<Option<String>> {
    match editor.readline(prompt) {
        Ok(line) => Ok(Some(line)),
        Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
        // Invalid UTF-8 is rejected as an unknown command, and does not end the game.
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Ok(Some('\u{fffd}'.into()))
        }
        Err(error) => Err(io::Error::other(error)),
    }
}

/// Prevents escape sequences in untrusted `text` from reaching the terminal.
pub fn replace_control_chars(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
