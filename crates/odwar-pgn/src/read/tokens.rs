//! Converts the words and brackets of movetext to tokens.

use odwar_rules::NULL_MOVES;

use super::error::{ReadErrorKind, truncate_excerpt};
use super::syntax::{split_glyphs, split_number};
use super::unvalidated::{Token, UnvalidatedGame};
use crate::limits::Limit;
use crate::notes::Nag;

pub(super) struct Tokenizer<'a> {
    pub game: &'a mut UnvalidatedGame,
    /// The lines on which the open variations begin.
    open_variation_lines: Vec<u64>,
    /// A number with no dot, which is a move number only if a dot or a move follows.
    bare_number: Option<(u64, String)>,
    /// Whether the last token was a move number.
    after_number: bool,
}

impl<'a> Tokenizer<'a> {
    pub fn new(game: &'a mut UnvalidatedGame) -> Tokenizer<'a> {
        Tokenizer { game, open_variation_lines: Vec::new(), bare_number: None, after_number: false }
    }

    pub fn is_in_variation(&self) -> bool {
        !self.open_variation_lines.is_empty()
    }

    pub fn is_after_number(&self) -> bool {
        self.after_number
    }

    /// Adds a normalized word. An unrecognized word becomes a move, so that validation reports it.
    pub fn add_word(&mut self, full_word: &str, line: u64) {
        let (number, word) = split_number(full_word);
        if word.is_empty() && number.is_empty() {
            // The dots of "1 . e3" and "1. ... e6".
            self.after_number |= self.bare_number.take().is_some();
            self.game.pgn4_separator_count += usize::from(full_word == ".." && !self.after_number);
        } else if word.bytes().all(|byte| byte.is_ascii_digit()) && !NULL_MOVES.contains(&word) {
            self.reject_bare_number();
            self.bare_number = (!word.is_empty()).then(|| (line, truncate_excerpt(word)));
            self.after_number = true;
        } else if let Some(nag) = word.strip_prefix('$').and_then(|digits| digits.parse().ok()) {
            self.add_nag(Nag(nag), line);
        } else if word.starts_with(['$', '}', '[', ']']) {
            self.game.fail(line, ReadErrorKind::UnexpectedText { text: truncate_excerpt(word) });
        } else {
            self.after_number |= !number.is_empty();
            self.add_move_and_glyphs(word, line);
        }
    }

    fn add_move_and_glyphs(&mut self, word: &str, line: u64) {
        let is_plain = word.ends_with(|character: char| character.is_ascii_digit());
        let (text, nags) = if is_plain { (word, Vec::new()) } else { split_glyphs(word) };
        if !text.is_empty() {
            (self.bare_number, self.after_number) = (None, false);
            self.game.add_text(line, Token::Move, text);
        }
        nags.into_iter().for_each(|nag| self.add_nag(nag, line));
    }

    fn add_nag(&mut self, nag: Nag, line: u64) {
        self.start_annotation(line);
        self.game.add_token(line, Token::Nag(nag));
    }

    /// A comment or a glyph after a move number belongs to the next move.
    pub fn start_annotation(&mut self, line: u64) {
        if std::mem::take(&mut self.after_number) {
            self.game.add_token(line, Token::Number);
        }
    }

    pub fn add_draw_offer(&mut self, line: u64) {
        self.game.add_token(line, Token::DrawOffer);
    }

    pub fn add_bracket(&mut self, bracket: char, line: u64) {
        if bracket == '(' {
            if self.game.check_limit(line, Limit::Nesting, self.open_variation_lines.len() + 1) {
                self.open_variation_lines.push(line);
            }
            self.game.add_token(line, Token::Open);
        } else if self.open_variation_lines.pop().is_some() {
            self.game.add_token(line, Token::Close);
        } else if self.bare_number.take().is_none() {
            self.game.fail(line, ReadErrorKind::UnexpectedText { text: ")".to_owned() });
        }
        self.after_number = false;
        self.reject_bare_number();
    }

    pub fn finish(mut self) {
        self.reject_bare_number();
        if let Some(&line) = self.open_variation_lines.last() {
            self.game.fail(line, ReadErrorKind::UnclosedVariation);
        }
    }

    fn reject_bare_number(&mut self) {
        if let Some((line, text)) = self.bare_number.take() {
            self.game.fail(line, ReadErrorKind::UnexpectedText { text });
        }
    }
}
