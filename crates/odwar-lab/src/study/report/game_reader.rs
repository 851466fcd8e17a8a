//! Reads and measures a study's games. The length of an adjudicated game is extrapolated.

use std::collections::HashMap;

use odwar_rules::Rules;
use odwar_selfplay::{Adjudication, GameStats, Series};
use odwar_stats::RunningSums;
use serde::{Deserialize, Serialize};

use crate::study::archive::Archive;
use crate::study::error::StudyError;

pub(crate) struct MeasuredGame {
    pub number: u32,
    pub rules: Rules,
    pub ending: String,
    pub stats: GameStats,
}

/// The validation of adjudication by the control games. The field names are stored, and appear in
/// the JSON report.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct AdjudicationCheck {
    /// The number of adjudicated games.
    pub ended: u64,
    /// The number of control games that would have been adjudicated, and their plies after that
    /// point.
    pub checked: u64,
    pub further_plies: u64,
    /// The rules of each of those whose final result was different.
    pub overturned: Vec<Rules>,
}

impl AdjudicationCheck {
    pub fn merge(&mut self, other: AdjudicationCheck) {
        self.ended += other.ended;
        self.checked += other.checked;
        self.further_plies += other.further_plies;
        self.overturned.extend(other.overturned);
    }
}

pub(crate) struct GameReader<'a> {
    archive: &'a Archive,
    /// For each kind of adjudication, the extra plies of the control games: by series, and in total
    /// under `None`.
    extra_plies: HashMap<(Adjudication, Option<Series>), RunningSums>,
    /// `None` if the study has no adjudication.
    pub check: Option<AdjudicationCheck>,
}

impl<'a> GameReader<'a> {
    pub fn new(archive: &'a Archive) -> Result<GameReader<'a>, StudyError> {
        let mut reader = GameReader { archive, extra_plies: Default::default(), check: None };
        if !archive.study.conditions.has_adjudication() {
            return Ok(reader);
        }
        let check = reader.check.insert(AdjudicationCheck::default());
        for game in archive.read_all_games(Ok) {
            let game = game?;
            check.ended += u64::from(Adjudication::from_name(&game.ending).is_some());
            let Some(prediction) = &game.prediction else { continue };
            let plies = game.choices.len() + game.scores.len();
            let extra_ply_count = (plies as u32).saturating_sub(prediction.plies);
            for series in [Some(game.series), None] {
                let sums = reader.extra_plies.entry((prediction.by, series)).or_default();
                sums.add(extra_ply_count.into());
            }
            check.checked += 1;
            check.further_plies += u64::from(extra_ply_count);
            check.overturned.extend((prediction.result != game.result).then(|| game.rules()));
        }
        Ok(reader)
    }

    pub fn for_each_game(
        &self,
        series: Series,
        mut on_game: impl FnMut(MeasuredGame),
    ) -> Result<(), StudyError> {
        let Some(part) = self.archive.study.find_part(&series) else { return Ok(()) };
        let mut games = self.archive.read_games(part, |game| {
            let mut stats = GameStats::from_game(&game)?;
            if let Some(adjudication) = Adjudication::from_name(&game.ending) {
                stats.add_plies(self.estimate_extra_plies(series, adjudication));
            }
            let (number, rules) = (game.number, game.rules());
            Ok(MeasuredGame { number, rules, ending: game.ending, stats })
        });
        games.try_for_each(|game| game.map(&mut on_game))
    }

    /// The expected number of plies after adjudication. A series may have few control games, so the
    /// study's mean is added as one more observation.
    fn estimate_extra_plies(&self, series: Series, adjudication: Adjudication) -> f64 {
        let sums = |key| self.extra_plies.get(&(adjudication, key)).copied().unwrap_or_default();
        let (own, all) = (sums(Some(series)), sums(None));
        (own.total + all.total / all.count.max(1) as f64) / (own.count + 1) as f64
    }
}
