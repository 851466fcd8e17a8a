//! The text and JSON output of `odwar analyse`.

use std::time::Duration;

use odwar_rules::{Move, Position};
use odwar_search::{Line, PlayoutEstimate, Report, Score};
use serde_json::{Value, json};

use crate::terminal::{bold, format_item, format_paragraph, status};

pub struct SearchResult {
    /// The roll that this search assumes, if one was due.
    pub roll: Option<Move>,
    /// The position after `roll`.
    pub position: Position,
    pub report: Report,
}

/// The maximum depth, the total nodes and the total time.
fn sum_statistics(results: &[SearchResult]) -> (u32, u64, Duration) {
    results.iter().fold(
        (0, 0, Duration::ZERO),
        |(depth, nodes, elapsed), SearchResult { report, .. }| {
            (depth.max(report.depth), nodes + report.nodes, elapsed + report.elapsed)
        },
    )
}

pub fn format_json(position: &Position, results: &[SearchResult]) -> String {
    let (depth, nodes, elapsed) = sum_statistics(results);
    let mut fields = json!({
        "rules": position.rules(),
        "fen": position.fen(),
        "result": position.result(),
        "depth": depth,
        "nodes": nodes,
        "time_ms": elapsed.as_millis() as u64,
        "bestmove": null,
        "lines": [],
    });
    let mut rolls = Vec::new();
    for SearchResult { roll, report, .. } in results {
        let (best_move, lines) =
            (report.best_move(), report.lines.iter().map(build_line_json).collect());
        match roll {
            Some(roll) => {
                rolls.push(json!({ "throw": roll, "bestmove": best_move, "lines": lines }))
            }
            None => (fields["bestmove"], fields["lines"]) = (json!(best_move), lines),
        }
    }
    if position.variant().capabilities().dice {
        fields["throws"] = json!(rolls);
    }
    format!("{fields}\n")
}

fn build_line_json(Line { moves, estimate, score, .. }: &Line) -> Value {
    let round = |value: f32| (f64::from(value) * 1000.0).round() / 1000.0;
    match (*estimate, *score) {
        (Some(PlayoutEstimate { win_probability, points }), _) => {
            json!({ "moves": moves, "chance": round(win_probability), "points": round(points) })
        }
        (None, Score::Centi(centi)) => json!({ "moves": moves, "score": { "cp": centi } }),
        (None, decisive) => json!({ "moves": moves, "score": { "mate": decisive.moves_to_end() } }),
    }
}

pub fn format_text(position: &Position, results: &[SearchResult]) -> String {
    let state = format_paragraph(0, &status::describe_state(position));
    if position.outcome().is_some() {
        return state;
    }
    let mover = position.variant().seat_name(position.turn());
    let (mut text, legend) = match position.scores() {
        Some(_) => (
            state,
            format!("Each line estimates {mover}'s chance of first place, and final score."),
        ),
        None => (String::new(), format!("Scores are for {mover}, who is to move.")),
    };
    let (depth, nodes, elapsed) = sum_statistics(results);
    let seconds = elapsed.as_secs_f64();
    text +=
        &format_paragraph(0, &format!("Depth {depth}, {nodes} nodes in {seconds:.2} s. {legend}"));
    for SearchResult { roll, position, report } in results {
        if let Some(Move::Roll(roll)) = *roll {
            let (dice, suffix) = (
                status::describe_roll(position.rules(), roll),
                if report.lines.is_empty() { " no move" } else { "" },
            );
            text += &format_paragraph(0, &format!("{dice}:{suffix}"));
        }
        text.extend(report.lines.iter().map(|line| format_line(position, line)));
        text.extend(
            report.best_move().filter(|_| roll.is_none()).map(|mv| format!("Best move: {mv}\n")),
        );
    }
    text
}

fn format_line(position: &Position, line: &Line) -> String {
    let Some(PlayoutEstimate { win_probability, points }) = line.estimate else {
        let moves = status::format_numbered_moves(position, &line.moves);
        return format_item(0, &bold(format!("{:>7}", line.score)), 9, &moves);
    };
    let estimate = format!("{:>5.1}% {points:>5.1}", 100.0 * win_probability);
    format_item(2, &bold(estimate), 15, &status::format_moves(position, &line.moves))
}
