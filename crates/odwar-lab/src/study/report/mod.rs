//! Computes a study's report from its games.

pub(super) mod effects;
pub(super) mod game_reader;
pub(super) mod marks;
mod piece_values;
pub(super) mod ranking;
pub(super) mod robustness;
pub(super) mod ruleset;
#[cfg(test)]
mod tests;

use odwar_rules::{Rules, Variant};
use odwar_selfplay::{MeasureSums, Series, SeriesKind};
use serde::{Deserialize, Serialize};

use self::effects::{Sweep, SweepAccumulator};
use self::game_reader::{AdjudicationCheck, GameReader};
use self::ranking::Ranking;
use self::robustness::{Robustness, RobustnessCell};
use self::ruleset::{RulesetAccumulator, RulesetStats};
use super::archive::{Archive, Completeness};
use super::error::StudyError;
use super::plan::Study;

/// The results of a study, which can be formatted as text, Markdown, HTML, CSV or JSON.
pub struct Report {
    pub(super) about: StudyInfo,
    pub(super) completeness: Completeness,
    /// In the order of the plan.
    pub(super) rulesets: Vec<RulesetStats>,
    /// One for each game that has rulesets.
    pub(super) rankings: Vec<Ranking>,
    pub(super) sweeps: Vec<Sweep>,
    pub(super) robustness: Robustness,
}

/// The statistics from which a report is computed. This is the format of `published.json`.
#[derive(Serialize, Deserialize)]
pub(super) struct StudyMeasurements {
    about: StudyInfo,
    #[serde(rename = "readings")]
    rulesets: Vec<RulesetStats>,
    sweeps: Vec<Sweep>,
    /// Only those whose players differ from the study's default.
    cells: Vec<RobustnessCell>,
}

/// The study's settings, and the number of games that were found.
#[derive(Serialize, Deserialize)]
pub(super) struct StudyInfo {
    pub engine: String,
    pub seed: u64,
    pub start: Option<String>,
    pub nodes: u32,
    pub contempt: i32,
    pub games: u64,
    #[serde(rename = "shortcuts")]
    pub adjudication: Option<AdjudicationCheck>,
}

impl StudyMeasurements {
    pub fn from_archive(archive: &Archive) -> Result<StudyMeasurements, StudyError> {
        let (study, reader) = (&archive.study, GameReader::new(archive)?);
        let rulesets = study.rulesets.iter().map(|&rules| measure_ruleset(study, &reader, rules));
        let rulesets: Vec<RulesetStats> = rulesets.collect::<Result<_, _>>()?;
        let (mut sweeps, mut cells) = (Vec::new(), Vec::new());
        for series in study.parts.iter().map(|part| part.series) {
            if series.kind == SeriesKind::Sweep {
                let options = study.conditions.list_swept_options(series.rules.variant());
                let mut games = SweepAccumulator::new(series, options);
                reader.for_each_game(series, |game| games.add(game.rules, &game.stats))?;
                sweeps.push(games.fit_effects());
            } else if series.kind == SeriesKind::Even
                && series != study.build_series(SeriesKind::Even, series.rules)
            {
                let mut sums = MeasureSums::default();
                for kind in [SeriesKind::Even, SeriesKind::Skill] {
                    reader
                        .for_each_game(Series { kind, ..series }, |game| sums.add(&game.stats))?;
                }
                let players = (series.nodes, series.contempt);
                let summary = sums.summarize();
                cells.push(RobustnessCell { rules: series.rules, players, summary });
            }
        }
        let about = StudyInfo {
            engine: study.engine.clone(),
            seed: study.conditions.seed,
            start: study.conditions.start.clone(),
            nodes: study.nodes,
            contempt: study.contempt,
            games: study.count_games() - archive.check_completeness().missing_games,
            adjudication: reader.check,
        };
        Ok(StudyMeasurements { about, rulesets, sweeps, cells })
    }

    pub fn into_report(self, completeness: Completeness) -> Report {
        let StudyMeasurements { about, rulesets, sweeps, cells } = self;
        let rank = |variant| Ranking::new(variant, &rulesets);
        let rankings = Variant::ALL.into_iter().filter_map(rank).collect();
        let robustness = Robustness::new((about.nodes, about.contempt), &rulesets, cells);
        Report { about, completeness, rulesets, rankings, sweeps, robustness }
    }
}

impl Report {
    /// Replays and measures every game.
    ///
    /// # Errors
    ///
    /// If a game is unreadable or illegal.
    pub fn new(archive: &Archive) -> Result<Report, StudyError> {
        Ok(StudyMeasurements::from_archive(archive)?.into_report(archive.check_completeness()))
    }

    /// The rulesets of `variant`, by descending merit under the default weights.
    pub fn ranking(&self, variant: Variant) -> Vec<Rules> {
        let rankings = self.rankings.iter().filter(|ranking| ranking.variant == variant);
        let entries = rankings.flat_map(|ranking| &ranking.entries);
        entries.map(|entry| self.rulesets[entry.ruleset_index].rules).collect()
    }

    /// The other rulesets of the same game that do not differ significantly in any headline
    /// measure.
    pub(super) fn list_indistinguishable(&self, ruleset: &RulesetStats) -> Vec<Rules> {
        let is_indistinguishable = |other: &&RulesetStats| {
            !std::ptr::eq(*other, ruleset)
                && other.rules.variant() == ruleset.rules.variant()
                && other.summary.find_differences(&ruleset.summary).is_empty()
        };
        self.rulesets.iter().filter(is_indistinguishable).map(|other| other.rules).collect()
    }
}

fn measure_ruleset(
    study: &Study,
    reader: &GameReader,
    rules: Rules,
) -> Result<RulesetStats, StudyError> {
    let series = |kind| study.build_series(kind, rules);
    let mut games = RulesetAccumulator::new(rules);
    reader.for_each_game(series(SeriesKind::Even), |game| {
        games.add_even(game.number, &game.ending, &game.stats)
    })?;
    reader.for_each_game(series(SeriesKind::Skill), |game| games.add(game.number, &game.stats))?;
    reader.for_each_game(series(SeriesKind::Odds), |game| games.add_odds(&game.stats))?;
    Ok(games.finish())
}
