//! Estimates the effect of each option by linear regression over a sweep.

use odwar_rules::Rules;
use odwar_selfplay::{GameStats, Measure, Series, SweptOption};
use odwar_stats::{Estimate, Z_95, get_normal_quantile};
use serde::{Deserialize, Serialize};

use crate::regression::{Fit, Link, Sample};

/// The regression's outcomes: measures that have a value in every game.
pub(crate) const MEASURES: [Measure; 5] = [
    Measure::DrawRate,
    Measure::FirstMoverScore,
    Measure::MeanPlies,
    Measure::LeadChanges,
    Measure::OrdinaryBranching,
];

/// The games that a value and the default both need for the effect to be estimated.
const MIN_GAMES: u64 = 10;

#[derive(Serialize, Deserialize)]
pub(crate) struct Sweep {
    pub series: Series,
    pub games: usize,
    pub effects: Vec<Effect>,
}

/// The effect of `value` relative to `default`, averaged over all other options.
#[derive(Serialize, Deserialize)]
pub(crate) struct Effect {
    pub option: String,
    pub value: String,
    #[serde(rename = "usual")]
    pub default: String,
    pub games: u64,
    /// One for each of [`MEASURES`].
    pub changes: Vec<Option<Change>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Change {
    pub estimate: Estimate,
    /// Whether it is significant after the Bonferroni correction for all effects.
    #[serde(rename = "is_clear")]
    pub is_significant: bool,
}

pub(crate) struct SweepAccumulator {
    series: Series,
    effects: Vec<Effect>,
    /// For each game, an indicator for each effect, and a 1 for the intercept.
    rows: Vec<i8>,
    outcomes: Vec<[f64; MEASURES.len()]>,
}

impl SweepAccumulator {
    pub fn new<'a>(
        series: Series,
        options: impl Iterator<Item = &'a SweptOption>,
    ) -> SweepAccumulator {
        let mut effects = Vec::new();
        for SweptOption { option, values, .. } in options {
            effects.extend(values[1..].iter().map(|value| Effect {
                option: option.clone(),
                value: value.clone(),
                default: values[0].clone(),
                games: 0,
                changes: Vec::new(),
            }));
        }
        SweepAccumulator { series, effects, rows: Vec::new(), outcomes: Vec::new() }
    }

    pub fn add(&mut self, rules: Rules, stats: &GameStats) {
        for effect in &mut self.effects {
            let applies = rules.get(&effect.option).as_ref() == Some(&effect.value);
            effect.games += u64::from(applies);
            self.rows.push(applies.into());
        }
        self.rows.push(1);
        self.outcomes.push(MEASURES.map(|measure| stats.get(measure).unwrap_or_default()));
    }

    pub fn fit_effects(self) -> Sweep {
        let SweepAccumulator { series, mut effects, rows, outcomes } = self;
        let (effect_count, games) = (effects.len(), outcomes.len());
        let is_sampled = |effect: &Effect| {
            let same_option = effects.iter().filter(|other| other.option == effect.option);
            let default_count = games as u64 - same_option.map(|other| other.games).sum::<u64>();
            effect.games.min(default_count) >= MIN_GAMES
        };
        let sampled: Vec<bool> = effects.iter().map(is_sampled).collect();
        for measure in 0..MEASURES.len() {
            let games = rows.chunks(effect_count + 1).zip(&outcomes);
            let samples: Vec<_> =
                games.map(|(rows, values)| Sample { rows, outcome: values[measure] }).collect();
            let fit = Fit::new(Link::Linear, effect_count + 1, &samples);
            for (column, effect) in effects.iter_mut().enumerate() {
                effect.changes.push(fit.as_ref().filter(|_| sampled[column]).map(|fit| {
                    let estimate = fit.estimate(column);
                    // For a constant outcome, the estimate and its margin are both rounding noise.
                    let margin = (estimate.high - estimate.value).max(2e-5);
                    let z = get_normal_quantile(0.025 / effect_count as f64);
                    Change { estimate, is_significant: estimate.value.abs() > margin * z / Z_95 }
                }));
            }
        }
        Sweep { series, games, effects }
    }
}
