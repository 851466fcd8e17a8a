//! A resignation in a four-player game, after which an engine plays the seat.

use std::time::Duration;

use odwar_play::{Command, Edit, GameSession, PlayError, Player};
use odwar_rules::Seat;
use odwar_search::Level;

use super::seats::to_engine_player;

pub struct Substitution {
    seat: Seat,
    person_name: String,
    ply: usize,
    /// Removes the record's comment on the substitution.
    inverse_edit: Option<Edit>,
}

impl Substitution {
    pub fn apply(
        session: &mut GameSession,
        seat: Seat,
        level: Level,
    ) -> Result<Substitution, PlayError> {
        let person_name = session.player_name(seat).unwrap_or(seat.name()).to_owned();
        let text = format!("{person_name} leaves {seat} to the computer.").replace(['{', '}'], "");
        let path = session.game().moves().to_vec();
        let ply = path.len();
        let inverse_edit = session.edit(Edit::Comment { path, text, old_text: String::new() })?;
        session.apply(Command::SetPlayer(seat, to_engine_player(level)), Duration::ZERO)?;
        Ok(Substitution { seat, person_name, ply, inverse_edit })
    }

    /// Whether no person has moved since the substitution.
    pub fn is_last_action(&self, session: &GameSession) -> bool {
        session.take_back_ply().is_none_or(|ply| ply < self.ply)
    }

    /// Returns the seat to the person, and keeps the engine's moves.
    pub fn restore_person(&self, session: &mut GameSession) -> Result<(), PlayError> {
        session.apply(Command::SetPlayer(self.seat, Player::Person), Duration::ZERO)?;
        session.edit(Edit::Name { seat: self.seat, name: self.person_name.clone() }).map(drop)
    }

    /// Returns the seat to the person, and takes back the engine's moves.
    pub fn undo(self, session: &mut GameSession) -> Result<(), PlayError> {
        self.restore_person(session)?;
        while !self.is_last_action(session) {
            session.apply(Command::TakeBack, Duration::ZERO)?;
        }
        self.inverse_edit.map_or(Ok(()), |edit| session.edit(edit).map(drop))
    }
}
