//! How a game ends: by the rules, by declaration, or on time.

use odwar_pgn::GameResult;
use odwar_rules::{Outcome, Scores, Seat};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndReason {
    /// The position ends it.
    Rules(Outcome),
    Resignation,
    /// A clock expired. It is a draw if the opponent could never have won.
    Time,
    Agreement,
    /// A player left the game. It is a draw if the opponent claimed a draw.
    Abandoned,
    /// A record gives the result, but no known reason.
    Recorded,
    /// The game has the maximum number of plies of a record.
    TooLong,
}

impl EndReason {
    /// The reasons that do not follow from the moves.
    pub const DECLARED: [EndReason; 5] = [
        EndReason::Resignation,
        EndReason::Time,
        EndReason::Agreement,
        EndReason::Abandoned,
        EndReason::Recorded,
    ];

    /// The name in stored data and in output for programs.
    pub fn name(self) -> &'static str {
        match self {
            EndReason::Rules(outcome) => outcome.reason.name(),
            EndReason::Resignation => "resignation",
            EndReason::Time => "time",
            EndReason::Agreement => "agreement",
            EndReason::Abandoned => "abandoned",
            EndReason::Recorded => "recorded",
            EndReason::TooLong => "too-long",
        }
    }

    /// The one of [`EndReason::DECLARED`] that has this name.
    pub fn from_declared_name(name: &str) -> Option<EndReason> {
        EndReason::DECLARED.into_iter().find(|reason| reason.name() == name)
    }
}

/// An ending that does not follow from the moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Declaration {
    /// One of [`EndReason::DECLARED`].
    pub reason: EndReason,
    /// `None` in a draw, and in a game with scores.
    pub winner: Option<Seat>,
}

/// A seat that has resigned, run out of time or abandoned the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Retirement {
    pub seat: Seat,
    /// [`EndReason::Resignation`], [`EndReason::Time`] or [`EndReason::Abandoned`].
    pub reason: EndReason,
    /// The number of plies that had been played.
    pub ply: usize,
}

/// A seat's final rank in a game with scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub seat: Seat,
    pub score: u16,
    /// From 1. A seat that retired later ranks higher, and then one that scored more.
    pub rank: usize,
}

/// The end of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub reason: EndReason,
    /// The winner, or those who share first place. A draw has none.
    pub winners: Vec<Seat>,
    /// Sorted by rank. It is empty in a game without scores.
    pub standings: Vec<Standing>,
    scores: Option<Scores>,
}

impl Ending {
    pub(crate) fn from_outcome(outcome: Outcome, retirements: &[Retirement]) -> Ending {
        let reason = EndReason::Rules(outcome);
        match outcome.scores {
            Some(scores) => Ending::from_scores(reason, scores, retirements),
            None => Ending::from_winner(reason, outcome.winner.map(Seat::from)),
        }
    }

    pub(crate) fn from_winner(reason: EndReason, winner: Option<Seat>) -> Ending {
        let winners = winner.into_iter().collect();
        Ending { reason, winners, standings: Vec::new(), scores: None }
    }

    pub(crate) fn from_scores(
        reason: EndReason,
        scores: Scores,
        retirements: &[Retirement],
    ) -> Ending {
        let get_last_ply = |seat| {
            retirements
                .iter()
                .find(|retirement| retirement.seat == seat)
                .map_or(usize::MAX, |retirement| retirement.ply)
        };
        let get_sort_key = |seat| (get_last_ply(seat), scores[seat]);
        let rank = |seat| {
            1 + Seat::ALL.iter().filter(|&&other| get_sort_key(other) > get_sort_key(seat)).count()
        };
        let mut standings =
            Seat::ALL.map(|seat| Standing { seat, score: scores[seat], rank: rank(seat) });
        standings.sort_by_key(|standing| standing.rank);
        let winners = Seat::ALL.into_iter().filter(|&seat| rank(seat) == 1).collect();
        Ending { reason, winners, standings: standings.into(), scores: Some(scores) }
    }

    /// As PGN writes it: `1-0`, `1/2-1/2` or `12-5-21-0`.
    pub fn result(&self) -> String {
        self.to_game_result().to_string()
    }

    pub(crate) fn to_game_result(&self) -> GameResult {
        match (self.scores, self.winners.first().and_then(|seat| seat.side())) {
            (Some(scores), _) => GameResult::Scores(scores),
            (None, Some(side)) => GameResult::Win(side),
            (None, None) => GameResult::Draw,
        }
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Ending {
        Ending::from_outcome(outcome, &[])
    }
}
