//! Validates the engine's levels, and interpolates between them.

use std::fmt::Display;

use odwar_rules::board::splitmix64;
use odwar_search::Level;

use crate::problem::{ApiResult, Problem};

pub(crate) const MAX_LEVEL: u8 = Level::FULL.number();

pub(crate) fn parse_level(level: u8) -> ApiResult<Level> {
    Level::new(level).ok_or_else(|| create_level_error(level))
}

pub(crate) fn create_level_error(level: impl Display) -> Problem {
    Problem::bad_request(format!("the level is {level}, not from 1 to {MAX_LEVEL}"))
}

/// The integer level that makes one move for a level such as 3.25, which plays as level 4 on
/// some of its turns and as level 3 on the rest. `None` outside 1 to 8.
pub fn sample_level(level: f64, seed: u64) -> Option<Level> {
    if !(1.0..=f64::from(MAX_LEVEL)).contains(&level) {
        return None;
    }
    // The weaker moves decide a game, so even shares would leave the last step twice the first.
    let share = level.fract() * (3.0 - level.fract()) / 2.0;
    let rounds_up = ((splitmix64(!seed) % 1000) as f64) < 1000.0 * share;
    Level::new(level as u8 + u8::from(rounds_up))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractional_level_mixes_the_adjacent_levels() {
        let turns = |level, integer_level| {
            (0..1000).filter(|&seed| sample_level(level, seed) == Level::new(integer_level)).count()
        };
        assert_eq!([turns(1.0, 1), turns(8.0, 8)], [1000, 1000]);
        assert_eq!(turns(3.25, 3) + turns(3.25, 4), 1000);
        assert!((300..400).contains(&turns(3.25, 4)));
        assert!([0.75, 8.25, f64::NAN].iter().all(|&level| sample_level(level, 0).is_none()));
    }
}
