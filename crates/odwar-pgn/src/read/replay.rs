//! Plays a game's tokens under one ruleset and one rank numbering.

use std::mem;

use odwar_rules::{Move, MoveError, MoveText, NULL_MOVES, Position, RankNumbering};

use super::error::{BadMove, ReadError, ReadErrorKind};
use super::unvalidated::{Token, UnvalidatedGame};
use super::warning::ParseWarning;
use crate::cursor::{AddError, Cursor};
use crate::limits::Limit;
use crate::notes::{Nag, Notes, append};
use crate::record::{NodeId, Record};

/// Why a game is invalid under one ruleset.
pub(super) struct ReplayError {
    /// 0 for a FEN of another board size, 1 for any other invalid tag, and from 2 the index of the
    /// invalid token.
    progress: usize,
    error: Box<ReadError>,
    /// The position before the invalid token.
    position: Option<Box<Position>>,
}

impl ReplayError {
    pub fn new(progress: usize, error: ReadError) -> ReplayError {
        ReplayError { progress, error: Box::new(error), position: None }
    }

    pub fn max_by_progress(self, other: ReplayError) -> ReplayError {
        if other.progress > self.progress { other } else { self }
    }

    /// Adds a suggestion to an invalid move. Finding one costs as much as reading a game, so it is
    /// deferred until every ruleset has failed.
    pub fn to_read_error(&self) -> ReadError {
        let mut error = ReadError::clone(&self.error);
        if let ReadErrorKind::Move { bad, .. } = &mut error.kind
            && !bad.ranks_from_zero
            && let Some(position) = &self.position
            && let Err(cause) = position.parse_move(&bad.cause.text)
            && cause.kind == bad.cause.kind
        {
            bad.cause = cause;
        }
        error
    }
}

pub(super) struct ValidatedGame {
    pub record: Record,
    /// The last position of the main line.
    pub position: Position,
    pub warnings: Vec<ParseWarning>,
}

pub(super) struct Replay {
    record: Record,
    cursor: Cursor,
    numbering: RankNumbering,
    /// The number of remaining main-line rolls that may differ from the seed's.
    given_roll_count: u64,
    /// For each open variation, the node at which its parent line resumes.
    resume_nodes: Vec<NodeId>,
    /// Whether the current line has a move yet.
    has_move: bool,
    /// The notes that precede the next move, after its number or at the start of a variation.
    pending_notes: Option<(Vec<Nag>, String)>,
    played_on: Option<ParseWarning>,
}

impl Replay {
    /// `record` has no moves.
    pub fn new(record: Record, numbering: RankNumbering, given_roll_count: u64) -> Replay {
        Replay {
            cursor: record.cursor(NodeId::ROOT),
            record,
            numbering,
            given_roll_count,
            resume_nodes: Vec::new(),
            has_move: false,
            pending_notes: None,
            played_on: None,
        }
    }

    /// Adds the moves and notes of `game` to the record.
    pub fn run(mut self, game: &UnvalidatedGame) -> Result<ValidatedGame, ReplayError> {
        self.record.reserve(game.tokens.len());
        for (progress, &(line, ref token)) in (2..).zip(&game.tokens) {
            if let Err(error) = self.apply_token(game, line, token) {
                let mut position = Box::new(self.cursor.position().clone());
                position.play_on();
                return Err(ReplayError {
                    progress,
                    error: Box::new(error),
                    position: Some(position),
                });
            }
        }
        self.flush_pending_notes()
            .map_err(|kind| ReplayError::new(usize::MAX, kind.at(game.line)))?;
        let from_zero =
            (self.numbering == RankNumbering::FromZero).then_some(ParseWarning::RanksFromZero);
        let warnings = from_zero.into_iter().chain(self.played_on).collect();
        Ok(ValidatedGame {
            position: self.cursor.position().clone(),
            record: self.record,
            warnings,
        })
    }

    fn apply_token(
        &mut self,
        game: &UnvalidatedGame,
        line: u64,
        token: &Token,
    ) -> Result<(), ReadError> {
        let node = self.cursor.node();
        let mut result = Ok(());
        match (token, &mut self.pending_notes) {
            (Token::Move(text), _) => return self.play(game.text(text), line),
            (Token::Comment(text), Some((_, comment))) => {
                append(comment, game.text(text));
                result = check_comment_length(comment);
            }
            (Token::Comment(text), None) => result = self.add_comment(game.text(text)),
            (Token::EscapeLines(text), _) => {
                let escape_lines = &mut self.record.notes_mut(node).escape_lines;
                escape_lines.push_str(game.text(text));
                result = check_comment_length(escape_lines);
            }
            (Token::Nag(nag), Some((nags, _))) => nags.push(*nag),
            (Token::Nag(nag), None) => self.record.notes_mut(node).nags.push(*nag),
            (Token::DrawOffer, _) => self.record.notes_mut(node).offers_draw = true,
            (Token::Number, pending_notes) => _ = pending_notes.get_or_insert_default(),
            (Token::Open, _) => result = self.open_variation(),
            (Token::Close, _) => result = self.close_variation(),
        }
        result.map_err(|kind| kind.at(line))
    }

    /// A comment that follows the variations of a move belongs to the last of them.
    fn add_comment(&mut self, text: &str) -> Result<(), ReadErrorKind> {
        let node = self.cursor.node();
        let parent = self
            .record
            .parent(node)
            .filter(|&parent| self.record.children(parent).next() == Some(node));
        let last = parent.and_then(|parent| self.record.last_child(parent));
        let select_field: fn(&mut Notes) -> &mut String = match last.filter(|&last| last != node) {
            Some(_) => |notes| &mut notes.closing_comment,
            None => |notes| &mut notes.comment,
        };
        let owner = last.unwrap_or(node);
        let mut comment = mem::take(select_field(self.record.notes_mut(owner)));
        self.record.notes_mut(node).append_and_extract_commands(&mut comment, text);
        check_comment_length(&comment)?;
        *select_field(self.record.notes_mut(owner)) = comment;
        Ok(())
    }

    /// Attaches pending notes that no move followed to the previous move.
    fn flush_pending_notes(&mut self) -> Result<(), ReadErrorKind> {
        let Some((nags, comment)) = self.pending_notes.take() else { return Ok(()) };
        self.record.notes_mut(self.cursor.node()).nags.extend(nags);
        self.add_comment(&comment)
    }

    fn open_variation(&mut self) -> Result<(), ReadErrorKind> {
        let node = self.cursor.node();
        let parent = self.record.parent(node).filter(|_| self.has_move);
        let parent = parent.ok_or(ReadErrorKind::VariationWithoutMove)?;
        self.flush_pending_notes()?;
        self.resume_nodes.push(node);
        self.cursor.go_to(&self.record, parent);
        (self.has_move, self.pending_notes) = (false, Some(Default::default()));
        Ok(())
    }

    fn close_variation(&mut self) -> Result<(), ReadErrorKind> {
        let node =
            self.resume_nodes.pop().ok_or(ReadErrorKind::UnexpectedText { text: ")".into() })?;
        if self.has_move {
            self.flush_pending_notes()?;
        }
        self.cursor.go_to(&self.record, node);
        self.has_move = true;
        // The notes of a variation without moves belong to the move before it.
        self.flush_pending_notes()
    }

    fn play(&mut self, text: &str, line: u64) -> Result<(), ReadError> {
        let mut played_on;
        let mut position = self.cursor.position();
        if let Some(outcome) = position.outcome().filter(|outcome| outcome.is_claimable()) {
            let reason = outcome.reason;
            self.played_on
                .get_or_insert(ParseWarning::PlayedOn { number: position.move_number(), reason });
            played_on = position.clone();
            played_on.play_on();
            position = &played_on;
        }
        let mv =
            self.parse_move(position, text).map_err(|cause| self.create_move_error(cause, line))?;
        if let Move::Roll(_) = mv {
            self.check_roll(mv).map_err(|kind| kind.at(line))?;
        }
        let node = self.record.append(&mut self.cursor, mv).map_err(|error| match error {
            AddError::Illegal(cause) => {
                self.create_move_error(MoveError::new(text, cause.kind), line)
            }
            AddError::TooLarge(limit) => ReadErrorKind::TooLarge { limit }.at(line),
        })?;
        self.has_move = true;
        if let Some(pending) =
            mem::take(&mut self.pending_notes).filter(|notes| *notes != Default::default())
        {
            let notes = self.record.notes_mut(node);
            (notes.leading_nags, notes.starting_comment) = pending;
        }
        Ok(())
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move, MoveError> {
        if position.variant().capabilities().dice {
            return position.parse_move(text);
        }
        if NULL_MOVES.contains(&text) {
            return Ok(Move::Pass);
        }
        let parsed = MoveText::parse(text, self.numbering)?;
        parsed.resolve(position).map_err(|kind| MoveError::new(text, kind))
    }

    /// The seed applies only to the main line, so that a variation may explore other rolls.
    fn check_roll(&mut self, roll: Move) -> Result<(), ReadErrorKind> {
        let position = self.cursor.position();
        let seed = self.record.seed().filter(|_| self.resume_nodes.is_empty());
        let Some(seeded) = seed.and_then(|seed| position.seeded_roll(seed)) else { return Ok(()) };
        if self.given_roll_count == 0 && roll != seeded {
            let (round, seat) = (position.move_number(), position.turn());
            let (given, seeded) = (roll.to_string(), seeded.to_string());
            return Err(ReadErrorKind::WrongRoll { round, seat, given, seeded });
        }
        self.given_roll_count = self.given_roll_count.saturating_sub(1);
        Ok(())
    }

    fn create_move_error(&self, cause: MoveError, line: u64) -> ReadError {
        let position = self.cursor.position();
        let bad = Box::new(BadMove {
            line,
            number: position.move_number(),
            seat: position.turn(),
            rules: position.rules(),
            ranks_from_zero: self.numbering == RankNumbering::FromZero,
            cause: cause.with_piece_names(position.rules()),
        });
        ReadErrorKind::Move { bad, further: None }.at(line)
    }
}

fn check_comment_length(comment: &str) -> Result<(), ReadErrorKind> {
    let limit = Limit::CommentBytes;
    if comment.len() > limit.maximum() { Err(ReadErrorKind::TooLarge { limit }) } else { Ok(()) }
}
