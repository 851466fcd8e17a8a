//! Endgame tablebases under any rule string: win, draw or loss, and the distance to the end of the
//! game. They support the games that have the `tablebases` capability.
//!
//! ```
//! use odwar_rules::{Game, Position};
//! use odwar_tables::{Material, Tables, Value};
//!
//! let rules = "chaturanga-fairy".parse()?;
//! let position = Position::from_fen(rules, "k7/8/2K5/8/8/8/8/7R w")?;
//!
//! let mut tables = Tables::new(rules)?;
//! tables.solve(Material::from_position(&position), &mut |_progress| true)?;
//! assert_eq!(tables.probe(&position), Some(Value::Win(3)));
//!
//! let moves = tables.rank_moves(&Game::from_position(position)).unwrap();
//! assert_eq!(moves[0].value, Value::Win(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Value`] ignores the countdown, repetition and the quiet limit. [`Tables::rank_moves`] reports
//! with a [`Timing`] whether one of them ends the game first.
//!
//! The default feature `files` adds directories of compressed tables, and solving on all cores.
//! Without it the crate does no I/O, starts no threads, and compiles to WebAssembly.

mod block;
mod error;
#[cfg(feature = "files")]
mod files;
mod grid;
mod layout;
mod limits;
mod material;
mod rules;
mod solver;
mod table;
mod tables;
mod timing;
mod value;
mod workers;

pub use error::{Error, MAX_PIECES, check_support};
#[cfg(feature = "files")]
pub use files::{BuildEvent, TablebaseDirectory};
pub use material::Material;
pub use tables::{Progress, Statistics, TableBoard, Tables};
pub use timing::{MoveValue, Timing};
pub use value::Value;
