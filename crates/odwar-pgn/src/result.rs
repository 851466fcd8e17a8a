//! The result of a game.

use std::fmt;

use odwar_rules::text_format::normalize;
use odwar_rules::{Outcome, Scores, Side};

/// The value of the `Result` tag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0` for the south, `0-1` for the north.
    Win(Side),
    /// `1/2-1/2`.
    Draw,
    /// The points of four seats, such as `12-5-21-0`.
    Scores(Scores),
    /// `*`.
    #[default]
    Unfinished,
}

impl GameResult {
    /// The result of a finished two-player game.
    pub fn from_winner(winner: Option<Side>) -> GameResult {
        winner.map_or(GameResult::Draw, GameResult::Win)
    }

    /// Parses PGN's four results, informal spellings such as `½–½` and `1:0`, and four scores.
    pub fn parse(text: &str) -> Option<GameResult> {
        // NFKC writes ½ with a fraction slash.
        let is_half = |text: &str| matches!(text.trim(), "1/2" | "1⁄2" | "0.5" | "0,5");
        let text = &*normalize(text);
        let Some((south, north)) = text.split_once(['-', ':']) else {
            let unfinished = (text.trim() == "*").then_some(GameResult::Unfinished);
            return unfinished.or(is_half(text).then_some(GameResult::Draw));
        };
        match (south.trim(), north.trim()) {
            ("1", "0") => Some(GameResult::Win(Side::South)),
            ("0", "1") => Some(GameResult::Win(Side::North)),
            _ if is_half(south) && is_half(north) => Some(GameResult::Draw),
            _ => Scores::parse(text.trim()).map(GameResult::Scores),
        }
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> GameResult {
        outcome.scores.map_or(GameResult::from_winner(outcome.winner), GameResult::Scores)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            GameResult::Win(Side::South) => "1-0",
            GameResult::Win(Side::North) => "0-1",
            GameResult::Draw => "1/2-1/2",
            GameResult::Scores(scores) => return scores.fmt(f),
            GameResult::Unfinished => "*",
        })
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for GameResult {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
