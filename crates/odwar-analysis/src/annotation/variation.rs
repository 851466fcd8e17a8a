//! The variation that shows the engine's best line.

use std::iter::successors;

use odwar_pgn::{Cursor, Evaluation, NodeId, Notes, Record};
use odwar_rules::{Move, Position, Side};
use odwar_search::Score;

/// The maximum length of a variation. Later plies are searched too shallowly to be reliable.
const MAX_PLIES: usize = 8;

/// Adds `line` at `cursor` as the last variation, never merged with an existing one. Its first and
/// last moves get evaluations, by which a later run detects that a person has changed its end.
pub(super) fn add_variation(
    record: &mut Record,
    cursor: &mut Cursor,
    line: &[Move],
    score: Score,
    mover: Side,
) {
    // The line is shortened where it would exceed the maximum length of a record.
    let append_move = |&mv: &Move| record.append(cursor, mv).ok();
    let nodes: Vec<NodeId> = line.iter().take(MAX_PLIES).map_while(append_move).collect();
    if let (Some(&first), Some(&last)) = (nodes.first(), nodes.last()) {
        set_evaluation(record, first, score, mover, 1);
        set_evaluation(record, last, score, mover, nodes.len() as u32);
    }
}

/// Removes Odwar's alternatives to `node`, whose first moves from `position` are `best_moves`. A
/// variation that a person has edited stays, and loses only Odwar's evaluations.
pub(super) fn remove_variations(
    record: &mut Record,
    node: NodeId,
    position: &Position,
    best_moves: &[String],
    has_end_markers: bool,
) {
    let Some(parent) = record.parent(node) else { return };
    for (index, best_move) in best_moves.iter().enumerate() {
        if best_moves[..index].contains(best_move) {
            continue;
        }
        let is_match = |&sibling: &NodeId| {
            sibling != node
                && has_end_marker(record, sibling)
                && record.move_at(sibling).is_some_and(|mv| position.notate(mv) == *best_move)
        };
        let Some(first) = record.children(parent).filter(is_match).last() else { continue };
        // Format 1 merged the lines of several runs that began with the same move.
        let run_count = best_moves.iter().filter(|&other| other == best_move).count();
        let line_count = count_unedited_lines(record, first, 1, has_end_markers);
        if record.sibling_index(first) != Some(0)
            && line_count.is_some_and(|count| count <= run_count)
        {
            record.remove(first);
            continue;
        }
        let line = successors(Some(first), |&node| record.children(node).next()).take(MAX_PLIES);
        for node in line.collect::<Vec<_>>() {
            let notes = record.notes_mut(node);
            notes.evaluation.take_if(|_| notes.depth.is_none());
        }
    }
}

/// Whether `node` has an evaluation in Odwar's form, or ends the game and so gets none.
fn has_end_marker(record: &Record, node: NodeId) -> bool {
    let notes = record.notes(node);
    (notes.evaluation.is_some() && notes.depth.is_none()) || record.outcome_at(node).is_some()
}

/// The number of lines through `node`, which is ply `ply_number` of a variation. `None` if any of
/// them has something that Odwar does not write.
fn count_unedited_lines(
    record: &Record,
    node: NodeId,
    ply_number: usize,
    has_end_markers: bool,
) -> Option<usize> {
    let is_leaf = record.children(node).next().is_none();
    let mut notes = record.notes(node).clone();
    notes.evaluation.take_if(|_| ply_number == 1 || is_leaf);
    if ply_number > MAX_PLIES || notes != Notes::default() {
        return None;
    }
    if is_leaf {
        return (!has_end_markers || has_end_marker(record, node)).then_some(1);
    }
    let count_lines = |child| count_unedited_lines(record, child, ply_number + 1, has_end_markers);
    record.children(node).map(count_lines).sum()
}

/// Sets the evaluation of `node` for the south. `score` is for `mover`, `ply_count` plies earlier.
pub(super) fn set_evaluation(
    record: &mut Record,
    node: NodeId,
    score: Score,
    mover: Side,
    ply_count: u32,
) {
    let count_moves = |plies: u32| plies.saturating_sub(ply_count).div_ceil(2) as i32;
    let evaluation = match if mover == Side::South { score } else { -score } {
        Score::Centi(centi) => Evaluation::Centipawns(centi),
        Score::Win { plies } => Evaluation::Mate(count_moves(plies)),
        Score::Loss { plies } => Evaluation::Mate(-count_moves(plies)),
    };
    let is_ongoing = record.outcome_at(node).is_none();
    let notes = record.notes_mut(node);
    (notes.evaluation, notes.depth) = (is_ongoing.then_some(evaluation), None);
}
