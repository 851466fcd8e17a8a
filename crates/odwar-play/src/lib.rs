//! A game in progress, for two seats or four: the turn, the clocks, take-back and the ending. The
//! terminal game, the pages, the host and the match arbiter delegate these decisions to it.
//!
//! It does no I/O and reads no clock. A time is a [`Duration`](std::time::Duration) since an epoch
//! that the caller chooses. A [`Command`] plays the game. An [`Edit`] annotates it, and can change
//! neither the played moves nor the result.
//!
//! The crate is internal to Odwar, and may change in any release.
//!
//! ```
//! use std::time::Duration;
//!
//! use odwar_play::{Clocks, Command, Effect, GameSession, Player, TimeControl};
//! use odwar_rules::{Position, Seat};
//!
//! let seconds = Duration::from_secs;
//! let mut game = GameSession::new(Position::start("jetan".parse()?), |_| Player::Person);
//! let control = TimeControl { initial: seconds(60), increment: seconds(1) };
//! game.set_clocks(Clocks::new(|_| Some(control)), seconds(0));
//!
//! game.apply(Command::Play { seat: Seat::South, mv: "d1g4".parse()? }, seconds(10))?;
//! assert_eq!(game.time_left(Seat::South, seconds(30)), Some(seconds(51)));
//! assert_eq!(game.apply(Command::Tick, seconds(70))?, Effect::Flagged(Seat::North));
//! assert!(game.to_record().to_string().contains("[Result \"1-0\"]"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod branch;
mod clock;
mod command;
mod comment;
mod dice;
mod edit;
mod ending;
mod error;
mod merge;
mod pgn;
mod player;
mod session;

pub use branch::{ListedMove, insert_moves, list_moves};
pub use clock::{Clocks, TimeControl};
pub use command::{Command, Effect};
pub use edit::{Edit, MoveReview};
pub use ending::{Declaration, EndReason, Ending, Retirement, Standing};
pub use error::PlayError;
pub use merge::{ConcurrentChange, MergeConflict, MergeResult};
pub use player::{Player, Waiting};
pub use session::{GameSession, MAX_PLIES, SessionState};
