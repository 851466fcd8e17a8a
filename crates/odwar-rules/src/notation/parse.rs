//! Parses move text, without a position.

use std::str::FromStr;

use arrayvec::ArrayVec;

use super::{MoveError, MoveErrorKind};
use crate::text_format::normalize;
use crate::{Move, PieceKind, Roll, Seat, Square, Variant};

/// Jetan's mark for the escape, which stands where a promotion would.
pub(super) const ESCAPE_MARK: char = 'E';

/// How a text numbers the ranks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RankNumbering {
    /// From 1 to 10. The tenth may also be written `0`, as Jetan players do.
    #[default]
    FromOne,
    /// From 0 to 9, as XBoard does on a board of ten ranks.
    FromZero,
}

/// What a text specifies about the moving piece. Letters are in upper case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Origin {
    pub letter: Option<char>,
    pub file: Option<u8>,
    pub rank: Option<u8>,
}

impl Origin {
    pub fn square(self) -> Option<Square> {
        Square::new(self.file?, self.rank?)
    }
}

/// A piece's move as it is written, before it is resolved against a position.
///
/// It may be in coordinates (`g10d7`, `D2-D3`), long algebraic (`Fd1xg4`) or SAN (`Nbd2`, `b8=N`).
/// Marks for capture, check and the escape, and `!` and `?`, are accepted and not checked.
///
/// ```
/// use odwar_rules::{MoveText, Position, RankNumbering, Rules};
///
/// let from_xboard = MoveText::parse("d0g3", RankNumbering::FromZero)?;
/// let mv = from_xboard.resolve(&Position::start(Rules::default()))?;
/// assert_eq!(mv.to_string(), "d1g4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveText {
    pub(super) origin: Origin,
    /// Several letters name both a file and a piece, so some texts have a second interpretation.
    pub(super) fallback: Option<Origin>,
    pub(super) to: Square,
    pub(super) promotion: Option<char>,
}

impl MoveText {
    pub fn parse(text: &str, numbering: RankNumbering) -> Result<MoveText, MoveError> {
        extract_alphanumerics(&normalize(text))
            .and_then(|bytes| parse_bytes(&bytes, numbering))
            .ok_or_else(|| MoveError::new(text, MoveErrorKind::Malformed))
    }
}

/// Parses a move's code, with ranks from 1. A piece letter gives the kind of the first game that
/// has that letter, and [`Position::check_move`](crate::Position::check_move) corrects it.
impl FromStr for Move {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Move, MoveError> {
        if let Some((None, mv)) = parse_special_move(text) {
            return Ok(mv);
        }
        let build_error = || MoveError::new(text, MoveErrorKind::Malformed);
        let parse_kind = |letter| {
            // Q is chaturanga's promotion, and never Jetan's.
            let mut variants = [Variant::Chaturanga].into_iter().chain(Variant::ALL);
            variants.find_map(|variant| PieceKind::from_letter(variant, letter))
        };
        if let Some((letter, square)) = text.split_once('@') {
            let kind = letter.parse().ok().and_then(parse_kind);
            return kind
                .zip(square.parse().ok())
                .map(|(kind, to)| Move::Drop { kind, to })
                .ok_or_else(build_error);
        }
        let parsed = MoveText::parse(text, RankNumbering::FromOne)?;
        let build_move = |origin: Origin| {
            let promotion = match parsed.promotion {
                Some(ESCAPE_MARK) | None => None,
                Some(letter) => Some(parse_kind(letter)?),
            };
            Some(Move::Normal {
                from: origin.square().filter(|_| origin.letter.is_none())?,
                to: parsed.to,
                promotion,
            })
        };
        build_move(parsed.origin).or_else(|| build_move(parsed.fallback?)).ok_or_else(build_error)
    }
}

/// Parses `pass`, or a roll with an optional seat, such as `31` or `S:31`.
pub(super) fn parse_special_move(text: &str) -> Option<(Option<Seat>, Move)> {
    let text = normalize(text);
    let text = text.trim();
    if text.eq_ignore_ascii_case("pass") {
        return Some((None, Move::Pass));
    }
    let Some((letter, faces)) = text.split_once(':') else {
        return Some((None, Move::Roll(Roll::parse(text)?)));
    };
    let roll = Roll::parse(faces)?;
    Some((Some(Seat::from_letter(letter.to_ascii_lowercase().parse().ok()?)?), Move::Roll(roll)))
}

/// The letters and digits of a move, or `None` if `text` has a character that no move has.
fn extract_alphanumerics(text: &str) -> Option<ArrayVec<u8, 8>> {
    let text = text.trim().trim_end_matches(['+', '#', '!', '?']);
    let mut bytes = ArrayVec::new();
    for letter in text.chars() {
        match letter {
            'x' | 'X' | '×' | ':' | '-' | ' ' | '=' | '(' | ')' => {}
            // "a1 0" is not a10.
            '0' if bytes.last() == Some(&b'1') && !text.contains("10") => return None,
            _ if letter.is_ascii_alphanumeric() => bytes.try_push(letter as u8).ok()?,
            _ => return None,
        }
    }
    Some(bytes)
}

fn parse_bytes(bytes: &[u8], numbering: RankNumbering) -> Option<MoveText> {
    let (bytes, promotion) = match bytes.split_last()? {
        (&letter, rest) if letter.is_ascii_alphabetic() => (rest, Some(to_upper_case(letter))),
        _ => (bytes, None),
    };
    let (bytes, to_rank) = split_rank(bytes, numbering)?;
    let (&to_file, bytes) = bytes.split_last()?;
    let to = Square::new(parse_file(to_file)?, to_rank?)?;

    let (letters, rank) = split_rank(bytes, numbering)?;
    let as_piece = |letter| Origin { letter: Some(to_upper_case(letter)), file: None, rank };
    let (origin, fallback) = match *letters {
        [] => (Origin { rank, ..Origin::default() }, None),
        [letter] => {
            match parse_file(letter).map(|file| Origin { letter: None, file: Some(file), rank }) {
                None => (as_piece(letter), None),
                Some(as_file) if letter.is_ascii_lowercase() => (as_file, None),
                // In "D2-D3" a capital is a file; in "Bxc3" it is a piece.
                Some(as_file) => match (to_file.is_ascii_uppercase(), rank) {
                    (true, Some(_)) => (as_file, None),
                    (false, None) => (as_piece(letter), None),
                    _ => (as_piece(letter), Some(as_file)),
                },
            }
        }
        [letter, from_file] => {
            (Origin { file: Some(parse_file(from_file)?), ..as_piece(letter) }, None)
        }
        _ => return None,
    };
    let is_letter = origin.letter.is_none_or(|letter| letter.is_ascii_alphabetic());
    is_letter.then_some(MoveText { origin, fallback, to, promotion })
}

/// Removes the trailing digits. The outer `None` means that they are not a rank.
fn split_rank(bytes: &[u8], numbering: RankNumbering) -> Option<(&[u8], Option<u8>)> {
    let digits = bytes.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let (rest, digits) = bytes.split_at(bytes.len() - digits);
    let rank = match (digits, numbering) {
        ([], _) => None,
        (b"10" | b"0", RankNumbering::FromOne) => Some(9),
        ([digit], RankNumbering::FromOne) => Some(digit - b'1'),
        ([digit], RankNumbering::FromZero) => Some(digit - b'0'),
        _ => return None,
    };
    Some((rest, rank))
}

fn parse_file(letter: u8) -> Option<u8> {
    Some(letter.to_ascii_lowercase().wrapping_sub(b'a')).filter(|&file| file < 10)
}

fn to_upper_case(letter: u8) -> char {
    letter.to_ascii_uppercase().into()
}
