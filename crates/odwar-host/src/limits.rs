//! Rate and concurrency limits, for each client and in total.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use odwar_web::Capacity;
use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::options::Options;

pub const MAX_LIVE_MESSAGE_BYTES: usize = 8 * 1024;
pub const MAX_APP_MESSAGE_BYTES: usize = 2 * 1024 * 1024;
/// A message on the app's socket costs one more unit of the rate for each this many bytes.
const APP_BYTES_PER_MESSAGE: usize = 8 * 1024;
/// The burst size, in seconds of the rate.
const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(10).unwrap();
/// Loading the app takes a few hundred requests.
const CLIENT_HTTP_RATE: NonZeroU32 = NonZeroU32::new(1000).unwrap();
const HTTP_RATE: NonZeroU32 = NonZeroU32::new(5000).unwrap();
/// The period at which a client's quota of new games is replenished by one.
const NEW_GAME_PERIOD: Duration = Duration::from_secs(5);

pub const MAX_HTTP_CONNECTIONS: usize = 2000;
const CLIENT_HTTP_CONNECTIONS: usize = 256;
const CLIENT_SEARCHES: usize = 2;
const CLIENT_QUICK_REQUESTS: usize = 2;
const MAX_SEARCHES: usize = 4;
const MAX_QUICK_REQUESTS: usize = 8;

/// An IPv4 address, or the /64 network that one IPv6 customer is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

impl From<IpAddr> for Client {
    fn from(address: IpAddr) -> Client {
        Client(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

/// A rate limiter for each client, and one for the total.
pub struct RateLimit {
    per_client: DefaultKeyedRateLimiter<Client>,
    total: DefaultDirectRateLimiter,
}

impl RateLimit {
    fn per_second(per_client: NonZeroU32, total: NonZeroU32) -> RateLimit {
        let quota = |rate| Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS));
        RateLimit {
            per_client: RateLimiter::keyed(quota(per_client)),
            total: RateLimiter::direct(quota(total)),
        }
    }

    /// A client that exceeds its own rate consumes none of the total.
    pub fn try_acquire(&self, client: Client) -> bool {
        self.per_client.check_key(&client).is_ok() && self.total.check().is_ok()
    }
}

/// The concurrency limits of one client.
struct ClientQuota {
    http: Arc<Semaphore>,
    sockets: Arc<Semaphore>,
    request_capacity: Capacity,
}

/// Counts one connection against the limits until it is dropped.
pub struct ConnectionPermit {
    quota: Arc<ClientQuota>,
    _permits: Vec<OwnedSemaphorePermit>,
}

impl ConnectionPermit {
    /// The client's capacity for searches and quick requests.
    pub fn request_capacity(&self) -> Capacity {
        self.quota.request_capacity.clone()
    }
}

pub struct Limits {
    pub live_messages: RateLimit,
    pub http_requests: RateLimit,
    pub request_capacity: Capacity,
    app_messages: RateLimit,
    new_games: DefaultKeyedRateLimiter<Client>,
    http: Arc<Semaphore>,
    sockets: Arc<Semaphore>,
    client_sockets: usize,
    quotas: Mutex<HashMap<Client, Arc<ClientQuota>>>,
}

impl Limits {
    pub fn new(options: &Options, sockets: usize, http: usize) -> Limits {
        let new_games = Quota::with_period(NEW_GAME_PERIOD).expect("the period is not zero");
        Limits {
            live_messages: RateLimit::per_second(options.client_rate, options.max_rate),
            app_messages: RateLimit::per_second(options.client_rate, options.max_rate),
            http_requests: RateLimit::per_second(CLIENT_HTTP_RATE, HTTP_RATE),
            request_capacity: Capacity::new(MAX_SEARCHES, MAX_QUICK_REQUESTS),
            new_games: RateLimiter::keyed(new_games.allow_burst(options.client_games)),
            http: Arc::new(Semaphore::new(http)),
            sockets: Arc::new(Semaphore::new(sockets)),
            client_sockets: options.client_connections.get() as usize,
            quotas: Mutex::default(),
        }
    }

    pub fn try_acquire_app_message(&self, client: Client, bytes: usize) -> bool {
        (0..=bytes / APP_BYTES_PER_MESSAGE).all(|_| self.app_messages.try_acquire(client))
    }

    pub fn try_acquire_new_game(&self, client: Client) -> bool {
        self.new_games.check_key(&client).is_ok()
    }

    /// A proxy carries many clients, so only the total limit applies to its connections.
    pub fn acquire_http_connection(
        &self,
        client: Client,
        is_proxy: bool,
    ) -> Option<ConnectionPermit> {
        let quota = self.get_quota(client);
        let client_pool = (!is_proxy).then(|| quota.http.clone());
        acquire_all(quota, client_pool.into_iter().chain([self.http.clone()]))
    }

    pub fn acquire_socket(&self, client: Client) -> Option<ConnectionPermit> {
        let quota = self.get_quota(client);
        let pools = [quota.sockets.clone(), self.sockets.clone()];
        acquire_all(quota, pools)
    }

    fn get_quota(&self, client: Client) -> Arc<ClientQuota> {
        let create_quota = || ClientQuota {
            http: Arc::new(Semaphore::new(CLIENT_HTTP_CONNECTIONS)),
            sockets: Arc::new(Semaphore::new(self.client_sockets)),
            request_capacity: Capacity::new(CLIENT_SEARCHES, CLIENT_QUICK_REQUESTS),
        };
        self.quotas.lock().entry(client).or_insert_with(|| create_quota().into()).clone()
    }

    pub fn remove_idle_clients(&self) {
        self.quotas.lock().retain(|_, quota| Arc::strong_count(quota) > 1);
        let rates = [&self.live_messages, &self.app_messages, &self.http_requests];
        for limiter in rates.map(|rate| &rate.per_client).into_iter().chain([&self.new_games]) {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

fn acquire_all(
    quota: Arc<ClientQuota>,
    pools: impl IntoIterator<Item = Arc<Semaphore>>,
) -> Option<ConnectionPermit> {
    let permits = pools.into_iter().map(|pool| pool.try_acquire_owned().ok());
    Some(ConnectionPermit { quota, _permits: permits.collect::<Option<_>>()? })
}
