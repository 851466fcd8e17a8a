//! Linear and logistic regression, with standard errors clustered by game.

use nalgebra::{DMatrix, DVector};
use odwar_stats::{Estimate, get_t_quantile_95};

const MAX_ITERATIONS: usize = 50;

/// One game: rows of small integers that share one outcome.
pub(crate) struct Sample<'a> {
    /// In row-major order.
    pub rows: &'a [i8],
    pub outcome: f64,
}

#[derive(Clone, Copy)]
pub(crate) enum Link {
    Linear,
    Logistic,
}

impl Link {
    /// The expected outcome and its derivative.
    fn predict(self, linear_sum: f64) -> (f64, f64) {
        match self {
            Link::Linear => (linear_sum, 1.0),
            Link::Logistic => {
                let probability = 1.0 / (1.0 + (-linear_sum).exp());
                (probability, probability * (1.0 - probability))
            }
        }
    }

    /// The L2 penalty, which keeps the weight finite for a column that is all 0 or separates the
    /// outcomes.
    fn ridge(self) -> f64 {
        match self {
            Link::Linear => 1e-7,
            Link::Logistic => 0.05,
        }
    }
}

pub(crate) struct Fit {
    weights: Vec<f64>,
    covariance: DMatrix<f64>,
    /// The ratio of a 95% margin to the standard error.
    quantile: f64,
}

impl Fit {
    /// Fits by Newton's method, with the sandwich estimate of the covariance over games. Returns
    /// `None` for fewer than three games per column, where that estimate is unreliable.
    pub fn new(link: Link, width: usize, samples: &[Sample]) -> Option<Fit> {
        if samples.len() < 3 * width {
            return None;
        }
        let mut weights = vec![0.0; width];
        for _ in 0..MAX_ITERATIONS {
            let Derivatives { gradient, hessian, scatter } =
                Derivatives::compute(link, &weights, samples);
            let bread = DMatrix::from_vec(width, width, hessian).cholesky()?.inverse();
            let step = &bread * DVector::from_vec(gradient);
            if step.amax() < 1e-7 {
                let degrees_of_freedom = samples.len() - width;
                let meat = DMatrix::from_vec(width, width, scatter);
                let covariance =
                    &bread * meat * &bread * (samples.len() as f64 / degrees_of_freedom as f64);
                return Some(Fit {
                    weights,
                    covariance,
                    quantile: get_t_quantile_95(degrees_of_freedom as u64),
                });
            }
            add_scaled(&mut weights, step.as_slice(), 1.0);
        }
        None
    }

    pub fn estimate(&self, column: usize) -> Estimate {
        Estimate::with_margin(self.weights[column], self.quantile * self.standard_error(column))
    }

    /// The ratio of two weights, with Fieller's interval. Returns `None` unless the weight of
    /// `unit` is significantly positive, because the interval is otherwise unbounded.
    pub fn ratio(&self, column: usize, unit: usize) -> Option<Estimate> {
        let term = |a: usize, b: usize| {
            self.weights[a] * self.weights[b] - self.quantile.powi(2) * self.covariance[(a, b)]
        };
        let (square, cross) = (term(unit, unit), term(column, unit));
        let root = (cross * cross - square * term(column, column)).max(0.0).sqrt();
        (self.estimate(unit).low > 0.0).then(|| Estimate {
            value: self.weights[column] / self.weights[unit],
            low: (cross - root) / square,
            high: (cross + root) / square,
        })
    }

    fn standard_error(&self, column: usize) -> f64 {
        self.covariance[(column, column)].max(0.0).sqrt()
    }
}

/// The gradient and the negated Hessian of the log-likelihood, and the sum of each game's gradient
/// outer product.
struct Derivatives {
    gradient: Vec<f64>,
    /// The two matrices are symmetric and in row-major order.
    hessian: Vec<f64>,
    scatter: Vec<f64>,
}

impl Derivatives {
    fn compute(link: Link, weights: &[f64], samples: &[Sample]) -> Derivatives {
        let width = weights.len();
        let mut gradient: Vec<f64> = weights.iter().map(|weight| -link.ridge() * weight).collect();
        let (mut hessian, mut scatter) = (vec![0.0; width * width], vec![0.0; width * width]);
        hessian.iter_mut().step_by(width + 1).for_each(|cell| *cell = link.ridge());
        let (mut row, mut game_gradient) = (vec![0.0; width], vec![0.0; width]);
        for sample in samples {
            game_gradient.fill(0.0);
            for numbers in sample.rows.chunks_exact(width) {
                row.iter_mut().zip(numbers).for_each(|(cell, &number)| *cell = number.into());
                let (expected, slope) = link.predict(dot(&row, weights));
                add_scaled(&mut game_gradient, &row, sample.outcome - expected);
                add_square(&mut hessian, &row, slope);
            }
            add_scaled(&mut gradient, &game_gradient, 1.0);
            add_square(&mut scatter, &game_gradient, 1.0);
        }
        Derivatives { gradient, hessian, scatter }
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

fn add_scaled(sum: &mut [f64], vector: &[f64], scale: f64) {
    sum.iter_mut().zip(vector).for_each(|(cell, value)| *cell += scale * value);
}

/// Adds the scaled outer product of the sparse `vector` with itself to `sum`.
fn add_square(sum: &mut [f64], vector: &[f64], scale: f64) {
    for (row, &value) in
        sum.chunks_mut(vector.len()).zip(vector).filter(|(_, value)| **value != 0.0)
    {
        add_scaled(row, vector, scale * value);
    }
}
