//! Plays matches between two UCI engines, with `odwar-rules` as the arbiter. [`openings`] varies
//! the games, and [`stats`] computes Elo and a sequential test.
//!
//! ```no_run
//! use std::sync::atomic::AtomicBool;
//!
//! use odwar_match::{Limit, Match, Player, Standings};
//!
//! let players = [4000, 1000].map(|nodes| Player::new("odwar-engine", Limit::Nodes(nodes)));
//! let settings = Match::new("jetan-modern".parse()?, players);
//! settings.check_engines()?;
//!
//! let mut standings = Standings::default();
//! settings.play(&mut standings, &AtomicBool::new(false), |_game, _standings| Ok(()))?;
//! println!("{:?}", standings.independent_pairs.elo());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjudication;
mod arbiter;
pub mod openings;
mod pgn_file;
mod played;
mod player;
mod recording;
mod run;
mod settings;
mod standings;
pub mod stats;
mod uci;

pub use crate::pgn_file::{MatchPgnFile, MatchPgnFileError};
pub use crate::played::{ForfeitReason, PlayedGame, SearchInfo, Termination};
pub use crate::player::{EngineSetupError, Limit, Player};
pub use crate::run::MatchError;
pub use crate::settings::{Match, Openings};
pub use crate::standings::{PlayerTotals, Standings};
