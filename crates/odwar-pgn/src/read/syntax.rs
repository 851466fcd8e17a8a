//! Classifies and parses characters, words and tags.

use odwar_rules::text_format::normalize;
use odwar_rules::{Move, MoveText, NULL_MOVES, RankNumbering};

use crate::notes::Nag;
use crate::result::GameResult;
use crate::tags::is_name_character;

/// Converts a full-width character to ASCII, and returns any other unchanged.
#[inline]
pub(super) fn to_half_width(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        '、' => ',',
        _ => character,
    }
}

/// Control characters count as white space, since old editors end a file with one.
#[inline]
pub(super) fn is_space(character: char) -> bool {
    match character {
        '!'..='~' => false,
        ..=' ' | '\u{200b}' => true,
        _ => character.is_whitespace() || character.is_control(),
    }
}

/// Splits a move number such as `12.` or `12...` from the rest. Digits without a dot are not split.
pub(super) fn split_number(word: &str) -> (&str, &str) {
    if word.starts_with(|character: char| character.is_ascii_alphabetic()) {
        return ("", word);
    }
    let after_digits = word.trim_start_matches(|character: char| character.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '。']);
    if after_dots.len() == after_digits.len() {
        return ("", word);
    }
    (&word[..word.len() - after_digits.len()], after_dots)
}

/// Splits a word into a move, which may be empty, and its trailing glyphs. A check sign among them
/// is dropped. If the suffix is not glyphs, the whole word is the move.
pub(super) fn split_glyphs(word: &str) -> (&str, Vec<Nag>) {
    let null_move = NULL_MOVES.iter().find(|&null| word.starts_with(null) && word != "--+");
    let find_last_alphanumeric = || word.rfind(|character: char| character.is_ascii_alphanumeric());
    // A lone N is the novelty glyph.
    let length = null_move.map(|null| null.len()).or_else(|| Some(find_last_alphanumeric()? + 1));
    let (text, mut suffix) = word.split_at(length.filter(|_| word != "N").unwrap_or(0));
    let mut nags = Vec::new();
    while !suffix.is_empty() {
        if let Some((nag, rest)) = Nag::split_symbol(suffix) {
            nags.push(nag);
            suffix = rest;
        } else if let Some(rest) = suffix.strip_prefix(['+', '#']).filter(|_| !text.is_empty()) {
            suffix = rest;
        } else {
            return (word, Vec::new());
        }
    }
    let check = word[text.len()..].trim_start_matches(['+', '#']);
    (if nags.is_empty() && check.is_empty() { word } else { text }, nags)
}

/// Whether `text` begins with an ASCII letter, a space and a move in coordinates: `P e2-e3`.
pub(super) fn has_detached_piece_letter(text: &str) -> bool {
    let [character, b' ', file, ..] = text.as_bytes() else { return false };
    let is_delimiter = |character| is_space(character) || "{}()[];,$*".contains(character);
    let word = text[2..].split(is_delimiter).next().unwrap_or_default();
    character.is_ascii_alphabetic()
        && file.is_ascii_alphabetic()
        && split_glyphs(word).0.parse::<Move>().is_ok()
}

/// Whether a line outside any game starts a game without tags, instead of being a title. It must
/// have a move, and consist mostly of moves and move numbers.
pub(super) fn is_move_line(line: &str) -> bool {
    let line = normalize(line);
    let before_comment = line.split(['{', ';']).next().unwrap_or_default();
    let (mut moves, mut others) = (0, 0);
    for word in before_comment.split(|character| is_space(character) || "(),".contains(character)) {
        let (number, rest) = split_number(word);
        let is_roll = matches!(rest.as_bytes(), [b'S' | b'W' | b'N' | b'E', b':', b'1'..=b'6', ..]);
        if is_roll || MoveText::parse(split_glyphs(rest).0, RankNumbering::FromOne).is_ok() {
            moves += if number.is_empty() { 2 } else { 3 };
        } else if rest.contains(char::is_alphabetic) && GameResult::parse(word).is_none() {
            others += 2;
        }
    }
    let is_numbered = !split_number(before_comment.trim_start()).0.is_empty();
    moves > 0 && moves + i32::from(is_numbered) > others
}

/// Whether `text` is a title followed by tags. After a game without a result, that starts the next
/// game instead of being an invalid move.
pub(super) fn is_title_then_tags(text: &str) -> bool {
    let text = normalize(text);
    let is_like_square = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    let is_title = |line: &&str| {
        let could_be_movetext = line.starts_with(|character: char| character.is_ascii_digit())
            || line.contains(['{', '}', ';', '*', '$'])
            || line.as_bytes().windows(2).any(is_like_square);
        !could_be_movetext && !starts_with_tag(line)
    };
    let mut lines = text.lines().map(str::trim).skip_while(is_title);
    lines.next().is_some_and(starts_with_tag)
}

/// Whether `text` starts with `[Name "`.
pub(super) fn starts_with_tag(text: &str) -> bool {
    split_tag_name(text).is_some_and(|(_, rest)| rest.starts_with(OPENING_QUOTES))
}

const OPENING_QUOTES: [char; 6] = ['"', '“', '”', '„', '\'', '＂'];

fn split_tag_name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix(['[', '［'])?.trim_start();
    let (name, rest) =
        text.split_at(text.find(|character| !is_name_character(to_half_width(character)))?);
    name.starts_with(char::is_alphanumeric).then_some((name, rest.trim_start()))
}

/// Returns the name, the value and the byte length of the tag at the start of `text`. A newline is
/// allowed between the parts of a tag, but not inside its value.
pub(super) fn parse_tag(text: &str) -> Option<(String, String, usize)> {
    let (name, rest) = split_tag_name(text)?;
    let (value, after) = match rest.strip_prefix(OPENING_QUOTES) {
        Some(quoted) => parse_quoted(quoted, rest.starts_with('"'))?,
        None => {
            let (value, after) =
                rest.split_once(if text.starts_with('[') { ']' } else { '］' })?;
            let is_on_one_line = !text[..text.len() - after.len()].contains('\n');
            (is_on_one_line && name.starts_with(char::is_alphabetic))
                .then(|| (value.trim().to_owned(), after))?
        }
    };
    let name = normalize(name).into_owned();
    Some((name, value.replace(char::is_control, " "), text.len() - after.len()))
}

/// Returns the value and the text after its tag. People do not escape quotes or backslashes, so the
/// closing quote is the one before the bracket.
fn parse_quoted(text: &str, is_plain: bool) -> Option<(String, &str)> {
    let is_closing =
        |character| character == '"' || (!is_plain && OPENING_QUOTES.contains(&character));
    let ends_line =
        |rest: &str| rest.split('\n').next().is_some_and(|line| line.trim_end() == "\"]");
    let mut value = String::new();
    let mut characters = text.chars();
    loop {
        let character = characters.next().filter(|&character| character != '\n')?;
        let rest = characters.as_str();
        if is_closing(character)
            && let Some(after) = rest.trim_start().strip_prefix([']', '］'])
        {
            return Some((value, after));
        }
        let is_escape = character == '\\' && rest.starts_with(['"', '\\']) && !ends_line(rest);
        value.push(if is_escape { characters.next()? } else { character });
    }
}
