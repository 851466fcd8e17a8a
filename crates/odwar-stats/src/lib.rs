//! Estimates with 95% confidence intervals, and Elo conversions, for matches and the lab.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The normal quantile that leaves 2.5% in each tail.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// The Elo difference for a difference of 1 in the log-odds of the score.
pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The logistic Elo difference that gives an expected `score` from 0 to 1.
pub fn convert_score_to_elo(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// A value and its 95% confidence interval. Any of the three numbers may be infinite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Triple", into = "Triple")]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// The stored form: `(value, low, high)`. JSON has no infinity, so an infinite `high` is `null`.
type Triple = (f64, f64, Option<f64>);

impl From<Triple> for Estimate {
    fn from((value, low, high): Triple) -> Estimate {
        Estimate { value, low, high: high.unwrap_or(f64::INFINITY) }
    }
}

impl From<Estimate> for Triple {
    fn from(Estimate { value, low, high }: Estimate) -> Triple {
        (value, low, Some(high))
    }
}

impl Estimate {
    pub fn with_margin(value: f64, margin: f64) -> Estimate {
        Estimate { value, low: value - margin, high: value + margin }
    }

    /// The interval `centre ± margin`, widened to contain `value` and clamped to `0..=1`.
    pub fn with_unit_interval(value: f64, centre: f64, margin: f64) -> Estimate {
        let (low, high) =
            ((centre - margin).clamp(0.0, value), (centre + margin).clamp(value, 1.0));
        Estimate { value, low, high }
    }

    /// Applies `convert`, which must be increasing, to all three numbers.
    pub fn map(self, convert: impl Fn(f64) -> f64) -> Estimate {
        let [value, low, high] = [self.value, self.low, self.high].map(convert);
        Estimate { value, low, high }
    }

    /// Compares two independent estimates at the normal quantile `z`, and returns `Equal` if the
    /// difference is not significant. The facing margins are added in quadrature, as in Newcombe's
    /// interval.
    pub fn compare(self, other: Estimate, z: f64) -> Ordering {
        let exceeds = |left: Estimate, right: Estimate| {
            left.value - right.value
                > (left.value - left.low).hypot(right.high - right.value) * z / Z_95
        };
        exceeds(self, other).cmp(&exceeds(other, self))
    }
}

/// Student's quantile that leaves 2.5% in each tail.
pub fn get_t_quantile_95(degrees_of_freedom: u64) -> f64 {
    // Above this limit it equals the normal quantile to four decimals.
    let degrees_of_freedom = degrees_of_freedom.min(100_000) as f64;
    StudentsT::new(0.0, 1.0, degrees_of_freedom)
        .map_or(f64::INFINITY, |student| student.inverse_cdf(0.975))
}

/// The normal quantile with probability `tail` above it.
pub fn get_normal_quantile(tail: f64) -> f64 {
    Normal::standard().inverse_cdf(1.0 - tail)
}

/// The Wilson score interval for the proportion `value` of `trial_count` trials.
pub fn get_wilson_interval(value: f64, trial_count: u64) -> Estimate {
    let correction = Z_95 * Z_95 / trial_count as f64;
    let centre = (value + correction / 2.0) / (1.0 + correction);
    let margin = (correction * value * (1.0 - value) + correction * correction / 4.0).sqrt()
        / (1.0 + correction);
    Estimate::with_unit_interval(value, centre, margin)
}

/// The count, sum and sum of squares of a sample.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RunningSums {
    pub count: u64,
    pub total: f64,
    squares: f64,
}

impl RunningSums {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        self.total += value;
        self.squares += value * value;
    }

    /// The sums of a sample of `count` values with the same mean and mean square.
    pub fn rescale_to_count(self, count: u64) -> RunningSums {
        let scale = count as f64 / self.count.max(1) as f64;
        RunningSums { count, total: self.total * scale, squares: self.squares * scale }
    }

    /// The mean of values that are 0 or 1.
    pub fn estimate_proportion(&self) -> Option<Estimate> {
        Some(get_wilson_interval(self.mean()?.min(1.0), self.count))
    }

    /// The mean of values from 0 to 1. The interval is Student's after adding a 0 and a 1, so that
    /// a small sample of equal values does not get a zero-width interval.
    pub fn estimate_unit_mean(&self) -> Option<Estimate> {
        let mut padded = *self;
        padded.add(0.0);
        padded.add(1.0);
        let margin =
            get_t_quantile_95(padded.count - 1) * (padded.variance() / padded.count as f64).sqrt();
        Some(Estimate::with_unit_interval(self.mean()?.min(1.0), padded.mean()?, margin))
    }

    /// The mean of non-negative values. The interval assumes a variance proportional to the mean,
    /// so it is skewed upward, and is not empty when all values are 0.
    pub fn estimate_nonnegative_mean(&self) -> Option<Estimate> {
        let value = self.mean()?;
        if self.count < 2 {
            return Some(Estimate { value, low: 0.0, high: f64::INFINITY });
        }
        let dispersion = if value > 0.0 { self.variance() / value } else { 1.0 };
        let skew =
            get_t_quantile_95(self.count - 1).powi(2) * dispersion / (2.0 * self.count as f64);
        let margin = (skew * skew + 2.0 * skew * value).sqrt();
        Some(Estimate { value, low: (value + skew - margin).max(0.0), high: value + skew + margin })
    }

    fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.total / self.count as f64)
    }

    fn variance(&self) -> f64 {
        let count = self.count as f64;
        ((self.squares - self.total * self.total / count) / (count - 1.0)).max(0.0)
    }
}
