//! The task of one open game. It handles messages serially, and stores each event before it
//! notifies the subscribers.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::OptionFuture;
use odwar_rules::{Move, Seat};
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

use crate::commands::RoomContext;
use crate::database::Change;
use crate::errors::{self, ProtocolResult};
use crate::event::{Event, EventTime, Status};
use crate::live_game::{AutomaticAction, LiveGame};
use crate::new_game::{self, validate_name};
use crate::protocol::Command;
use crate::secrets::{GameId, TokenHash, random};
use crate::shared::Shared;
use crate::state_event::{self, RoomSnapshot, StateEvent};
use crate::store::WriteError;
use crate::subscribers::{MAX_LAG_MS, Subscriber, Subscribers};
use crate::timeouts::MAX_DISCONNECT_TIMEOUT_MS;

/// The minimum duration of an automatic roll or move, so that people can follow it.
const AUTOMATIC_ACTION_DELAY: Duration = Duration::from_millis(400);
/// Connections and disconnections within this time are sent as one event.
const PRESENCE_DELAY: Duration = Duration::from_millis(100);
/// The maximum time after a restart for which the clocks wait for the players to reconnect.
const MAX_HOLD_MS: u64 = 30_000;
const IDLE_TIMEOUT: Duration = Duration::from_secs(5);
/// Replaying or serializing a longer game would block the other tasks on its thread.
const LONG_GAME_PLIES: usize = 1000;

pub type Reply<T> = oneshot::Sender<ProtocolResult<T>>;

/// What a connection presents in order to subscribe to a game.
pub enum Credentials {
    Watch,
    Resume(TokenHash),
    Join { token: TokenHash, invite: String, name: Option<String>, seat: Option<Seat> },
}

pub enum RoomMessage {
    Subscribe(Credentials, Subscriber, Reply<Option<Seat>>),
    Unsubscribe(u64),
    Command(u64, Command, Reply<()>),
    Summary(Reply<Value>),
    Pgn(Reply<String>),
    /// Deletes the game if it is past its retention period.
    Expire(Reply<()>),
}

impl RoomMessage {
    pub fn reject(self, error: errors::Problem) {
        match self {
            RoomMessage::Subscribe(.., reply) => drop(reply.send(Err(error))),
            RoomMessage::Command(.., reply) | RoomMessage::Expire(reply) => {
                drop(reply.send(Err(error)))
            }
            RoomMessage::Summary(reply) => drop(reply.send(Err(error))),
            RoomMessage::Pgn(reply) => drop(reply.send(Err(error))),
            RoomMessage::Unsubscribe(_) => {}
        }
    }
}

/// An [`AutomaticAction`] in progress.
struct PendingAction {
    step: u64,
    due: Instant,
    mv: Option<Move>,
    search: Option<oneshot::Receiver<Move>>,
}

pub struct Room {
    shared: Arc<Shared>,
    game: LiveGame,
    subscribers: Subscribers,
    pending: Option<PendingAction>,
    presence_due: Option<Instant>,
    /// When each seat's last connection closed, by [`Seat::index`]; `None` while it is connected.
    /// The initial value is the time of the host's start.
    disconnected_at: [Option<u64>; 4],
    /// The claim deadline in the last `presence` event.
    sent_claim_deadline: Option<u64>,
    /// Whether a claim was due in the last `state` or `moved` event.
    sent_claim_due: bool,
    /// The error with which the room must close.
    fatal_error: Option<errors::Problem>,
}

async fn load_game(shared: &Shared, id: GameId) -> ProtocolResult<LiveGame> {
    let failed = |cause: String| {
        tracing::error!(game = %id, "cannot open the game: {cause}");
        errors::failed()
    };
    let history = shared.store.read(move |database| database.load_history(id)).await;
    let history = history.map_err(|error| failed(format!("{error:#}")))?;
    let history = history.ok_or_else(errors::no_such_game)?;
    run_blocking_if_long(history.events.len(), || LiveGame::replay(&history))
        .map_err(|error| failed(error.to_string()))
}

fn run_blocking_if_long<T>(plies: usize, work: impl FnOnce() -> T) -> T {
    if plies > LONG_GAME_PLIES { tokio::task::block_in_place(work) } else { work() }
}

impl Room {
    pub async fn open(shared: Arc<Shared>, id: GameId) -> ProtocolResult<Room> {
        let game = load_game(&shared, id).await?;
        Ok(Room {
            disconnected_at: [Some(shared.store.uptime.started); 4],
            shared,
            game,
            subscribers: Subscribers::default(),
            pending: None,
            presence_due: None,
            sent_claim_deadline: None,
            sent_claim_due: false,
            fatal_error: None,
        })
    }

    /// Returns `Ok` after the room has been idle for [`IDLE_TIMEOUT`], or the error that closes it.
    pub async fn run(
        &mut self,
        receiver: &mut mpsc::UnboundedReceiver<RoomMessage>,
    ) -> ProtocolResult<()> {
        let mut is_writable = self.shared.store.is_writable.clone();
        is_writable.mark_unchanged();
        loop {
            self.commit_due_events().await;
            self.broadcast_presence();
            self.update_lobby();
            if let Some(error) = self.fatal_error.take() {
                return Err(error);
            }
            let (wake, is_idle) = (self.get_next_wake_time(), self.is_idle());
            let search = self.pending.as_mut().and_then(|pending| pending.search.as_mut());
            tokio::select! {
                message = receiver.recv() => {
                    self.handle_message(message.ok_or_else(errors::shutting_down)?).await;
                }
                Some(found) = OptionFuture::from(search) => {
                    let (Some(action), Ok(mv)) = (&mut self.pending, found) else {
                        return Err(errors::failed());
                    };
                    (action.mv, action.search) = (Some(mv), None);
                }
                changed = is_writable.changed() => {
                    changed.map_err(|_| errors::shutting_down())?;
                    self.broadcast_state(None);
                }
                Some(()) = OptionFuture::from(wake.map(sleep_until)) => {}
                () = async { tokio::time::sleep(IDLE_TIMEOUT).await }, if is_idle => return Ok(()),
            }
        }
    }

    fn is_idle(&self) -> bool {
        let must_stay_open = || match self.game.status() {
            Status::Waiting => self.game.settings.is_public && !self.game.is_real_time(),
            // An expired clock of days is handled when the room is next opened.
            Status::Playing => {
                // `disconnected_at` is lost when the room closes, so wait until it has no effect.
                let disconnected_at = self.disconnected_at[self.game.session.turn().index()];
                self.pending.is_some()
                    || self.game.is_real_time() && self.get_time_to_deadline().is_some()
                    || self.game.get_first_turn_deadline().is_some()
                    || self.game.settings.clock.is_none()
                        && disconnected_at.is_some_and(|time| {
                            self.shared.now() < time + MAX_DISCONNECT_TIMEOUT_MS
                        })
            }
            Status::Over | Status::Aborted => false,
        };
        self.subscribers.is_empty() && !must_stay_open()
    }

    fn get_event_time(&self) -> EventTime {
        self.game
            .get_event_time(self.shared.now(), self.subscribers.lag_ms(self.game.session.turn()))
    }

    fn get_context(&self) -> RoomContext {
        let (seat, is_writable) = (self.game.session.turn(), self.shared.is_writable());
        let claim_deadline = self.disconnected_at[seat.index()]
            .filter(|_| is_writable)
            .and_then(|time| self.game.get_claim_deadline(time));
        RoomContext { now: self.shared.now(), is_writable, claim_deadline }
    }

    /// The time until a hold ends, a flag falls or a first turn times out.
    fn get_time_to_deadline(&self) -> Option<Duration> {
        if self.game.is_held() {
            let end = self.shared.store.uptime.started + MAX_HOLD_MS;
            return Some(Duration::from_millis(end.saturating_sub(self.shared.now())));
        }
        self.game.get_time_to_timeout(self.get_event_time())
    }

    fn get_next_wake_time(&self) -> Option<Instant> {
        if !self.shared.is_writable() {
            return self.presence_due;
        }
        let automatic_action =
            self.pending.as_ref().filter(|pending| pending.mv.is_some()).map(|pending| pending.due);
        let RoomContext { now, claim_deadline, .. } = self.get_context();
        let time_to_claim = (claim_deadline.filter(|_| !self.sent_claim_due))
            .map(|deadline| Duration::from_millis(deadline.saturating_sub(now)));
        // The uptime may be frozen, so a zero wait could cause a busy loop.
        let wait = self
            .get_time_to_deadline()
            .into_iter()
            .chain(time_to_claim)
            .min()
            .map(|wait| wait.max(Duration::from_millis(5)));
        [wait.map(|wait| Instant::now() + wait), automatic_action, self.presence_due]
            .into_iter()
            .flatten()
            .min()
    }

    /// Sends `state` when a claim becomes possible or impossible, and `presence` when it is due.
    fn broadcast_presence(&mut self) {
        for (seat, time) in Seat::ALL.into_iter().zip(&mut self.disconnected_at) {
            *time = (!self.subscribers.is_connected(seat))
                .then(|| time.unwrap_or_else(|| self.shared.now()));
        }
        let context = self.get_context();
        if context.is_claim_due() != self.sent_claim_due {
            self.broadcast_state(None);
        }
        if context.claim_deadline != self.sent_claim_deadline {
            self.schedule_presence();
        }
        if self.presence_due.take_if(|due| *due <= Instant::now()).is_some() {
            self.sent_claim_deadline = context.claim_deadline;
            let claim_in_ms = (context.claim_deadline.into_iter())
                .map(|deadline| (self.game.session.turn(), deadline.saturating_sub(context.now)));
            self.subscribers.broadcast_presence(self.game.id, claim_in_ms.collect());
        }
    }

    /// Commits every event that has become due.
    async fn commit_due_events(&mut self) {
        while self.shared.is_writable()
            && self.fatal_error.is_none()
            && let Some((event_time, event)) = self.find_due_event()
        {
            if self.commit(event_time, vec![event], None).await.is_err() {
                break;
            }
        }
    }

    fn find_due_event(&mut self) -> Option<(EventTime, Event)> {
        let (game, event_time) = (&self.game, self.get_event_time());
        let started = self.shared.store.uptime.started;
        let is_timed = game.is_real_time() && game.status() == Status::Playing;
        let automatic_action = game.get_automatic_action();
        self.pending.take_if(|pending| pending.step != game.step || automatic_action.is_none());
        if game.is_held() {
            let are_all_connected = game.players().all(|seat| self.subscribers.is_connected(seat));
            let is_over = are_all_connected || self.get_time_to_deadline() == Some(Duration::ZERO);
            return is_over.then_some((event_time, Event::Release));
        } else if is_timed && game.last_event_at < started {
            return Some((game.get_event_time(started, MAX_LAG_MS), Event::Hold));
        } else if let Some(event) = game.get_timeout_event(event_time) {
            return Some((event_time, event));
        }
        let automatic_action = automatic_action?;
        let pending = self
            .pending
            .get_or_insert_with(|| PendingAction::start(automatic_action, game, &self.shared));
        let mv = pending.mv.filter(|_| pending.due <= Instant::now())?;
        self.pending = None;
        Some((event_time, Event::Move(mv)))
    }

    async fn handle_message(&mut self, message: RoomMessage) {
        match message {
            RoomMessage::Subscribe(credentials, subscriber, reply) => {
                drop(reply.send(self.subscribe(credentials, subscriber).await))
            }
            RoomMessage::Unsubscribe(key) => {
                self.subscribers.remove(key);
                self.schedule_presence();
            }
            RoomMessage::Command(key, command, reply) => {
                drop(reply.send(self.execute_command(key, command).await))
            }
            RoomMessage::Summary(reply) => {
                let _ = reply
                    .send(Ok(state_event::describe_room(&self.game, self.shared.is_writable())));
            }
            RoomMessage::Pgn(reply) => {
                let pgn = run_blocking_if_long(self.game.ply(), || {
                    self.game.session.to_record().to_string()
                });
                let _ = reply.send(Ok(pgn));
            }
            RoomMessage::Expire(reply) => drop(reply.send(self.expire().await)),
        }
    }

    fn schedule_presence(&mut self) {
        self.presence_due.get_or_insert_with(|| Instant::now() + PRESENCE_DELAY);
    }

    async fn subscribe(
        &mut self,
        credentials: Credentials,
        mut subscriber: Subscriber,
    ) -> ProtocolResult<Option<Seat>> {
        subscriber.seat = match credentials {
            Credentials::Watch => None,
            Credentials::Resume(token) => {
                Some(self.game.find_seat(token).ok_or_else(errors::bad_token)?)
            }
            Credentials::Join { token, .. } if self.game.find_seat(token).is_some() => {
                self.game.find_seat(token)
            }
            Credentials::Join { invite, .. } if invite != self.game.settings.invite => {
                return Err(errors::bad_invite());
            }
            Credentials::Join { token, name, seat, .. } => {
                let (seat, name) = (self.game.find_open_seat(seat)?, validate_name(name)?);
                self.commit(
                    self.get_event_time(),
                    vec![Event::SeatPerson { seat, name, token }],
                    None,
                )
                .await?;
                Some(seat)
            }
        };
        let seat = subscriber.seat;
        if !self.subscribers.has_capacity(seat) {
            return Err(errors::too_many_connections());
        }
        let state = run_blocking_if_long(self.game.ply(), || {
            StateEvent::new(&self.game, None, self.get_context())
                .to_frame_for(seat, subscriber.event_options)
        });
        let _ = subscriber.sender.try_send(state);
        self.subscribers.add(subscriber);
        self.schedule_presence();
        Ok(seat)
    }

    async fn execute_command(&mut self, key: u64, command: Command) -> ProtocolResult<()> {
        let subscriber = self
            .subscribers
            .find(key)
            .and_then(|subscriber| Some((subscriber.seat?, subscriber.client)));
        let (seat, client) = subscriber.ok_or_else(errors::not_seated)?;
        if !self.shared.is_writable() {
            return Err(errors::storage());
        }
        let mut event_time = self.get_event_time();
        if let Some(event) = self.game.get_timeout_event(event_time) {
            self.commit(event_time, vec![event], None).await?;
            event_time = self.get_event_time();
        }
        let event = self.game.to_event(seat, command, self.get_context())?;
        let is_rematch = matches!(event, Event::OfferRematch(_));
        let Some(next) =
            is_rematch.then(|| new_game::create_rematch(&self.game, seat, event_time.at)).flatten()
        else {
            return self.commit(event_time, vec![event], None).await;
        };
        let (id, creation) = (next.id, self.shared.register_game(next, client)?);
        let committed =
            self.commit(event_time, vec![event, Event::Rematch(id)], Some(creation)).await;
        committed.inspect_err(|_| self.shared.active_games.remove(id))
    }

    /// Applies `events`, stores them, and notifies the subscribers. Only the first may be invalid.
    async fn commit(
        &mut self,
        event_time: EventTime,
        events: Vec<Event>,
        extra_change: Option<Change>,
    ) -> ProtocolResult<()> {
        let (id, first_index, ply) = (self.game.id, self.game.event_count, self.game.ply());
        let (snapshot, status) = (RoomSnapshot::new(&self.game), self.game.status());
        events.iter().try_for_each(|event| self.game.apply(event_time, event))?;
        let is_move =
            matches!(events[..], [Event::Move(_)]) && snapshot == RoomSnapshot::new(&self.game);
        let vacated_seat = if let [Event::Leave(seat)] = events[..] { Some(seat) } else { None };
        let status = Some(self.game.status()).filter(|&new| new != status);

        let events = events.into_iter().map(|event| (event_time, event)).collect();
        let changes =
            [Change::Append { id, first_index, events, status }].into_iter().chain(extra_change);
        if let Err(error) = self.shared.store.write(changes.collect()).await {
            // The in-memory game is ahead of the database, so it is reloaded.
            match load_game(&self.shared, id).await {
                Ok(game) if error != WriteError::Corrupt => self.game = game,
                _ => self.fatal_error = Some(error.into()),
            }
            return Err(error.into());
        }

        if let Some(seat) = vacated_seat {
            self.subscribers.unseat(seat);
            self.schedule_presence();
        }
        if status.is_some_and(Status::is_finished) {
            self.shared.active_games.remove(id);
        }
        self.broadcast_state(is_move.then_some(ply));
        if let Some(status) = status {
            tracing::info!(game = %id, plies = self.game.ply(), "the game is {}", status.name());
        }
        Ok(())
    }

    fn broadcast_state(&mut self, since: Option<usize>) {
        let context = self.get_context();
        self.sent_claim_due = context.is_claim_due();
        if !self.subscribers.is_empty() {
            run_blocking_if_long(self.game.ply(), || {
                self.subscribers.broadcast(&StateEvent::new(&self.game, since, context));
            });
        }
    }

    /// A real-time invitation is listed only while its creator is connected.
    fn update_lobby(&self) {
        let game = &self.game;
        if game.settings.is_public {
            let is_creator_present =
                !game.is_real_time() || self.subscribers.is_connected(game.settings.creator);
            let is_listed = game.status() == Status::Waiting
                && is_creator_present
                && self.fatal_error.is_none();
            let entry = || {
                let room = state_event::describe_room(game, true);
                json!({"room": room, "invite": game.settings.invite})
            };
            self.shared.lobby.set(game.id, is_listed.then(|| (game.last_event_at, entry())));
        }
    }

    async fn expire(&mut self) -> ProtocolResult<()> {
        let id = self.game.id;
        if self.game.last_event_at < self.shared.get_retention_cutoff(self.game.status()) {
            self.shared.store.write(vec![Change::Delete(id)]).await?;
            self.shared.active_games.remove(id);
            self.fatal_error = Some(errors::no_such_game());
            tracing::info!(game = %id, "the game is deleted");
        }
        Ok(())
    }
}

impl PendingAction {
    fn start(automatic_action: AutomaticAction, game: &LiveGame, shared: &Shared) -> PendingAction {
        let (mv, search) = match automatic_action {
            // Each roll has its own seed, so no roll reveals anything about another.
            AutomaticAction::Roll => {
                (game.session.game().position().seeded_roll(u64::from_le_bytes(random())), None)
            }
            AutomaticAction::Pass => (Some(Move::Pass), None),
            AutomaticAction::Search { level } => {
                (None, Some(shared.computer.search(&game.session, level)))
            }
        };
        PendingAction { step: game.step, due: Instant::now() + AUTOMATIC_ACTION_DELAY, mv, search }
    }
}
