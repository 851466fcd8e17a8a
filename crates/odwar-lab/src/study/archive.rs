//! Indexes the games of one study across its directories.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use odwar_selfplay::StudyGame;

use super::directory::{self, LineLocation, PLAN_FILE};
use super::error::StudyError;
use super::plan::Study;
use super::shard::Shard;

/// The maximum number of shards that a warning lists.
const MAX_LISTED_SHARDS: usize = 50;

/// An index of a study's games. It yields each game once, in the order of the plan, regardless of
/// sharding. The directories may come from an older engine, and may still be being written.
pub struct Archive {
    pub(super) study: Study,
    files: Vec<ShardFile>,
    /// For each part, sorted by game number.
    entries: Vec<Vec<Entry>>,
    duplicate_count: u64,
}

struct ShardFile {
    path: PathBuf,
    shard: Shard,
    game_count: u64,
}

#[derive(Clone, Copy)]
struct Entry {
    number: u32,
    file: u32,
    location: LineLocation,
}

/// The games and shards that are missing or duplicated.
#[derive(Default)]
pub(super) struct Completeness {
    pub missing_games: u64,
    pub missing_shards: Vec<Shard>,
    pub unfinished_shards: Vec<Shard>,
    pub duplicate_shards: Vec<Shard>,
    pub warnings: Vec<String>,
}

impl Archive {
    /// Indexes the games in `directories`.
    ///
    /// # Errors
    ///
    /// If they are not all from one study and one engine version, or a file is damaged.
    pub fn open(directories: &[impl AsRef<Path>]) -> Result<Archive, StudyError> {
        let study = read_common_study(directories)?;
        let entries = vec![Vec::new(); study.parts.len()];
        let mut archive = Archive { study, files: Vec::new(), entries, duplicate_count: 0 };
        for directory in directories {
            for path in directory::list_game_files(directory.as_ref())? {
                archive.add_file(path)?;
            }
        }
        for part in 0..archive.entries.len() {
            archive.remove_duplicates(part)?;
        }
        Ok(archive)
    }

    /// One message for each kind of missing or duplicated data.
    pub fn warnings(&self) -> Vec<String> {
        self.check_completeness().warnings
    }

    /// Maps the games of `part` with `convert`, in order. An error from `convert` is reported as
    /// damage to that line.
    pub(super) fn read_games<T>(
        &self,
        part: usize,
        convert: impl Fn(StudyGame) -> Result<T, String>,
    ) -> impl Iterator<Item = Result<T, StudyError>> {
        self.entries[part].iter().map(move |entry| {
            let path = &self.files[entry.file as usize].path;
            convert(self.read_entry(entry)?)
                .map_err(|cause| StudyError::damaged(path, entry.location.line, cause))
        })
    }

    /// [`Archive::read_games`] for every part, in the order of the plan.
    pub(super) fn read_all_games<T>(
        &self,
        convert: impl Fn(StudyGame) -> Result<T, String> + Copy,
    ) -> impl Iterator<Item = Result<T, StudyError>> {
        (0..self.entries.len()).flat_map(move |part| self.read_games(part, convert))
    }

    fn read_entry(&self, entry: &Entry) -> Result<StudyGame, StudyError> {
        let path = &self.files[entry.file as usize].path;
        let mut bytes = Vec::new();
        let mut read = || {
            let mut file = File::open(path)?;
            file.seek(SeekFrom::Start(entry.location.offset))?;
            BufReader::new(file).read_until(b'\n', &mut bytes)
        };
        read().map_err(StudyError::map_read(path))?;
        directory::parse_game(path, entry.location.line, &bytes)
    }

    fn add_file(&mut self, path: PathBuf) -> Result<(), StudyError> {
        let opened = File::open(&path).map_err(StudyError::map_read(&path))?;
        let (file, mut game_count) = (self.files.len() as u32, 0);
        let scanned =
            directory::scan_games(&path, &opened, &self.study, |part, number, location| {
                self.entries[part].push(Entry { number, file, location });
                game_count += 1;
            })?;
        self.files.extend(scanned.shard.map(|shard| ShardFile { path, shard, game_count }));
        Ok(())
    }

    fn remove_duplicates(&mut self, part: usize) -> Result<(), StudyError> {
        self.entries[part].sort_by_key(|entry| entry.number);
        for pair in self.entries[part].windows(2).filter(|pair| pair[0].number == pair[1].number) {
            if self.read_entry(&pair[0])? != self.read_entry(&pair[1])? {
                let [first, second] =
                    [0, 1].map(|index| &self.files[pair[index].file as usize].path);
                let difference = format!(
                    "its line {} should be the same game as line {} of {}, and is not",
                    pair[1].location.line,
                    pair[0].location.line,
                    first.display()
                );
                return Err(StudyError::other_study(second, difference));
            }
            self.duplicate_count += 1;
        }
        self.entries[part].dedup_by_key(|entry| entry.number);
        Ok(())
    }

    pub(super) fn check_completeness(&self) -> Completeness {
        let mut copies: BTreeMap<Shard, Vec<&ShardFile>> = BTreeMap::new();
        for file in &self.files {
            copies.entry(file.shard).or_default().push(file);
        }
        let planned = self.study.count_games();
        let missing_games =
            planned - self.entries.iter().map(|entries| entries.len() as u64).sum::<u64>();
        let shard_counts: BTreeSet<u32> = copies.keys().map(|shard| shard.count).collect();
        // A study that was sharded in two ways can be complete although neither set of shards is.
        let is_covered = missing_games == 0 && shard_counts.len() > 1;
        let list_shards = |&count| (1..=count).map(move |index| Shard { count, index });
        let all = shard_counts.iter().flat_map(list_shards);
        let missing_shards: Vec<_> =
            all.filter(|shard| !is_covered && !copies.contains_key(shard)).collect();
        let is_unfinished = |shard: &&Shard| {
            let expected_count: usize =
                self.study.parts.iter().map(|part| shard.numbers(part).len()).sum();
            missing_games > 0
                && copies[shard].iter().all(|file| file.game_count < expected_count as u64)
        };
        let unfinished_shards: Vec<_> = copies.keys().filter(is_unfinished).copied().collect();
        copies.retain(|_, files| files.len() > 1);

        let mut warnings = Vec::new();
        warnings.extend(describe_shards(&missing_shards, "missing"));
        warnings.extend(describe_shards(&unfinished_shards, "unfinished"));
        if missing_games > 0 {
            warnings.push(format!("games missing: {missing_games} of {planned}"));
        }
        for (shard, files) in copies.iter().take(MAX_LISTED_SHARDS) {
            let paths: Vec<_> = files.iter().map(|file| file.path.display().to_string()).collect();
            warnings.push(format!("shard {shard} is doubled: {}", paths.join(" and ")));
        }
        if self.duplicate_count > 0 {
            warnings.push(format!("copies of games, left out: {}", self.duplicate_count));
        }
        let duplicate_shards = copies.into_keys().collect();
        Completeness {
            missing_games,
            missing_shards,
            unfinished_shards,
            duplicate_shards,
            warnings,
        }
    }
}

fn describe_shards(shards: &[Shard], state: &str) -> Option<String> {
    let names: Vec<_> = shards.iter().take(MAX_LISTED_SHARDS).map(Shard::to_string).collect();
    let names = names.join(", ");
    match shards.len() {
        0 => None,
        1 => Some(format!("shard {names} is {state}")),
        2..=MAX_LISTED_SHARDS => Some(format!("shards {names} are {state}")),
        count => Some(format!("shards {names} and {} more are {state}", count - MAX_LISTED_SHARDS)),
    }
}

fn read_common_study(directories: &[impl AsRef<Path>]) -> Result<Study, StudyError> {
    let read_study = |directory: &Path| {
        directory.read_dir().map_err(StudyError::map_read(directory))?;
        directory::reject_search(directory)?;
        let missing_plan_error =
            || StudyError::not_a_study(directory, format!("it has no {PLAN_FILE}"));
        directory::read_plan(directory)?.ok_or_else(missing_plan_error)
    };
    let mut directories = directories.iter().map(AsRef::as_ref);
    let first =
        directories.next().ok_or(StudyError::Invalid("no directory is given".to_owned()))?;
    let study = read_study(first)?;
    for directory in directories {
        let other = read_study(directory)?;
        if let Some(difference) =
            other.compare_settings(&study).or_else(|| other.compare_game_counts(&study))
        {
            let difference = format!("{difference} as in {}", first.display());
            return Err(StudyError::other_study(directory, difference));
        }
    }
    Ok(study)
}
