//! The public invitations.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::sync::{Notify, watch};

use crate::protocol::to_frame;
use crate::secrets::GameId;

const MAX_INVITATIONS: usize = 50;
/// The minimum time between two lobby events, which go to every subscriber.
const PUBLISH_INTERVAL: Duration = Duration::from_millis(200);

pub struct Lobby {
    /// Each with the time of its last change.
    invitations: Mutex<HashMap<GameId, (u64, Value)>>,
    changed: Notify,
    event: watch::Sender<Utf8Bytes>,
}

impl Lobby {
    pub fn new() -> Lobby {
        let event = watch::Sender::new(build_event(&HashMap::new()));
        Lobby { invitations: Mutex::default(), changed: Notify::new(), event }
    }

    pub fn set(&self, id: GameId, invitation: Option<(u64, Value)>) {
        let before = match invitation.clone() {
            Some(invitation) => self.invitations.lock().insert(id, invitation),
            None => self.invitations.lock().remove(&id),
        };
        if before != invitation {
            self.changed.notify_one();
        }
    }

    pub fn subscribe(&self) -> watch::Receiver<Utf8Bytes> {
        self.event.subscribe()
    }

    /// Sends each change to the subscribers. It never returns.
    pub async fn publish(&self) {
        loop {
            self.changed.notified().await;
            let event = build_event(&self.invitations.lock());
            self.event.send_replace(event);
            tokio::time::sleep(PUBLISH_INTERVAL).await;
        }
    }
}

fn build_event(invitations: &HashMap<GameId, (u64, Value)>) -> Utf8Bytes {
    let mut newest: Vec<_> = invitations.values().collect();
    newest.sort_by_key(|(at, _)| Reverse(at));
    let listed: Vec<_> = newest.into_iter().take(MAX_INVITATIONS).map(|(_, entry)| entry).collect();
    to_frame(&json!({"event": "lobby", "invitations": listed}))
}
