//! Plays a study's games into its directory.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use odwar_log::AppendLog;
use odwar_selfplay::{SelfPlay, Series, SeriesKind, StudyGame, get_engine_version};
use odwar_tables::Tables;
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::directory::{self, PLAN_FILE};
use super::error::StudyError;
use super::plan::{Study, compare_conditions};
use super::shard::Shard;
use super::storage;

/// One shard of a study, with its file open and locked.
///
/// Each game is appended as it ends, so the process may be killed at any time. Several shards may
/// share a directory.
pub struct Run {
    study: Study,
    shard: Shard,
    path: PathBuf,
    log: AppendLog,
    /// For each part, the numbers of the games that were already in the file.
    finished: Vec<BitSet>,
    tables: Vec<Arc<Tables>>,
}

#[derive(Clone, Default)]
struct BitSet(Vec<u64>);

impl BitSet {
    fn insert(&mut self, number: u32) {
        let word = number as usize / 64;
        self.0.resize(self.0.len().max(word + 1), 0);
        self.0[word] |= 1 << (number % 64);
    }

    fn contains(&self, number: u32) -> bool {
        self.0.get(number as usize / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }
}

impl Run {
    /// Creates `directory`, or resumes the run that is in it.
    ///
    /// # Errors
    ///
    /// If `study` is invalid, or `directory` is from another study or engine version, is damaged,
    /// is in use for `shard`, or cannot be written.
    pub fn open(directory: &Path, study: &Study, shard: Shard) -> Result<Run, StudyError> {
        let saved = load_or_create_plan(directory, study)?;
        match saved.compare_game_counts(study) {
            Some(difference) => Err(StudyError::other_study(directory, difference)),
            None => Run::resume(directory, saved, shard),
        }
    }

    /// As [`Run::open`], but adds the games of `study` to the directory's plan. The engine version,
    /// the seed, the start, the nodes and the contempt must be equal.
    pub fn extend(directory: &Path, study: &Study, shard: Shard) -> Result<Run, StudyError> {
        let saved = load_or_create_plan(directory, study)?;
        let mut extended = saved.clone();
        extended.merge(study);
        if (extended.count_games(), extended.rulesets.len())
            != (saved.count_games(), saved.rulesets.len())
        {
            storage::write_versioned(&directory.join(PLAN_FILE), &extended, true)?;
        }
        Run::resume(directory, extended, shard)
    }

    /// The number of games in this shard, including finished ones.
    pub fn count_games(&self) -> u64 {
        self.study.parts.iter().map(|part| self.shard.numbers(part).len() as u64).sum()
    }

    pub fn count_remaining_games(&self) -> u64 {
        let count_remaining = |(part, finished): (_, &BitSet)| {
            self.shard.numbers(part).filter(|&number| !finished.contains(number)).count() as u64
        };
        self.study.parts.iter().zip(&self.finished).map(count_remaining).sum()
    }

    /// Plays the remaining games, and calls `on_game` after each is saved.
    ///
    /// # Errors
    ///
    /// If a game cannot be saved, or a tablebase file cannot be read.
    pub fn play(self, threads: usize, on_game: impl FnMut() + Send) -> Result<(), StudyError> {
        self.play_until(&AtomicBool::new(false), threads, on_game)
    }

    /// As [`Run::play`], but abandons the games in progress once `stop` is set. An error sets `stop`.
    pub fn play_until(
        self,
        stop: &AtomicBool,
        threads: usize,
        on_game: impl FnMut() + Send,
    ) -> Result<(), StudyError> {
        let thread_count = (threads as u64).clamp(1, self.count_remaining_games().max(1)) as usize;
        let pool = ThreadPoolBuilder::new().num_threads(thread_count).build().map_err(|error| {
            StudyError::Invalid(format!("cannot start {thread_count} threads: {error}"))
        })?;
        let is_stopped = || stop.load(Relaxed);
        let on_game = Mutex::new(on_game);
        let play_game = |player: &mut SelfPlay, (series, number)| {
            let game = player.play(&self.study.conditions, series, number, &is_stopped);
            // The lock also serializes the writes, so that no line follows a partly written one.
            let mut on_game = on_game.lock().expect("`on_game` did not panic");
            let Some(game) = game.filter(|_| !is_stopped()) else { return Ok(()) };
            self.save_game(&game).map(|()| on_game()).inspect_err(|_| stop.store(true, Relaxed))
        };
        let games = self.iter_remaining_games().take_while(|_| !is_stopped());
        let create_player = || SelfPlay::with_tables(self.tables.clone());
        let result =
            pool.install(|| games.par_bridge().try_for_each_init(create_player, play_game));
        result.and(self.log.sync().map_err(StudyError::map_write(&self.path)))
    }

    /// Fails if a tablebase read has failed, because `game` may then have missed its adjudication.
    fn save_game(&self, game: &StudyGame) -> Result<(), StudyError> {
        let read_result = self.tables.iter().try_for_each(|tables| tables.check_reads());
        read_result.map_err(StudyError::invalid)?;
        self.log.append(&storage::format_json_line(game)).map_err(StudyError::map_write(&self.path))
    }

    /// Interleaves the parts in proportion to their sizes, so that an unfinished study has a usable
    /// report and the remaining time can be estimated.
    fn iter_remaining_games(&self) -> impl Iterator<Item = (Series, u32)> + Send {
        let parts = &self.study.parts;
        let mut queues: Vec<_> =
            parts.iter().map(|part| self.shard.numbers(part).peekable()).collect();
        let all = std::iter::from_fn(move || {
            let waiting = queues.iter_mut().zip(parts).enumerate();
            let progress = waiting.filter_map(|(index, (queue, part))| {
                Some(((u64::from(*queue.peek()? - 1) << 32) / u64::from(part.games), index))
            });
            let (_, index) = progress.min()?;
            Some((index, queues[index].next()?))
        });
        let remaining = all.filter(|&(index, number)| !self.finished[index].contains(number));
        remaining.map(|(index, number)| (parts[index].series, number))
    }

    fn resume(directory: &Path, study: Study, shard: Shard) -> Result<Run, StudyError> {
        let path = directory.join(shard.file_name());
        let log = AppendLog::open(&path).map_err(|error| match error.kind() {
            ErrorKind::ResourceBusy => StudyError::InUse { path: path.clone() },
            _ => StudyError::map_write(&path)(error),
        })?;
        let reader = log.read_from(0).map_err(StudyError::map_read(&path))?;
        let mut finished = vec![BitSet::default(); study.parts.len()];
        let scanned = directory::scan_games(&path, reader, &study, |part, number, _| {
            finished[part].insert(number)
        })?;
        if let Some(other) = scanned.shard.filter(|&other| other != shard) {
            return Err(StudyError::not_a_study(&path, format!("it holds shard {other}")));
        }
        log.truncate(scanned.length).map_err(StudyError::map_write(&path))?;
        if scanned.shard.is_none() {
            log.append(&directory::format_header_line(&study, shard))
                .map_err(StudyError::map_write(&path))?;
        }
        Ok(Run { tables: open_tables(&study)?, study, shard, path, log, finished })
    }
}

/// Opens the tablebases of each ruleset whose game has them. Sweeps have too many rulesets for
/// that.
fn open_tables(study: &Study) -> Result<Vec<Arc<Tables>>, StudyError> {
    let mut all_tables: Vec<Arc<Tables>> = Vec::new();
    let Some(directory) = &study.tables_directory else { return Ok(all_tables) };
    for Series { kind, rules, .. } in study.parts.iter().map(|part| part.series) {
        if kind != SeriesKind::Sweep
            && rules.variant().capabilities().tablebases
            && all_tables.iter().all(|tables| tables.rules() != rules)
        {
            let tables = Tables::open(rules, directory).map_err(StudyError::invalid)?;
            all_tables.push(Arc::new(tables));
        }
    }
    Ok(all_tables)
}

/// Returns the directory's plan, after writing `study` if there is none. Fails if their settings
/// differ.
fn load_or_create_plan(directory: &Path, study: &Study) -> Result<Study, StudyError> {
    if let Some(message) = study
        .find_error()
        .or_else(|| compare_conditions(get_engine_version(), &study.conditions, study))
    {
        return Err(StudyError::Invalid(message));
    }
    directory::reject_search(directory)?;
    fs::create_dir_all(directory).map_err(StudyError::map_write(directory))?;
    // The games are listed before the plan is read, because a concurrent shard writes its plan
    // first.
    let has_games = !directory::list_game_files(directory)?.is_empty();
    if !has_games && directory::read_plan(directory)?.is_none() {
        storage::write_versioned(&directory.join(PLAN_FILE), study, false)?;
    }
    let missing_plan_error =
        || StudyError::not_a_study(directory, format!("it has games, but no {PLAN_FILE}"));
    let saved = directory::read_plan(directory)?.ok_or_else(missing_plan_error)?;
    match saved.compare_settings(study) {
        Some(difference) => Err(StudyError::other_study(directory, difference)),
        None => Ok(Study { tables_directory: study.tables_directory.clone(), ..saved }),
    }
}
