//! Openings, which keep deterministic engines from repeating one game.

mod listed;
mod random;

pub use self::listed::{OpeningError, parse_openings};
pub use self::random::RandomOpenings;
