//! The game clock's time source: the milliseconds for which the host has been able to store moves.
//!
//! It is stored with the games, and advances at most [`LEASE`] past the last write. So clocks are
//! paused while the host is stopped, frozen or out of disk space.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// The interval at which the uptime is written when there are no other writes.
pub const HEARTBEAT: Duration = Duration::from_secs(1);
/// How far the uptime may advance after a write.
const LEASE: Duration = Duration::from_millis(1500);

pub struct Uptime {
    /// The uptime at the start of this process, which is later than every stored time.
    pub started: u64,
    /// The uptime at the last write, and the instant of that write unless it failed.
    last: Mutex<(Duration, Option<Instant>)>,
}

impl Uptime {
    pub fn after(stored: u64) -> Uptime {
        let started = stored + 1;
        Uptime { started, last: Mutex::new((Duration::from_millis(started), Some(Instant::now()))) }
    }

    pub fn now(&self) -> u64 {
        compute_uptime(*self.last.lock(), Instant::now()).as_millis() as u64
    }

    /// A successful write renews the lease, and a failed one freezes the uptime.
    pub fn record_write(&self, succeeded: bool) {
        let mut last = self.last.lock();
        let instant = Instant::now();
        *last = (compute_uptime(*last, instant), succeeded.then_some(instant));
    }
}

fn compute_uptime((time, written): (Duration, Option<Instant>), instant: Instant) -> Duration {
    time + written.map_or(Duration::ZERO, |written| (instant - written).min(LEASE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uptime_is_bounded_by_the_lease_and_frozen_after_a_failure() {
        let (time, written, second) = (Duration::from_secs(7), Instant::now(), HEARTBEAT);
        assert_eq!(compute_uptime((time, Some(written)), written + second), time + second);
        assert_eq!(compute_uptime((time, Some(written)), written + 3600 * second), time + LEASE);
        assert_eq!(compute_uptime((time, None), written + second), time);
    }
}
