//! Timeouts for a player who never takes a first turn or who disconnects. All times are
//! milliseconds of [uptime](crate::uptime).

use std::time::Duration;

use crate::event::{Clock, DAY_MS, Event, EventTime};
use crate::live_game::LiveGame;

/// A real-time game's length is estimated as the initial time plus this many increments.
const EXPECTED_MOVE_COUNT: u64 = 40;
/// The disconnect timeout is the estimated length divided by this, within the bounds below.
const DISCONNECT_TIMEOUT_DIVISOR: u64 = 5;
const MIN_DISCONNECT_TIMEOUT_MS: u64 = 10_000;
pub const MAX_DISCONNECT_TIMEOUT_MS: u64 = 10 * 60_000;
const MIN_FIRST_TURN_TIMEOUT_MS: u64 = 2 * 60_000;
/// A game without a clock may be played by correspondence, so its timeout is in days.
const UNTIMED_TURN_TIMEOUT_MS: u64 = 3 * DAY_MS;

fn get_disconnect_timeout(initial_ms: u64, increment_ms: u64) -> u64 {
    ((initial_ms + EXPECTED_MOVE_COUNT * increment_ms) / DISCONNECT_TIMEOUT_DIVISOR)
        .clamp(MIN_DISCONNECT_TIMEOUT_MS, MAX_DISCONNECT_TIMEOUT_MS)
}

impl LiveGame {
    fn is_waiting_for_person(&self) -> bool {
        self.session.waiting_for().is_some() && self.get_automatic_action().is_none()
    }

    /// Whether the first round is unfinished. The move number bounds it, because a Chaturaji army
    /// that is out in the start position takes no turn.
    pub fn is_in_first_round(&self) -> bool {
        let line = self.session.game();
        line.position().move_number() <= line.start().move_number() + 1
            && !self.people().all(|seat| self.session.has_completed_turn(seat))
    }

    /// When the first turn of the person to act times out. No clock runs during that turn.
    pub fn get_first_turn_deadline(&self) -> Option<u64> {
        let timeout_ms = match self.settings.clock {
            Some(Clock::RealTime { initial_ms, increment_ms }) => {
                get_disconnect_timeout(initial_ms, increment_ms).max(MIN_FIRST_TURN_TIMEOUT_MS)
            }
            Some(Clock::Days { days }) => days * DAY_MS,
            None => UNTIMED_TURN_TIMEOUT_MS,
        };
        (!self.session.has_completed_turn(self.session.turn()) && self.is_waiting_for_person())
            .then_some(self.waiting_since + timeout_ms)
    }

    /// When the game is aborted unless the person to act moves.
    pub fn get_abort_deadline(&self) -> Option<u64> {
        self.get_first_turn_deadline().filter(|_| self.is_in_first_round())
    }

    /// When a claim becomes possible against the seat to act, which has had no connection since
    /// `disconnected_at`. Absence during another seat's turn does not count.
    pub fn get_claim_deadline(&self, disconnected_at: u64) -> Option<u64> {
        let deadline = match self.settings.clock {
            Some(Clock::RealTime { initial_ms, increment_ms }) => {
                disconnected_at.max(self.waiting_since)
                    + get_disconnect_timeout(initial_ms, increment_ms)
            }
            // Correspondence players are normally disconnected, so only the flag ends the game.
            Some(Clock::Days { .. }) => return None,
            None => (self.waiting_since + UNTIMED_TURN_TIMEOUT_MS)
                .max(disconnected_at + MAX_DISCONNECT_TIMEOUT_MS),
        };
        (self.session.has_completed_turn(self.session.turn()) && self.is_waiting_for_person())
            .then_some(deadline)
    }

    /// The time until the flag falls or the first turn times out.
    pub fn get_time_to_timeout(&self, event_time: EventTime) -> Option<Duration> {
        self.get_time_to_flag(event_time).or_else(|| {
            Some(Duration::from_millis(
                self.get_first_turn_deadline()?.saturating_sub(event_time.at),
            ))
        })
    }

    /// The event to commit if the seat to act has timed out by `event_time`.
    pub fn get_timeout_event(&self, event_time: EventTime) -> Option<Event> {
        self.get_time_to_timeout(event_time).filter(Duration::is_zero)?;
        Some(if self.get_time_to_flag(event_time).is_some() {
            Event::Flag
        } else if self.is_in_first_round() {
            Event::Abort
        } else {
            // A Chaturaji army that was out in the first round can take its first turn later.
            Event::Forfeit(self.session.turn())
        })
    }
}
