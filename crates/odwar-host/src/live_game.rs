//! A game session with its occupants and offers. It does no I/O and reads no clock, so the same
//! events always rebuild the same state.

use std::time::Duration;

use odwar_api::live::parse_start_position;
use odwar_play::{self as play, Edit, Effect, GameSession, PlayError, Player, Waiting};
use odwar_rules::{Move, Position, Seat};

use crate::errors::{self, Problem, ProtocolResult};
use crate::event::{Clock, Event, EventTime, GameSettings, History, Status};
use crate::secrets::{GameId, TokenHash};

#[derive(Clone, PartialEq, Eq)]
pub enum Occupant {
    Open,
    Person { name: String, token: TokenHash },
    Computer { level: u8 },
}

/// An action that the host takes for the seat to move. No clock runs meanwhile.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AutomaticAction {
    Roll,
    Pass,
    Search { level: u8 },
}

pub struct LiveGame {
    pub id: GameId,
    pub settings: GameSettings,
    /// It is paused until it starts, during a hold, and once it is aborted.
    pub session: GameSession,
    /// By [`Seat::index`].
    occupants: [Occupant; 4],
    is_aborted: bool,
    pub step: u64,
    /// The seat that offered a take-back, and then those that have accepted.
    pub take_back: Vec<Seat>,
    /// The step of each seat's last offer of each kind, so that a declined one is not repeated.
    pub draw_offered_at: [Option<u64>; 4],
    pub take_back_offered_at: [Option<u64>; 4],
    pub rematch: Vec<Seat>,
    pub next: Option<GameId>,
    pub event_count: usize,
    pub last_event_at: u64,
    /// The time of the last action, take-back, retirement, start or end of a hold.
    pub waiting_since: u64,
}

impl LiveGame {
    pub fn replay(history: &History) -> ProtocolResult<LiveGame> {
        let settings = history.settings.clone();
        let start = parse_start_position(&settings.rules, settings.fen.as_deref())?;
        let mut session = GameSession::new(start, |_| Player::Person);
        session.apply(play::Command::Pause, Duration::ZERO)?;
        let mut tags = vec![("Event", "Live game".to_owned()), ("Date", history.date.clone())];
        if let Some(clock) = settings.clock {
            session.set_clocks(clock.to_clocks(), Duration::ZERO);
            tags.push(("TimeControl", clock.to_tag_value()));
        }
        for (name, value) in tags {
            session.set_tag(name, &value).map_err(PlayError::from)?;
        }
        let mut game = LiveGame {
            id: history.id,
            settings,
            session,
            occupants: [const { Occupant::Open }; 4],
            is_aborted: false,
            step: 0,
            take_back: Vec::new(),
            draw_offered_at: [None; 4],
            take_back_offered_at: [None; 4],
            rematch: Vec::new(),
            next: None,
            event_count: 0,
            last_event_at: 0,
            waiting_since: 0,
        };
        history.events.iter().try_for_each(|(event_time, event)| game.apply(*event_time, event))?;
        Ok(game)
    }

    pub fn occupant(&self, seat: Seat) -> &Occupant {
        &self.occupants[seat.index()]
    }

    fn filter_seats(&self, predicate: fn(&Occupant) -> bool) -> impl Iterator<Item = Seat> {
        self.session.seats().iter().copied().filter(move |&seat| predicate(self.occupant(seat)))
    }

    pub fn open_seats(&self) -> impl Iterator<Item = Seat> {
        self.filter_seats(|occupant| *occupant == Occupant::Open)
    }

    pub fn people(&self) -> impl Iterator<Item = Seat> {
        self.filter_seats(|occupant| matches!(occupant, Occupant::Person { .. }))
    }

    /// The people who have not retired.
    pub fn players(&self) -> impl Iterator<Item = Seat> {
        self.people().filter(|&seat| self.session.active_seats().any(|active| active == seat))
    }

    pub fn find_seat(&self, token_hash: TokenHash) -> Option<Seat> {
        let has_token = |&seat: &Seat| match self.occupant(seat) {
            Occupant::Person { token, .. } => *token == token_hash,
            _ => false,
        };
        self.people().find(has_token)
    }

    pub fn status(&self) -> Status {
        match () {
            () if self.is_aborted => Status::Aborted,
            () if self.open_seats().next().is_some() => Status::Waiting,
            () if self.session.is_over() => Status::Over,
            () => Status::Playing,
        }
    }

    pub fn ply(&self) -> usize {
        self.session.game().moves().len()
    }

    pub fn is_real_time(&self) -> bool {
        matches!(self.settings.clock, Some(Clock::RealTime { .. }))
    }

    pub fn is_held(&self) -> bool {
        self.session.state().is_paused && self.status() == Status::Playing
    }

    pub fn get_automatic_action(&self) -> Option<AutomaticAction> {
        let position = self.session.game().position();
        let must_pass =
            || position.variant().capabilities().dice && position.legal_moves() == [Move::Pass];
        match self.session.waiting_for()? {
            Waiting::Roll => Some(AutomaticAction::Roll),
            Waiting::Player(_) if must_pass() => Some(AutomaticAction::Pass),
            Waiting::Player(player) => {
                player.level().map(|level| AutomaticAction::Search { level })
            }
        }
    }

    fn running_since(&self) -> Option<u64> {
        Some(self.session.state().clocks.as_ref()?.running_since?.as_millis() as u64)
    }

    /// The time of an event at `now`, for a seat to move whose messages take `lag` to arrive.
    pub fn get_event_time(&self, now: u64, lag: u64) -> EventTime {
        let at = now.max(self.last_event_at);
        let spent = self.running_since().map_or(0, |since| at.saturating_sub(since));
        EventTime {
            at,
            lag: if self.get_automatic_action().is_some() { spent } else { lag.min(spent) },
        }
    }

    /// How long until the flag falls, if a person's clock is running.
    pub fn get_time_to_flag(&self, event_time: EventTime) -> Option<Duration> {
        self.running_since().filter(|_| self.get_automatic_action().is_none())?;
        self.session
            .time_left(self.session.turn(), Duration::from_millis(event_time.at - event_time.lag))
    }

    /// The ply of a seat's last move, unless someone has retired since.
    pub fn find_last_move(&self, seat: Seat) -> Option<usize> {
        let is_own_move =
            |(position, mv): (&Position, Move)| position.turn() == seat && mv.to().is_some();
        let ply = self.session.game().history().rposition(is_own_move)?;
        self.session.retirements().iter().all(|retirement| retirement.ply <= ply).then_some(ply)
    }

    /// The `requested` seat if it is open, or the first open seat if none is requested.
    pub fn find_open_seat(&self, requested: Option<Seat>) -> ProtocolResult<Seat> {
        if let Some(unknown_seat) = requested.filter(|seat| !self.session.seats().contains(seat)) {
            return Err(Problem::bad_request(PlayError::NotPlaying(unknown_seat)));
        }
        if self.is_aborted {
            return Err(PlayError::GameOver.into());
        }
        let mut open = self.open_seats();
        open.find(|&seat| requested.is_none_or(|requested| requested == seat))
            .ok_or_else(errors::seat_taken)
    }

    /// An error changes nothing.
    pub fn apply(&mut self, event_time: EventTime, event: &Event) -> ProtocolResult<()> {
        let [now, until] =
            [event_time.at, event_time.at - event_time.lag].map(Duration::from_millis);
        let progress = |game: &LiveGame| (game.ply(), game.session.retirements().len());
        let (before, was_paused) = (progress(self), self.session.state().is_paused);
        if !matches!(self.session.apply(play::Command::Tick, until)?, Effect::Flagged(_)) {
            self.apply_event(event, until)?;
        }
        if was_paused || progress(self) != before {
            self.waiting_since = event_time.at;
        }
        if progress(self) != before {
            // The lag is charged to neither the last seat nor the next.
            self.session.apply(play::Command::ExcludeDowntime { since: until }, now)?;
            self.step += u64::from(self.ply() != before.0);
            self.take_back.clear();
        }
        if self.status() != Status::Playing {
            self.take_back.clear();
        }
        (self.event_count, self.last_event_at) = (self.event_count + 1, event_time.at);
        Ok(())
    }

    fn apply_event(&mut self, event: &Event, now: Duration) -> Result<(), PlayError> {
        let command = match *event {
            Event::SeatPerson { seat, ref name, token } => {
                self.session.edit(Edit::Name { seat, name: name.clone() })?;
                return self.set_occupant(
                    seat,
                    Occupant::Person { name: name.clone(), token },
                    now,
                );
            }
            Event::SeatComputer { seat, level } => {
                self.session
                    .apply(play::Command::SetPlayer(seat, Player::Engine { level }), now)?;
                return self.set_occupant(seat, Occupant::Computer { level }, now);
            }
            Event::Leave(seat) => {
                self.session.edit(Edit::Name { seat, name: String::new() })?;
                return self.set_occupant(seat, Occupant::Open, now);
            }
            Event::OfferTakeBack(seat) => return self.offer_take_back(seat, now),
            Event::Forfeit(seat) => play::Command::Forfeit(seat),
            Event::ClaimDraw => play::Command::ClaimDraw,
            Event::Move(mv) => play::Command::Play { seat: self.session.turn(), mv },
            Event::Resign(seat) => play::Command::Resign(seat),
            Event::OfferDraw(seat) => play::Command::OfferDraw(seat),
            Event::DeclineDraw(seat) => play::Command::DeclineDraw(seat),
            Event::Hold | Event::Abort => play::Command::Pause,
            Event::Release => play::Command::Resume,
            _ => play::Command::Tick,
        };
        self.session.apply(command, now)?;
        match *event {
            Event::Abort => {
                self.session.set_tag("Termination", "abandoned")?;
                self.is_aborted = true;
            }
            Event::OfferDraw(seat) => self.draw_offered_at[seat.index()] = Some(self.step),
            Event::DeclineTakeBack => self.take_back.clear(),
            Event::OfferRematch(seat) => self.rematch.push(seat),
            Event::DeclineRematch => self.rematch.clear(),
            Event::Rematch(game) => self.next = Some(game),
            _ => {}
        }
        Ok(())
    }

    fn set_occupant(
        &mut self,
        seat: Seat,
        occupant: Occupant,
        now: Duration,
    ) -> Result<(), PlayError> {
        self.occupants[seat.index()] = occupant;
        if self.open_seats().next().is_none() {
            self.session.apply(play::Command::Resume, now)?;
        }
        Ok(())
    }

    fn offer_take_back(&mut self, seat: Seat, now: Duration) -> Result<(), PlayError> {
        let offerer = self.take_back.first().copied().unwrap_or(seat);
        let ply = self.find_last_move(offerer).ok_or(PlayError::NothingToTakeBack)?;
        self.take_back_offered_at[offerer.index()] = Some(self.step);
        self.take_back.push(seat);
        if self.players().all(|player| self.take_back.contains(&player)) {
            while self.ply() > ply {
                self.session.apply(play::Command::TakeBack, now)?;
            }
        }
        Ok(())
    }
}
