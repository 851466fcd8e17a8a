//! Parses and formats FEN. Each game lists the fields that follow its piece placement.

mod epd;
mod error;

use std::fmt;

use self::epd::EpdLine;
pub use self::epd::{FenWarning, find_fen_warnings};
pub use self::error::{FenError, FenErrorKind};
use crate::{Piece, PieceKind, Roll, Rules, Scores, Seat, Setup, Square, Variant};

/// Counters saturate at this value, so that every formatted FEN can be parsed.
pub(crate) const MAX_COUNTER: u32 = 1_000_000_000;
/// The maximum score in a FEN, which leaves room for a whole game's captures.
const MAX_POINTS: u16 = 999;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FenField {
    /// `w` or `b` for two seats, and a seat's letter for four.
    Turn,
    Escapes,
    /// Always `-`. Castling rights are accepted and ignored.
    Castling,
    /// Always `-`.
    EnPassant,
    /// The limit of a running count, or `-`.
    CountLimit,
    Dice,
    Scores,
    KingsTaken,
    QuietPlies,
    MoveNumber,
}

impl Setup {
    /// Parses a FEN without validating the position.
    ///
    /// Extra spaces and surrounding quotes are ignored, and fields that are missing at the end
    /// have their values from the start of a game. An EPD line's operations are ignored, except
    /// that `hmvc` and `fmvn` set the counters.
    pub fn from_fen(rules: Rules, fen: &str) -> Result<Setup, FenError> {
        parse_fen(rules, &EpdLine::parse(fen)).map_err(|kind| FenError::new(rules, fen, kind))
    }

    /// Parses a FEN under `rules`, or else under the default preset of the first game that accepts
    /// it. If none does, the error is for the first of those whose board has as many ranks.
    pub fn from_any_fen(rules: Rules, fen: &str) -> Result<Setup, FenError> {
        let others = Variant::ALL.into_iter().filter(|&variant| variant != rules.variant());
        let mut candidates = [rules].into_iter().chain(others.map(Variant::default_rules));
        if let Some(setup) = candidates.clone().find_map(|rules| Setup::from_fen(rules, fen).ok()) {
            return Ok(setup);
        }
        let rank_count = EpdLine::parse(fen).fields.split('/').count();
        let closest =
            candidates.find(|rules| usize::from(rules.variant().board_size()) == rank_count);
        Setup::from_fen(closest.unwrap_or(rules), fen)
    }

    /// The FEN, with all of the game's fields.
    pub fn fen(&self) -> String {
        let variant = self.rules().variant();
        let ranks: Vec<_> =
            (0..variant.board_size()).rev().map(|rank| self.format_rank(rank)).collect();
        let fields = variant.definition().fen_fields.iter();
        fields.fold(ranks.join("/"), |fen, &field| {
            fen + " " + self.format_field(field).as_deref().unwrap_or("-")
        })
    }

    fn format_rank(&self, rank: u8) -> String {
        let files = 0..self.rules().variant().board_size();
        let row: Vec<_> = files.map(|file| self.piece_at(Square::new(file, rank)?)).collect();
        let format_run =
            |run: &[Option<Piece>]| run[0].map_or_else(|| run.len().to_string(), Piece::fen_text);
        row.chunk_by(|left, right| left.is_none() && right.is_none()).map(format_run).collect()
    }

    /// Returns `None` for an empty field.
    fn format_field(&self, field: FenField) -> Option<String> {
        Some(match field {
            FenField::Turn if !self.rules().variant().is_two_player() => self.turn.letter().into(),
            FenField::Turn => if self.turn == Seat::South { "w" } else { "b" }.into(),
            FenField::Escapes => match [Seat::South, Seat::North].map(|seat| self.has_escape(seat))
            {
                [true, true] => "Ee".into(),
                [true, false] => "E".into(),
                [false, true] => "e".into(),
                [false, false] => return None,
            },
            FenField::Castling | FenField::EnPassant => return None,
            FenField::CountLimit => self.count_limit?.to_string(),
            FenField::Dice => self.dice?.to_string(),
            FenField::Scores => self.scores.to_string(),
            FenField::KingsTaken => Scores(self.kings_taken.map(u16::from)).to_string(),
            FenField::QuietPlies => self.quiet_plies.to_string(),
            FenField::MoveNumber => self.move_number.to_string(),
        })
    }

    pub(crate) fn parse_placement(&mut self, placement: &str) -> Result<(), FenErrorKind> {
        let variant = self.rules().variant();
        let (found, expected) = (placement.split('/').count(), variant.board_size());
        if found != usize::from(expected) {
            return Err(FenErrorKind::RankCount { variant, found, expected });
        }
        (1..=expected)
            .rev()
            .zip(placement.split('/'))
            .try_for_each(|(rank, text)| self.parse_rank(rank, text))
    }

    /// `rank` counts from 1.
    fn parse_rank(&mut self, rank: u8, text: &str) -> Result<(), FenErrorKind> {
        let variant = self.rules().variant();
        let (mut filled, mut gap) = (0u64, 0u64);
        let mut letters = text.chars().peekable();
        while let Some(letter) = letters.next() {
            if let Some(digit) = letter.to_digit(10) {
                // With four seats, adjacent digits are separate gaps.
                let base = if variant.is_two_player() { 10 } else { 1 };
                gap = gap.saturating_mul(base).saturating_add(digit.into());
                if gap == 0 {
                    return Err(FenErrorKind::ZeroCount { rank, text: text.to_owned() });
                }
                continue;
            }
            let piece = if variant.is_two_player() {
                let kind = PieceKind::from_any_letter(variant, letter);
                let seat = if letter.is_ascii_uppercase() { Seat::South } else { Seat::North };
                // Some programs mark a promoted piece with a tilde.
                letters.next_if_eq(&'~');
                Piece::new(seat, kind.ok_or(FenErrorKind::UnknownPiece { variant, rank, letter })?)
            } else {
                let second = letters.next();
                let kind = second
                    .filter(char::is_ascii_uppercase)
                    .and_then(|letter| PieceKind::from_letter(variant, letter));
                let text = || [letter].into_iter().chain(second).collect();
                let (seat, kind) = Seat::from_letter(letter)
                    .zip(kind)
                    .ok_or_else(|| FenErrorKind::UnknownSeatPiece { rank, text: text() })?;
                Piece::new(seat, kind)
            };
            let file = filled.saturating_add(std::mem::take(&mut gap));
            if let Some(square) =
                u8::try_from(file).ok().and_then(|file| Square::new(file, rank - 1))
            {
                self.put_unchecked(square, piece);
            }
            filled = file.saturating_add(1);
        }
        let (found, expected) = (filled.saturating_add(gap), variant.board_size());
        if found != u64::from(expected) {
            return Err(FenErrorKind::RankLength { rank, text: text.to_owned(), found, expected });
        }
        Ok(())
    }

    fn parse_field(&mut self, field: FenField, text: &str) -> Result<(), FenErrorKind> {
        let (rules, owned) = (self.rules(), || text.to_owned());
        let parse_scores =
            |max| Scores::parse(text).filter(|scores| scores.0.iter().all(|&score| score <= max));
        let parse_counter = || {
            let counter = text.parse().ok().filter(|&counter| counter <= MAX_COUNTER);
            counter.ok_or_else(|| FenErrorKind::Counter { text: owned() })
        };
        match field {
            FenField::Turn => self.turn = parse_turn(rules.variant(), text)?,
            FenField::Escapes if matches!(text, "-" | "Ee" | "eE" | "E" | "e") => {
                self.set_escape(Seat::South, text.contains('E'));
                self.set_escape(Seat::North, text.contains('e'));
            }
            FenField::Escapes => return Err(FenErrorKind::Escapes { text: owned() }),
            FenField::Castling | FenField::EnPassant | FenField::CountLimit | FenField::Dice
                if text == "-" => {}
            FenField::Castling if epd::is_castling(text) => {}
            FenField::Castling => {
                return Err(FenErrorKind::Castling { variant: rules.variant(), text: owned() });
            }
            FenField::EnPassant => return Err(FenErrorKind::EnPassant { text: owned() }),
            FenField::CountLimit => {
                self.count_limit = Some(parse_counter()?).filter(|&limit| limit > 0)
            }
            FenField::Dice => {
                let roll = Roll::parse(text)
                    .filter(|&roll| rules.dice().is_some_and(|dice| dice.can_show(roll)));
                self.dice = Some(roll.ok_or_else(|| FenErrorKind::Dice { text: owned() })?);
            }
            FenField::Scores => {
                self.scores = parse_scores(MAX_POINTS)
                    .ok_or_else(|| FenErrorKind::Scores { text: owned() })?;
            }
            FenField::KingsTaken => {
                let counts =
                    parse_scores(3).ok_or_else(|| FenErrorKind::KingsTaken { text: owned() })?;
                self.kings_taken = counts.0.map(|count| count as u8);
            }
            FenField::QuietPlies => self.quiet_plies = parse_counter()?,
            FenField::MoveNumber => self.move_number = parse_counter()?.max(1),
        }
        Ok(())
    }
}

impl Piece {
    /// The piece as a FEN writes it: `K` or `k` for two seats, and such as `wK` for four.
    pub fn fen_text(self) -> String {
        match (self.kind.letter(), self.seat) {
            (letter, seat) if !self.kind.variant().is_two_player() => {
                format!("{}{letter}", seat.letter())
            }
            (letter, Seat::South) => letter.into(),
            (letter, _) => letter.to_ascii_lowercase().into(),
        }
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Setup({}: {})", self.rules(), self.fen())
    }
}

fn parse_fen(rules: Rules, line: &EpdLine) -> Result<Setup, FenErrorKind> {
    let mut words = line.fields.split_whitespace().peekable();
    let mut setup = Setup::empty(rules);
    setup.parse_placement(words.next().ok_or(FenErrorKind::Empty)?)?;
    let mut was_field_omitted = false;
    for &field in rules.variant().definition().fen_fields {
        let text = match field {
            // Shatranj programs often omit the two fields that the game does not use.
            FenField::Escapes | FenField::Castling | FenField::EnPassant => {
                words.next_if(|word| !word.starts_with(|first: char| first.is_ascii_digit()))
            }
            FenField::CountLimit if was_field_omitted => None,
            FenField::QuietPlies => words.next().or(line.find_operand("hmvc")),
            FenField::MoveNumber => words.next().or(line.find_operand("fmvn")),
            _ => words.next(),
        };
        was_field_omitted = text.is_none();
        text.map_or(Ok(()), |text| setup.parse_field(field, text))?;
    }
    words.next().map_or(Ok(setup), |text| Err(FenErrorKind::TrailingText { text: text.to_owned() }))
}

fn parse_turn(variant: Variant, text: &str) -> Result<Seat, FenErrorKind> {
    let word = text.to_lowercase();
    match word.as_str() {
        _ if !variant.is_two_player() => {
            let seat = word.parse().ok().and_then(Seat::from_letter);
            seat.ok_or_else(|| FenErrorKind::SeatToMove { text: text.to_owned() })
        }
        "w" => Ok(Seat::South),
        "b" => Ok(Seat::North),
        _ => {
            let is_named = |&seat: &Seat| variant.seat_name(seat).to_lowercase().starts_with(&word);
            let suggestion =
                variant.seats().iter().position(is_named).map(|index| ["w", "b"][index]);
            Err(FenErrorKind::SideToMove { text: text.to_owned(), suggestion })
        }
    }
}
