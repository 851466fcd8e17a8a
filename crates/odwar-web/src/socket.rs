//! Serves the message interface over a WebSocket, and runs each request on a thread.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use axum::extract::ws::{self, WebSocket, close_code};
use odwar_api::{EnginePool, Message, Request, Transport, TransportError};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc, watch};
use tokio::time::timeout;

use crate::close::{close_socket, get_close_code};
use crate::priority::lower_thread_priority;

/// Requests of one page that are running or waiting.
const MAX_OPEN_REQUESTS: usize = 256;
/// A search waits this long for a permit, so that it can replace one that is being cancelled.
const SEARCH_PERMIT_TIMEOUT: Duration = Duration::from_millis(500);
const REPLY_QUEUE_CAPACITY: usize = 16;

/// A remote client's request that is longer than this counts as a search.
const MAX_QUICK_REQUEST_BYTES: usize = 128 * 1024;
const REMOTE_SEARCH_TIMEOUT: Duration = Duration::from_secs(120);
/// A remote client that stops reading would otherwise block its workers.
const REMOTE_SEND_TIMEOUT: Duration = Duration::from_secs(20);
/// Proxies close a connection that stays silent.
const REMOTE_PING_PERIOD: Duration = Duration::from_secs(20);
/// The delay before a rate-limited message is rejected, which makes flooding cheap to handle.
const RATE_LIMIT_DELAY: Duration = Duration::from_millis(100);
const REMOTE_SEARCH_NICENESS: i32 = 10;

/// Concurrency limits. Quick requests have their own, so that searches cannot block them.
#[derive(Clone)]
pub struct Capacity {
    searches: Arc<Semaphore>,
    quick: Arc<Semaphore>,
}

impl Capacity {
    pub fn new(searches: usize, quick: usize) -> Capacity {
        let [searches, quick] = [searches, quick].map(|count| Arc::new(Semaphore::new(count)));
        Capacity { searches, quick }
    }

    async fn acquire(&self, is_search: bool) -> Option<OwnedSemaphorePermit> {
        if is_search {
            timeout(SEARCH_PERMIT_TIMEOUT, self.searches.clone().acquire_owned()).await.ok()?.ok()
        } else {
            self.quick.clone().acquire_owned().await.ok()
        }
    }
}

/// A page on a shared host. Its searches get one thread, at a low priority.
pub struct RemoteClient {
    /// The limits that it shares with the other pages at its address.
    pub capacity: Capacity,
    /// One pool serves all clients, since each engine holds a transposition table.
    pub engines: Arc<EnginePool>,
    /// Returns whether the client's rate limit allows a message of this many bytes now.
    pub check_rate_limit: Box<dyn Fn(usize) -> bool + Send + Sync>,
    /// Becomes true when the server shuts down.
    pub shutdown: watch::Receiver<bool>,
}

/// Handles a page's requests until the socket closes.
pub async fn handle_socket(
    mut socket: WebSocket,
    capacity: Capacity,
    remote_client: Option<RemoteClient>,
) {
    let (replies, mut reply_receiver) = mpsc::channel(REPLY_QUEUE_CAPACITY);
    let engines = remote_client.as_ref().map(|client| client.engines.clone()).unwrap_or_default();
    let is_remote = remote_client.is_some();
    // The server waits for this receiver to be dropped, so it outlives the closing handshake.
    let mut shutdown = remote_client.as_ref().map(|remote_client| remote_client.shutdown.clone());
    let remote_client = remote_client.map(Arc::new);
    let mut page =
        PageConnection { capacity, replies, open_requests: HashMap::new(), engines, remote_client };
    let send_timeout = if is_remote { REMOTE_SEND_TIMEOUT } else { Duration::MAX };
    let code = loop {
        let reply = tokio::select! {
            reply = reply_receiver.recv() => reply.map(Into::into),
            received = socket.recv() => match received {
                Some(Ok(message)) => page.receive(message).await.map(Into::into),
                Some(Err(error)) => break get_close_code(&error),
                None => return,
            },
            Some(()) = async { shutdown.as_mut()?.wait_for(|&is_set| is_set).await.ok().map(drop) } => {
                break Some(close_code::AWAY);
            }
            () = tokio::time::sleep(REMOTE_PING_PERIOD), if is_remote => {
                Some(ws::Message::Ping(Default::default()))
            }
        };
        if let Some(reply) = reply
            && !matches!(timeout(send_timeout, socket.send(reply)).await, Ok(Ok(())))
        {
            return;
        }
    };
    drop((page, reply_receiver));
    if let Some(code) = code {
        close_socket(socket, code).await;
    }
}

/// Cancels its request when dropped: on `stop`, on disconnection, or when its id is reused.
struct CancelGuard(Arc<AtomicBool>);

impl Drop for CancelGuard {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

struct PageConnection {
    capacity: Capacity,
    replies: mpsc::Sender<String>,
    open_requests: HashMap<u32, CancelGuard>,
    engines: Arc<EnginePool>,
    remote_client: Option<Arc<RemoteClient>>,
}

impl PageConnection {
    /// Returns the reply, if there is an immediate one.
    async fn receive(&mut self, message: ws::Message) -> Option<String> {
        let is_request = matches!(message, ws::Message::Text(_) | ws::Message::Binary(_));
        let bytes = message.into_data();
        let is_rate_limited = self
            .remote_client
            .as_ref()
            .is_some_and(|client| !(client.check_rate_limit)(bytes.len()));
        if is_rate_limited {
            tokio::time::sleep(RATE_LIMIT_DELAY).await;
        }
        match Message::parse(&String::from_utf8_lossy(is_request.then_some(&bytes)?)) {
            Message::Request(request) if is_rate_limited => {
                return Some(TransportError::Busy.to_reply(request.id()));
            }
            Message::Request(request) => return self.start(request, bytes.len()),
            Message::Invalid(reply) => return Some(reply),
            Message::Stop(id) => self.open_requests.remove(&id),
        };
        None
    }

    fn start(&mut self, request: Request, bytes: usize) -> Option<String> {
        // Each worker holds a sender, and so does the page.
        if self.replies.strong_count() > MAX_OPEN_REQUESTS {
            return Some(TransportError::Busy.to_reply(request.id()));
        }
        self.open_requests.retain(|_, guard| Arc::strong_count(&guard.0) > 1);
        let cancelled = Arc::new(AtomicBool::new(false));
        self.open_requests.insert(request.id(), CancelGuard(cancelled.clone()));
        let (replies, engines) = (self.replies.clone(), self.engines.clone());
        let remote_client = self.remote_client.clone();
        let is_search =
            request.is_search() || remote_client.is_some() && bytes > MAX_QUICK_REQUEST_BYTES;
        let worker =
            Worker { received_at: Instant::now(), cancelled, replies, engines, remote_client };
        tokio::spawn(worker.run(request, is_search, self.capacity.clone()));
        None
    }
}

struct Worker {
    received_at: Instant,
    cancelled: Arc<AtomicBool>,
    replies: mpsc::Sender<String>,
    engines: Arc<EnginePool>,
    remote_client: Option<Arc<RemoteClient>>,
}

impl Worker {
    async fn run(self, request: Request, is_search: bool, capacity: Capacity) {
        let mut permits = Vec::new();
        for capacity in self.remote_client.iter().map(|client| &client.capacity).chain([&capacity])
        {
            let Some(permit) = capacity.acquire(is_search).await else {
                let _ = self.replies.send(TransportError::Busy.to_reply(request.id())).await;
                return;
            };
            permits.push(permit);
        }
        let has_low_priority = is_search && self.remote_client.is_some();
        let work = move || {
            let id = request.id();
            if catch_unwind(AssertUnwindSafe(|| request.run(&self))).is_err() {
                self.send_reply(TransportError::Failed.to_reply(id));
            }
            drop(permits);
        };
        if has_low_priority {
            // A priority cannot be raised again, so this must not be a thread of the pool.
            std::thread::spawn(|| {
                lower_thread_priority(REMOTE_SEARCH_NICENESS);
                work();
            });
        } else {
            tokio::task::spawn_blocking(work);
        }
    }
}

impl Transport for Worker {
    fn send_reply(&self, reply: String) {
        // This fails only after the page has disconnected.
        let _ = self.replies.blocking_send(reply);
    }

    fn elapsed(&self) -> Duration {
        self.received_at.elapsed()
    }

    fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
            || self.remote_client.is_some() && self.elapsed() > REMOTE_SEARCH_TIMEOUT
    }

    fn engine_pool(&self) -> Option<&EnginePool> {
        Some(&self.engines)
    }

    fn thread_count(&self) -> usize {
        if self.remote_client.is_some() {
            return 1;
        }
        // One core is reserved for the browser.
        std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1))
    }
}
