//! Conversion between a session and its PGN record.

use odwar_pgn::{DeclaredResult, GameResult, Limit, NodeId, Record, Termination};
use odwar_rules::Seat;

use crate::branch::{append_lines, insert_moves, list_moves, list_subtrees};
use crate::ending::{Declaration, EndReason, Retirement};
use crate::error::PlayError;
use crate::session::{GameSession, MAX_PLIES, SessionState};

/// The seat, reason and ply of each retirement among four: `West resignation 14, East time 30`.
const RETIRED_TAG: &str = "Retired";
const TERMINATION_TAG: &str = "Termination";

impl GameSession {
    /// Creates a session with no players. A record without a result is an analysis, unless it marks
    /// the last played move as [`GameSession::to_record`] does. A variation that repeats the move
    /// that it replaces is merged with that move.
    pub fn from_record(mut record: Record) -> GameSession {
        let plies = record.ply(record.end());
        let mut is_played = record.result() != GameResult::Unfinished;
        let mut state =
            SessionState { declared: take_declaration(&mut record), ..SessionState::default() };
        let entries = record.tag(RETIRED_TAG).filter(|_| !record.rules().variant().is_two_player());
        if let Some(retirements) = entries.and_then(parse_retirements) {
            (state.retirements, is_played) = (retirements, true);
            record.remove_tag(RETIRED_TAG);
        }
        if has_repeated_sibling(&record) {
            let moves = list_moves(&record, record.children(NodeId::ROOT));
            record.remove(NodeId::ROOT);
            insert_moves(&mut record, NodeId::ROOT, moves)
                .expect("these moves came from this tree");
            is_played |= record.ply(record.end()) > plies;
        }
        GameSession::restore(record, is_played.then_some(plies), state)
            .expect("the tree has its own plies")
    }

    /// The record for export. Its main line is exactly the played game: analysis after the last
    /// played move is in a variation that repeats that move.
    pub fn to_record(&self) -> Record {
        let mut record = self.record.clone();
        self.move_analysis_to_variation(&mut record);
        let ending = self.ending().filter(|ending| !matches!(ending.reason, EndReason::Rules(_)));
        if let Some(ending) = ending {
            let termination = match ending.reason {
                EndReason::Resignation | EndReason::Agreement => Some(Termination::Normal),
                EndReason::Time => Some(Termination::TimeForfeit),
                EndReason::Abandoned => Some(Termination::Abandoned),
                EndReason::TooLong => Some(Termination::Adjudication),
                _ => None,
            };
            record.set_declared_result(Some(DeclaredResult {
                result: ending.to_game_result(),
                termination,
            }));
        }
        if !self.is_two_player() && !self.retirements().is_empty() {
            let format_entry = |retirement: &Retirement| {
                format!("{} {} {}", retirement.seat, retirement.reason.name(), retirement.ply)
            };
            let entries: Vec<_> = self.retirements().iter().map(format_entry).collect();
            // This fails only at the tag limit.
            let _ = record.set_tag(RETIRED_TAG, &entries.join(", "));
        }
        record
    }

    /// Checks that the reader would accept the game's PGN. This takes linear time.
    pub fn check_limits(&self) -> Result<(), PlayError> {
        let nodes = list_subtrees(&self.record, [NodeId::ROOT]);
        if nodes.into_iter().any(|(_, node)| self.record.ply(node) > MAX_PLIES) {
            return Err(PlayError::TooLarge(Limit::Plies));
        }
        self.to_record().check_limits().map_err(PlayError::TooLarge)
    }

    fn move_analysis_to_variation(&self, record: &mut Record) {
        let end = self.end();
        let after: Vec<_> = record.children(end).collect();
        if after.is_empty() {
            return;
        }
        if let Some((parent, mv)) = record.parent(end).zip(record.move_at(end)) {
            let duplicate =
                record.append(&mut record.cursor(parent), mv).expect("it has been played");
            let moves = list_moves(record, after.clone());
            insert_moves(record, duplicate, moves).expect("they follow the same move");
        } else if self.is_over() {
            // There is no move to repeat, so the analysis is written as a comment.
            let pgn = record.to_string().replace(['{', '}'], "\"");
            let quoted = pgn.split_once("\n\n").map_or("", |(_, moves)| moves);
            append_lines(&mut record.notes_mut(end).comment, quoted.trim());
        } else {
            return;
        }
        after.into_iter().for_each(|node| record.remove(node));
    }
}

/// Removes the declared result from `record`. A `Termination` tag that matches no reason remains.
fn take_declaration(record: &mut Record) -> Option<Declaration> {
    let DeclaredResult { result, termination } = record.declared_result()?;
    let reason = match termination {
        Some(Termination::Normal) if result == GameResult::Draw => EndReason::Agreement,
        Some(Termination::Normal) => EndReason::Resignation,
        Some(Termination::TimeForfeit) => EndReason::Time,
        Some(Termination::Abandoned) => EndReason::Abandoned,
        Some(Termination::Adjudication) if record.ply(record.end()) == MAX_PLIES => match result {
            GameResult::Win(_) => EndReason::Recorded,
            _ => EndReason::TooLong,
        },
        _ => EndReason::Recorded,
    };
    let termination_text =
        record.tag(TERMINATION_TAG).filter(|_| reason == EndReason::Recorded).map(str::to_owned);
    record.set_declared_result(None);
    if let Some(termination_text) = termination_text {
        record.set_tag(TERMINATION_TAG, &termination_text).expect("the tree had this tag");
    }
    let winner = if let GameResult::Win(side) = result { Some(side.into()) } else { None };
    (reason != EndReason::TooLong).then_some(Declaration { reason, winner })
}

fn parse_retirements(entries: &str) -> Option<Vec<Retirement>> {
    let parse_entry = |entry: &str| {
        let mut words = entry.split_whitespace();
        let name = words.next()?;
        let seat = Seat::ALL.into_iter().find(|seat| seat.name() == name)?;
        let reason = EndReason::from_declared_name(words.next()?)?;
        Some(Retirement { seat, reason, ply: words.next()?.parse().ok()? })
    };
    entries.split(',').map(parse_entry).collect()
}

fn has_repeated_sibling(record: &Record) -> bool {
    let find_first_equal_sibling = |node| record.child(record.parent(node)?, record.move_at(node)?);
    list_subtrees(record, record.children(NodeId::ROOT))
        .into_iter()
        .any(|(_, node)| find_first_equal_sibling(node) != Some(node))
}
