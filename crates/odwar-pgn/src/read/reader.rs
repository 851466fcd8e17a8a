//! The streaming reader of a PGN collection.

use std::io::Read;
use std::mem;
use std::str::FromStr;

use encoding_rs::Encoding;
use odwar_rules::{FenWarning, Position, Rules, Seat, find_fen_warnings};

use super::error::{ReadError, ReadErrorKind, truncate_excerpt};
use super::replay::ValidatedGame;
use super::scan::{InterGameText, Scanner};
use super::source::Source;
use super::unvalidated::UnvalidatedGame;
use super::validate::validate;
use super::warning::ParseWarning;
use crate::limits::Limit;
use crate::record::{NodeId, Record};
use crate::tags::{FORMAT_TAG, FORMAT_VERSION, TWO_PLAYER_TAGS};

/// An iterator with one item for each game of a PGN collection, valid or not.
///
/// It accepts any line ending, titles between games, games without a result or tags, and SAN, long
/// algebraic or coordinate notation. It buffers its input, and holds one game at a time, within
/// each [`Limit`].
///
/// ```
/// use odwar_pgn::Reader;
///
/// let file = r#"
/// [Variant "shatranj"]
/// 1. e4 *
///
/// [Variant "chaturanga"]
/// 1. e3 c6 2. Qe2 Qc7 *
/// "#;
/// let mut games = Reader::new(file.as_bytes());
/// assert_eq!(games.next().unwrap().unwrap_err().line, 3);
/// let entry = games.next().unwrap()?;
/// assert_eq!(entry.record.rules().to_string(), "chaturanga-fairy");
/// # Ok::<(), odwar_pgn::ReadError>(())
/// ```
pub struct Reader<R> {
    scanner: Scanner<R>,
    game: UnvalidatedGame,
    assumed_rules: Option<Rules>,
    /// The text before the next game; `None` until the first game is scanned.
    pending_text: Option<InterGameText>,
    /// Whether the last game had tags, in which case moves without tags do not start a game.
    after_tagged_game: bool,
}

/// A game that was read.
#[derive(Clone, Debug)]
pub struct Entry {
    pub record: Record,
    /// The last position of the main line.
    pub position: Position,
    /// The line on which the game starts, from 1.
    pub line: u64,
    pub warnings: Vec<ParseWarning>,
}

impl<R: Read> Reader<R> {
    /// Creates a reader that takes each game's rules from its tags.
    ///
    /// A `Rules` tag is authoritative. Without one, the reader tries the rules that the `Variant`
    /// tag names, and then those with each other starting array. With neither tag, it tries every
    /// two-player preset. The input is UTF-8, unless it has another encoding's byte-order mark.
    pub fn new(input: R) -> Reader<R> {
        Reader::from_source(Source::new(input))
    }

    fn from_source(source: Source<R>) -> Reader<R> {
        Reader {
            scanner: Scanner::new(source),
            game: UnvalidatedGame::default(),
            assumed_rules: None,
            pending_text: None,
            after_tagged_game: false,
        }
    }

    /// Applies `rules` to games that have no `Rules` tag, unless their `Variant` is another game.
    pub fn assuming(self, rules: Rules) -> Reader<R> {
        Reader { assumed_rules: Some(rules), ..self }
    }

    /// Decodes the input as `encoding` instead of UTF-8, unless it has a byte-order mark.
    pub fn with_encoding(mut self, encoding: &'static Encoding) -> Reader<R> {
        self.scanner.source.encoding = Some(encoding);
        self
    }

    /// Reads an input that must contain exactly one game.
    pub fn read_single(mut self) -> Result<Entry, ReadError> {
        let first = self.next().unwrap_or_else(|| Err(ReadErrorKind::NoGame.at(1)))?;
        match self.next().transpose()? {
            Some(second) => Err(ReadErrorKind::SecondGame.at(second.line)),
            None => Ok(first),
        }
    }

    /// Validates the scanned game. `warnings` are the scanner's.
    fn build_entry(&mut self, mut warnings: Vec<ParseWarning>) -> Result<Entry, ReadError> {
        let game = &mut self.game;
        let is_supported = |text: &str| {
            text.trim().parse().is_ok_and(|version| (1..=FORMAT_VERSION).contains(&version))
        };
        if let Some(tag) = game.specified_tag(FORMAT_TAG).filter(|tag| !is_supported(&tag.value)) {
            let version = truncate_excerpt(&tag.value);
            return Err(ReadErrorKind::UnknownFormat { version }.at(tag.line));
        }
        let ValidatedGame { mut record, position, warnings: replay_warnings } =
            validate(game, self.assumed_rules)?;
        warnings.extend(replay_warnings);
        record.leading_escape_lines = mem::take(&mut game.leading_escape_lines);
        record.trailing_escape_lines = mem::take(&mut game.trailing_escape_lines);
        if let Some(fen) = game.specified_tag("FEN") {
            let fen_warnings = find_fen_warnings(record.rules(), &fen.value).into_iter();
            warnings.extend(fen_warnings.map(|warning| apply_fen_warning(warning, &mut record)));
        }
        Ok(Entry { record, position, line: game.line, warnings })
    }

    /// Adds the game's players to `error`, and replaces its cause if the game is PGN4.
    fn add_error_context(&self, mut error: ReadError) -> ReadError {
        if self.game.is_pgn4() && self.game.specified_tag("Rules").is_none() {
            error = ReadErrorKind::Pgn4.at(self.game.line);
        }
        let tags = TWO_PLAYER_TAGS.into_iter().chain(Seat::ALL.map(Seat::name));
        error.players = tags
            .filter_map(|name| Some(truncate_excerpt(&self.game.specified_tag(name)?.value)))
            .collect();
        error
    }

    /// Scans the next game into `self.game`, and returns the scanner's warnings.
    fn scan_next(&mut self) -> Option<Result<Vec<ParseWarning>, ReadError>> {
        self.game.clear();
        let mut before =
            self.pending_text.take().unwrap_or_else(|| self.scanner.scan_between_games());
        if self.scanner.source.peek().is_none() {
            let no_game = (!before.text.is_empty()).then(|| ReadErrorKind::NoGame.at(before.line));
            return self.scanner.source.take_error().or(before.error).or(no_game).map(Err);
        }
        if let Some(error) = before.error.take() {
            self.pending_text = Some(InterGameText::default());
            return Some(Err(error));
        }
        Some(self.scan_game(before))
    }

    fn scan_game(&mut self, before: InterGameText) -> Result<Vec<ParseWarning>, ReadError> {
        let mut warnings = Vec::new();
        self.game.line = self.scanner.source.line();
        let has_tags = matches!(self.scanner.peek_token_start(), Some(('[', _)));
        if !has_tags && self.after_tagged_game && !self.scanner.at_first_move() {
            self.game.fail(self.game.line, ReadErrorKind::MovesAfterResult);
        }
        self.after_tagged_game = has_tags;
        self.retain_as_comment(before, &mut warnings);
        self.game.leading_escape_lines = self.scanner.take_escape_lines(&mut self.game);
        self.scanner.scan_game(&mut self.game);

        let mut after = self.scanner.scan_between_games();
        if self.scanner.source.peek().is_none() {
            // An input error may have truncated a game with no result, or a comment after it.
            let is_unclosed = |error: &ReadError| error.kind == ReadErrorKind::UnclosedComment;
            if (self.game.result.is_none() || self.game.error.as_ref().is_some_and(is_unclosed))
                && let Some(input_error) = self.scanner.source.take_error()
            {
                (self.game.error, after.error) = (Some(input_error), None);
            }
            let error = after.error.take();
            if !self.scanner.source.has_error() {
                self.retain_as_comment(after, &mut warnings);
                self.game.trailing_escape_lines = self.scanner.take_escape_lines(&mut self.game);
            }
            after = InterGameText { error, ..InterGameText::default() };
        }
        self.pending_text = Some(after);
        self.game.error.take().map_or(Ok(warnings), Err)
    }

    fn retain_as_comment(&mut self, text: InterGameText, warnings: &mut Vec<ParseWarning>) {
        self.game.add_comment(text.line, &text.text);
        warnings.extend(text.warning);
    }
}

/// The writer omits the ignored parts of a FEN, so EPD operations are retained as a comment.
fn apply_fen_warning(warning: FenWarning, record: &mut Record) -> ParseWarning {
    match warning {
        FenWarning::CastlingIgnored { variant, text } => {
            ParseWarning::CastlingIgnored { variant, text }
        }
        FenWarning::OperationsIgnored { text } => {
            let notes = record.notes_mut(NodeId::ROOT);
            let (joined, mut comment) = (format!("{text} {}", notes.comment), String::new());
            notes.append_and_extract_commands(&mut comment, &joined);
            notes.comment = comment;
            ParseWarning::OperationsRetained { text: truncate_excerpt(&text) }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Result<Entry, ReadError>> {
        let entry = self.scan_next()?.and_then(|warnings| self.build_entry(warnings));
        Some(entry.map_err(|error| self.add_error_context(error)))
    }
}

/// Parses a text that contains exactly one game.
impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Record, ReadError> {
        Reader::new(text.as_bytes()).read_single().map(|entry| entry.record)
    }
}

impl Record {
    /// The PGN, or the limit for which the reader would reject it.
    pub fn to_pgn(&self) -> Result<String, Limit> {
        let text = self.to_string();
        // Parsing doubles the cost, and a small game is within every limit.
        let is_small = text.len() < Limit::Plies.maximum()
            && text.matches(['(', '[']).count() < Limit::Nesting.maximum();
        if !is_small
            && let Err(error) = Reader::from_source(Source::from_text(text.clone())).read_single()
            && let ReadErrorKind::TooLarge { limit } = error.kind
        {
            return Err(limit);
        }
        Ok(text)
    }

    /// Checks that the reader would accept this record's PGN.
    pub fn check_limits(&self) -> Result<(), Limit> {
        self.to_pgn().map(drop)
    }
}
