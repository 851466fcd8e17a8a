//! Reuse of transposition tables between requests.

use std::cell::RefCell;
use std::time::Duration;

use odwar_api::{EnginePool, Message, Transport};
use serde_json::{Value, json};

use crate::support::build_line;

const DEPTH: usize = 8;

/// It stops an analysis at [`DEPTH`].
#[derive(Default)]
struct PooledTransport(EnginePool, RefCell<Vec<String>>);

impl Transport for PooledTransport {
    fn send_reply(&self, reply: String) {
        self.1.borrow_mut().push(reply);
    }

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn is_cancelled(&self) -> bool {
        self.1.borrow().len() >= DEPTH
    }

    fn engine_pool(&self) -> Option<&EnginePool> {
        Some(&self.0)
    }
}

impl PooledTransport {
    fn call(&self, name: &str, params: Value) -> Vec<Value> {
        let text = json!({"id": 1, "type": name, "params": params}).to_string();
        let Message::Request(request) = Message::parse(&text) else { panic!("{text}") };
        request.run(self);
        self.1.take().iter().map(|reply| serde_json::from_str(reply).unwrap()).collect()
    }

    fn count_analysis_nodes(&self) -> u64 {
        let replies =
            self.call("analyse", json!({"line": build_line("shatranj", "e2e3"), "lines": 1}));
        replies[DEPTH - 1]["update"]["nodes"].as_u64().unwrap()
    }
}

#[test]
fn analysis_reuses_its_table_and_not_an_opponents() {
    let transport = PooledTransport::default();
    let (cold, warm) = (transport.count_analysis_nodes(), transport.count_analysis_nodes());
    assert!(warm < cold, "{warm} nodes after {cold}");

    let transport = PooledTransport::default();
    let params =
        json!({"line": build_line("shatranj", "e2e3"), "level": 5, "clock": null, "seed": 1});
    assert!(transport.call("engine-move", params)[0]["result"].is_object());
    assert_eq!(transport.count_analysis_nodes(), cold);
}
