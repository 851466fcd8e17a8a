//! The parameters of a study's games, and each game's random number generator.

use odwar_rules::{Position, RuleOption, Rules, Variant};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::checksum::compute_checksum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SeriesKind {
    /// Equal players.
    Even,
    /// One player searches fewer nodes: the first mover, in games with an even number.
    Skill,
    /// Equal players, with a few pieces missing from each side.
    Odds,
    /// Equal players, with every option sampled at random.
    Sweep,
}

impl SeriesKind {
    /// The name in stored data.
    pub const fn name(self) -> &'static str {
        match self {
            SeriesKind::Even => "even",
            SeriesKind::Skill => "skill",
            SeriesKind::Odds => "odds",
            SeriesKind::Sweep => "sweep",
        }
    }
}

/// Games that differ only in their number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Series {
    pub kind: SeriesKind,
    /// In a sweep, the game's default preset.
    pub rules: Rules,
    /// The node limit of each search.
    pub nodes: u32,
    /// The deficit, in centipawns, at which a player prefers a draw.
    pub contempt: i32,
}

impl Series {
    /// The contempt with which the app plays for a win.
    pub const DEFAULT_CONTEMPT: i32 = 200;

    /// The node limit of the weaker player in skill games.
    pub const fn get_shallow_nodes(nodes: u32) -> u32 {
        nodes.div_ceil(4)
    }

    /// A checksum of the kind and the canonical rule string. It seeds the games and assigns them to
    /// shards. It excludes nodes and contempt, so that all players get the same openings.
    pub fn key(&self) -> u64 {
        let default = self.rules.variant().default_rules();
        let canonical = self.rules.settings().fold(default, |rules, (option, value)| {
            rules.with(option.name, &value).expect("a value of the same game")
        });
        compute_checksum(format!("{} {canonical}", self.kind.name()))
    }
}

/// An option that a sweep varies. A study stores the list, so that options added in a later release
/// do not change its games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SweptOption {
    #[serde(rename = "game")]
    pub variant: Variant,
    pub option: String,
    /// The values, which are sampled uniformly. The first is the default.
    pub values: Vec<String>,
}

impl SweptOption {
    /// All values of `option`. A numeric option has its default and half of its default.
    pub fn from_option(option: &RuleOption) -> SweptOption {
        let values = match option.numbers {
            Some(range) => vec![range.default.to_string(), (range.default / 2).to_string()],
            None => option.values.iter().map(|value| value.name.to_owned()).collect(),
        };
        SweptOption { variant: option.variant, option: option.name.to_owned(), values }
    }

    pub fn list_all(variant: Variant) -> Vec<SweptOption> {
        variant.options().iter().map(SweptOption::from_option).collect()
    }
}

/// The settings that all games of a study share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Conditions {
    pub seed: u64,
    /// The start FEN, unless it is the default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub swept: Vec<SweptOption>,
    /// The sustained lead, in centipawns, at which the other side resigns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resign: Option<u32>,
    /// The file names of the tablebases that adjudicate games.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<String>,
}

impl Conditions {
    pub fn new(seed: u64) -> Conditions {
        Conditions { seed, start: None, swept: Vec::new(), resign: None, tables: Vec::new() }
    }

    pub fn has_adjudication(&self) -> bool {
        self.resign.is_some() || !self.tables.is_empty()
    }

    /// The start position under `rules`.
    ///
    /// # Errors
    ///
    /// A description of the cause, if `rules` is not a two-player game, or the start is invalid or
    /// terminal.
    pub fn get_start(&self, rules: Rules) -> Result<Position, String> {
        rules.require_two_players().map_err(|error| error.to_string())?;
        let Some(fen) = &self.start else { return Ok(Position::start(rules)) };
        let start = Position::from_fen(rules, fen).map_err(|error| error.to_string())?;
        match start.outcome() {
            Some(outcome) => Err(format!("the game is already over ({})", outcome.reason)),
            None => Ok(start),
        }
    }

    pub fn list_swept_options(&self, variant: Variant) -> impl Iterator<Item = &SweptOption> {
        self.swept.iter().filter(move |swept| swept.variant == variant)
    }
}

/// The random number generator of one game.
pub(crate) struct GameRng(ChaCha8Rng);

impl GameRng {
    /// The limit on attempts in rejection sampling.
    pub const MAX_ATTEMPTS: usize = 100;

    pub fn new(seed: u64, series: &Series, number: u32) -> GameRng {
        let words = [seed, series.key(), number.into(), 0].map(u64::to_le_bytes);
        GameRng(ChaCha8Rng::from_seed(std::array::from_fn(|index| words[index / 8][index % 8])))
    }

    /// `items` must not be empty.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[(self.0.next_u64() % items.len() as u64) as usize]
    }

    /// Samples rules under which the start position is playable.
    pub fn sample_rules(&mut self, conditions: &Conditions, default: Rules) -> Rules {
        let sample = |_| {
            conditions.list_swept_options(default.variant()).fold(default, |rules, swept| {
                let value = self.pick(&swept.values);
                rules.with(&swept.option, value).expect("the swept values were checked")
            })
        };
        let mut samples = (0..GameRng::MAX_ATTEMPTS).map(sample);
        samples.find(|&rules| conditions.get_start(rules).is_ok()).unwrap_or(default)
    }
}
