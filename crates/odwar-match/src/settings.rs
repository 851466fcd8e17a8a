//! The settings of a match.

use std::time::Duration;

use odwar_rules::{Game, Rules};

use crate::player::Player;
use crate::stats::Sprt;

#[derive(Clone, Debug)]
pub struct Match {
    pub rules: Rules,
    /// Results are reported from the first player's point of view.
    pub players: [Player; 2],
    /// The number of openings. Each is played twice, with the sides swapped.
    pub pairs: u32,
    pub openings: Openings,
    /// A test that ends the match when it decides.
    pub sprt: Option<Sprt>,
    pub concurrency: usize,
    /// How late a move may be. `None` is 0 on a clock, and one second at a fixed move time.
    pub margin: Option<Duration>,
    /// The timeout for every command except a timed search.
    pub timeout: Duration,
    /// The length at which a game is drawn. It is capped at [`Match::MAX_PLIES`].
    pub max_plies: usize,
    /// Adjudicates a game once both engines have scored one side this many centipawns behind for
    /// four moves each. Under `chief-loss=draw`, only mate scores count.
    pub resign: Option<u32>,
}

#[derive(Clone, Debug)]
pub enum Openings {
    /// From [`RandomOpenings`](crate::openings::RandomOpenings).
    Random { plies: u32, seed: u64 },
    /// These openings in order, repeated as needed.
    Listed(Vec<Game>),
}

impl Match {
    /// At this length the `position` command still fits in a pipe's buffer, so that writing to a
    /// hung engine cannot block the arbiter.
    pub const MAX_PLIES: usize = 8000;

    pub fn new(rules: Rules, players: [Player; 2]) -> Match {
        Match {
            rules,
            players,
            pairs: 50,
            openings: Openings::Random { plies: 8, seed: 1 },
            sprt: None,
            concurrency: 1,
            margin: None,
            timeout: Duration::from_secs(60),
            max_plies: 2000,
            resign: None,
        }
    }
}
