//! Searches for the ruleset with the highest weighted merit, by successive halving.
//!
//! Each round is an ordinary study in its own directory, so it resumes and shards like any other.
//! This module is internal to `odwar lab search`.

mod pool;
mod space;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use odwar_rules::Rules;
use odwar_selfplay::SeriesKind;
use serde::{Deserialize, Serialize};

pub(super) use self::pool::{Candidate, CandidatePool};
pub use self::pool::{CriterionWeights, WeightOverride};
pub use self::space::{SearchSpace, VariedOption};
use super::archive::Archive;
use super::directory::{self, SEARCH_FILE};
use super::error::StudyError;
use super::plan::{Study, describe_mismatch};
use super::report::game_reader::{AdjudicationCheck, GameReader};
use super::run::Run;
use super::shard::Shard;
use super::storage;

/// The content of `search.json`. The rounds are determined by it and by their games.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Search {
    /// The settings that every round's study starts from. It has no games.
    #[serde(rename = "players")]
    pub base_study: Study,
    #[serde(rename = "taste")]
    pub objective: CriterionWeights,
    /// The rulesets of the first round.
    pub candidates: Vec<Rules>,
    /// The even games for each ruleset in the first round. The number doubles in each round.
    pub games: u32,
    pub rounds: u32,
}

/// The results of a search's finished rounds.
pub struct SearchProgress {
    pub(super) search: Search,
    pub(super) pool: CandidatePool,
    pub(super) games: u64,
    pub(super) adjudication: Option<AdjudicationCheck>,
    /// The missing data of the unfinished round.
    pub(super) warnings: Vec<String>,
    directory: PathBuf,
}

impl Search {
    /// Creates `directory`, or resumes this search in it.
    ///
    /// # Errors
    ///
    /// If `directory` has a study or another search, is damaged, or cannot be written.
    pub fn open(&self, directory: &Path) -> Result<SearchProgress, StudyError> {
        if let Some(message) = self.find_error() {
            return Err(StudyError::Invalid(message));
        }
        if directory::read_plan(directory)?.is_some() {
            return Err(StudyError::other_study(directory, "it is no search".to_owned()));
        }
        std::fs::create_dir_all(directory).map_err(StudyError::map_write(directory))?;
        storage::write_versioned(&directory.join(SEARCH_FILE), self, false)?;
        let difference = Search::read(directory)?.and_then(|saved| saved.find_difference(self));
        match difference {
            Some(difference) => Err(StudyError::other_study(directory, difference)),
            None => SearchProgress::load(self.clone(), directory),
        }
    }

    fn read(directory: &Path) -> Result<Option<Search>, StudyError> {
        let path = directory.join(SEARCH_FILE);
        let Some(file) = storage::read_versioned::<Search>(&path)? else { return Ok(None) };
        let search = file.content;
        search
            .find_error()
            .map_or(Ok(Some(search)), |message| Err(StudyError::not_a_study(&path, message)))
    }

    fn find_error(&self) -> Option<String> {
        let Some(first) = self.candidates.first() else {
            return Some("it has no readings to choose among".to_owned());
        };
        let last_games = 2u32.checked_pow(self.rounds.wrapping_sub(1));
        let last_games = last_games.and_then(|factor| factor.checked_mul(self.games));
        match () {
            _ if self.candidates.iter().any(|rules| rules.variant() != first.variant()) => {
                Some("its readings are not all of one game".to_owned())
            }
            _ if last_games.is_none_or(|games| games > Study::MAX_GAMES) => {
                Some("it has no rounds, or too many games in its last".to_owned())
            }
            _ => self
                .objective
                .find_error()
                .or_else(|| self.plan_round(1, &self.candidates).find_error()),
        }
    }

    fn find_difference(&self, expected: &Search) -> Option<String> {
        let other = |setting_name: &str, differs: bool| {
            differs.then(|| format!("it has other {setting_name}"))
        };
        (self.base_study.compare_settings(&expected.base_study))
            .or_else(|| other("readings to choose among", self.candidates != expected.candidates))
            .or_else(|| other("weights or another cost", self.objective != expected.objective))
            .or_else(|| describe_mismatch("number of games", self.games, expected.games))
            .or_else(|| describe_mismatch("number of rounds", self.rounds, expected.rounds))
    }

    /// The study of `round`, counted from 1. Each round has its own seed, so that its games are
    /// new.
    fn plan_round(&self, round: u32, entrants: &[Rules]) -> Study {
        let (mut study, games) = (self.base_study.clone(), self.games << (round - 1));
        study.conditions.seed ^= u64::from(round) << 40;
        for &rules in entrants {
            study.add_ruleset(rules, games);
            if self.objective.has_skill_weight() {
                study.add_skill_games(rules, games.div_ceil(2));
            }
        }
        study
    }
}

impl SearchProgress {
    /// Reads the search in `directory`, which may be from an older engine. `None` if there is no
    /// search.
    pub fn read(directory: &Path) -> Result<Option<SearchProgress>, StudyError> {
        Search::read(directory)?.map(|search| SearchProgress::load(search, directory)).transpose()
    }

    fn load(search: Search, directory: &Path) -> Result<SearchProgress, StudyError> {
        let (pool, directory) =
            (CandidatePool::new(&search.candidates, search.objective), directory.to_owned());
        let mut progress = SearchProgress {
            search,
            pool,
            games: 0,
            adjudication: None,
            warnings: Vec::new(),
            directory,
        };
        while progress.advance()? {}
        Ok(progress)
    }

    /// The round to play next, from 1, or `None` if all are finished.
    pub fn current_round(&self) -> Option<u32> {
        Some(self.pool.rounds + 1).filter(|&round| round <= self.search.rounds)
    }

    pub fn count_entrants(&self) -> usize {
        self.pool.select_entrants().len()
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub fn open_run(&self, shard: Shard) -> Result<Run, StudyError> {
        let (directory, study) = self.plan_next_round();
        Run::open(&directory, &study, shard)
    }

    /// Adds the current round to the results if all its games are present, and returns whether they
    /// were.
    pub fn advance(&mut self) -> Result<bool, StudyError> {
        self.warnings.clear();
        let Some((directory, study)) = self.current_round().map(|_| self.plan_next_round()) else {
            return Ok(false);
        };
        if directory::read_plan(&directory)?.is_none() {
            return Ok(false);
        }
        let archive = Archive::open(&[&directory])?;
        let saved = &archive.study;
        if let Some(difference) =
            saved.compare_settings(&study).or_else(|| saved.compare_game_counts(&study))
        {
            return Err(StudyError::other_study(&directory, difference));
        }
        let completeness = archive.check_completeness();
        if completeness.missing_games > 0 {
            self.warnings = completeness.warnings;
            return Ok(false);
        }
        let games = GameReader::new(&archive)?;
        for rules in self.pool.select_entrants() {
            for kind in [SeriesKind::Even, SeriesKind::Skill] {
                games.for_each_game(study.build_series(kind, rules), |game| {
                    self.pool.add(rules, &game.stats)
                })?;
            }
        }
        if let Some(check) = games.check {
            self.adjudication.get_or_insert_default().merge(check);
        }
        self.games += study.count_games();
        self.pool.end_round();
        Ok(true)
    }

    fn plan_next_round(&self) -> (PathBuf, Study) {
        let round = self.pool.rounds + 1;
        let study = self.search.plan_round(round, &self.pool.select_entrants());
        (self.directory.join(format!("round-{round}")), study)
    }
}
