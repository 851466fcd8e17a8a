//! Runs one search at a time on a background thread.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use odwar_rules::Game;
use odwar_search::{Engine, Report, Request, SearchControl};

const STACK_BYTES: usize = 16 << 20;

type Listener = Arc<dyn Fn(SearchEvent) + Send + Sync>;

/// A message from a search, to be passed to [`SearchThread::receive`].
pub struct SearchEvent {
    search_id: u64,
    /// `None` when the search has ended.
    progress: Option<Report>,
}

pub enum SearchUpdate {
    Progress(Report),
    Finished(Report),
}

type SearchHandle = JoinHandle<(Engine, Report)>;

pub struct SearchThread {
    listener: Listener,
    /// A placeholder while a search owns the engine.
    engine: Engine,
    running: Option<(Arc<Signals>, SearchHandle)>,
    last_search_id: u64,
}

struct Signals {
    should_stop: AtomicBool,
    is_pondering: AtomicBool,
}

impl SearchThread {
    /// `listener` is called on the search's thread.
    pub fn new(listener: impl Fn(SearchEvent) + Send + Sync + 'static) -> SearchThread {
        let listener = Arc::new(listener);
        SearchThread { listener, engine: Engine::new(), running: None, last_search_id: 0 }
    }

    /// Stops any search and discards its result.
    pub fn acquire_engine(&mut self) -> &mut Engine {
        self.stop();
        &mut self.engine
    }

    pub fn start(&mut self, game: Game, request: Request, is_pondering: bool) {
        let mut engine = std::mem::take(self.acquire_engine());
        self.last_search_id += 1;
        let signals =
            Arc::new(Signals { should_stop: false.into(), is_pondering: is_pondering.into() });
        let control = ThreadControl {
            search_id: self.last_search_id,
            start_time: Instant::now(),
            signals: Arc::clone(&signals),
            listener: Arc::clone(&self.listener),
        };
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let report = engine.search(&game, &request, &control);
            (engine, report)
        });
        self.running = Some((signals, thread.expect("the search thread starts")));
    }

    /// Starts the clock of a search that began on the opponent's time.
    pub fn end_pondering(&self) {
        if let Some((signals, _)) = &self.running {
            signals.is_pondering.store(false, Relaxed);
        }
    }

    /// Stops the search, if there is one, and waits for its result.
    pub fn stop(&mut self) -> Option<Report> {
        let (signals, thread) = self.running.take()?;
        signals.should_stop.store(true, Relaxed);
        let (engine, report) = thread.join().expect("the search does not panic");
        self.engine = engine;
        Some(report)
    }

    /// Returns `None` for a stale `event`, from a search that was stopped.
    pub fn receive(&mut self, event: SearchEvent) -> Option<SearchUpdate> {
        self.running.as_ref().filter(|_| event.search_id == self.last_search_id)?;
        match event.progress {
            Some(report) => Some(SearchUpdate::Progress(report)),
            None => self.stop().map(SearchUpdate::Finished),
        }
    }
}

impl Drop for SearchThread {
    fn drop(&mut self) {
        self.stop();
    }
}

struct ThreadControl {
    search_id: u64,
    start_time: Instant,
    signals: Arc<Signals>,
    listener: Listener,
}

impl SearchControl for ThreadControl {
    fn elapsed(&self) -> Duration {
        self.start_time.elapsed()
    }

    fn should_stop(&self) -> bool {
        self.signals.should_stop.load(Relaxed)
    }

    fn is_pondering(&self) -> bool {
        self.signals.is_pondering.load(Relaxed)
    }

    fn report(&self, report: &Report) {
        (self.listener)(SearchEvent { search_id: self.search_id, progress: Some(report.clone()) });
    }
}

/// Sends the end event even if the search panics, so that the GUI does not wait indefinitely.
impl Drop for ThreadControl {
    fn drop(&mut self) {
        (self.listener)(SearchEvent { search_id: self.search_id, progress: None });
    }
}
