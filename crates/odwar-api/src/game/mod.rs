//! Saved games, links and PGN. `odwar-play` decides everything about their play.

pub(crate) mod commands;
mod encoding_preview;
pub(crate) mod links;
pub mod live;
mod moves;
pub(crate) mod pgn;
mod saved;
mod shapes;
pub(crate) mod version_1;
mod view;
