//! The criteria that rank rulesets, and the covariance of their marks.

use std::array;

use odwar_selfplay::{GameStats, Measure, MeasureSummary, MeasureSums};
use odwar_stats::{Estimate, get_t_quantile_95};
use serde::{Deserialize, Serialize};

/// The number of jackknife groups. It is odd, so that each group has skill games with either player
/// moving first.
const BATCH_COUNT: usize = 25;

/// One number for each criterion. The order of [`CRITERIA`] is stored in `search.json`.
pub(crate) type Marks = [f64; CRITERIA.len()];

/// With fewer skill games, all results could be equal by chance, which gives a zero-width interval.
const MIN_SKILL_GAMES: u64 = 10;

/// Maps a measure to a mark from 0 to 1. The scale is fixed, so that a ruleset's merit is
/// independent of the other rulesets, and noise is not amplified by normalization.
pub(crate) struct Criterion {
    pub name: &'static str,
    pub title: &'static str,
    pub scale: &'static str,
    pub weight: f64,
    pub measure: Measure,
    mark: fn(f64) -> f64,
}

pub(crate) const CRITERIA: [Criterion; 7] = [
    Criterion {
        name: "decisive",
        title: "Few draws",
        scale: "the share of games that are not drawn",
        weight: 3.0,
        measure: Measure::DrawRate,
        mark: |rate| 1.0 - rate,
    },
    Criterion {
        name: "fair",
        title: "Fairness",
        scale: "1 when the first mover scores 50%, 0 at 0% or 100%",
        weight: 3.0,
        measure: Measure::FirstMoverScore,
        mark: |score| 1.0 - (2.0 * score - 1.0).abs(),
    },
    Criterion {
        name: "skill",
        title: "Skill",
        scale: "0 when the deeper search scores 50%, 1 at 100%",
        weight: 3.0,
        measure: Measure::SkillScore,
        mark: |score| 2.0 * score - 1.0,
    },
    Criterion {
        name: "drama",
        title: "Drama",
        scale: "0 with no lead changes, ½ with one a game, and nearer to 1 with more",
        weight: 1.0,
        measure: Measure::LeadChanges,
        mark: |changes| changes / (changes + 1.0),
    },
    Criterion {
        name: "suspense",
        title: "Suspense",
        scale: "how late a decisive game is settled; 0 if none is decisive",
        weight: 1.0,
        measure: Measure::SettledAt,
        mark: |share| share,
    },
    Criterion {
        name: "variety",
        title: "Variety",
        scale: "0 with one good opening move, and a sixth more each time that their number doubles",
        weight: 1.0,
        measure: Measure::OpeningChoices,
        mark: |choices| choices.log2() / 6.0,
    },
    Criterion {
        name: "brevity",
        title: "Brevity",
        scale: "falls evenly from 1 to 0 as games grow to 400 plies",
        weight: 1.0,
        measure: Measure::MeanPlies,
        mark: |plies| 1.0 - plies / 400.0,
    },
];

pub(crate) fn compute_marks(summary: &MeasureSummary) -> Marks {
    CRITERIA.map(|Criterion { measure, mark, .. }| {
        summary.estimate(measure).map_or(0.0, |mean| mark(mean.value).clamp(0.0, 1.0))
    })
}

/// The jackknife covariance `S` of the marks, scaled so that the 95% margin of a sum with weights
/// `w` is `sqrt(w'Sw)`.
#[derive(Serialize, Deserialize)]
pub(crate) struct MarkCovariance([Marks; CRITERIA.len()]);

/// The sums over all games of a ruleset, and over each jackknife batch.
#[derive(Default)]
pub(crate) struct BatchedSums {
    total: MeasureSums,
    batches: [MeasureSums; BATCH_COUNT],
}

impl BatchedSums {
    /// `game_index` selects the batch.
    pub fn add(&mut self, game_index: usize, stats: &GameStats) {
        self.total.add(stats);
        self.batches[game_index % BATCH_COUNT].add(stats);
    }

    /// The covariance is `None` if there are too few games.
    pub fn summarize(&self) -> (MeasureSummary, Option<MarkCovariance>) {
        // The marks are not clamped here, because clamping would understate their variance.
        let marks_without = |batch: &MeasureSums| {
            CRITERIA.map(|Criterion { measure, mark, .. }| {
                let all = self.total.get(measure);
                let omitted = Some(batch.get(measure)).filter(|omitted| omitted.count < all.count);
                let omitted = omitted.unwrap_or_default();
                let mean = (all.total - omitted.total) / (all.count - omitted.count) as f64;
                if all.count == 0 { 0.0 } else { mark(mean) }
            })
        };
        let summary = self.total.summarize();
        let has_enough = self.batches.iter().all(|batch| batch.get(Measure::DrawRate).count > 0)
            && summary.independent_games >= BATCH_COUNT as u64
            && !(1..MIN_SKILL_GAMES).contains(&summary.skill_games);
        let full_marks = marks_without(&MeasureSums::default());
        let partial_marks: Vec<Marks> = self.batches.iter().map(marks_without).collect();
        let (count, duplication_factor) =
            (BATCH_COUNT as f64, summary.games as f64 / summary.independent_games as f64);
        let t_quantile = get_t_quantile_95(BATCH_COUNT as u64 - 1);
        let scale = t_quantile.powi(2) * duplication_factor * (count - 1.0) / count;
        let get_covariance = |row: usize, column: usize| {
            let deviation = |marks: &Marks, index: usize| marks[index] - full_marks[index];
            partial_marks
                .iter()
                .map(|marks| scale * deviation(marks, row) * deviation(marks, column))
                .sum()
        };
        let matrix = array::from_fn(|row| array::from_fn(|column| get_covariance(row, column)));
        (summary, has_enough.then_some(MarkCovariance(matrix)))
    }
}

impl MarkCovariance {
    fn margin(&self, weights: &Marks) -> f64 {
        dot(&self.0.map(|row| dot(&row, weights)), weights).max(0.0).sqrt()
    }
}

/// The weighted mean of the marks. Without a covariance, the interval is the full range.
pub(crate) fn compute_merit(
    summary: &MeasureSummary,
    covariance: Option<&MarkCovariance>,
    weights: &Marks,
) -> Estimate {
    let margin = covariance.map_or(f64::INFINITY, |covariance| covariance.margin(weights));
    let total: f64 = weights.iter().sum();
    let sum = Estimate::with_margin(dot(&compute_marks(summary), weights), margin);
    sum.map(|sum| (sum / total).clamp(0.0, 1.0))
}

fn dot(marks: &Marks, weights: &Marks) -> f64 {
    marks.iter().zip(weights).map(|(mark, weight)| mark * weight).sum()
}
