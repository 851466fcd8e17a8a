//! The commands that play a game.

use std::time::Duration;

use odwar_pgn::{NodeId, Notes};
use odwar_rules::{Move, Seat};

use crate::ending::{Declaration, EndReason, Retirement};
use crate::error::PlayError;
use crate::player::Player;
use crate::session::{GameSession, ends_turn};

/// A change to a game by a player or by the passage of time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// A move, a pass, or a roll of physical dice. It declines the opponent's draw offer.
    Play {
        seat: Seat,
        mv: Move,
    },
    /// Rolls the seeded dice for the seat to move.
    Roll,
    /// Returns to [`GameSession::take_back_ply`], and restores the clocks. The moves remain as a
    /// variation if they have notes or analysis, or if they ended the game.
    TakeBack,
    /// With four seats, the seat is ranked last and [`Player::SUBSTITUTE`] plays for it, until one
    /// seat or only engines remain. A loss on time has the same effect.
    Resign(Seat),
    /// Retires an absent seat as [`Command::Resign`] does, with [`EndReason::Abandoned`].
    Forfeit(Seat),
    /// Ends a two-player game as a draw with [`EndReason::Abandoned`].
    ClaimDraw,
    /// Offers a draw, or accepts the opponent's offer.
    OfferDraw(Seat),
    DeclineDraw(Seat),
    /// Stops the clocks and the engines.
    Pause,
    Resume,
    /// Only checks whether the clock has expired.
    Tick,
    /// Charges the time from `since` until now to no seat, because nobody could play.
    ExcludeDowntime {
        since: Duration,
    },
    SetPlayer(Seat, Player),
    /// Withdraws a declared ending, and the resignation behind it.
    Reopen,
}

/// The result of a valid command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Done,
    /// This seat's clock had expired. It was retired, and the command was not executed.
    Flagged(Seat),
}

impl GameSession {
    /// Executes `command`, unless a clock has expired by `now`. A move takes constant time, and an
    /// error changes nothing.
    pub fn apply(&mut self, command: Command, now: Duration) -> Result<Effect, PlayError> {
        self.state.players.ok_or(PlayError::NotInPlay)?;
        let mover = self.turn();
        let until =
            if let Command::ExcludeDowntime { since } = command { since.min(now) } else { now };
        if self.state.clocks.as_ref().is_some_and(|clocks| clocks.is_expired(mover, until)) {
            self.stop_clock(until);
            self.retire(mover, EndReason::Time);
            self.start_clock(now);
            return Ok(Effect::Flagged(mover));
        }
        match command {
            Command::Play { seat, mv } => self.play_move(seat, mv, now)?,
            Command::Roll => {
                let roll = self.seed().and_then(|seed| self.game().position().seeded_roll(seed));
                self.play_move(mover, roll.ok_or(PlayError::NoRollDue)?, now)?;
            }
            Command::TakeBack => self.take_back()?,
            Command::Resign(seat) => {
                self.require_playing(seat)?;
                self.retire(seat, EndReason::Resignation);
            }
            Command::Forfeit(seat) => {
                self.require_playing(seat)?;
                self.retire(seat, EndReason::Abandoned);
            }
            Command::ClaimDraw if !self.is_two_player() => return Err(PlayError::DrawNotAllowed),
            Command::ClaimDraw => {
                self.require_playing(mover)?;
                self.declare(Declaration { reason: EndReason::Abandoned, winner: None });
            }
            Command::OfferDraw(seat) => {
                self.require_playing(seat)?;
                if !self.is_two_player() {
                    return Err(PlayError::DrawNotAllowed);
                }
                self.offer_draw(seat, self.ply());
            }
            Command::DeclineDraw(seat) => {
                self.require_playing(seat)?;
                self.state.draw_offer.take_if(|&mut offerer| offerer != seat);
            }
            Command::Pause => self.state.is_paused = !self.is_over(),
            Command::Resume => self.state.is_paused = false,
            Command::Tick => return Ok(Effect::Done),
            Command::ExcludeDowntime { .. } => {}
            Command::SetPlayer(seat, player) => {
                self.player(seat).ok_or(PlayError::NotPlaying(seat))?;
                self.set_player(seat, player);
            }
            Command::Reopen => self.reopen()?,
        }
        self.stop_clock(until);
        self.start_clock(now);
        Ok(Effect::Done)
    }

    fn require_playing(&self, seat: Seat) -> Result<(), PlayError> {
        if self.is_over() {
            return Err(PlayError::GameOver);
        }
        self.active_seats()
            .find(|&other| other == seat)
            .map(drop)
            .ok_or(PlayError::NotPlaying(seat))
    }

    fn stop_clock(&mut self, now: Duration) {
        let mover = self.turn();
        self.state.clocks.as_mut().map(|clocks| clocks.stop(mover, now));
    }

    fn play_move(&mut self, seat: Seat, mv: Move, now: Duration) -> Result<(), PlayError> {
        match self.waiting_for() {
            None if self.is_over() => return Err(PlayError::GameOver),
            None => return Err(PlayError::Paused),
            Some(_) if seat != self.turn() => return Err(PlayError::NotYourTurn),
            // `Record::play` would accept a null move.
            Some(_) if mv == Move::Pass => _ = self.game().position().after(mv)?,
            Some(_) => {}
        }
        let node = self.append_played_move(mv)?;
        let is_last = ends_turn(&self.game().positions()[self.ply() - 1..]);
        let clocks = self.state.clocks.as_mut();
        if let Some(clocks) = clocks.filter(|clocks| clocks.controls[seat.index()].is_some()) {
            if clocks.stop(seat, now) && is_last {
                clocks.add_increment(seat);
            }
            if is_last || !matches!(mv, Move::Roll(_)) {
                self.record.notes_mut(node).clock = Some(clocks.remaining[seat.index()]);
            }
        }
        Ok(())
    }

    /// Adds a played move, ahead of any analysis that begins there.
    pub(crate) fn append_played_move(&mut self, mv: Move) -> Result<NodeId, PlayError> {
        let mover = self.turn();
        let node = self.record.play(&mut self.end, mv)?;
        self.record.promote(node);
        self.state.draw_offer.take_if(|&mut offerer| offerer != mover);
        Ok(node)
    }

    fn take_back(&mut self) -> Result<(), PlayError> {
        let ply = self.take_back_ply().ok_or(PlayError::NothingToTakeBack)?;
        let mut is_retained = self.is_over();
        let (mut node, mut first) = (self.end(), None);
        for _ in ply..self.ply() {
            let mut notes = self.record.notes(node).clone();
            notes.clock = None;
            is_retained |= notes != Notes::default()
                || self.record.children(node).any(|child| Some(child) != first);
            (first, node) = (Some(node), self.record.parent(node).unwrap_or(NodeId::ROOT));
        }
        self.end.go_to(&self.record, node);
        if let Some(first) = first.filter(|_| !is_retained) {
            self.record.remove(first);
        }
        self.state.draw_offer = None;
        self.restore_clocks();
        Ok(())
    }

    fn retire(&mut self, seat: Seat, reason: EndReason) {
        self.state.retirements.push(Retirement { seat, reason, ply: self.ply() });
        self.adjudicate_retirement(seat, reason);
    }

    /// Ends the game if it cannot continue without `seat`, which has just retired.
    pub(crate) fn adjudicate_retirement(&mut self, seat: Seat, reason: EndReason) {
        let is_human = |seat| self.player(seat).is_some_and(|player| player.level().is_none());
        let was_last_human = is_human(seat) && !self.active_seats().any(is_human);
        if self.active_seats().count() < 2 || was_last_human {
            let loses = reason != EndReason::Time || self.game().position().loses_on_time(seat);
            let winner = self.active_seats().next().filter(|_| loses && self.is_two_player());
            self.declare(Declaration { reason, winner });
        }
    }

    pub(crate) fn declare(&mut self, ending: Declaration) {
        self.state.declared.get_or_insert(ending);
        (self.state.draw_offer, self.state.is_paused) = (None, false);
    }

    pub(crate) fn offer_draw(&mut self, seat: Seat, ply: usize) {
        self.state.offered_at[seat.index()] = Some(ply);
        if self.state.draw_offer.replace(seat).is_some_and(|offerer| offerer != seat) {
            self.declare(Declaration { reason: EndReason::Agreement, winner: None });
        }
    }

    fn reopen(&mut self) -> Result<(), PlayError> {
        let ending = self.state.declared.take().ok_or(PlayError::NothingToTakeBack)?;
        self.state.retirements.pop_if(|last| last.reason == ending.reason);
        if ending.reason == EndReason::Time {
            self.restore_clocks();
        }
        Ok(())
    }
}
