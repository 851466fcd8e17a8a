//! A transport that collects the replies to one request.

use std::cell::RefCell;
use std::time::Duration;

use odwar_api::{Message, Transport};
use serde_json::{Value, json};

/// Its clock is frozen, and it cancels a request after `max_updates` updates.
struct TestTransport {
    replies: RefCell<Vec<Value>>,
    max_updates: usize,
}

impl Transport for TestTransport {
    fn send_reply(&self, reply: String) {
        self.replies.borrow_mut().push(serde_json::from_str(&reply).unwrap());
    }

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn is_cancelled(&self) -> bool {
        self.replies.borrow().len() >= self.max_updates
    }
}

pub fn send_message(text: &str, max_updates: usize) -> Vec<Value> {
    let transport = TestTransport { replies: RefCell::default(), max_updates };
    match Message::parse(text) {
        Message::Request(request) => request.run(&transport),
        Message::Invalid(reply) => transport.send_reply(reply),
        Message::Stop(_) => {}
    }
    transport.replies.into_inner()
}

pub fn collect_replies(name: &str, params: &Value, max_updates: usize) -> Vec<Value> {
    let replies =
        send_message(&json!({"id": 7, "type": name, "params": params}).to_string(), max_updates);
    assert!(replies.iter().all(|reply| reply["id"] == 7));
    replies
}

pub fn call(name: &str, params: &Value) -> Value {
    let reply = collect_replies(name, params, usize::MAX).pop().unwrap();
    reply.get("result").unwrap_or_else(|| panic!("{reply}")).clone()
}

pub fn call_failing(name: &str, params: &Value) -> Value {
    let reply = collect_replies(name, params, usize::MAX).pop().unwrap();
    reply.get("error").unwrap_or_else(|| panic!("{name} accepts {params}")).clone()
}

pub fn build_line(rules: &str, moves: &str) -> Value {
    json!({"rules": rules, "fen": null, "moves": moves.split_whitespace().collect::<Vec<_>>()})
}

pub fn as_list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
