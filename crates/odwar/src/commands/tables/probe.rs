//! `odwar tables probe`.

use anyhow::{bail, ensure};
use odwar_rules::{Game, Move, Position};
use odwar_tables::{MAX_PIECES, Material, MoveValue, TablebaseDirectory, Tables, Timing, Value};
use serde_json::json;

use super::directory::DirectoryArgs;
use crate::commands::position::PositionArgs;
use crate::terminal::{bold, format_count, format_item, format_paragraph, print_styled, status};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    directory: DirectoryArgs,
    /// Write the value, the moves and the best line as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    position: PositionArgs,
}

struct ProbeResult {
    value: Value,
    /// That of the best move.
    timing: Timing,
    moves: Vec<MoveValue>,
    best_line: Vec<Move>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let game = args.position.build_game()?;
    // A finished game needs no files.
    let result = match probe(&Tables::new(game.rules())?, &game) {
        Some(result) => result,
        None => probe_directory(&game, &args.directory)?,
    };
    print_styled(&if args.json { format_json(&game, &result) } else { format_text(&game, &result) })
}

fn probe(tables: &Tables, game: &Game) -> Option<ProbeResult> {
    let moves = tables.rank_moves(game)?;
    let timing = moves.first().map_or(Timing::InTime, |best| best.timing);
    let best_line = if game.outcome().is_some() {
        Vec::new()
    } else {
        tables.find_best_line(game.position())?
    };
    Some(ProbeResult { value: tables.probe_game(game)?, timing, moves, best_line })
}

fn probe_directory(game: &Game, directory: &DirectoryArgs) -> anyhow::Result<ProbeResult> {
    let (rules, path) = (game.rules(), directory.get_path()?);
    let ending = Material::from_position(game.position());
    let piece_count = ending.piece_count();
    ensure!(
        piece_count <= MAX_PIECES,
        "the position has {piece_count} men, and tables hold at most {MAX_PIECES}"
    );
    let tables = TablebaseDirectory::new(rules, &path).open(&[ending])?;
    let result = probe(&tables, game);
    tables.check_reads()?;
    let Some(result) = result else {
        let problem = match tables.probe(game.position()) {
            None => "has no table for",
            Some(_) => "lacks a table that follows from",
        };
        let flag =
            directory.dir.as_ref().map(|path| format!(" --dir {path:?}")).unwrap_or_default();
        bail!(
            "{} {problem} {ending} under these rules; make it with: odwar tables build --rules {rules} {}{flag}",
            path.display(),
            ending.letters()
        );
    };
    Ok(result)
}

fn format_json(game: &Game, result: &ProbeResult) -> String {
    let build_fields = |value: Value, timing| {
        let timing = match timing {
            Timing::InTime => "in-time",
            Timing::TooLate => "too-late",
            Timing::Unproven => "unproven",
        };
        json!({ "value": value.name(), "plies": value.plies(), "timing": timing })
    };
    let build_move_fields = |entry: &MoveValue| {
        let mut fields = build_fields(entry.value, entry.timing);
        fields["move"] = json!(entry.mv);
        fields
    };
    let mut fields = build_fields(result.value, result.timing);
    fields["fen"] = json!(game.position().fen());
    fields["result"] = json!(game.result());
    fields["moves"] = result.moves.iter().map(build_move_fields).collect();
    fields["line"] = json!(result.best_line);
    format!("{fields}\n")
}

fn format_text(game: &Game, result: &ProbeResult) -> String {
    let position = game.position();
    if let Some(outcome) = position.outcome() {
        return format_paragraph(
            0,
            &format!("The game is over. {}", outcome.describe(game.rules())),
        );
    }
    let mover = position.variant().seat_name(position.turn());
    let heading = format!("{mover} to move: {}.", describe_value(result.value, result.timing));
    let mut text = format_paragraph(0, &bold(heading));
    if result.timing != Timing::InTime {
        let verb = if result.timing == Timing::TooLate { "will" } else { "may" };
        let note =
            format!("The countdown, repetition or the quiet limit {verb} end the game first.");
        text += &format_paragraph(0, &note);
    }
    if !result.best_line.is_empty() {
        text += &format_paragraph(
            0,
            &format!("Best play: {}", format_line(position, &result.best_line)),
        );
    }
    text.push('\n');
    let groups: Vec<_> = (result.moves)
        .chunk_by(|left, right| (left.value, left.timing) == (right.value, right.timing))
        .map(|group| (describe_value(group[0].value, group[0].timing), group))
        .collect();
    let width = groups.iter().map(|(label, _)| label.len() + 2).max().unwrap_or(0);
    for (label, group) in groups {
        let moves: Vec<_> = group.iter().map(|entry| position.notate(entry.mv)).collect();
        text += &format_item(2, &label, width, &moves.join(" "));
    }
    text
}

fn describe_value(value: Value, timing: Timing) -> String {
    let Some(ply_count) = value.plies() else { return "drawn".to_owned() };
    let caveat = match timing {
        Timing::InTime => "",
        Timing::TooLate => ", but not in time",
        Timing::Unproven => ", but perhaps not in time",
    };
    let verb = if value > Value::Draw { "won" } else { "lost" };
    format!("{verb} in {}{caveat}", format_count(ply_count, "ply", "plies"))
}

/// Resets the quiet plies before each move, because a tablebase line may outlast the countdown.
fn format_line(start: &Position, line: &[Move]) -> String {
    status::add_move_numbers(line.iter().scan(start.clone(), |position, &mv| {
        let mut setup = position.to_setup();
        setup.quiet_plies = 0;
        let previous = Position::from_setup(&setup).ok()?;
        *position = previous.after(mv).ok()?;
        let text = previous.notate(mv);
        Some((previous, text))
    }))
}
