//! The file from which a search for puzzles resumes: a line of JSON for each finished game.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, ensure};
use odwar_analysis::puzzles::Puzzle;
use odwar_rules::Position;
use serde::{Deserialize, Serialize};

use crate::commands::json_log::{JsonLog, LogFormat};

const FORMAT: LogFormat =
    LogFormat { version_field: "odwarPuzzles", version: 1, writer_name: "--resume" };

#[derive(Serialize, Deserialize)]
struct Entry {
    /// A hash of the game and the node limit.
    game: String,
    puzzles: Vec<Puzzle>,
}

/// Without a file it stores nothing.
#[derive(Default)]
pub struct Journal {
    log: Option<JsonLog>,
    puzzles_by_game: HashMap<String, Vec<Puzzle>>,
}

impl Journal {
    /// Opens or creates the file. A file with an invalid line is an error, and is left unchanged.
    pub fn open(path: &Path) -> anyhow::Result<Journal> {
        let mut puzzles_by_game = HashMap::new();
        let log = JsonLog::open(path, FORMAT, |entry: Entry| {
            validate_entry(&entry)
                .context("it is damaged; delete the line to search its game again")?;
            puzzles_by_game.insert(entry.game, entry.puzzles);
            Ok(())
        })?;
        Ok(Journal { log: Some(log), puzzles_by_game })
    }

    /// The saved puzzles of the game with this `key`, or else the result of `find`, which is then saved.
    pub fn get_or_find(
        &mut self,
        key: String,
        find: impl FnOnce() -> Vec<Puzzle>,
    ) -> anyhow::Result<Vec<Puzzle>> {
        if let Some(puzzles) = self.puzzles_by_game.get(&key) {
            return Ok(puzzles.clone());
        }
        let entry = Entry { game: key, puzzles: find() };
        if let Some(log) = &self.log {
            log.append(&entry).context("cannot write the file named by --resume")?;
        }
        Ok(entry.puzzles)
    }
}

fn validate_entry(Entry { game, puzzles }: &Entry) -> anyhow::Result<()> {
    ensure!(is_hex(game, 16), "game {game:?} is not 16 hexadecimal digits");
    puzzles.iter().try_for_each(|puzzle| {
        validate_puzzle(puzzle).with_context(|| format!("puzzle {:?}", puzzle.id))
    })
}

fn validate_puzzle(puzzle: &Puzzle) -> anyhow::Result<()> {
    let Puzzle { id, rules, fen, moves, themes, difficulty, lead, .. } = puzzle;
    ensure!(is_hex(id, 10), "id is not 10 hexadecimal digits");
    ensure!((1..=8).contains(difficulty), "difficulty is {difficulty}, outside 1 to 8");
    ensure!(!themes.is_empty(), "themes is empty");
    ensure!(moves.len() % 2 == 1, "moves does not end with the solver's move");
    let mut position =
        Position::from_fen(rules.require_two_players()?, fen).context("fen is invalid")?;
    if let Some(lead) = lead {
        let previous = Position::from_fen(*rules, &lead.fen).context("lead.fen is invalid")?;
        let reached = previous.after_recorded(lead.mv).context("lead.move is illegal")?;
        ensure!(reached.fen() == position.fen(), "lead.move does not lead to fen");
    }
    moves
        .iter()
        .try_for_each(|&mv| position.play(mv).map(drop).with_context(|| format!("{mv} is illegal")))
}

fn is_hex(text: &str, digit_count: usize) -> bool {
    text.len() == digit_count && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
