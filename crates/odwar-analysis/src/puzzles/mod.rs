//! Finds puzzles in two-player games.
//!
//! A quick search screens every position, a longer one finds a line in which only one move succeeds
//! at each of the solver's turns, and a search of 25 times its nodes confirms each turn. A last
//! search of the other moves alone looks for a second solution.

mod difficulty;
mod finder;
mod motifs;
mod puzzle;
mod solution;
#[cfg(test)]
mod tests;
mod themes;
mod uniqueness;
mod weak_player;

pub use finder::PuzzleFinder;
pub use puzzle::{PreviousMove, Puzzle};
pub use themes::Theme;
