//! Searches for a computer seat. It sends the pages' own request, so its levels are the app's.

use std::sync::Arc;
use std::time::{Duration, Instant};

use odwar_api::{EnginePool, Message, Transport, live};
use odwar_play::GameSession;
use odwar_rules::Move;
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{Semaphore, oneshot};

use crate::secrets::random;

const NICENESS: i32 = 5;
/// The engine budgets its time as if its clock showed at most this, since searches are queued.
const MAX_CLOCK: Duration = Duration::from_secs(30);

pub struct Computer {
    threads: Arc<Semaphore>,
    engines: Arc<EnginePool>,
}

impl Computer {
    /// One core is reserved for the rest of the host.
    pub fn new() -> Computer {
        let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
        Computer { threads: Arc::new(Semaphore::new(threads.max(1))), engines: Arc::default() }
    }

    /// Starts a search for the seat to move. Dropping the receiver cancels it.
    pub fn search(&self, session: &GameSession, level: u8) -> oneshot::Receiver<Move> {
        let control = session
            .state()
            .clocks
            .as_ref()
            .and_then(|clocks| clocks.controls[session.turn().index()]);
        let remaining = control.map_or(MAX_CLOCK, |control| control.initial.min(MAX_CLOCK));
        let request = json!({"id": 0, "type": "engine-move", "params": {
            "line": live::view_line(session),
            "level": level,
            "clock": {"leftMs": remaining.as_millis() as u64, "incrementMs": 0},
            "seed": u32::from_le_bytes(random()),
        }});
        let (threads, engines) = (self.threads.clone(), self.engines.clone());
        let (sender, receiver) = oneshot::channel();
        tokio::spawn(async move {
            let permit = threads.acquire_owned().await;
            std::thread::spawn(move || {
                odwar_web::lower_thread_priority(NICENESS);
                Search { started_at: Instant::now(), engines, sender, reply: Mutex::default() }
                    .run(&request);
                drop(permit);
            });
        });
        receiver
    }
}

struct Search {
    started_at: Instant,
    engines: Arc<EnginePool>,
    sender: oneshot::Sender<Move>,
    reply: Mutex<String>,
}

impl Search {
    fn run(self, request: &Value) {
        if let Message::Request(request) = Message::parse(&request.to_string()) {
            request.run(&self);
        }
        let reply: Value = serde_json::from_str(&self.reply.lock()).unwrap_or_default();
        match Move::deserialize(&reply["result"]["code"]) {
            Ok(mv) => drop(self.sender.send(mv)),
            Err(_) if self.is_cancelled() => {}
            Err(_) => tracing::error!("the engine returned no move: {reply}"),
        }
    }
}

impl Transport for Search {
    fn send_reply(&self, reply: String) {
        *self.reply.lock() = reply;
    }

    fn elapsed(&self) -> Duration {
        self.started_at.elapsed()
    }

    fn is_cancelled(&self) -> bool {
        self.sender.is_closed()
    }

    fn engine_pool(&self) -> Option<&EnginePool> {
        Some(&self.engines)
    }
}
