//! The list of a study's games.

use std::path::{Path, PathBuf};

use odwar_rules::{Position, Rules, Variant};
use odwar_selfplay::{Conditions, Series, SeriesKind, SweptOption, get_engine_version};
use serde::{Deserialize, Serialize};

use super::error::StudyError;

/// The settings and the games of a study. Rule strings with equal options share their games.
///
/// A game depends only on the seed, the start, its kind, its rules, its players and its number. It
/// does not depend on the study's other games, or on where it is played.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Study {
    pub(super) engine: String,
    #[serde(flatten)]
    pub(super) conditions: Conditions,
    pub(super) nodes: u32,
    pub(super) contempt: i32,
    #[serde(rename = "readings")]
    pub(super) rulesets: Vec<Rules>,
    pub(super) parts: Vec<Part>,
    /// The local directory of the tablebases in `conditions.tables`.
    #[serde(skip)]
    pub(super) tables_directory: Option<PathBuf>,
}

/// Games 1 to `games` of one series.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Part {
    #[serde(flatten)]
    pub series: Series,
    pub games: u32,
}

impl Study {
    /// The contempt with which the app plays for a win.
    pub const DEFAULT_CONTEMPT: i32 = Series::DEFAULT_CONTEMPT;
    /// The maximum absolute contempt.
    pub const MAX_CONTEMPT: i32 = 2000;
    /// The maximum number of games in one series.
    pub const MAX_GAMES: u32 = 100_000_000;

    /// Creates an empty study. Each search has a limit of `nodes`, and a player prefers a draw when
    /// behind by `contempt` centipawns.
    pub fn new(seed: u64, nodes: u32, contempt: i32) -> Study {
        let (engine, conditions) = (get_engine_version().to_owned(), Conditions::new(seed));
        let (rulesets, parts) = (Vec::new(), Vec::new());
        Study { engine, conditions, nodes, contempt, rulesets, parts, tables_directory: None }
    }

    /// Starts every game from `start`. Only its FEN is stored, so it applies under every ruleset.
    pub fn set_start(&mut self, start: &Position) {
        self.conditions.start = Some(start.fen());
    }

    /// Adjudicates a game once both players have scored one side at least `lead` centipawns ahead
    /// for three moves each. One game in eight is played to its end as a control.
    pub fn set_resignation(&mut self, lead: u32) {
        self.conditions.resign = Some(lead.max(1));
    }

    /// Adjudicates games by the tablebases in `directory`, with the same control games.
    ///
    /// # Errors
    ///
    /// If `directory` cannot be read, or has no tablebase files.
    pub fn set_tables(&mut self, directory: &Path) -> Result<(), StudyError> {
        let names = super::storage::list_file_names(directory, |name| name.ends_with(".odtb"))?;
        if names.is_empty() {
            return Err(StudyError::Invalid(format!("{} holds no tables", directory.display())));
        }
        (self.conditions.tables, self.tables_directory) = (names, Some(directory.to_owned()));
        Ok(())
    }

    /// Adds a ruleset to the report, with `games` games between equal players.
    pub fn add_ruleset(&mut self, rules: Rules, games: u32) {
        self.register_ruleset(rules);
        self.add(self.build_series(SeriesKind::Even, rules), games);
    }

    /// Adds games against a search with a quarter of the nodes, which measure the effect of skill.
    /// An odd `games` is rounded up, so that each player moves first equally often.
    pub fn add_skill_games(&mut self, rules: Rules, games: u32) {
        self.register_ruleset(rules);
        self.add(self.build_series(SeriesKind::Skill, rules), games.saturating_add(games % 2));
    }

    /// Adds games from unbalanced start positions, which measure the piece values.
    pub fn add_odds_games(&mut self, rules: Rules, games: u32) {
        self.register_ruleset(rules);
        self.add(self.build_series(SeriesKind::Odds, rules), games);
    }

    /// Adds games with every option sampled at random, which measure the effect of each option.
    pub fn add_sweep(&mut self, variant: Variant, games: u32, nodes: u32) {
        self.add_swept_options(&SweptOption::list_all(variant));
        let series = self.build_series(SeriesKind::Sweep, variant.default_rules());
        self.add(Series { nodes, ..series }, games);
    }

    /// Adds a robustness check: even games with `nodes`, with `contempt`, and with both.
    pub fn add_check(&mut self, rules: Rules, games: u32, nodes: u32, contempt: i32) {
        self.add_player_variations(
            self.build_series(SeriesKind::Even, rules),
            games,
            nodes,
            contempt,
        );
    }

    /// Adds skill games for the same three player settings as [`Study::add_check`].
    pub fn add_check_skill_games(&mut self, rules: Rules, games: u32, nodes: u32, contempt: i32) {
        let games = games.saturating_add(games % 2);
        self.add_player_variations(
            self.build_series(SeriesKind::Skill, rules),
            games,
            nodes,
            contempt,
        );
    }

    fn add_player_variations(&mut self, default: Series, games: u32, nodes: u32, contempt: i32) {
        self.register_ruleset(default.rules);
        for (nodes, contempt) in [(self.nodes, contempt), (nodes, self.contempt), (nodes, contempt)]
        {
            let series = Series { nodes, contempt, ..default };
            if series != default {
                self.add(series, games);
            }
        }
    }

    pub fn count_games(&self) -> u64 {
        self.parts.iter().map(|part| u64::from(part.games)).sum()
    }

    /// A series with the study's default nodes and contempt.
    pub(super) fn build_series(&self, kind: SeriesKind, rules: Rules) -> Series {
        Series { kind, rules, nodes: self.nodes, contempt: self.contempt }
    }

    pub(super) fn find_part(&self, series: &Series) -> Option<usize> {
        self.parts.iter().position(|part| part.series == *series)
    }

    /// Adds the rulesets and the games of `other` that this study lacks.
    pub(super) fn merge(&mut self, other: &Study) {
        self.add_swept_options(&other.conditions.swept);
        other.rulesets.iter().for_each(|&rules| self.register_ruleset(rules));
        other.parts.iter().for_each(|part| self.add(part.series, part.games));
    }

    /// Describes the first invalid setting.
    pub(super) fn find_error(&self) -> Option<String> {
        let contempt_range = -Study::MAX_CONTEMPT..=Study::MAX_CONTEMPT;
        let find_part_error = |(index, Part { series, games }): (usize, &Part)| {
            let problem = match () {
                _ if series.nodes == 0 => "have no nodes to search",
                _ if !contempt_range.contains(&series.contempt) => "have too great a contempt",
                _ if !(1..=Study::MAX_GAMES).contains(games) => "are none, or too many",
                _ if self.find_part(series) != Some(index) => "are listed twice",
                _ => return None,
            };
            Some(format!("its {} {problem}", describe_series(series)))
        };
        let is_empty = self.parts.is_empty().then(|| "it has no games".to_owned());
        is_empty
            .or_else(|| self.parts.iter().enumerate().find_map(find_part_error))
            .or_else(|| self.parts.iter().find_map(|part| self.find_start_error(part.series.rules)))
            .or_else(|| self.conditions.swept.iter().find_map(find_sweep_error))
    }

    fn find_start_error(&self, rules: Rules) -> Option<String> {
        if let Err(error) = rules.require_two_players() {
            return Some(error.to_string());
        }
        let cause = self.conditions.get_start(rules).err()?;
        Some(format!("no game under {rules} can begin from its start: {cause}"))
    }

    /// Describes the first setting that differs from `expected`, ignoring the list of games.
    pub(super) fn compare_settings(&self, expected: &Study) -> Option<String> {
        compare_conditions(&self.engine, &self.conditions, expected)
            .or_else(|| describe_mismatch("number of nodes", self.nodes, expected.nodes))
            .or_else(|| describe_mismatch("contempt", self.contempt, expected.contempt))
    }

    /// Describes the first series whose game count differs from `expected`.
    pub(super) fn compare_game_counts(&self, expected: &Study) -> Option<String> {
        let games = |study: &Study, series| {
            study.find_part(series).map_or(0, |index| study.parts[index].games)
        };
        self.parts.iter().chain(&expected.parts).find_map(|Part { series, .. }| {
            let setting_name = format!("number of {}", describe_series(series));
            describe_mismatch(&setting_name, games(self, series), games(expected, series))
        })
    }

    /// Ignores a game that already has swept options, so that all its games sample the same ones.
    fn add_swept_options(&mut self, options: &[SweptOption]) {
        let is_new = |swept: &&SweptOption| {
            self.conditions.list_swept_options(swept.variant).next().is_none()
        };
        let added: Vec<SweptOption> = options.iter().filter(is_new).cloned().collect();
        self.conditions.swept.extend(added);
    }

    fn register_ruleset(&mut self, rules: Rules) {
        let has_same_rule_string =
            |known: &Rules| *known == rules && known.preset() == rules.preset();
        if !self.rulesets.iter().any(has_same_rule_string) {
            self.rulesets.push(rules);
        }
    }

    fn add(&mut self, series: Series, games: u32) {
        match self.find_part(&series) {
            Some(index) => self.parts[index].games = self.parts[index].games.max(games),
            None if games > 0 => self.parts.push(Part { series, games }),
            None => {}
        }
    }
}

fn find_sweep_error(SweptOption { variant, option, values }: &SweptOption) -> Option<String> {
    let find_value_error = |value: &String| variant.default_rules().with(option, value).err();
    let cause = values.iter().find_map(find_value_error).map(|error| error.to_string());
    let cause = cause.or_else(|| values.is_empty().then(|| "it has no values".to_owned()))?;
    Some(format!("its sweep cannot vary {option:?}: {cause}"))
}

/// Describes the first of the engine version, seed, start and adjudication that differs from
/// `expected`.
pub(super) fn compare_conditions(
    engine: &str,
    actual: &Conditions,
    expected: &Study,
) -> Option<String> {
    let list_settings = |engine: &str, conditions: &Conditions| {
        [
            ("engine version", engine.to_owned()),
            ("seed", conditions.seed.to_string()),
            ("start", conditions.start.as_deref().unwrap_or("the usual array").to_owned()),
            (
                "lead for resigning",
                conditions.resign.map_or("none".into(), |lead| lead.to_string()),
            ),
            ("list of tables", format!("[{}]", conditions.tables.join(" "))),
        ]
        .map(|(name, value)| (name, value.escape_debug().to_string()))
    };
    std::iter::zip(
        list_settings(engine, actual),
        list_settings(&expected.engine, &expected.conditions),
    )
    .find_map(|((name, actual), (_, expected))| describe_mismatch(name, actual, expected))
}

pub(super) fn describe_mismatch<T: PartialEq + std::fmt::Display>(
    setting_name: &str,
    actual: T,
    expected: T,
) -> Option<String> {
    (actual != expected).then(|| format!("its {setting_name} is {actual}, not {expected}"))
}

pub(super) fn describe_series(Series { kind, rules, nodes, contempt }: &Series) -> String {
    format!("{} games of {rules} ({nodes} nodes, contempt {contempt})", kind.name())
}
