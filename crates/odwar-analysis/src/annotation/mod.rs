//! Writes the engine's review of a game into its record.

mod move_analysis;
mod signature;
mod variation;
mod verdict;

use odwar_pgn::{Cursor, NodeId, Record};
use odwar_rules::{Game, IllegalMove, Move};
use odwar_search::{Engine, SearchControl};

pub use self::move_analysis::{MoveAnalysis, SearchLimit, analyse_move};
pub use self::signature::add_signature;

/// Annotates each move of the main line of a record that [`add_signature`] has signed. If `control` stops the
/// search, the record's moves are unchanged.
pub fn annotate(
    record: &mut Record,
    engine: &mut Engine,
    limit: SearchLimit,
    control: &dyn SearchControl,
    mut on_ply: impl FnMut(),
) -> Result<(), IllegalMove> {
    let result = annotate_with(record, limit, |game, mv| {
        let analysis = analyse_move(engine, game, mv, limit, control).map_err(Some)?;
        on_ply();
        if control.should_stop() { Err(None) } else { Ok(analysis) }
    });
    result.or_else(|error| error.map_or(Ok(()), Err))
}

/// As [`annotate`], with each move's analysis from `get_analysis`.
///
/// The annotations of earlier runs are removed. If an earlier run searched deeper than this one,
/// they stay instead, and only moves without an evaluation are annotated.
pub fn annotate_with<E>(
    record: &mut Record,
    limit: SearchLimit,
    mut get_analysis: impl FnMut(&Game, Move) -> Result<MoveAnalysis, E>,
) -> Result<(), E> {
    let mut analyses = Vec::new();
    let is_two_player = record.rules().variant().is_two_player();
    let mut cursor = record.cursor(NodeId::ROOT);
    for node in record.main_line() {
        cursor.play_on();
        if let Some(mv) = record.move_at(node).filter(|&mv| is_two_player && mv != Move::Pass) {
            analyses.push((node, get_analysis(cursor.game(), mv)?));
        }
        cursor.go_to(record, node);
    }

    let earlier_runs = signature::list_earlier_runs(record);
    let searches = || analyses.iter().map(|(_, analysis)| analysis);
    if earlier_runs.iter().any(|run| run.limit.is_deeper_than(limit, searches())) {
        analyses.retain(|&(node, _)| {
            record.notes(node).evaluation.is_none() && record.outcome_at(node).is_none()
        });
        if analyses.is_empty() {
            signature::remove_latest_run(record);
        }
    } else if !earlier_runs.is_empty() {
        remove_annotations(record, earlier_runs.iter().all(|run| run.has_end_markers));
        signature::remove_earlier_runs(record);
    }

    for (node, analysis) in analyses {
        cursor.go_to(record, record.parent(node).unwrap_or(NodeId::ROOT));
        cursor.play_on();
        write_analysis(record, &mut cursor, node, &analysis);
    }
    Ok(())
}

/// Removes the verdicts, marks and variations of earlier runs from every line of the record.
fn remove_annotations(record: &mut Record, has_end_markers: bool) {
    let mut annotated_nodes = Vec::new();
    record.walk(|node, position, _| {
        if verdict::has_verdict(record.notes(node)) {
            annotated_nodes.push((node, position.clone()));
        }
    });
    for (node, mut position) in annotated_nodes {
        position.play_on();
        let best_moves = verdict::remove_verdicts(record.notes_mut(node));
        variation::remove_variations(record, node, &position, &best_moves, has_end_markers);
    }
}

/// `cursor` starts before the move of `node`, and ends anywhere.
fn write_analysis(record: &mut Record, cursor: &mut Cursor, node: NodeId, analysis: &MoveAnalysis) {
    let mover = cursor.position().side_to_move();
    // Odwar's evaluations state no depth, so one with a depth comes from another source.
    let notes = record.notes(node);
    if notes.evaluation.is_none() || notes.depth.is_none_or(|depth| depth < analysis.depth) {
        variation::set_evaluation(record, node, analysis.played_score, mover, 1);
    }
    if let (Some(judgement), Some(&best_move)) = (analysis.judgement, analysis.best_line.first()) {
        let notation = cursor.position().notate(best_move);
        verdict::add_verdict(record.notes_mut(node), judgement, &notation, analysis.ends_in_draw);
        variation::add_variation(record, cursor, &analysis.best_line, analysis.best_score, mover);
    }
}
