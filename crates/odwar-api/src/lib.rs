//! The interface between Odwar's browser app and its core: JSON requests in, JSON replies out.
//!
//! The crate does no I/O and reads no clock, and between requests it caches only tablebases. A
//! server or a browser worker carries the messages as a [`Transport`]. It is internal to Odwar, and
//! may change with the pages in any release.
//!
//! ```
//! use std::cell::RefCell;
//! use std::time::{Duration, Instant};
//!
//! use odwar_api::{Message, Transport};
//!
//! struct Collector(Instant, RefCell<Vec<String>>);
//!
//! impl Transport for Collector {
//!     fn send_reply(&self, reply: String) {
//!         self.1.borrow_mut().push(reply);
//!     }
//!     fn elapsed(&self) -> Duration {
//!         self.0.elapsed()
//!     }
//!     fn is_cancelled(&self) -> bool {
//!         false
//!     }
//! }
//!
//! let transport = Collector(Instant::now(), RefCell::default());
//! let text = r#"{"id": 1, "type": "move", "params": {
//!     "line": {"rules": "jetan", "fen": null, "moves": []}, "text": "d1g4"
//! }}"#;
//! match Message::parse(text) {
//!     Message::Request(request) => request.run(&transport),
//!     Message::Stop(_) => {}
//!     Message::Invalid(reply) => transport.send_reply(reply),
//! }
//! assert!(transport.1.borrow()[0].contains(r#""text":"Fd1-g4""#));
//! ```

mod board;
mod context;
mod engine;
mod engine_pool;
mod game;
mod handlers;
mod hints;
mod lab;
mod lessons;
mod levels;
mod messages;
mod problem;
mod rules;
mod search;
mod setups;
mod tablebases;
mod tours;
#[cfg(test)]
mod typescript;

use serde::Deserialize;
use serde_json::Value;

pub use crate::context::Transport;
use crate::context::format_reply;
pub use crate::engine_pool::EnginePool;
pub use crate::game::live;
use crate::handlers::Handler;
pub use crate::handlers::HandlerSet;
pub use crate::levels::sample_level;
pub use crate::messages::MAX_MESSAGE_BYTES;
pub use crate::problem::Problem;
pub use crate::tablebases::set_tablebase_loader;

/// A message from a page.
pub enum Message {
    Request(Request),
    /// Cancels the request with this id. It has no reply.
    Stop(u32),
    /// A malformed message. The value is the error reply.
    Invalid(String),
}

impl Message {
    /// Parses a message without running it.
    pub fn parse(text: &str) -> Message {
        Message::parse_with(text, &[HandlerSet::COMMON, HandlerSet::RARE])
            .unwrap_or_else(Message::Invalid)
    }

    /// As [`Message::parse`]. If no set in `handler_sets` has the request, returns the error reply.
    pub fn parse_with(text: &str, handler_sets: &[HandlerSet]) -> Result<Message, String> {
        #[derive(Deserialize)]
        struct Envelope {
            id: u32,
            #[serde(rename = "type", default)]
            name: String,
            #[serde(default)]
            params: Value,
        }

        let envelope = if text.len() > MAX_MESSAGE_BYTES {
            let message = format!("a message may have at most {MAX_MESSAGE_BYTES} bytes");
            Err(Problem::new("too-large", message))
        } else {
            serde_json::from_str(text).map_err(Problem::bad_request)
        };
        let Envelope { id, name, params } = match envelope {
            Ok(envelope) => envelope,
            Err(problem) => return Ok(Message::Invalid(format_error(None, &problem))),
        };
        match handler_sets.iter().flat_map(|set| set.0).find(|handler| handler.name == name) {
            Some(handler) => Ok(Message::Request(Request { id, handler, params })),
            None if name == "stop" => Ok(Message::Stop(id)),
            None => {
                Err(format_error(Some(id), &Problem::bad_request(format!("unknown type {name:?}"))))
            }
        }
    }
}

/// A parsed request that has not run yet.
pub struct Request {
    id: u32,
    handler: &'static Handler,
    params: Value,
}

impl Request {
    /// The number that the page chose, and that [`Message::Stop`] names.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Whether it may use a processor for seconds.
    pub fn is_search(&self) -> bool {
        self.handler.is_search
    }

    /// Runs it on this thread. It sends any updates, and then one result or one error.
    pub fn run(self, transport: &dyn Transport) {
        let result = (self.handler.run)(self.id, self.params, transport);
        transport
            .send_reply(result.unwrap_or_else(|problem| format_error(Some(self.id), &problem)));
    }
}

/// Why a transport did not complete a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransportError {
    /// Too many requests are running. The page retries.
    Busy,
    /// The handler panicked.
    Failed,
}

impl TransportError {
    /// The error reply for the request `id`.
    pub fn to_reply(self, id: u32) -> String {
        let problem = match self {
            TransportError::Busy => Problem::new("busy", "too many requests are running"),
            TransportError::Failed => Problem::new("failed", "the request failed unexpectedly"),
        };
        format_error(Some(id), &problem)
    }
}

fn format_error(id: Option<u32>, problem: &Problem) -> String {
    format_reply(id, "error", problem)
}

/// Compiles and runs the manual's Rust examples, whose crates are all dependencies of this one.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct RustManual;
