//! The rules of **Jetan**, Burroughs' Martian chess, and of **chaturanga**, the Indian ancestor of
//! chess, with its relatives.
//!
//! These games have no agreed rule book. A disputed point is therefore an *option*, a published
//! ruleset is a *preset*, and a *rule string* names a preset and overrides its options.
//!
//! ```
//! use odwar_rules::{Game, Rules};
//!
//! // The opening of the game at Manator, in The Chessmen of Mars.
//! let rules: Rules = "jetan,setup=facing,first=orange".parse()?;
//! let mut game = Game::new(rules);
//! for text in ["g10d7", "d2d3", "d7g4"] {
//!     game.play_text(text)?;
//! }
//! let reply = game.parse_move("d1g4")?;
//! assert_eq!(game.position().notate(reply), "Fd1xg4");
//!
//! let error = game.play_text("a1a3").unwrap_err();
//! assert_eq!(error.kind.to_string(), "the Warrior is blocked on a2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! One set of types serves every game.
//!
//! | Type | Holds |
//! |---|---|
//! | [`Variant`] | a game's seats, pieces, options, presets and [`Capabilities`] |
//! | [`Rules`] | a preset and the options that differ from it |
//! | [`PieceRules`], [`EndingRule`] | how each piece moves and how a game ends under those rules |
//! | [`Setup`] | pieces on a board, not validated: the content of an editor or a FEN |
//! | [`Position`] | a valid set-up, with its legal moves |
//! | [`Move`] | a piece's move, a drop, a dice roll or a pass |
//! | [`Game`] | a start position and the moves played from it, which adds repetition and undo |
//!
//! [`IllegalMove`], [`SetupError`] and [`Outcome`] hold the squares and pieces concerned. `Display`
//! formats them in English, and a program can match on them for any other language.
//!
//! The crate does no I/O and starts no threads. With the `serde` feature these values serialize,
//! and squares, moves and rules are serialized as their text.

pub mod board;
mod definition;
mod dice;
mod ending;
mod explain;
mod fen;
mod game;
mod illegal;
mod move_paths;
mod movement;
mod moves;
mod notation;
mod outcome;
mod piece;
mod position;
mod rules;
mod seat;
#[cfg(feature = "serde")]
mod serde_text;
mod setup;
mod setup_error;
mod square;
pub mod text_format;
mod validate;
pub mod variants;
mod walker;

pub use definition::{BoardKind, BoardPattern, Capabilities, Notation, Preset, Role};
pub use dice::{Dice, Roll};
pub use ending::EndingRule;
pub use fen::{FenError, FenErrorKind, FenWarning, find_fen_warnings};
pub use game::Game;
pub use illegal::IllegalMove;
pub use movement::{Directions, Movement, PieceRules, Promotes, Threats};
pub use moves::Move;
pub use notation::{MoveError, MoveErrorKind, MoveText, NULL_MOVES, RankNumbering};
pub use outcome::{Outcome, Reason, Scores};
pub use piece::{Piece, PieceKind, PlacedPiece};
pub use position::Position;
pub use rules::{NumberRange, OptionValue, Provenance, RuleOption, Rules, RulesError, Topic};
pub use seat::{Seat, Side};
pub use setup::Setup;
pub use setup_error::SetupError;
pub use square::{ParseSquareError, Square};
pub use variants::Variant;

/// The options of each game as typed values.
pub mod options {
    pub use crate::variants::chaturaji::options::*;
    pub use crate::variants::chaturanga::options::*;
    pub use crate::variants::jetan::options::*;
}
