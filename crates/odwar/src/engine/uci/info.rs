//! `info` lines, and the responses to the debugging commands.

use odwar_rules::{Piece, Position, Side, Square};
use odwar_search::{Engine, Report, Score};

use crate::output::send_line;
use crate::parsing::format_excerpt;

const MAX_PERFT_DEPTH: u32 = 64;

/// With a `wdl_position`, each line also has its win, draw and loss probabilities.
pub fn send_search_info(report: &Report, wdl_position: Option<&Position>) {
    for (line, rank) in report.lines.iter().zip(1..) {
        let score = match line.score {
            Score::Centi(centi) => format!("cp {centi}"),
            decisive => format!("mate {}", decisive.moves_to_end().unwrap_or(0)),
        };
        let wdl = wdl_position.map(|position| line.score.to_wdl(position));
        let wdl = wdl.map(|wdl| format!(" wdl {} {} {}", wdl.win, wdl.draw, wdl.loss));
        let moves: String = line.moves.iter().map(|mv| format!(" {mv}")).collect();
        send_line(format!(
            "info depth {} seldepth {} multipv {rank} score {score}{} nodes {} nps {} \
             hashfull {} time {} pv{moves}",
            report.depth,
            report.selective_depth,
            wdl.unwrap_or_default(),
            report.nodes,
            report.nodes_per_second(),
            report.hash_full,
            report.elapsed.as_millis(),
        ));
    }
}

/// The reason and the score of a finished game.
pub fn format_outcome(position: &Position, shows_wdl: bool) -> Option<String> {
    let outcome = position.outcome()?;
    let (score, wdl) = match outcome.winner.map(|side| side == position.side_to_move()) {
        None => ("cp 0", " wdl 0 1000 0"),
        Some(false) => ("mate 0", " wdl 0 0 1000"),
        // GUIs treat "mate 0" as a loss, and UCI has no score for a game that is already won.
        Some(true) => ("mate 1", " wdl 1000 0 0"),
    };
    let (sentence, wdl) = (outcome.describe(position.rules()), if shows_wdl { wdl } else { "" });
    Some(format!("info string {sentence}\ninfo depth 0 score {score}{wdl}"))
}

/// The response to `eval`, in pawns for the side at rank 1.
pub fn format_evaluation(engine: &Engine, position: &Position) -> String {
    let Some(evaluation) = engine.evaluate(position) else {
        return "\nFinal evaluation: none (the game is over)".to_owned();
    };
    let sign = if position.side_to_move() == Side::South { 1 } else { -1 };
    let side = position.variant().seat_name(Side::South).to_lowercase();
    let terms = [
        ("Classical evaluation", evaluation.hand_written),
        ("NNUE evaluation", evaluation.total - evaluation.hand_written),
        ("Final evaluation", evaluation.total),
    ];
    let format_term = |(name, centi): (&str, i32)| {
        format!("\n{name:<22} {:+.2} ({side} side)", f64::from(sign * centi) / 100.0)
    };
    terms.map(format_term).concat()
}

/// The response to `d`.
pub fn format_board(position: &Position) -> String {
    let (rules, size) = (position.rules(), position.variant().board_size());
    let separator = format!(" {}+\n", "+---".repeat(size.into()));
    let mut text = format!("\n{separator}");
    for rank in (0..size).rev() {
        let get_letter = |file| position.piece_at(Square::new(file, rank)?).map(Piece::fen_text);
        text.extend((0..size).map(|file| format!(" | {:1}", get_letter(file).unwrap_or_default())));
        text += &format!(" | {}\n{separator}", rank + 1);
    }
    text.extend((0..size).map(|file| format!("   {}", char::from(b'a' + file))));
    let (side, setup) = (position.side_to_move(), position.to_setup());
    let attackers = position.attacked_royal(side).map(|royal| setup.attackers(royal, !side));
    let checkers: String =
        attackers.iter().flatten().map(|placed| format!(" {}", placed.square)).collect();
    let (fen, key) = (position.fen(), position.key());
    format!("{text}\n\nRules: {rules}\nFen: {fen}\nKey: {key:016X}\nCheckers:{checkers}")
}

/// Runs `go perft`, and sends each first move's count as soon as it is known.
pub fn run_perft(position: &Position, depth_text: &str) -> Result<(), String> {
    let Ok(depth @ ..=MAX_PERFT_DEPTH) = depth_text.parse::<u32>() else {
        let actual = format_excerpt(depth_text);
        return Err(format!("perft takes a depth from 0 to {MAX_PERFT_DEPTH}, not \"{actual}\""));
    };
    let total = depth.checked_sub(1).map_or(1, |remaining_depth| {
        let mut branches = position.perft_branches();
        branches.sort_by_cached_key(|(mv, _)| mv.to_string());
        let counts = branches.iter().map(|(mv, next)| (mv, next.perft(remaining_depth)));
        counts
            .inspect(|(mv, count)| send_line(format!("{mv}: {count}")))
            .map(|(_, count)| count)
            .sum()
    });
    send_line(format!("\nNodes searched: {total}\n"));
    Ok(())
}
