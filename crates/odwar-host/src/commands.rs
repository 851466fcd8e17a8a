//! Validates each player's commands, and converts them to events.

use odwar_play::PlayError;
use odwar_rules::Seat;

use crate::errors::{self, Problem, ProtocolResult};
use crate::event::{Event, Status};
use crate::live_game::LiveGame;
use crate::new_game::validate_level;
use crate::protocol::{Command, CommandKind};

/// The state of a room that is not stored in the game's events.
#[derive(Clone, Copy)]
pub struct RoomContext {
    pub now: u64,
    pub is_writable: bool,
    /// See [`LiveGame::get_claim_deadline`]. It is `None` while the seat to act is connected.
    pub claim_deadline: Option<u64>,
}

impl RoomContext {
    pub fn is_claim_due(self) -> bool {
        self.claim_deadline.is_some_and(|deadline| deadline <= self.now)
    }
}

impl LiveGame {
    pub fn is_allowed(&self, seat: Seat, kind: CommandKind, context: RoomContext) -> bool {
        let is_creator = seat == self.settings.creator;
        match (self.status(), kind) {
            _ if !context.is_writable => false,
            (Status::Waiting, CommandKind::Abort | CommandKind::SeatComputer) => is_creator,
            (Status::Waiting, CommandKind::Leave) => !is_creator,
            (Status::Playing, _) => {
                self.players().any(|player| player == seat)
                    && self.is_allowed_in_play(seat, kind, context)
            }
            (Status::Waiting, _) => false,
            _ if self.next.is_some() || self.open_seats().next().is_some() => false,
            (_, CommandKind::OfferRematch) => !self.rematch.contains(&seat),
            (_, CommandKind::DeclineRematch) => !self.rematch.is_empty(),
            _ => false,
        }
    }

    fn is_allowed_in_play(&self, seat: Seat, kind: CommandKind, context: RoomContext) -> bool {
        let (turn, is_two_player) = (self.session.turn(), self.session.seats().len() == 2);
        let may_claim = context.is_claim_due() && seat != turn;
        let is_offered_a_draw = self.session.draw_offer().is_some_and(|offerer| offerer != seat);
        let is_offered_a_take_back = !self.take_back.is_empty() && !self.take_back.contains(&seat);
        match kind {
            CommandKind::Move => {
                turn == seat && !self.is_held() && self.get_automatic_action().is_none()
            }
            CommandKind::Resign => true,
            CommandKind::Abort => self.is_in_first_round() && self.session.retirements().is_empty(),
            // A claim cannot give a better result than the opponent's flag would.
            CommandKind::ClaimWin => {
                may_claim && self.session.game().position().loses_on_time(turn)
            }
            CommandKind::ClaimDraw => may_claim && is_two_player,
            CommandKind::OfferDraw | CommandKind::AcceptDraw if self.is_in_first_round() => false,
            CommandKind::OfferDraw if self.session.draw_offer().is_some() => is_offered_a_draw,
            CommandKind::OfferDraw => {
                is_two_player
                    && self.people().count() == 2
                    && self.draw_offered_at[seat.index()] != Some(self.step)
            }
            CommandKind::AcceptDraw | CommandKind::DeclineDraw => is_offered_a_draw,
            // Two seats' offers never undo the same plies, so an offer cannot accept another.
            CommandKind::OfferTakeBack => {
                self.take_back.is_empty()
                    && self.find_last_move(seat).is_some()
                    && self.take_back_offered_at[seat.index()] != Some(self.step)
            }
            CommandKind::AcceptTakeBack => is_offered_a_take_back,
            CommandKind::DeclineTakeBack => !self.take_back.is_empty(),
            CommandKind::Leave
            | CommandKind::SeatComputer
            | CommandKind::OfferRematch
            | CommandKind::DeclineRematch => false,
        }
    }

    /// Validates a player's command, and returns its event.
    pub fn to_event(
        &self,
        seat: Seat,
        command: Command,
        context: RoomContext,
    ) -> ProtocolResult<Event> {
        let Command { kind, step, text, seat: target_seat, level } = command;
        let missing = |field| move || Problem::bad_request(format!("missing field `{field}`"));
        let needs_step = matches!(kind, CommandKind::Move | CommandKind::OfferTakeBack);
        if needs_step && step.ok_or_else(missing("step"))? != self.step {
            return Err(errors::out_of_date());
        }
        if !self.is_allowed(seat, kind, context) {
            return Err(match (kind, self.status()) {
                (CommandKind::Move, Status::Over | Status::Aborted) => PlayError::GameOver.into(),
                (CommandKind::Move, Status::Playing) if !self.is_held() => {
                    PlayError::NotYourTurn.into()
                }
                _ => errors::not_allowed_now(),
            });
        }
        Ok(match kind {
            CommandKind::Move => {
                let text = text.ok_or_else(missing("text"))?;
                Event::Move(self.session.game().position().parse_move(&text)?)
            }
            CommandKind::Resign => Event::Resign(seat),
            CommandKind::Abort => Event::Abort,
            CommandKind::ClaimWin => Event::Forfeit(self.session.turn()),
            CommandKind::ClaimDraw => Event::ClaimDraw,
            CommandKind::Leave => Event::Leave(seat),
            CommandKind::SeatComputer => {
                let seat = self.find_open_seat(Some(target_seat.ok_or_else(missing("seat"))?))?;
                Event::SeatComputer {
                    seat,
                    level: validate_level(level.ok_or_else(missing("level"))?)?,
                }
            }
            CommandKind::OfferDraw | CommandKind::AcceptDraw => Event::OfferDraw(seat),
            CommandKind::DeclineDraw => Event::DeclineDraw(seat),
            CommandKind::OfferTakeBack | CommandKind::AcceptTakeBack => Event::OfferTakeBack(seat),
            CommandKind::DeclineTakeBack => Event::DeclineTakeBack,
            CommandKind::OfferRematch => Event::OfferRematch(seat),
            CommandKind::DeclineRematch => Event::DeclineRematch,
        })
    }
}
