//! The tags and tokens of a game, before any rules are applied.

use std::ops::Range;

use super::error::{ReadError, ReadErrorKind};
use crate::limits::Limit;
use crate::notes::Nag;
use crate::result::GameResult;
use crate::tags::{is_derived_tag, is_specified, is_standard_tag};

#[derive(Default)]
pub(super) struct UnvalidatedGame {
    pub line: u64,
    pub tags: Vec<Tag>,
    pub tokens: Vec<(u64, Token)>,
    /// The concatenated text of the moves and comments, which the tokens index.
    text: String,
    /// The result after the moves, and its line.
    pub result: Option<(u64, GameResult)>,
    /// The `%` lines before the tags.
    pub leading_escape_lines: String,
    /// The `%` lines after the last game of the input.
    pub trailing_escape_lines: String,
    /// Whether the game has the diagram that XBoard writes after the tags of a set-up position.
    pub has_xboard_diagram: bool,
    /// How many times `..` follows a move, as it does between the players' moves in PGN4.
    pub pgn4_separator_count: usize,
    /// The first error. After it nothing is stored, and the scanner only searches for the game's
    /// end.
    pub error: Option<ReadError>,
    extra_tag_count: usize,
}

pub(super) struct Tag {
    pub line: u64,
    pub name: String,
    pub value: String,
}

#[derive(Clone)]
pub(super) enum Token {
    Move(Range<usize>),
    Comment(Range<usize>),
    /// Consecutive `%` lines, each with its line ending.
    EscapeLines(Range<usize>),
    Nag(Nag),
    DrawOffer,
    /// A move number that is separated from its move by a comment or a glyph.
    Number,
    Open,
    Close,
}

impl UnvalidatedGame {
    /// Clears the game, and retains its buffers.
    pub fn clear(&mut self) {
        let (mut tokens, mut text) =
            (std::mem::take(&mut self.tokens), std::mem::take(&mut self.text));
        tokens.clear();
        text.clear();
        *self = UnvalidatedGame { tokens, text, ..UnvalidatedGame::default() };
    }

    pub fn text(&self, range: &Range<usize>) -> &str {
        &self.text[range.clone()]
    }

    pub fn tag(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    /// The tag `name`, unless its value is empty or a placeholder.
    pub fn specified_tag(&self, name: &str) -> Option<&Tag> {
        self.tag(name).filter(|tag| is_specified(&tag.value))
    }

    /// Whether the game is in Chess.com's format for four players.
    pub fn is_pgn4(&self) -> bool {
        let has_tag = |name| self.tag(name).is_some();
        let is_mode = |tag: &Tag| ["FFA", "Teams", "Solo"].contains(&tag.value.as_str());
        has_tag("StartFen4")
            || has_tag("RuleVariants")
            || (has_tag("Red") && has_tag("Blue"))
            || self.tag("Variant").is_some_and(is_mode)
            || self.pgn4_separator_count > 1
    }

    pub fn fail(&mut self, line: u64, kind: ReadErrorKind) {
        self.error.get_or_insert(kind.at(line));
    }

    /// Returns whether `amount` is within `limit`, and records an error if it is not.
    pub fn check_limit(&mut self, line: u64, limit: Limit, amount: usize) -> bool {
        if amount > limit.maximum() {
            self.fail(line, ReadErrorKind::TooLarge { limit });
        }
        amount <= limit.maximum()
    }

    pub fn add_tag(&mut self, tag: Tag) {
        if is_derived_tag(&tag.name) || is_standard_tag(&tag.name) {
            match self.tag(&tag.name) {
                Some(existing) if existing.value == tag.value => {}
                Some(_) => self.fail(tag.line, ReadErrorKind::RepeatedTag { name: tag.name }),
                None => self.tags.push(tag),
            }
            return;
        }
        self.extra_tag_count += 1;
        if self.check_limit(tag.line, Limit::Tags, self.extra_tag_count) {
            self.tags.push(tag);
        }
    }

    pub fn add_token(&mut self, line: u64, token: Token) {
        if self.error.is_none() && self.check_limit(line, Limit::Items, self.tokens.len() + 1) {
            self.tokens.push((line, token));
        }
    }

    pub fn add_text(&mut self, line: u64, kind: fn(Range<usize>) -> Token, text: &str) {
        let range = self.text.len()..self.text.len() + text.len();
        if self.error.is_none() && self.check_limit(line, Limit::GameBytes, range.end) {
            self.text.push_str(text);
            self.add_token(line, kind(range));
        }
    }

    pub fn add_comment(&mut self, line: u64, text: &str) {
        if text.starts_with("-------------- ") && text.ends_with(" to play --------------") {
            // The diagram only repeats the FEN tag.
            self.has_xboard_diagram = true;
        } else if !text.is_empty() && self.check_limit(line, Limit::CommentBytes, text.len()) {
            self.add_text(line, Token::Comment, text);
        }
    }
}
