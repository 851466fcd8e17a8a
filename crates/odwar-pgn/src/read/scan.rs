//! Splits the input into games, and each game into tags and tokens.

use std::io::Read;

use odwar_rules::text_format::normalize;

use super::error::{ReadError, ReadErrorKind, truncate_excerpt};
use super::source::Source;
use super::syntax::{
    has_detached_piece_letter, is_move_line, is_space, is_title_then_tags, parse_tag, split_number,
    starts_with_tag, to_half_width,
};
use super::tokens::Tokenizer;
use super::unvalidated::{Tag, Token, UnvalidatedGame};
use super::warning::ParseWarning;
use crate::limits::Limit;
use crate::notes::append;
use crate::result::GameResult;

/// Enough of a line to classify it.
const LOOKAHEAD_BYTES: usize = 256;

/// Longer than any move, and than any excerpt in an error message.
const MAX_WORD_BYTES: usize = 400;

/// The length of a tag at its limit, with every character escaped.
const MAX_TAG_BYTES: usize = 4 * Limit::TagBytes.maximum();

pub(super) struct Scanner<R> {
    pub source: Source<R>,
    /// The last word or comment. The allocation is reused.
    buffer: String,
    /// The `%` lines that belong to no game yet, each with its line ending.
    escape_lines: String,
    /// Whether a move of the current game has had a space after its piece letter.
    uses_detached_letters: bool,
}

/// Text outside any game.
#[derive(Default)]
pub(super) struct InterGameText {
    pub line: u64,
    pub text: String,
    /// Set if part of the text is not a comment.
    pub warning: Option<ParseWarning>,
    pub error: Option<ReadError>,
}

impl<R: Read> Scanner<R> {
    pub fn new(source: Source<R>) -> Scanner<R> {
        Scanner {
            source,
            buffer: String::new(),
            escape_lines: String::new(),
            uses_detached_letters: false,
        }
    }

    /// Reads up to the start of a game or the end of the input.
    pub fn scan_between_games(&mut self) -> InterGameText {
        let mut between = InterGameText::default();
        while let Some((character, _)) = self.peek_token_start() {
            let line = self.source.line();
            match character {
                '{' | ';' => {
                    if !self.read_comment() {
                        between.error.get_or_insert(ReadErrorKind::UnclosedComment.at(line));
                    }
                }
                _ if self.at_game() => break,
                _ => {
                    let first = self.source.peek().map_or(0, char::len_utf8);
                    self.read_text_until(|character| character == '\n' || character == '[', first);
                    let create_warning = || ParseWarning::TextRetained {
                        line,
                        text: truncate_excerpt(&self.buffer),
                    };
                    between.warning.get_or_insert_with(create_warning);
                }
            }
            if between.text.is_empty() {
                between.line = line;
            }
            if between.text.len() <= Limit::CommentBytes.maximum() {
                append(&mut between.text, &self.buffer);
            }
        }
        between
    }

    fn at_game(&mut self) -> bool {
        let line = self.source.peek_line(LOOKAHEAD_BYTES);
        let is_complete_tag =
            parse_tag(line).is_some_and(|(.., length)| length == line.trim_end().len());
        is_complete_tag || is_move_line(line) || self.at_tag()
    }

    fn at_tag(&mut self) -> bool {
        starts_with_tag(self.source.peek_window(LOOKAHEAD_BYTES))
    }

    /// Whether the next move number is 1.
    pub fn at_first_move(&mut self) -> bool {
        split_number(&normalize(self.source.peek_window(LOOKAHEAD_BYTES))).0 == "1"
    }

    /// Scans a game, starting at its first tag or move.
    pub fn scan_game(&mut self, game: &mut UnvalidatedGame) {
        self.uses_detached_letters = false;
        if self.scan_tags(game) {
            self.scan_moves(game);
        }
    }

    /// Returns `false` if the game has no moves, because another game's tags follow.
    fn scan_tags(&mut self, game: &mut UnvalidatedGame) -> bool {
        while let Some((character, newline_count)) = self.peek_token_start() {
            match character {
                '{' | ';' if !self.scan_comment_into(game) => return false,
                '{' | ';' => {}
                '[' if self.scan_tag(game, newline_count > 1) => {}
                '[' => return false,
                _ if self.reject_broken_tag(game) => {}
                _ => break,
            }
        }
        true
    }

    /// Returns `false`, and consumes nothing, if the tag is the first of the next game.
    fn scan_tag(&mut self, game: &mut UnvalidatedGame, after_blank_line: bool) -> bool {
        let line = self.source.line();
        let Some((name, value, length)) = parse_tag(self.source.peek_window(MAX_TAG_BYTES)) else {
            game.check_limit(line, Limit::TagBytes, self.source.peek_line(MAX_TAG_BYTES).len());
            self.reject_tag(game);
            return true;
        };
        if (after_blank_line || name.eq_ignore_ascii_case("Event")) && game.tag(&name).is_some() {
            return false;
        }
        if game.check_limit(line, Limit::TagBytes, name.len().max(value.len())) {
            game.add_tag(Tag { line, name, value });
        }
        self.source.advance(length);
        true
    }

    /// Rejects a tag that lacks its opening bracket, so that the tags after it do not start another
    /// game. Returns whether the line is such a tag.
    fn reject_broken_tag(&mut self, game: &mut UnvalidatedGame) -> bool {
        let text = self.source.peek_line(LOOKAHEAD_BYTES).trim_end();
        let is_broken = text.ends_with("\"]") && !text.contains(['[', '{', ';']);
        if is_broken {
            self.reject_tag(game);
        }
        is_broken
    }

    fn reject_tag(&mut self, game: &mut UnvalidatedGame) {
        let text = truncate_excerpt(self.source.peek_line(LOOKAHEAD_BYTES));
        game.fail(self.source.line(), ReadErrorKind::BadTag { text });
        self.source.advance_until(|character| character == '\n', |_| {});
    }

    fn scan_moves(&mut self, game: &mut UnvalidatedGame) {
        let mut tokenizer = Tokenizer::new(game);
        while tokenizer.game.result.is_none()
            && let Some((character, newline_count)) = self.peek_token_start()
        {
            let line = self.source.line();
            let is_next_game = match character {
                '[' => self.at_tag(),
                '{' | ';' | '(' | ')' | ',' => false,
                _ => {
                    newline_count > 1
                        && is_title_then_tags(self.source.peek_window(LOOKAHEAD_BYTES))
                }
            };
            if is_next_game {
                break;
            }
            if !self.escape_lines.is_empty() {
                let escape_lines = self.take_escape_lines(tokenizer.game);
                tokenizer.game.add_text(line, Token::EscapeLines, &escape_lines);
            }
            match character {
                '{' | ';' => {
                    tokenizer.start_annotation(line);
                    if !self.scan_comment_into(tokenizer.game) {
                        break;
                    }
                }
                '(' if self.skip_draw_offer() => tokenizer.add_draw_offer(line),
                '(' | ')' => {
                    self.source.advance_character();
                    tokenizer.add_bracket(character, line);
                }
                ',' => self.source.advance_character(),
                _ => self.scan_word(character, &mut tokenizer),
            }
        }
        tokenizer.finish();
        // A comment after the result belongs to this game, unless a blank line precedes it.
        while let Some(('{' | ';', 0 | 1)) = self.peek_token_start()
            && game.result.is_some()
        {
            self.scan_comment_into(game);
        }
    }

    /// Consumes `(=)` if it is next, and returns whether it was.
    fn skip_draw_offer(&mut self) -> bool {
        let text = self.source.peek_window(16);
        let mut symbols = text.char_indices().filter(|&(_, character)| character != ' ');
        let mut length = 0;
        for expected in "(=)".chars() {
            match symbols.next() {
                Some((index, character)) if to_half_width(character) == expected => {
                    length = index + character.len_utf8()
                }
                _ => return false,
            }
        }
        self.source.advance(length);
        true
    }

    fn scan_word(&mut self, first: char, tokenizer: &mut Tokenizer<'_>) {
        let line = self.source.line();
        if self.skip_detached_piece_letter(first, tokenizer) {
            let next = self.source.peek().unwrap_or(first);
            self.read_word(next);
            self.buffer.insert_str(0, &format!("{first} "));
        } else if let Some(word) = self.source.take_plain_word() {
            return tokenizer.add_word(word, line);
        } else {
            self.read_word(first);
        }
        if self.buffer.len() > MAX_WORD_BYTES {
            return tokenizer.game.fail(
                line,
                ReadErrorKind::UnexpectedText { text: truncate_excerpt(&self.buffer) },
            );
        }
        let word = normalize(&self.buffer);
        let could_be_result =
            word.starts_with(|character: char| character.is_ascii_digit() || character == '*');
        let Some(result) = could_be_result.then(|| GameResult::parse(&word)).flatten() else {
            return tokenizer.add_word(&word, line);
        };
        match (result, tokenizer.is_in_variation().then(|| self.peek_token_start())) {
            // Some programs end a variation with the result that it leads to.
            (_, Some(Some((')', _)))) => tokenizer.game.add_comment(line, &result.to_string()),
            // Four numbers may be a typing error, so they end a game only at the end of a line.
            (GameResult::Scores(_), None) if self.has_more_on_line() => {
                tokenizer.game.fail(line, ReadErrorKind::MovesAfterResult);
            }
            _ => tokenizer.game.result = Some((line, result)),
        }
    }

    /// Consumes the letter and the space of a move such as `N g1-f3`, as Game Courier writes it.
    fn skip_detached_piece_letter(&mut self, first: char, tokenizer: &Tokenizer<'_>) -> bool {
        // After a move, `N` is otherwise the novelty glyph.
        let is_detached = self.source.lookahead(2).as_bytes().get(1) == Some(&b' ')
            && (first != 'N' || tokenizer.is_after_number() || self.uses_detached_letters)
            && has_detached_piece_letter(self.source.peek_window(LOOKAHEAD_BYTES));
        if is_detached {
            self.uses_detached_letters = true;
            self.source.advance(2);
        }
        is_detached
    }

    fn has_more_on_line(&mut self) -> bool {
        let next =
            self.source.peek_line(LOOKAHEAD_BYTES).chars().find(|&character| !is_space(character));
        next.is_some_and(|character| !"{;[".contains(to_half_width(character)))
    }

    fn read_word(&mut self, first: char) {
        let is_end = |character: char| {
            !character.is_ascii_alphanumeric()
                && (is_space(character) || "{}()[];,$*".contains(to_half_width(character)))
        };
        self.buffer.clear();
        self.buffer.push(first);
        self.source.advance_character();
        if first == '*' {
            return;
        }
        // A word may have two parts with a separator: "d2 - d3" or "1 - 0".
        for _ in 0..2 {
            let word = &mut self.buffer;
            self.source.advance_until(is_end, |chunk| {
                if word.len() <= MAX_WORD_BYTES {
                    word.push_str(chunk);
                }
            });
            let lookahead = self.source.lookahead(8);
            if lookahead
                .as_bytes()
                .get(1)
                .is_some_and(|&next| next.is_ascii_alphanumeric() && next != b'x')
            {
                return;
            }
            let Some(separator) = [" - ", " x ", " – "]
                .into_iter()
                .find(|&separator| lookahead.starts_with(separator))
            else {
                return;
            };
            self.buffer.push_str(separator);
            self.source.advance(separator.len());
        }
    }

    /// Returns `false` if the comment is not closed.
    fn scan_comment_into(&mut self, game: &mut UnvalidatedGame) -> bool {
        let line = self.source.line();
        let is_closed = self.read_comment();
        if is_closed {
            game.add_comment(line, &self.buffer);
        } else {
            game.fail(line, ReadErrorKind::UnclosedComment);
        }
        is_closed
    }

    /// Reads the next comment into the buffer. If it is not closed, this stops at the next game's
    /// tags, so that only one game is lost, and returns `false`.
    fn read_comment(&mut self) -> bool {
        let opening = self.source.peek().unwrap_or(';');
        let is_braced = to_half_width(opening) == '{';
        // Inside a plain comment, a full-width brace is text.
        let is_closing =
            |character| is_braced && (character == '}' || (opening, character) == ('｛', '｝'));
        self.source.advance_character();
        self.read_text_until(|character| character == '\n' || is_closing(character), 0);
        let mut will_close = false;
        while is_braced && self.source.peek() == Some('\n') {
            self.source.advance(1);
            if !will_close && starts_with_tag(self.source.peek_line(LOOKAHEAD_BYTES)) {
                let lookahead = self.source.peek_window(MAX_TAG_BYTES);
                will_close = lookahead
                    .chars()
                    .find(|&character| character == '{' || is_closing(character))
                    .is_some_and(is_closing);
                if !will_close {
                    return false;
                }
            }
            self.append_text_until(|character| character == '\n' || is_closing(character), 0);
        }
        let is_closed = self.source.peek().is_some_and(is_closing);
        if is_closed {
            self.source.advance_character();
        }
        is_closed || !is_braced
    }

    fn read_text_until(&mut self, is_end: impl Fn(char) -> bool, skipped_bytes: usize) {
        self.buffer.clear();
        self.append_text_until(is_end, skipped_bytes);
    }

    /// Appends words to the buffer, separated by one space, until it exceeds the limit. `is_end` is
    /// not applied to the first `skipped_bytes`.
    fn append_text_until(&mut self, is_end: impl Fn(char) -> bool, skipped_bytes: usize) {
        let text = &mut self.buffer;
        let mut after_space = true;
        let mut append_chunk = |chunk: &str| {
            for (index, word) in chunk.split(is_space).enumerate() {
                after_space |= index > 0;
                if !word.is_empty() && text.len() <= Limit::CommentBytes.maximum() {
                    text.extend(
                        (std::mem::take(&mut after_space) && !text.is_empty()).then_some(' '),
                    );
                    text.push_str(word);
                }
            }
        };
        append_chunk(&self.source.lookahead(skipped_bytes)[..skipped_bytes]);
        self.source.advance(skipped_bytes);
        self.source.advance_until(is_end, append_chunk);
    }

    /// Appends the current line to `escape_lines`, which stops growing once it exceeds the limit.
    fn read_escape_line(&mut self) {
        let mut append_text = |text: &str| {
            if self.escape_lines.len() <= Limit::CommentBytes.maximum() {
                // A NUL near the start of the output would mark it as binary.
                self.escape_lines.push_str(&text.replace('\0', " "));
            }
        };
        self.source.advance_until(|character| character == '\n', &mut append_text);
        append_text("\n");
    }

    /// Takes the pending `%` lines. If they exceed the limit, `game` fails.
    pub fn take_escape_lines(&mut self, game: &mut UnvalidatedGame) -> String {
        game.check_limit(self.source.line(), Limit::CommentBytes, self.escape_lines.len());
        std::mem::take(&mut self.escape_lines)
    }

    /// Consumes white space and `%` lines. Returns the next character, converted to half width, and
    /// the number of newlines consumed.
    pub fn peek_token_start(&mut self) -> Option<(char, u64)> {
        let line = self.source.line();
        loop {
            match self.source.peek()? {
                '%' if self.source.at_line_start() => self.read_escape_line(),
                character if is_space(character) => self.source.advance(character.len_utf8()),
                character => return Some((to_half_width(character), self.source.line() - line)),
            }
        }
    }
}
