//! The file from which `pgn annotate -o` resumes: a line of JSON for each searched move.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use odwar_analysis::annotation::{MoveAnalysis, SearchLimit};
use odwar_rules::{Game, Move};
use odwar_selfplay::get_engine_version;
use serde::{Deserialize, Serialize};

use crate::commands::json_log::{JsonLog, LogFormat};
use crate::commands::progress::print_progress;
use crate::commands::resume_key::compute_analysis_key;

const FORMAT: LogFormat =
    LogFormat { version_field: "odwarAnnotate", version: 1, writer_name: "pgn annotate" };

#[derive(Serialize, Deserialize)]
struct Entry {
    /// A hash of everything that determines `analysis`, so that an entry for another input, limit
    /// or engine is never used.
    key: String,
    analysis: MoveAnalysis,
}

pub struct Checkpoint {
    path: PathBuf,
    log: JsonLog,
    limit: SearchLimit,
    saved_analyses: HashMap<String, MoveAnalysis>,
}

impl Checkpoint {
    /// Opens or creates the checkpoint of the output file `output_path`.
    pub fn open(output_path: &Path, limit: SearchLimit) -> anyhow::Result<Checkpoint> {
        let path = output_path.with_added_extension("resume");
        let mut saved_analyses = HashMap::new();
        let log = JsonLog::open(&path, FORMAT, |Entry { key, analysis }| {
            saved_analyses.insert(key, analysis);
            Ok(())
        })
        .with_context(|| format!("cannot use the resume file {}", path.display()))?;
        if !saved_analyses.is_empty() {
            print_progress(format!(
                "resuming; moves saved in {}: {}",
                path.display(),
                saved_analyses.len()
            ));
        }
        Ok(Checkpoint { path, log, limit, saved_analyses })
    }

    /// The saved analysis of `mv` in `game`, or else the result of `analyse`, which is then saved.
    pub fn get_or_analyse(
        &self,
        game: &Game,
        mv: Move,
        analyse: impl FnOnce() -> anyhow::Result<MoveAnalysis>,
    ) -> anyhow::Result<MoveAnalysis> {
        let key = compute_analysis_key(get_engine_version(), self.limit, game, mv);
        if let Some(analysis) =
            self.saved_analyses.get(&key).filter(|saved| saved.is_legal_in(game))
        {
            return Ok(analysis.clone());
        }
        let entry = Entry { key, analysis: analyse()? };
        self.log.append(&entry).with_context(|| format!("cannot write {}", self.path.display()))?;
        Ok(entry.analysis)
    }

    /// Deletes the file, once the output is complete.
    pub fn delete(self) -> anyhow::Result<()> {
        // Windows cannot delete a file that is open.
        drop(self.log);
        fs::remove_file(&self.path)
            .with_context(|| format!("cannot delete {}", self.path.display()))
    }
}
