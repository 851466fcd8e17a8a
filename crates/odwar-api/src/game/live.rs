//! The views that `odwar host` sends, so that live games have the same message types as local ones.

use std::time::Duration;

use odwar_play::{GameSession, Player};
use odwar_rules::{Move, Seat};
use serde::Serialize;
use serde_json::{Value, json};

use crate::board;
pub use crate::board::parse_start_position;
use crate::game::view::view_state;
use crate::messages::{Ending, Line, SavedGame};

/// The `Ending` message, or null.
pub fn view_ending(session: &GameSession) -> Value {
    json!(session.ending().map(Ending::from))
}

/// The `GameState` message for the person at `viewer`, or for a spectator. Other people are remote.
pub fn view_game_state(
    session: &GameSession,
    id: String,
    viewer: Option<Seat>,
    now_ms: u64,
) -> Value {
    let mut visible = session.clone();
    visible.assign_players(|seat| match session.player(seat) {
        Some(Player::Person) if Some(seat) != viewer => Player::Remote,
        player => player.unwrap_or(Player::Remote),
    });
    let saved = SavedGame::new(&visible, id, now_ms);
    json!(view_state(saved, &visible, visible.game().moves(), Duration::ZERO))
}

/// The `Line` message of the played moves.
pub fn view_line(session: &GameSession) -> impl Serialize + use<> {
    let game = session.game();
    let moves = game.moves().iter().map(Move::to_string).collect();
    Line { rules: game.rules().to_string(), fen: Some(game.start().fen()), moves }
}

/// The `PositionView` message after the played moves.
pub fn view_position(session: &GameSession) -> impl Serialize + use<> {
    board::view_position(session.game())
}
