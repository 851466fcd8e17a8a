//! Converts a record's moves and notes to and from their stored form.

use std::time::Duration;

use odwar_pgn::{Evaluation, Nag, Notes};
use odwar_play::ListedMove;
use odwar_rules::Move;

use crate::messages::{FullMove, RecordedScore, SavedMove};

pub fn to_milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

pub fn serialize_moves(moves: Vec<ListedMove>) -> Vec<SavedMove> {
    let serialize = |(index, listed): (usize, ListedMove)| {
        let parent = (listed.parent != index.checked_sub(1)).then_some(listed.parent);
        if parent.is_none() && listed.notes == Notes::default() {
            return SavedMove::Plain(listed.mv);
        }
        SavedMove::Full(Box::new(FullMove { parent, ..to_full_move(listed.mv, listed.notes) }))
    };
    moves.into_iter().enumerate().map(serialize).collect()
}

pub fn to_full_move(code: Move, notes: Notes) -> FullMove {
    FullMove {
        code,
        parent: None,
        nags: notes.nags.iter().map(|nag| nag.0).collect(),
        leading_nags: notes.leading_nags.iter().map(|nag| nag.0).collect(),
        offers_draw: notes.offers_draw,
        clock_ms: notes.clock.map(to_milliseconds),
        elapsed_ms: notes.elapsed.map(to_milliseconds),
        score: notes.evaluation.map(|evaluation| {
            let (Evaluation::Centipawns(value) | Evaluation::Mate(value)) = evaluation;
            let is_win = matches!(evaluation, Evaluation::Mate(_));
            RecordedScore { value, is_win, depth: notes.depth }
        }),
        preface: notes.starting_comment,
        comment: notes.comment,
        afterword: notes.closing_comment,
    }
}

pub fn deserialize_moves(moves: &[SavedMove]) -> Vec<ListedMove> {
    let deserialize = |(index, saved): (usize, &SavedMove)| {
        let previous = index.checked_sub(1);
        match saved {
            &SavedMove::Plain(mv) => ListedMove { parent: previous, mv, notes: Notes::default() },
            SavedMove::Full(full) => ListedMove {
                parent: full.parent.unwrap_or(previous),
                mv: full.code,
                notes: deserialize_notes(full),
            },
        }
    };
    moves.iter().enumerate().map(deserialize).collect()
}

pub fn deserialize_notes(full: &FullMove) -> Notes {
    let mut notes = Notes::default();
    notes.starting_comment = full.preface.clone();
    notes.comment = full.comment.clone();
    notes.closing_comment = full.afterword.clone();
    notes.nags = full.nags.iter().copied().map(Nag).collect();
    notes.leading_nags = full.leading_nags.iter().copied().map(Nag).collect();
    notes.offers_draw = full.offers_draw;
    notes.clock = full.clock_ms.map(Duration::from_millis);
    notes.elapsed = full.elapsed_ms.map(Duration::from_millis);
    if let Some(RecordedScore { value, is_win, depth }) = full.score {
        let evaluation = if is_win { Evaluation::Mate } else { Evaluation::Centipawns };
        (notes.evaluation, notes.depth) = (Some(evaluation(value)), depth);
    }
    notes
}
