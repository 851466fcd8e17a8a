//! `odwar host`: the browser app for other people, with live games between them.
//!
//! Each open game is a task, a *room*. It applies a command with `odwar-play`, stores the event,
//! and only then notifies its subscribers. `docs/host.md` and `docs/live-protocol.md` describe it.
//!
//! The crate is internal to Odwar, and may change in any release.

mod active_games;
mod commands;
mod computer;
mod connection;
mod database;
mod database_file;
mod disk_space;
mod errors;
mod event;
mod forwarded;
mod limits;
mod live_game;
mod lobby;
mod new_game;
mod options;
mod protocol;
mod registry;
mod room;
mod routes;
mod secrets;
mod server;
mod shared;
mod state_event;
mod store;
mod subscribers;
#[cfg(test)]
mod tests;
mod timeouts;
mod uptime;

pub use crate::options::Options;
pub use crate::server::run;
