//! The app's messages. Each gets exactly one final reply, in JSON, and nothing panics.

#![no_main]

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use odwar_api::{Message, Transport};
use serde_json::Value;

/// Cancels a search after a few polls, so that a run does not depend on the clock.
#[derive(Default)]
struct CancellingTransport {
    replies: Mutex<Vec<String>>,
    poll_count: AtomicU32,
}

impl Transport for CancellingTransport {
    fn send_reply(&self, reply: String) {
        self.replies.lock().unwrap().push(reply);
    }

    fn elapsed(&self) -> Duration {
        Duration::from_millis(self.poll_count.load(Ordering::Relaxed).into())
    }

    fn is_cancelled(&self) -> bool {
        self.poll_count.fetch_add(1, Ordering::Relaxed) > 3
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let transport = CancellingTransport::default();
    match Message::parse(text) {
        Message::Request(request) => request.run(&transport),
        Message::Invalid(reply) => transport.send_reply(reply),
        Message::Stop(_) => return,
    }
    let replies = transport.replies.into_inner().unwrap();
    let is_final = |reply: &&String| {
        let reply: Value = serde_json::from_str(reply).unwrap();
        reply.get("result").or(reply.get("error")).is_some()
    };
    assert_eq!(replies.iter().filter(is_final).collect::<Vec<_>>(), [replies.last().unwrap()]);
});
