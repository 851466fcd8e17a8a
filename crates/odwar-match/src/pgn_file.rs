//! The PGN file to which a match saves its games, and from which it resumes.

use std::io::{self, ErrorKind, Read};
use std::path::Path;

use odwar_log::AppendLog;
use odwar_pgn::{Evaluation, ReadError, Reader, Record};

use crate::adjudication::{REQUIRED_PLY_COUNT, requires_mate_score};
use crate::played::{PlayedGame, Termination};
use crate::recording::{EVENT, MatchTags};
use crate::settings::Match;
use crate::standings::Standings;

/// An upper bound on the PGN size of one game.
const MAX_GAME_BYTES: u64 = 4 << 20;

/// A PGN file to which games are appended as they end.
///
/// Each game's tags contain the settings that affect its result, so a match can resume from the
/// file alone, and games of another match are detected.
pub struct MatchPgnFile {
    log: AppendLog,
    match_tags: MatchTags,
}

/// The file is left unchanged by each of these errors.
#[derive(Debug, thiserror::Error)]
pub enum MatchPgnFileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("another match is writing to it")]
    InUse,
    #[error("it holds something else, or is damaged: {0}")]
    InvalidPgn(ReadError),
    /// The game that starts on `line` has other settings.
    #[error("the game on line {line} is of another match: {difference}. Name a new file")]
    OtherMatch { line: u64, difference: String },
}

impl MatchPgnFile {
    /// Opens or creates the file at `path`, and adds its games to `standings`. A truncated last
    /// game is removed, so that it is played again.
    ///
    /// The number of pairs, the SPRT, the concurrency and the names may differ from the previous
    /// run's.
    ///
    /// # Errors
    ///
    /// If the file contains anything except games with the same programs and settings, or another
    /// match has it open.
    pub fn open(
        path: &Path,
        settings: &Match,
        names: &[String; 2],
        standings: &mut Standings,
    ) -> Result<MatchPgnFile, MatchPgnFileError> {
        let log = AppendLog::open(path).map_err(|error| match error.kind() {
            ErrorKind::ResourceBusy => MatchPgnFileError::InUse,
            _ => error.into(),
        })?;
        let pgn_file = MatchPgnFile { log, match_tags: MatchTags::new(settings, names) };
        if pgn_file.log.is_regular_file() {
            pgn_file.resume(standings)?;
        }
        Ok(pgn_file)
    }

    /// Fails if the file cannot be written, or a setting is too long for a tag.
    pub fn append(&mut self, played: &PlayedGame) -> io::Result<()> {
        let record = self.match_tags.build_record(played).map_err(io::Error::other)?;
        self.log.append(record.to_string().as_bytes())
    }

    fn resume(&self, standings: &mut Standings) -> Result<(), MatchPgnFileError> {
        let (last_start, last) = self.read_last_game()?;
        let is_truncated = is_truncated(&String::from_utf8_lossy(&last));
        let valid_length = if is_truncated { last_start } else { u64::MAX };
        for result in Reader::new(self.log.read_from(0)?.take(valid_length)) {
            let entry = result.map_err(MatchPgnFileError::InvalidPgn)?;
            let map_error =
                |difference| MatchPgnFileError::OtherMatch { line: entry.line, difference };
            let played = self.match_tags.parse_record(&entry.record).map_err(map_error)?;
            if !is_invalid_resignation(&played, &entry.record) {
                standings.add(&played);
            }
        }
        if is_truncated {
            self.log.truncate(last_start)?;
        } else if !last.is_empty() {
            let line_ends = last.iter().rev().take(2).take_while(|&&byte| byte == b'\n').count();
            self.log.append(&b"\n\n"[line_ends..])?;
        }
        Ok(())
    }

    /// The byte offset and the content of the last game.
    fn read_last_game(&self) -> io::Result<(u64, Vec<u8>)> {
        let offset = self.log.get_length()?.saturating_sub(MAX_GAME_BYTES);
        let mut tail = Vec::new();
        self.log.read_from(offset)?.read_to_end(&mut tail)?;
        let start = tail.windows(3).rposition(|bytes| bytes == b"\n\n[").map_or(0, |gap| gap + 2);
        Ok((offset + start as u64, tail.split_off(start)))
    }
}

/// Whether a game was resigned on centipawn scores under rules that require mate scores. An earlier
/// release could write such a game. It is not counted, and is therefore played again.
fn is_invalid_resignation(played: &PlayedGame, record: &Record) -> bool {
    let first_ply = played.game.moves().len().saturating_sub(REQUIRED_PLY_COUNT);
    let is_estimate =
        |node| matches!(record.notes(node).evaluation, Some(Evaluation::Centipawns(_)));
    matches!(played.termination, Termination::Resigned { .. })
        && requires_mate_score(record.rules())
        && record.main_line().skip(first_ply).any(is_estimate)
}

/// Whether `text` is a proper prefix of a game that a match writes.
fn is_truncated(text: &str) -> bool {
    let first_line = format!("[Event \"{EVENT}\"]\n");
    let has_match_header = text.starts_with(&first_line) || first_line.starts_with(text);
    let is_result = |word| matches!(word, "1-0" | "0-1" | "1/2-1/2");
    let moves = text.split_once("\n\n").map_or("", |(_, moves)| moves);
    has_match_header && !moves.split_whitespace().any(is_result)
}
