//! Aggregates the measures over games.

use std::collections::BTreeSet;

use odwar_stats::{Estimate, RunningSums};
use serde::{Deserialize, Serialize};

use crate::game_stats::GameStats;
use crate::measure::{Measure, ValueRange};

#[derive(Clone, Debug, Default)]
pub struct MeasureSums {
    sums: [RunningSums; Measure::ALL.len()],
    /// For each measure, the number of its games that duplicate an earlier one.
    duplicate_counts: [u64; Measure::ALL.len()],
    game_keys: BTreeSet<u64>,
}

/// The game counts and the estimates of one ruleset.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MeasureSummary {
    /// The number of games between equal players.
    pub games: u64,
    /// The number of those that duplicate another after the opening.
    pub duplicate_games: u64,
    /// The sample size of the confidence intervals.
    pub independent_games: u64,
    pub skill_games: u64,
    /// In the order of [`Measure::ALL`].
    estimates: Vec<Option<Estimate>>,
}

impl MeasureSums {
    pub fn add(&mut self, stats: &GameStats) {
        let is_duplicate = stats.game_key.is_some_and(|key| !self.game_keys.insert(key));
        for &(measure, value) in &stats.values {
            self.sums[measure as usize].add(value);
            self.duplicate_counts[measure as usize] += u64::from(is_duplicate);
        }
    }

    pub fn get(&self, measure: Measure) -> RunningSums {
        self.sums[measure as usize]
    }

    /// Duplicate games count in the means, but not in the sample size of the intervals.
    pub fn summarize(&self) -> MeasureSummary {
        let estimate = |&measure: &Measure| {
            let all = self.get(measure);
            let sums = all.rescale_to_count(all.count - self.duplicate_counts[measure as usize]);
            match measure.range() {
                ValueRange::Binary => sums.estimate_proportion(),
                ValueRange::UnitInterval => sums.estimate_unit_mean(),
                ValueRange::NonNegative => sums.estimate_nonnegative_mean(),
            }
        };
        let games = self.get(Measure::DrawRate).count;
        let duplicate_games = self.duplicate_counts[Measure::DrawRate as usize];
        MeasureSummary {
            games,
            duplicate_games,
            independent_games: games - duplicate_games,
            skill_games: self.get(Measure::SkillScore).count,
            estimates: Measure::ALL.iter().map(estimate).collect(),
        }
    }
}

impl MeasureSummary {
    /// `None` if `measure` applies to no game.
    pub fn estimate(&self, measure: Measure) -> Option<Estimate> {
        *self.estimates.get(measure as usize)?
    }

    /// The headline measures that differ significantly. Each is tested at 99%, so that the five
    /// tests together have a false-positive rate of about 5%.
    pub fn find_differences(&self, other: &MeasureSummary) -> Vec<Measure> {
        const Z_99: f64 = 2.575_829;
        let differs = |&measure: &Measure| {
            let both = self.estimate(measure).zip(other.estimate(measure));
            both.is_some_and(|(left, right)| left.compare(right, Z_99).is_ne())
        };
        Measure::HEADLINE.into_iter().filter(differs).collect()
    }
}
