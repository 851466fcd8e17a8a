//! The generalised SPRT on normalised Elo, after Michel Van den Bergh's notes for Fishtest.

use std::array;

use super::pentanomial::{NORMALISED_SCALE, PAIR_SCORES, Pentanomial, compute_mean_and_deviation};

/// The fit converges for bounds well beyond this.
const MAX_BOUND: f64 = 100.0;

/// A sequential test of H0, that the advantage is `elo0`, against H1, that it is `elo1`, in
/// normalised Elo. It may be evaluated after every pair.
///
/// ```
/// use odwar_match::stats::{Pentanomial, Sprt, Hypothesis};
///
/// let test = Sprt::new(-2.75, 0.25, 0.05, 0.05)?;
/// let pairs = Pentanomial([73, 2286, 6071, 2418, 75]);
/// assert_eq!(format!("{:.2}", test.llr(&pairs)), "3.06");
/// assert_eq!(test.decide(&pairs), Some(Hypothesis::H1));
/// # Ok::<(), odwar_match::stats::SprtError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    hypotheses: [f64; 2],
    alpha: f64,
    beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    H0,
    H1,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum SprtError {
    #[error(
        "the SPRT's bounds are {0} and {1}, but the first must be below the second, and both \
         within ±{MAX_BOUND}"
    )]
    Bounds(f64, f64),
    #[error("the error rate {0} must be above 0 and below 0.5")]
    ErrorRate(f64),
}

impl Sprt {
    /// `alpha` is the probability of wrongly accepting H1, and `beta` that of wrongly accepting H0.
    ///
    /// # Errors
    ///
    /// Unless `elo0 < elo1`, both are within ±100, and both rates are between 0 and ½.
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Result<Sprt, SprtError> {
        if !(-MAX_BOUND <= elo0 && elo0 < elo1 && elo1 <= MAX_BOUND) {
            return Err(SprtError::Bounds(elo0, elo1));
        }
        match [alpha, beta].into_iter().find(|&rate| !(0.0 < rate && rate < 0.5)) {
            Some(rate) => Err(SprtError::ErrorRate(rate)),
            None => Ok(Sprt { hypotheses: [elo0, elo1], alpha, beta }),
        }
    }

    /// `elo0` and `elo1`.
    pub fn hypotheses(&self) -> [f64; 2] {
        self.hypotheses
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn llr_bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(&self, pairs: &Pentanomial) -> f64 {
        if pairs.pair_count() == 0 {
            return 0.0;
        }
        let counts = pairs.get_regularised_counts();
        let total: f64 = counts.iter().sum();
        let observed = counts.map(|count| count / total);
        let [null, alternative] = self.hypotheses.map(|elo| fit_distribution(&observed, elo));
        (0..5).map(|index| counts[index] * (alternative[index] / null[index]).ln()).sum()
    }

    /// The accepted hypothesis, or `None` if the test must continue.
    pub fn decide(&self, pairs: &Pentanomial) -> Option<Hypothesis> {
        let (llr, [lower, upper]) = (self.llr(pairs), self.llr_bounds());
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

/// The maximum-likelihood distribution for `observed` among those whose normalised Elo is `elo`.
///
/// The constraint is nonlinear, so it is linearised at the previous solution until that converges.
fn fit_distribution(observed: &[f64; 5], elo: f64) -> [f64; 5] {
    let target = elo / NORMALISED_SCALE;
    let mut probabilities = [0.2; 5];
    for _ in 0..100 {
        let (mean, deviation) = compute_mean_and_deviation(&probabilities);
        let slopes = PAIR_SCORES.map(|score| {
            let standardised = (score - mean) / deviation;
            score - 0.5 - target * deviation * (1.0 + standardised.powi(2)) / 2.0
        });
        let multiplier = solve_lagrange_multiplier(observed, &slopes);
        let next: [f64; 5] =
            array::from_fn(|index| observed[index] / (1.0 + multiplier * slopes[index]));
        let has_converged = (0..5).all(|index| (next[index] - probabilities[index]).abs() < 1e-12);
        probabilities = next;
        if has_converged {
            break;
        }
    }
    probabilities
}

/// The root `x` of `Σ observed · slope / (1 + x · slope)`, by bisection. The sum decreases from +∞
/// to −∞ between its two poles nearest to 0.
fn solve_lagrange_multiplier(observed: &[f64; 5], slopes: &[f64; 5]) -> f64 {
    let mut low = -1.0 / slopes.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let mut high = -1.0 / slopes.iter().copied().fold(-f64::MIN_POSITIVE, f64::min);
    for _ in 0..80 {
        let middle = (low + high) / 2.0;
        let terms = observed.iter().zip(slopes);
        if terms
            .map(|(probability, slope)| probability * slope / (1.0 + middle * slope))
            .sum::<f64>()
            > 0.0
        {
            low = middle;
        } else {
            high = middle;
        }
    }
    (low + high) / 2.0
}
