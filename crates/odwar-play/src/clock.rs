//! The clocks of a game.

use std::time::Duration;

use odwar_rules::Seat;

/// The time control of one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub initial: Duration,
    /// Added at the end of each turn.
    pub increment: Duration,
}

/// A game's clocks. Its arrays are indexed by [`Seat::index`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clocks {
    /// `None` for a seat that plays without a clock.
    pub controls: [Option<TimeControl>; 4],
    /// The remaining time of each seat when its clock last stopped.
    pub remaining: [Duration; 4],
    /// When the clock of the seat to move was started, if it runs.
    pub running_since: Option<Duration>,
    pub(crate) is_first_turn_free: bool,
    grace: Duration,
    is_per_turn: bool,
}

impl Clocks {
    /// Creates stopped clocks with their initial times.
    pub fn new(control: impl FnMut(Seat) -> Option<TimeControl>) -> Clocks {
        let controls = Seat::ALL.map(control);
        Clocks {
            controls,
            remaining: controls
                .map(|control| control.map_or(Duration::ZERO, |control| control.initial)),
            running_since: None,
            is_first_turn_free: false,
            grace: Duration::ZERO,
            is_per_turn: false,
        }
    }

    /// Each seat's first turn uses no time and earns no increment.
    #[must_use]
    pub fn with_free_first_turn(self) -> Clocks {
        Clocks { is_first_turn_free: true, ..self }
    }

    /// A seat loses on time only `grace` after its clock reaches zero.
    #[must_use]
    pub fn with_grace(self, grace: Duration) -> Clocks {
        Clocks { grace, ..self }
    }

    /// Each turn starts with the initial time, and unused time is discarded.
    #[must_use]
    pub fn per_turn(self) -> Clocks {
        Clocks { is_per_turn: true, ..self }
    }

    /// Returns zero if `now` is before the start, since a wall clock can be set back.
    pub(crate) fn get_elapsed(&self, now: Duration) -> Duration {
        self.running_since.map_or(Duration::ZERO, |since| now.saturating_sub(since))
    }

    pub(crate) fn is_expired(&self, mover: Seat, now: Duration) -> bool {
        let allowed = self.remaining[mover.index()].saturating_add(self.grace);
        self.running_since.is_some() && self.get_elapsed(now) >= allowed
    }

    /// Returns whether the mover's clock was running.
    pub(crate) fn stop(&mut self, mover: Seat, now: Duration) -> bool {
        self.remaining[mover.index()] =
            self.remaining[mover.index()].saturating_sub(self.get_elapsed(now));
        self.running_since.take().is_some()
    }

    pub(crate) fn add_increment(&mut self, seat: Seat) {
        let Some(control) = self.controls[seat.index()] else { return };
        let remaining = &mut self.remaining[seat.index()];
        *remaining = if self.is_per_turn {
            control.initial
        } else {
            remaining.saturating_add(control.increment)
        };
    }
}
