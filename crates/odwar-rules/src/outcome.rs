//! How a game ended.

use std::fmt;
use std::ops::Index;

use crate::text_format::format_list;
use crate::{Rules, Seat, Side};

macro_rules! reasons {
    ($($(#[$doc:meta])* $case:ident = $name:literal,)+) => {
        /// The rule that ended a game.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        pub enum Reason {
            $($(#[$doc])* #[cfg_attr(feature = "serde", serde(rename = $name))] $case,)+
        }

        impl Reason {
            pub const ALL: &'static [Reason] = &[$(Reason::$case),+];

            /// The name in stored data and in output for programs. `Display` writes the same.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Reason::$case => $name,)+
                }
            }
        }
    };
}

reasons! {
    PrincessCaptured = "princess-captured",
    ChiefTakesChief = "chief-takes-chief",
    /// A piece other than the Chief captured a Chief.
    ChiefCaptured = "chief-captured",
    /// The side to move has no move in a game without check, or no seat of four has one.
    NoMoves = "no-moves",
    /// Ten plies passed without a capture between equal sides of three pieces or fewer.
    Countdown = "countdown",
    /// One side has only its king.
    BareKing = "bare-king",
    Checkmate = "checkmate",
    Stalemate = "stalemate",
    LoneKings = "lone-kings",
    /// A position occurred for the third time.
    Repetition = "repetition",
    /// Too many moves passed without progress.
    QuietLimit = "quiet-limit",
    /// One side has no piece but the Chief and the Princess.
    Bared = "bared",
    /// One seat captured all three enemy kings and kept its own.
    ThreeKings = "three-kings",
    LastKing = "last-king",
    LastArmy = "last-army",
    /// The count passed its limit without a checkmate.
    Counting = "counting",
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The points of South, West, North and East. `Display` writes them as a result: `12-5-21-0`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Scores(pub [u16; 4]);

impl Scores {
    /// The score of a seat that captures all three enemy kings and keeps its own.
    pub const THREE_KINGS: u16 = 54;

    /// The rank of `seat`, from 1. Equal scores share the better rank.
    pub fn rank(&self, seat: Seat) -> usize {
        1 + self.0.iter().filter(|&&score| score > self[seat]).count()
    }

    /// The seats with rank 1.
    pub fn leaders(&self) -> Vec<Seat> {
        Seat::ALL.into_iter().filter(|&seat| self.rank(seat) == 1).collect()
    }

    /// Parses the text that `Display` writes.
    pub fn parse(text: &str) -> Option<Scores> {
        let parse_number = |text: &str| text.parse().ok().filter(|_| text.len() <= 4);
        let numbers: Option<Vec<u16>> = text.split('-').map(parse_number).collect();
        numbers?.try_into().ok().map(Scores)
    }
}

impl Index<Seat> for Scores {
    type Output = u16;

    fn index(&self, seat: Seat) -> &u16 {
        &self.0[seat.index()]
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [south, west, north, east] = self.0;
        write!(f, "{south}-{west}-{north}-{east}")
    }
}

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Outcome {
    /// The winner of a two-player game. [`Outcome::winners`] serves every game.
    pub winner: Option<Side>,
    pub reason: Reason,
    /// The final scores, in a game that is decided by points.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub scores: Option<Scores>,
}

impl Outcome {
    #[inline(always)]
    pub const fn win(winner: Side, reason: Reason) -> Outcome {
        Outcome { winner: Some(winner), reason, scores: None }
    }

    #[inline(always)]
    pub const fn draw(reason: Reason) -> Outcome {
        Outcome { winner: None, reason, scores: None }
    }

    /// Whether other programs treat this as a draw that a player may claim or ignore.
    pub fn is_claimable(self) -> bool {
        self.scores.is_none() && matches!(self.reason, Reason::Repetition | Reason::QuietLimit)
    }

    /// The winner, or the seats that share the highest score. A draw has none.
    pub fn winners(self) -> Vec<Seat> {
        self.scores.map_or_else(
            || self.winner.iter().map(|side| side.seat()).collect(),
            |scores| scores.leaders(),
        )
    }

    /// The result as PGN writes it: `1-0` if the south won, `0-1`, `1/2-1/2`, or the scores.
    pub fn result(self) -> String {
        match (self.scores, self.winner) {
            (Some(scores), _) => scores.to_string(),
            (None, Some(Side::South)) => "1-0".to_owned(),
            (None, Some(Side::North)) => "0-1".to_owned(),
            (None, None) => "1/2-1/2".to_owned(),
        }
    }

    /// Who won and why, in English. It also says when the rule is not from the sources.
    ///
    /// ```
    /// use odwar_rules::{Outcome, Reason, Rules, Side};
    ///
    /// let outcome = Outcome::win(Side::North, Reason::PrincessCaptured);
    /// assert_eq!(outcome.describe(Rules::default()), "Orange wins: the Princess is captured.");
    /// ```
    pub fn describe(self, rules: Rules) -> String {
        let (variant, cause) = (rules.variant(), self.describe_cause(rules));
        if let Some(scores) = self.scores {
            let leaders = scores.leaders();
            let verb = if leaders.len() == 1 { "wins" } else { "share first place" };
            let points = scores[leaders[0]];
            let unit = if points == 1 { "point" } else { "points" };
            let (initial, rest) = cause.split_at(1);
            let (initial, leaders) = (initial.to_uppercase(), format_list(leaders, "and"));
            return format!("{initial}{rest}. {leaders} {verb} with {points} {unit}.");
        }
        let note = match self.reason {
            Reason::NoMoves | Reason::Repetition | Reason::QuietLimit => {
                variant.definition().house_rule_note
            }
            Reason::Bared => " (a house rule)",
            Reason::Checkmate => "",
            _ if variant.definition().has_reconstructed_endings => {
                " (a reconstruction: the exact rules are lost)"
            }
            _ => "",
        };
        match self.winner {
            Some(side) => format!("{} wins: {cause}{note}.", variant.seat_name(side)),
            None => format!("Draw: {cause}{note}."),
        }
    }

    /// The clause of [`Outcome::describe`] that says why the game ended.
    pub fn describe_cause(self, rules: Rules) -> String {
        let variant = rules.variant();
        let [pawn, king] =
            [variant.pawn_kind(), variant.royal_kind()].map(|kind| rules.piece_name(kind));
        match self.reason {
            Reason::PrincessCaptured => "the Princess is captured",
            Reason::ChiefTakesChief => "Chief takes Chief",
            Reason::ChiefCaptured => "a Chief is captured by a piece other than the enemy Chief",
            Reason::NoMoves if self.scores.is_some() => "no army can move",
            Reason::NoMoves => "the opponent has no move",
            Reason::Countdown => {
                "the sides are equal, with three pieces or fewer each, and five moves apiece \
                 brought no capture"
            }
            Reason::BareKing => return format!("the opponent has nothing left but the {king}"),
            Reason::Checkmate => "checkmate",
            Reason::Stalemate => {
                "stalemate, since the side to move has no move and is not in check"
            }
            Reason::LoneKings => return format!("only the two {king}s are left"),
            Reason::Repetition => "the same position has occurred three times",
            Reason::Bared => "the opponent has no piece left but Chief and Princess",
            Reason::QuietLimit if self.scores.is_some() => {
                "too many rounds have passed without a capture or a pawn's move"
            }
            Reason::QuietLimit if self.winner.is_some() => {
                "too many moves without a capture, and the opponent's pieces are worth less"
            }
            Reason::QuietLimit if rules.pawn_moves_reset_quiet_plies() => {
                return format!("too many moves without a capture or a {pawn}'s move");
            }
            Reason::QuietLimit => "too many moves without a capture",
            Reason::ThreeKings => "one army has taken all three kings and kept its own",
            Reason::LastKing => "only one king is left",
            Reason::LastArmy => "only one army is left",
            Reason::Counting => "the count has run out without a checkmate",
        }
        .to_owned()
    }
}
