//! One WebSocket connection of the live protocol.

use std::future::pending;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::extract::ws::{CloseCode, Message, Utf8Bytes, WebSocket, close_code};
use futures_util::SinkExt;
use odwar_web::{close_socket, get_close_code};
use qrcodegen::{QrCode, QrCodeEcc};
use serde_json::{Value, json};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep, timeout};

use crate::errors::{self, Problem, ProtocolResult};
use crate::limits::{Client, MAX_LIVE_MESSAGE_BYTES};
use crate::protocol::{self, EventOptions, Request, VERSION, to_frame};
use crate::registry::{RoomHandle, RoomRegistry};
use crate::room::{Credentials, RoomMessage};
use crate::secrets::{GameId, random};
use crate::subscribers::Subscriber;

const PING_PERIOD: Duration = Duration::from_secs(5);
/// A connection is closed after this many pings with no message from it.
const MAX_UNANSWERED_PINGS: u32 = 4;
const SEND_TIMEOUT: Duration = Duration::from_secs(20);
/// The capacity of a connection's event queue.
const EVENT_QUEUE_CAPACITY: usize = 64;
/// The delay before a rate-limited message is rejected, which makes flooding cheap to handle.
const RATE_LIMIT_DELAY: Duration = Duration::from_millis(20);
const MAX_QR_BYTES: usize = 512;
/// The quiet zone around a QR code, in modules.
const QR_MARGIN: i32 = 4;

/// A connection's subscription to one game.
struct Subscription {
    key: u64,
    room: RoomHandle,
    events: mpsc::Receiver<Utf8Bytes>,
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.room.send(RoomMessage::Unsubscribe(self.key));
    }
}

pub struct Connection {
    registry: RoomRegistry,
    client: Client,
    lag_ms: Arc<AtomicU64>,
    subscription: Option<Subscription>,
    lobby: Option<watch::Receiver<Utf8Bytes>>,
}

/// Sends `error`, if any, as a `closing` event, and then a close frame with `code`.
pub async fn close(mut socket: WebSocket, code: CloseCode, error: Option<Problem>) {
    let event = error.map(|error| to_frame(&json!({"event": "closing", "error": error})));
    if send(&mut socket, event.map(Message::Text)).await {
        close_socket(socket, code).await;
    }
}

/// Returns `false` if the peer is gone or the send timed out.
async fn send(socket: &mut WebSocket, messages: impl IntoIterator<Item = Message>) -> bool {
    let send_all = async {
        for message in messages {
            socket.feed(message).await?;
        }
        socket.flush().await
    };
    matches!(timeout(SEND_TIMEOUT, send_all).await, Ok(Ok(())))
}

impl Connection {
    pub fn new(registry: RoomRegistry, client: Client) -> Connection {
        Connection { registry, client, lag_ms: Arc::default(), subscription: None, lobby: None }
    }

    /// `url` is the base address of invitation links.
    pub async fn handle_socket(
        mut self,
        mut socket: WebSocket,
        url: Option<String>,
        mut shutdown: watch::Receiver<bool>,
    ) {
        let token = hex::encode(random::<16>());
        let welcome = json!({"event": "welcome", "protocol": VERSION, "token": token, "url": url});
        let mut outgoing = vec![Message::Text(to_frame(&welcome))];
        let mut pings = interval(PING_PERIOD);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let (mut ping_sent_at, mut unanswered_pings) = (None::<Instant>, 0);
        let stop = async { drop(shutdown.wait_for(|&is_set| is_set).await) };
        tokio::pin!(stop);
        let (code, error) = loop {
            if !outgoing.is_empty() && !send(&mut socket, outgoing.drain(..)).await {
                return;
            }
            tokio::select! {
                received = socket.recv() => {
                    unanswered_pings = 0;
                    match received {
                        Some(Ok(Message::Pong(_))) if let Some(sent_at) = ping_sent_at.take() => {
                            let lag = sent_at.elapsed().as_millis();
                            self.lag_ms.store(lag as u64, Ordering::Relaxed);
                        }
                        Some(Ok(message)) => self.receive(message, &mut outgoing).await,
                        Some(Err(error)) => match get_close_code(&error) {
                            Some(code @ close_code::SIZE) => {
                                break (code, Some(errors::too_large(MAX_LIVE_MESSAGE_BYTES)));
                            }
                            Some(code) => break (code, None),
                            None => return,
                        },
                        None => return,
                    }
                }
                event = next_event(&mut self.subscription) => match event {
                    Some(event) => outgoing.push(Message::Text(event)),
                    None => break (close_code::AGAIN, None),
                },
                event = next_lobby_event(&mut self.lobby) => outgoing.push(Message::Text(event)),
                _ = pings.tick() => {
                    unanswered_pings += 1;
                    if unanswered_pings > MAX_UNANSWERED_PINGS {
                        break (close_code::POLICY, None);
                    }
                    ping_sent_at.get_or_insert_with(Instant::now);
                    outgoing.push(Message::Ping(Default::default()));
                }
                () = &mut stop => break (close_code::AWAY, Some(errors::shutting_down())),
            }
        };
        drop(self);
        close(socket, code, error).await;
    }

    async fn receive(&mut self, message: Message, outgoing: &mut Vec<Message>) {
        let is_within_limit = self.registry.shared.limits.live_messages.try_acquire(self.client);
        if !is_within_limit {
            sleep(RATE_LIMIT_DELAY).await;
        }
        let (id, request) = match message {
            Message::Text(text) => protocol::parse_message(&text),
            Message::Binary(_) => (None, Err(Problem::bad_request("messages are text frames"))),
            _ => return,
        };
        let result = match request {
            _ if !is_within_limit => Err(errors::rate_limited()),
            Ok((request, event_options)) => {
                self.handle_request(request, event_options, outgoing).await
            }
            Err(error) => Err(error),
        };
        if let Some(subscription) = &mut self.subscription {
            outgoing.extend(
                std::iter::from_fn(|| subscription.events.try_recv().ok()).map(Message::Text),
            );
        }
        outgoing.push(Message::Text(protocol::format_reply(id, result)));
    }

    async fn handle_request(
        &mut self,
        request: Request,
        event_options: EventOptions,
        outgoing: &mut Vec<Message>,
    ) -> ProtocolResult<Value> {
        match request {
            Request::Create(request) => {
                let credentials = Credentials::Resume(request.token.hash());
                let id = self.registry.create_game(request, self.client).await?;
                self.subscribe((id, self.registry.get_room(id)), credentials, event_options).await
            }
            Request::Join { game, invite, token, name, seat } => {
                let credentials = Credentials::Join { token: token.hash(), invite, name, seat };
                self.subscribe(self.registry.find_room(&game)?, credentials, event_options).await
            }
            Request::Open { game, token } => {
                let credentials =
                    token.map_or(Credentials::Watch, |token| Credentials::Resume(token.hash()));
                self.subscribe(self.registry.find_room(&game)?, credentials, event_options).await
            }
            Request::Command(command) => {
                let Subscription { key, room, .. } =
                    self.subscription.as_ref().ok_or_else(errors::not_seated)?;
                room.request(|reply| RoomMessage::Command(*key, command, reply))
                    .await
                    .map(|()| Value::Null)
            }
            Request::Lobby => {
                let lobby = self.lobby.insert(self.registry.shared.lobby.subscribe());
                outgoing.push(Message::Text(lobby.borrow_and_update().clone()));
                Ok(Value::Null)
            }
            Request::Qr { text } => tokio::task::spawn_blocking(move || encode_qr_code(&text))
                .await
                .map_err(|_| errors::failed())?,
            Request::Ping => Ok(Value::Null),
        }
    }

    async fn subscribe(
        &mut self,
        (id, room): (GameId, RoomHandle),
        credentials: Credentials,
        event_options: EventOptions,
    ) -> ProtocolResult<Value> {
        static NEXT_KEY: AtomicU64 = AtomicU64::new(0);
        let key = NEXT_KEY.fetch_add(1, Ordering::Relaxed);
        let (sender, events) = mpsc::channel(EVENT_QUEUE_CAPACITY);
        let lag_ms = self.lag_ms.clone();
        let subscriber =
            Subscriber { key, client: self.client, seat: None, event_options, lag_ms, sender };
        let seat =
            room.request(|reply| RoomMessage::Subscribe(credentials, subscriber, reply)).await?;
        self.subscription = Some(Subscription { key, room, events });
        Ok(json!({"game": id, "seat": seat}))
    }
}

/// Returns `None` if the room has dropped this subscriber.
async fn next_event(subscription: &mut Option<Subscription>) -> Option<Utf8Bytes> {
    match subscription {
        Some(subscription) => subscription.events.recv().await,
        None => pending().await,
    }
}

async fn next_lobby_event(lobby: &mut Option<watch::Receiver<Utf8Bytes>>) -> Utf8Bytes {
    if let Some(lobby) = lobby
        && lobby.changed().await.is_ok()
    {
        return lobby.borrow_and_update().clone();
    }
    pending().await
}

fn encode_qr_code(text: &str) -> ProtocolResult<Value> {
    if text.len() > MAX_QR_BYTES {
        return Err(Problem::bad_request(format!("a code holds at most {MAX_QR_BYTES} bytes")));
    }
    let code = QrCode::encode_text(text, QrCodeEcc::Medium).map_err(Problem::bad_request)?;
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let square = |(x, y)| format!("M{} {}h1v1h-1z", x + QR_MARGIN, y + QR_MARGIN);
    let path: String = modules.filter(|&(x, y)| code.get_module(x, y)).map(square).collect();
    Ok(json!({"size": code.size() + 2 * QR_MARGIN, "path": path}))
}
