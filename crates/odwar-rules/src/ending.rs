//! The ways in which a game can end under a ruleset.

use crate::options::{ChiefLoss, Countdown, QuietResult, Stalemate};
use crate::{Provenance, Rules, Scores, Variant};

/// One way in which a game can end. [`EndingRule::describe`] states it in English.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(
    feature = "serde",
    serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum EndingRule {
    PrincessCaptured,
    ChiefTakesChief,
    /// A piece other than the Chief captures a Chief. The `result` may be that play continues.
    ChiefCaptured {
        result: ChiefLoss,
    },
    /// A side has only its Chief and Princess. With `reply`, it has one move to bare the enemy.
    Bared {
        reply: bool,
    },
    NoMoves,
    /// Five moves each pass without a capture between `equal` sides of three pieces or fewer.
    Countdown {
        equal: Countdown,
    },
    /// A side has only its king. With `reply`, it has one move to bare the enemy and draw.
    BareKing {
        reply: bool,
    },
    Checkmate,
    /// The `result` is for the stalemated side.
    Stalemate {
        result: Stalemate,
    },
    /// The stronger side fails to checkmate within a number of moves that depends on the material.
    Counting,
    LoneKings,
    Repetition,
    /// Each side makes `moves` moves without a capture.
    QuietLimit {
        moves: u16,
        pawn_moves_reset: bool,
        result: QuietResult,
    },
    ThreeKings,
    LastKing,
    LastArmy,
    /// Four seats play `rounds` rounds without a capture or a pawn's move.
    QuietRounds {
        rounds: u8,
    },
    NoArmyMoves,
}

impl EndingRule {
    /// Where this ending comes from in `variant`.
    pub fn provenance(self, variant: Variant) -> Provenance {
        match self {
            Self::BareKing { .. } | Self::Checkmate | Self::Stalemate { .. } | Self::LoneKings
                if variant.definition().has_reconstructed_endings =>
            {
                Provenance::Reconstruction
            }
            Self::ChiefCaptured { result: ChiefLoss::Retire | ChiefLoss::Lose }
            | Self::Bared { .. }
            | Self::NoMoves
            | Self::Repetition
            | Self::QuietLimit { .. }
            | Self::LastKing
            | Self::LastArmy
            | Self::QuietRounds { .. }
            | Self::NoArmyMoves => Provenance::HouseRule,
            _ => Provenance::Source,
        }
    }

    /// The rule as an English sentence, with the piece names of `rules`.
    pub fn describe(self, rules: Rules) -> String {
        let variant = rules.variant();
        let [pawn, king] =
            [variant.pawn_kind(), variant.royal_kind()].map(|kind| rules.piece_name(kind));
        let pluralize =
            |count: u16, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let (clause, continuation): (&str, &str) = match self {
            Self::PrincessCaptured => ("Whoever captures the Princess wins", ""),
            Self::ChiefTakesChief => ("A Chief who captures the enemy Chief wins", ""),
            Self::ChiefCaptured { result } => (
                "If any other piece captures a Chief, ",
                match result {
                    ChiefLoss::Draw => "the game is drawn",
                    ChiefLoss::Retire => "play goes on without him",
                    ChiefLoss::Lose => "the capturer wins",
                },
            ),
            Self::Bared { reply } => (
                "A side that has no piece but Chief and Princess loses if the enemy has more",
                if reply { ", unless its very next move leaves the enemy bare too" } else { "" },
            ),
            Self::NoMoves => ("A side that has no move loses", ""),
            Self::Countdown { equal } => (
                "Five moves apiece without a capture draw the game once each side has at most three pieces, and ",
                if equal == Countdown::SamePieces {
                    "they are of the same kinds"
                } else {
                    "their values sum to the same"
                },
            ),
            Self::BareKing { reply } => (
                &format!("A side that has only its {king} loses"),
                if reply {
                    ", unless its very next move takes the enemy's last other piece, which draws"
                } else {
                    ""
                },
            ),
            Self::Checkmate => ("Checkmate wins", ""),
            Self::Stalemate { result } => (
                "A side that has no move and is not in check ",
                match result {
                    Stalemate::Loses => "loses",
                    Stalemate::Wins => "wins",
                    Stalemate::Draw => "draws",
                },
            ),
            Self::Counting => (
                &format!("Once no {pawn} is left, the game is drawn unless it ends within a count"),
                &format!(", which is shorter against a lone {king}"),
            ),
            Self::LoneKings => (&format!("Two lone {king}s are a draw"), ""),
            Self::Repetition => ("The game is drawn when a position occurs for the third time", ""),
            Self::QuietLimit { moves, pawn_moves_reset, result } => (
                &format!(
                    "After {} by each side without a capture{}, ",
                    pluralize(moves, "move"),
                    if pawn_moves_reset { format!(" or a {pawn}'s move") } else { String::new() }
                ),
                match result {
                    QuietResult::Draw => "the game is drawn",
                    QuietResult::Value => {
                        "the side whose pieces are worth more wins, and equal sides draw"
                    }
                },
            ),
            Self::ThreeKings => (
                "An army that takes all three kings while its own stands ends the game",
                &format!(", with a score of {}", Scores::THREE_KINGS),
            ),
            Self::LastKing => ("The game ends when only one king is left", ""),
            Self::LastArmy => ("The game ends when only one army has pieces left", ""),
            Self::QuietRounds { rounds } => (
                &format!("The game ends after {}", pluralize(rounds.into(), "round")),
                " without a capture or a pawn's move",
            ),
            Self::NoArmyMoves => ("The game ends when no army can move", ""),
        };
        format!("{clause}{continuation}.")
    }
}
