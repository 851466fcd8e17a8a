//! Reads the games of a command's input files.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};
use odwar_pgn::{Encoding, Entry, OptionSyntax, ParseWarning, ReadError, Reader, decode_text};
use odwar_rules::Rules;

use crate::commands::progress::print_progress;
use crate::terminal::format_count;

#[derive(clap::Args)]
pub struct InputArgs {
    /// PGN files, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// The rules of games that have no Rules tag [default: the Variant tag, else the first
    /// preset that fits]
    #[arg(long)]
    pub rules: Option<String>,
    #[command(flatten)]
    pub encoding: EncodingArgs,
}

/// The `--encoding` option of every command that reads a text file.
#[derive(Clone, Copy, clap::Args)]
pub struct EncodingArgs {
    /// The encoding of input without a byte-order mark, such as windows-1252, shift_jis, big5 or
    /// gbk [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    pub encoding: Option<&'static Encoding>,
}

impl EncodingArgs {
    /// Decodes a complete file. The error gives the line and names `--encoding`.
    pub fn decode(self, bytes: &[u8]) -> anyhow::Result<String> {
        decode_text(bytes, self.encoding).map_err(format_read_error)
    }

    pub fn create_reader<R: Read>(self, input: R) -> Reader<R> {
        self.encoding.into_iter().fold(Reader::new(input), Reader::with_encoding)
    }
}

/// Formats `error` with its line, and with the command-line option that would resolve it.
pub fn format_read_error(error: ReadError) -> anyhow::Error {
    anyhow!("line {}: {}", error.line, error.format_with_hint(OptionSyntax::CommandLine))
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or(
        "no encoding has that name; common ones are utf-8, utf-16le, shift_jis, euc-jp, big5, gbk \
         and windows-1252",
    )
}

/// The location of a game or an error.
#[derive(Clone, Copy)]
pub struct Location<'a> {
    pub file: &'a Path,
    /// Counts from 1 in each file. It is 0 for an error in the file itself.
    pub game_number: u64,
    pub line: u64,
}

impl fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.game_number {
            0 => write!(f, "{}", self.file.display()),
            number => write!(f, "{}:{}: game {number}", self.file.display(), self.line),
        }
    }
}

/// A game, or its error message.
pub type ReadResult = Result<Entry, String>;

#[derive(Default)]
pub struct InputCounts {
    pub valid_count: u64,
    /// Invalid games, and files without games.
    pub error_count: u64,
}

impl InputCounts {
    pub fn ensure_no_errors(&self) -> anyhow::Result<()> {
        let count = self.error_count;
        ensure!(count == 0, "the input has {}", format_count(count, "error", "errors"));
        Ok(())
    }
}

impl InputArgs {
    /// Calls `visit` for every game of every file, valid or not.
    pub fn for_each_game<'a>(
        &'a self,
        mut visit: impl FnMut(Location<'a>, ReadResult) -> anyhow::Result<()>,
    ) -> anyhow::Result<InputCounts> {
        let rules: Option<Rules> = self.rules.as_deref().map(str::parse).transpose()?;
        let mut counts = InputCounts::default();
        let mut count_and_visit = |location, result: ReadResult| {
            *(if result.is_ok() { &mut counts.valid_count } else { &mut counts.error_count }) += 1;
            visit(location, result)
        };
        for file in &self.files {
            let mut location = Location { file, game_number: 0, line: 1 };
            let reader = match open_input(file) {
                Ok(input) => self.encoding.create_reader(input),
                Err(cause) => {
                    count_and_visit(location, Err(format!("cannot open the file: {cause}")))?;
                    continue;
                }
            };
            for result in rules.into_iter().fold(reader, Reader::assuming) {
                location.game_number += 1;
                location.line = result.as_ref().map_or_else(|error| error.line, |entry| entry.line);
                let result =
                    result.map_err(|error| error.format_with_hint(OptionSyntax::CommandLine));
                count_and_visit(location, result)?;
            }
            if location.game_number == 0 {
                count_and_visit(location, Err("the file is empty".to_owned()))?;
            }
        }
        Ok(counts)
    }
}

fn open_input(file: &Path) -> io::Result<Box<dyn Read>> {
    if file == Path::new("-") {
        Ok(Box::new(io::stdin().lock()))
    } else if file.is_dir() {
        Err(io::ErrorKind::IsADirectory.into())
    } else {
        Ok(Box::new(File::open(file)?))
    }
}

/// Prints errors and parse warnings on standard error. A collection from another program has the
/// same warnings in every game, so consecutive duplicates are only counted.
#[derive(Default)]
pub struct DiagnosticPrinter<'a> {
    last_warnings: Vec<ParseWarning>,
    /// The last game that repeated `last_warnings`, and the number of such games.
    duplicates: Option<(Location<'a>, u64)>,
}

impl<'a> DiagnosticPrinter<'a> {
    pub fn report(&mut self, location: Location<'a>, result: &ReadResult) {
        let warnings = result.as_ref().map_or(&[][..], |entry| &entry.warnings);
        if !warnings.is_empty() && warnings == self.last_warnings {
            self.duplicates = Some((location, self.duplicates.map_or(0, |(_, count)| count) + 1));
            return;
        }
        self.flush();
        self.last_warnings = warnings.to_vec();
        for warning in warnings {
            print_progress(format_args!("{location}: note: {warning}"));
        }
        if let Err(cause) = result {
            print_progress(format_args!("{location}: {cause}"));
        }
    }

    /// Prints the pending count of duplicates.
    pub fn flush(&mut self) {
        if let Some((location, count)) = self.duplicates.take() {
            let games = format_count(count, "more game", "more games");
            print_progress(format_args!("{location}: note: likewise {games} up to here"));
        }
    }
}
