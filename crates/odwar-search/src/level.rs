//! The eight levels of play.
//!
//! A weak level limits the depth, scores a few of the best moves, and adds noise to their scores.
//! It never plays a uniformly random move.

use std::fmt;

use odwar_rules::BoardKind::{self, EightByEight, TenByTen};
use odwar_rules::board::splitmix64;

/// The playing strength, from 1 (beginner) to 8 (full strength).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Level 1.
    pub const WEAKEST: Level = Level(1);
    /// Level 8.
    pub const FULL: Level = Level(8);

    /// Returns `None` unless `number` is from 1 to 8.
    pub const fn new(number: u8) -> Option<Level> {
        if matches!(number, 1..=8) { Some(Level(number)) } else { None }
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    pub(crate) fn get_skill(self, board_kind: BoardKind) -> Skill {
        // A better evaluation strengthens every level, so measure them again after training.
        let (depth, candidates, noise, reply_percentage) = match (board_kind, self.0) {
            (TenByTen, 1) => (1, 24, 270, 37),
            (TenByTen, 2) => (1, 12, 190, 92),
            (TenByTen, 3) => (1, 10, 162, 100),
            (TenByTen, 4) => (2, 9, 140, 100),
            (TenByTen, 5) => (4, 6, 85, 100),
            (TenByTen, 6) => (6, 5, 50, 100),
            (TenByTen, 7) => (10, 4, 23, 100),
            (EightByEight, 1) => (1, 24, 390, 18),
            (EightByEight, 2) => (1, 14, 290, 87),
            (EightByEight, 3) => (2, 14, 275, 100),
            (EightByEight, 4) => (4, 8, 130, 100),
            (EightByEight, 5) => (6, 5, 65, 100),
            (EightByEight, 6) => (8, 4, 31, 100),
            (EightByEight, 7) => (11, 3, 12, 100),
            _ => (u32::MAX, 1, 0, 100),
        };
        Skill { depth, candidates, noise, reply_percentage, avoids_blunders: self.0 >= 3 }
    }

    pub(crate) fn get_playout_skill(self) -> PlayoutSkill {
        let (depth, playout_count, noise) = [
            (1, 1, 14.0),
            (1, 1, 7.0),
            (4, 12, 5.5),
            (4, 18, 3.5),
            (5, 36, 2.2),
            (8, 54, 1.6),
            (12, 144, 0.3),
            (12, 36_000, 0.0),
        ][usize::from(self.0 - 1)];
        PlayoutSkill { depth, playout_count, noise }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A level's settings for the Monte Carlo search.
pub(crate) struct PlayoutSkill {
    /// The turns in a playout, including the searched one.
    pub depth: u32,
    /// The maximum for each candidate.
    pub playout_count: usize,
    /// The maximum random bonus of a candidate, in points.
    pub noise: f32,
}

/// A level's settings for the alpha-beta search.
#[derive(Clone, Copy)]
pub(crate) struct Skill {
    pub depth: u32,
    /// The number of best moves that it chooses from.
    pub candidates: usize,
    /// The maximum random bonus of a move, in centipawns.
    pub noise: i32,
    /// The percentage of turns on which it searches the opponent's replies. On the others it uses
    /// the static evaluation after its move.
    reply_percentage: u64,
    /// Whether it rejects a move that allows an avoidable loss in one move.
    pub avoids_blunders: bool,
}

impl Skill {
    /// Whether it searches replies on the turn with `seed`. This is more likely in check.
    pub fn searches_replies(&self, seed: u64, in_check: bool) -> bool {
        splitmix64(seed) % 100 < self.reply_percentage + if in_check { 50 } else { 0 }
    }

    pub fn sample_noise(&self, seed: u64) -> i32 {
        (splitmix64(seed) % (self.noise as u64 + 1)) as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn higher_levels_have_more_depth_and_less_noise() {
        for board_kind in [TenByTen, EightByEight] {
            for number in 2..=8 {
                let [below, level] =
                    [number - 1, number].map(|number| Level(number).get_skill(board_kind));
                assert!(level.depth >= below.depth, "{board_kind:?} {number}");
                assert!(level.candidates <= below.candidates, "{board_kind:?} {number}");
                assert!(level.noise < below.noise, "{board_kind:?} {number}");
            }
        }
    }
}
