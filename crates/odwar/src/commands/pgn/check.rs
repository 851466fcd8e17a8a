//! `odwar pgn check`.

use std::io::{self, BufWriter, Write};

use odwar_pgn::{Entry, Record};
use odwar_rules::{Move, Reason, Rules};
use serde::Serialize;

use super::input::{DiagnosticPrinter, InputArgs, Location, ReadResult};
use crate::terminal::format_count;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Print one JSON object on a line for each game
    #[arg(long)]
    json: bool,
}

/// One line of `--json`. The field names are documented.
#[derive(Serialize)]
struct Row {
    file: String,
    game: u64,
    line: u64,
    #[serde(flatten)]
    status: GameStatus,
}

#[derive(Serialize)]
#[serde(untagged)]
enum GameStatus {
    Valid {
        rules: Rules,
        plies: u64,
        fen: String,
        result: String,
        reason: Option<Reason>,
        notes: Vec<String>,
    },
    Invalid {
        error: String,
    },
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    let mut diagnostics = DiagnosticPrinter::default();
    let mut ply_count = 0;
    let counts = args.input.for_each_game(|location, result| {
        if args.json {
            writeln!(stdout, "{}", serde_json::to_string(&build_row(location, result))?)?;
        } else {
            diagnostics.report(location, &result);
            ply_count += result.map_or(0, |entry| count_plies(&entry.record));
        }
        Ok(())
    })?;
    diagnostics.flush();
    if !args.json {
        let games = format_count(counts.valid_count, "good game", "good games");
        writeln!(stdout, "{games}, {}", format_count(ply_count, "ply", "plies"))?;
    }
    stdout.flush()?;
    counts.ensure_no_errors()
}

fn build_row(Location { file, game_number, line }: Location, result: ReadResult) -> Row {
    let status = match result {
        Ok(Entry { record, position, warnings, .. }) => GameStatus::Valid {
            rules: record.rules(),
            plies: count_plies(&record),
            fen: position.fen(),
            result: record.result().to_string(),
            reason: record.outcome().map(|outcome| outcome.reason),
            notes: warnings.iter().map(ToString::to_string).collect(),
        },
        Err(error) => GameStatus::Invalid { error },
    };
    Row { file: file.display().to_string(), game: game_number, line, status }
}

/// In a game with dice, rolls and passes are not counted. Otherwise a null move is.
fn count_plies(record: &Record) -> u64 {
    let has_dice = record.rules().variant().capabilities().dice;
    let is_ply = |&node: &_| !has_dice || record.move_at(node).and_then(Move::to).is_some();
    record.main_line().filter(is_ply).count() as u64
}
