//! Lets Ctrl-C stop work that runs without the GIL.

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use odwar_search::SearchControl;
use pyo3::prelude::*;

/// Taking the GIL can cost a few milliseconds when another thread is busy.
pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Runs Python's signal handlers periodically, and stores the exception that one raises.
pub struct SignalPoller {
    start_time: Instant,
    next_poll: Cell<Duration>,
    exception: OnceCell<PyErr>,
}

/// Runs `task` without the GIL. An exception from a signal handler replaces its result.
pub fn run_interruptibly<T: Send>(
    py: Python<'_>,
    task: impl FnOnce(&SignalPoller) -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        let poller = SignalPoller {
            start_time: Instant::now(),
            next_poll: Cell::new(POLL_INTERVAL),
            exception: OnceCell::new(),
        };
        let result = task(&poller);
        poller.exception.into_inner().map_or(Ok(result), Err)
    })
}

impl SearchControl for SignalPoller {
    fn elapsed(&self) -> Duration {
        self.start_time.elapsed()
    }

    fn should_stop(&self) -> bool {
        if self.exception.get().is_none() && self.elapsed() >= self.next_poll.get() {
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                self.exception.get_or_init(|| error);
            }
            self.next_poll.set(self.elapsed() + POLL_INTERVAL);
        }
        self.exception.get().is_some()
    }
}
