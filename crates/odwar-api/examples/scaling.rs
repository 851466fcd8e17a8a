//! Times the app's import, edit and export of the first game in each PGN file that is named, or
//! else of games of 1,000 and 10,000 plies with a variation at every ply.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use base64::Engine;
use odwar_api::{Message, Transport};
use serde_json::{Value, json};

#[derive(Default)]
struct ReplyCollector(RefCell<Vec<String>>);

impl Transport for ReplyCollector {
    fn send_reply(&self, reply: String) {
        self.0.borrow_mut().push(reply);
    }

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Prints the shortest of three times, and returns the first reply.
fn measure_request(name: &str, params: Value) -> Value {
    let (text, transport) =
        (json!({"id": 1, "type": name, "params": params}).to_string(), ReplyCollector::default());
    let run = |_| {
        let start = Instant::now();
        match Message::parse(&text) {
            Message::Request(request) => request.run(&transport),
            _ => panic!("{name} does not fit a message"),
        }
        start.elapsed()
    };
    let shortest = (0..3).map(run).min().unwrap_or_default();
    println!("  {name:10} {:9} bytes {shortest:10.1?}", text.len());
    let reply: Value = serde_json::from_str(&transport.0.borrow()[0]).expect("a reply is JSON");
    assert!(reply["error"].is_null(), "{reply}");
    reply
}

fn main() -> std::io::Result<()> {
    let mut files = Vec::new();
    for path in std::env::args().skip(1) {
        files.push((std::fs::read(&path)?, path));
    }
    if files.is_empty() {
        files.extend([1000, 10_000].map(|plies| {
            let moves = "Nf3 (a3) Nf6 (a6) Ng1 (a3) Ng8 (a6) ".repeat(plies / 4);
            let pgn = format!("[Rules \"shatranj,repetition=off,quiet-limit=off\"]\n{moves}*");
            (pgn.into_bytes(), format!("{plies} plies"))
        }));
    }
    for (bytes, name) in files {
        println!("{name}");
        let base64 = base64::prelude::BASE64_STANDARD.encode(bytes);
        let game = &measure_request("import-pgn", json!({"base64": base64, "now": 0}))["update"][0];
        let command = json!({"kind": "comment", "path": [], "text": "A comment", "was": ""});
        measure_request("game", json!({"game": game, "command": command, "at": [], "now": 0}));
        measure_request("export-pgn", json!({"records": [game["record"]]}));
    }
    Ok(())
}
