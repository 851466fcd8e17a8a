//! Elo and the sequential probability ratio test.
//!
//! The two games of a pair share an opening, so their results are correlated. The unit of every
//! statistic is therefore the pair.

mod pentanomial;
mod sprt;

pub use odwar_stats::Estimate;

pub use self::pentanomial::Pentanomial;
pub use self::sprt::{Hypothesis, Sprt, SprtError};
