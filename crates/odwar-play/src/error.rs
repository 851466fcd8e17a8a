//! The error of a command or an edit.

use odwar_pgn::{AddError, Limit, TagError};
use odwar_rules::{MoveError, Seat};

/// Why a command or an edit was rejected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Illegal(#[from] MoveError),
    /// The reader would reject the game's PGN.
    #[error("a game may have at most {0}")]
    TooLarge(Limit),
    #[error(transparent)]
    Tag(#[from] TagError),
    /// No players are assigned.
    #[error("this is a record, not a game in play")]
    NotInPlay,
    #[error("the game is over")]
    GameOver,
    #[error("the game is paused")]
    Paused,
    #[error("it is another player's turn")]
    NotYourTurn,
    /// The game has no such seat, or it has retired.
    #[error("{0} does not play in this game")]
    NotPlaying(Seat),
    /// No roll is due, or the dice have no seed.
    #[error("there are no dice to throw")]
    NoRollDue,
    /// No person has moved, or the move has become final.
    #[error("there is no move to take back")]
    NothingToTakeBack,
    #[error("a game for four cannot be agreed drawn")]
    DrawNotAllowed,
    /// An edit would change what was played.
    #[error("that move was played in the game, and stays in it")]
    PlayedMove,
    /// The stored moves and state are inconsistent.
    #[error("the stored game is damaged: {0}")]
    Corrupt(&'static str),
}

impl From<AddError> for PlayError {
    fn from(error: AddError) -> PlayError {
        match error {
            AddError::Illegal(cause) => PlayError::Illegal(cause),
            AddError::TooLarge(limit) => PlayError::TooLarge(limit),
        }
    }
}
