//! A player's score and Elo, from the results of game pairs.

use odwar_stats::{Estimate, Z_95, convert_score_to_elo};

/// Replaces a count of zero, as in Fishtest, so that every pair result has a positive probability.
const MIN_COUNT: f64 = 1e-3;

/// The score of each pair result.
pub(super) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// Normalised Elo per unit of (score − ½) ÷ (the standard deviation of a pair's score).
pub(super) const NORMALISED_SCALE: f64 = 800.0 / std::f64::consts::LN_10 / std::f64::consts::SQRT_2;

/// The numbers of game pairs in which one player scored 0, ½, 1, 1½ and 2 points.
///
/// ```
/// use odwar_match::stats::Pentanomial;
///
/// let elo = Pentanomial([5, 15, 40, 25, 15]).elo().expect("there are pairs");
/// assert_eq!(format!("{:.0} [{:.0}, {:.0}]", elo.value, elo.low, elo.high), "53 [15, 89]");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pentanomial(pub [u64; 5]);

impl Pentanomial {
    pub fn pair_count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The player's score, from 0 to 1, or `None` without pairs.
    ///
    /// The interval is the normal one after adding a pair with two losses and a pair with two wins,
    /// as in the Agresti–Coull interval. Otherwise a short or one-sided match would have too narrow
    /// an interval.
    pub fn score(&self) -> Option<Estimate> {
        let (value, _) = (self.pair_count() > 0).then(|| self.compute_moments())?;
        let padded = self.padded();
        let (centre, deviation) = padded.compute_moments();
        let margin = Z_95 * deviation / (padded.pair_count() as f64).sqrt();
        Some(Estimate::with_unit_interval(value, centre, margin))
    }

    /// The player's logistic Elo advantage, or `None` without pairs.
    pub fn elo(&self) -> Option<Estimate> {
        Some(self.score()?.map(convert_score_to_elo))
    }

    /// The advantage in normalised Elo, which is independent of the draw rate, or `None` without
    /// pairs.
    ///
    /// The value is Fishtest's. It is infinite if every pair has the same result other than a tie.
    /// The interval is that of [`Pentanomial::score`], widened to contain Fishtest's.
    pub fn normalised_elo(&self) -> Option<Estimate> {
        let (_, padded_deviation) = self.padded().compute_moments();
        let Estimate { low, high, .. } =
            self.score()?.map(|score| (score - 0.5) / padded_deviation * NORMALISED_SCALE);
        let counts = self.get_regularised_counts();
        let total: f64 = counts.iter().sum();
        // Subtracting opposite counts first makes a tied match exactly 0.
        let lead = ((counts[4] - counts[0]) / 2.0 + (counts[3] - counts[1]) / 4.0) / total;
        let value = if lead != 0.0 && self.0.contains(&self.pair_count()) {
            f64::INFINITY.copysign(lead)
        } else {
            let (_, deviation) = compute_mean_and_deviation(&counts.map(|count| count / total));
            lead / deviation * NORMALISED_SCALE
        };
        let margin = Z_95 * NORMALISED_SCALE / total.sqrt();
        Some(Estimate { value, low: low.min(value - margin), high: high.max(value + margin) })
    }

    /// The counts, with [`MIN_COUNT`] for each zero.
    pub(super) fn get_regularised_counts(&self) -> [f64; 5] {
        self.0.map(|count| (count as f64).max(MIN_COUNT))
    }

    fn padded(&self) -> Pentanomial {
        let [lost, behind, tied, ahead, won] = self.0;
        Pentanomial([lost + 1, behind, tied, ahead, won + 1])
    }

    fn compute_moments(&self) -> (f64, f64) {
        compute_mean_and_deviation(&self.0.map(|count| count as f64 / self.pair_count() as f64))
    }
}

/// The mean and the standard deviation of a pair's score, given the probability of each result.
pub(super) fn compute_mean_and_deviation(probabilities: &[f64; 5]) -> (f64, f64) {
    let weighted = || probabilities.iter().zip(PAIR_SCORES);
    let mean: f64 = weighted().map(|(probability, score)| probability * score).sum();
    let variance: f64 =
        weighted().map(|(probability, score)| probability * (score - mean).powi(2)).sum();
    (mean, variance.sqrt())
}
