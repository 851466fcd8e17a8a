//! Plays a study for `odwar.lab`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use odwar_lab::study::{Archive, Report, Run, Shard, Study, StudyError};
use odwar_rules::{Position, Variant};
use pyo3::prelude::*;

use crate::arguments::{check_range, parse_supported_rules};
use crate::errors::{os_error, value_error};
use crate::interrupt::POLL_INTERVAL;

/// The arguments of `odwar.lab.compare`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct StudyArguments {
    rules: Vec<String>,
    games: i64,
    skill_games: i64,
    odds_games: i64,
    nodes: i64,
    contempt: i64,
    seed: u64,
    fen: Option<String>,
}

impl StudyArguments {
    fn build_study(&self) -> PyResult<Study> {
        let (max_games, max_contempt) = (Study::MAX_GAMES.into(), Study::MAX_CONTEMPT.into());
        let nodes = check_range("nodes", self.nodes, 1..=1_000_000_000)?;
        let contempt =
            check_range("contempt", self.contempt, -i64::abs(max_contempt)..=max_contempt)?;
        let mut study = Study::new(self.seed, nodes, contempt);
        for (index, text) in self.rules.iter().enumerate() {
            let rules = parse_supported_rules(text, "studies", Variant::is_two_player)?;
            if let (0, Some(fen)) = (index, &self.fen) {
                // Other rulesets may have the escape that this one lacks, so the FEN must keep it.
                let rules = rules.with("escape", "anywhere").unwrap_or(rules);
                study.set_start(&Position::from_fen(rules, fen).map_err(value_error)?);
            }
            study.add_ruleset(rules, check_range("games", self.games, 1..=max_games)?);
            study.add_skill_games(
                rules,
                check_range("skill_games", self.skill_games, 0..=max_games)?,
            );
            study.add_odds_games(rules, check_range("odds_games", self.odds_games, 0..=max_games)?);
        }
        Ok(study)
    }
}

/// Plays the study's games that `directory` lacks, and returns its report as CSV.
#[pyfunction]
pub fn run_study(
    arguments: StudyArguments,
    directory: PathBuf,
    threads: i64,
    on_progress: &Bound<'_, PyAny>,
) -> PyResult<String> {
    let (py, threads) = (on_progress.py(), check_range("threads", threads, 1..=4096)?);
    let run =
        Run::open(&directory, &arguments.build_study()?, Shard::SINGLE).map_err(to_exception)?;
    let total = run.count_games();
    let (played, stop) =
        (AtomicU64::new(total - run.count_remaining_games()), AtomicBool::new(false));
    // Only Python's main thread receives signals, so it polls while a worker thread plays.
    thread::scope(|scope| -> PyResult<()> {
        let play = || run.play_until(&stop, threads, || _ = played.fetch_add(1, Relaxed));
        let worker = thread::Builder::new().spawn_scoped(scope, play)?;
        let poll = || loop {
            let is_finished = worker.is_finished();
            py.check_signals()?;
            on_progress.call1((played.load(Relaxed), total))?;
            if is_finished {
                return PyResult::Ok(());
            }
            py.detach(|| thread::sleep(POLL_INTERVAL));
        };
        let poll_result = poll();
        stop.store(true, Relaxed);
        let run_result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        poll_result.and(run_result.map_err(to_exception))
    })?;
    py.detach(|| Ok(Report::new(&Archive::open(&[directory])?)?.to_csv())).map_err(to_exception)
}

fn to_exception(error: StudyError) -> PyErr {
    match &error {
        StudyError::Read { cause, .. } | StudyError::Write { cause, .. } => {
            os_error(cause, error.to_string())
        }
        _ => value_error(error),
    }
}
