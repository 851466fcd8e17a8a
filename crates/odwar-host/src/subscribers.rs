//! The connections that subscribe to one game.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use axum::extract::ws::Utf8Bytes;
use odwar_rules::Seat;
use serde_json::json;
use tokio::sync::mpsc;

use crate::limits::Client;
use crate::protocol::{EventOptions, to_frame};
use crate::secrets::GameId;
use crate::state_event::StateEvent;

/// The maximum network lag that is deducted from a move's time.
pub const MAX_LAG_MS: u64 = 500;
const MAX_WATCHERS: usize = 1000;
const MAX_DEVICES_PER_SEAT: usize = 16;

pub struct Subscriber {
    pub key: u64,
    pub client: Client,
    /// `None` for a watcher.
    pub seat: Option<Seat>,
    pub event_options: EventOptions,
    /// The connection's last round-trip time.
    pub lag_ms: Arc<AtomicU64>,
    pub sender: mpsc::Sender<Utf8Bytes>,
}

#[derive(Default)]
pub struct Subscribers(Vec<Subscriber>);

impl Subscribers {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn at_seat(&self, seat: Option<Seat>) -> impl Iterator<Item = &Subscriber> {
        self.0.iter().filter(move |subscriber| subscriber.seat == seat)
    }

    pub fn is_connected(&self, seat: Seat) -> bool {
        self.at_seat(Some(seat)).next().is_some()
    }

    pub fn has_capacity(&self, seat: Option<Seat>) -> bool {
        self.at_seat(seat).count()
            < if seat.is_some() { MAX_DEVICES_PER_SEAT } else { MAX_WATCHERS }
    }

    pub fn lag_ms(&self, seat: Seat) -> u64 {
        let lags =
            self.at_seat(Some(seat)).map(|subscriber| subscriber.lag_ms.load(Ordering::Relaxed));
        lags.max().unwrap_or(0).min(MAX_LAG_MS)
    }

    pub fn find(&self, key: u64) -> Option<&Subscriber> {
        self.0.iter().find(|subscriber| subscriber.key == key)
    }

    pub fn add(&mut self, subscriber: Subscriber) {
        self.0.push(subscriber);
    }

    pub fn remove(&mut self, key: u64) {
        self.0.retain(|subscriber| subscriber.key != key);
    }

    /// Turns the subscribers at `seat` into watchers.
    pub fn unseat(&mut self, seat: Seat) {
        for subscriber in &mut self.0 {
            subscriber.seat.take_if(|current| *current == seat);
        }
    }

    /// Serializes the event once for each combination of seat and options.
    pub fn broadcast(&mut self, event: &StateEvent) {
        let mut frames: Vec<(_, Utf8Bytes)> = Vec::new();
        self.send_to_all(|subscriber| {
            let variant_key = (subscriber.seat, subscriber.event_options);
            let index =
                frames.iter().position(|(other, _)| *other == variant_key).unwrap_or_else(|| {
                    frames.push((
                        variant_key,
                        event.to_frame_for(subscriber.seat, subscriber.event_options),
                    ));
                    frames.len() - 1
                });
            frames[index].1.clone()
        });
    }

    pub fn broadcast_presence(&mut self, game: GameId, claim_in_ms: BTreeMap<Seat, u64>) {
        let connected: Vec<_> =
            Seat::ALL.into_iter().filter(|&seat| self.is_connected(seat)).collect();
        let watchers = self.at_seat(None).count();
        let event = to_frame(&json!({
            "event": "presence",
            "game": game,
            "connected": connected,
            "watchers": watchers,
            "claimInMs": claim_in_ms,
        }));
        self.send_to_all(|_| event.clone());
    }

    /// A subscriber whose queue is full is dropped, and may open the game again.
    fn send_to_all(&mut self, mut event: impl FnMut(&Subscriber) -> Utf8Bytes) {
        self.0.retain(|subscriber| subscriber.sender.try_send(event(subscriber)).is_ok());
    }
}
