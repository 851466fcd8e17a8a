//! The interface between a search and its caller.

use std::time::{Duration, Instant};

use crate::Report;

/// The clock, the stop flag and the progress callback of one search.
///
/// All methods are called on the thread that called [`Engine::search`](crate::Engine::search). The
/// first three are polled about every thousand nodes.
pub trait SearchControl {
    /// The time since the search began.
    fn elapsed(&self) -> Duration;

    /// Whether to stop now and answer with the best move so far.
    fn should_stop(&self) -> bool {
        false
    }

    /// While this is true, no time limit applies. The limits count from when it becomes false.
    fn is_pondering(&self) -> bool {
        false
    }

    /// Called after each iteration of the alpha-beta search. With several threads, a depth may be
    /// skipped.
    fn report(&self, _report: &Report) {}
}

/// A [`SearchControl`] that reads the system clock and never stops the search.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch(Instant::now())
    }
}

impl SearchControl for Stopwatch {
    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }
}
