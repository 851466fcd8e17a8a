//! The HTTP routes.

use std::net::IpAddr;
use std::sync::{Arc, Once};

use axum::Router;
use axum::extract::ws::close_code;
use axum::extract::{Extension, Path, Request, State, WebSocketUpgrade};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_TYPE, ETAG, HOST, IF_NONE_MATCH, ORIGIN,
    RETRY_AFTER, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use odwar_api::EnginePool;
use odwar_web::{Pages, RemoteClient};
use serde_json::json;
use tokio::sync::watch;
use url::{Host, Url};

use crate::connection::{Connection, close};
use crate::errors::{self, Problem, ProtocolResult};
use crate::forwarded::parse_forwarded_for;
use crate::limits::{Client, MAX_APP_MESSAGE_BYTES, MAX_LIVE_MESSAGE_BYTES};
use crate::protocol::VERSION;
use crate::registry::RoomRegistry;
use crate::room::RoomMessage;

/// Each socket keeps a buffer of this size, and most messages are far smaller.
const READ_BUFFER_BYTES: usize = 1024;
const APP_READ_BUFFER_BYTES: usize = 8 * 1024;

/// The other end of the TCP connection.
#[derive(Clone, Copy)]
pub struct Peer {
    pub address: IpAddr,
    pub is_proxy: bool,
}

pub struct App {
    pub registry: RoomRegistry,
    pub pages: Pages,
    /// The pages cannot change while the host runs, so one ETag serves all of them.
    pub etag: String,
    pub public_url: Option<Url>,
    /// The host's address on its network, for links that are created on the host's own machine.
    pub network_url: Option<String>,
    /// The runtime and engines for the app's requests; `None` if the browsers run them.
    pub app_runtime: Option<(tokio::runtime::Handle, Arc<EnginePool>)>,
    pub shutdown: watch::Sender<bool>,
}

type AppState = State<Arc<App>>;

pub fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/live/{version}", get(open_live_socket))
        .route("/live/games/{game}", get(get_summary))
        .route("/live/games/{game}/pgn", get(get_pgn))
        .route("/socket", get(open_app_socket))
        .fallback(get(get_page))
        .layer(middleware::from_fn_with_state(app.clone(), check_request))
        .route("/healthz", get(get_health))
        .with_state(app)
}

fn get_last_header(
    headers: &HeaderMap,
    name: impl axum::http::header::AsHeaderName,
) -> Option<&str> {
    headers.get_all(name).iter().next_back()?.to_str().ok()
}

/// Identifies the client, and rejects a request that exceeds its rate or comes from another origin.
async fn check_request(
    State(app): AppState,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let headers = request.headers();
    let forwarded = headers.get_all("x-forwarded-for").iter().next_back();
    if forwarded.is_some() && !peer.is_proxy && peer.address.is_loopback() {
        static WARNING: Once = Once::new();
        WARNING.call_once(|| {
            let address = peer.address;
            tracing::warn!("ignoring X-Forwarded-For from {address}; if that is your proxy, pass --trust-proxy {address}");
        });
    }
    let forwarded =
        forwarded.filter(|_| peer.is_proxy).and_then(|value| parse_forwarded_for(value.as_bytes()));
    let client = Client::from(forwarded.unwrap_or(peer.address));
    if !app.registry.shared.limits.http_requests.try_acquire(client) {
        let message = format!("{}\n", errors::rate_limited());
        return (StatusCode::TOO_MANY_REQUESTS, [(RETRY_AFTER, "1")], message).into_response();
    }
    if let Some(origin) =
        get_last_header(headers, ORIGIN).filter(|origin| !is_own_origin(&app, headers, origin))
    {
        let message = format!(
            "This host answers only its own pages, not those of {origin:?}. \
             Behind a proxy, give it --public-url.\n"
        );
        return (StatusCode::FORBIDDEN, message).into_response();
    }
    request.extensions_mut().insert(client);
    next.run(request).await
}

fn is_own_origin(app: &App, headers: &HeaderMap, origin: &str) -> bool {
    let is_public = |url: &Url| url.origin().ascii_serialization() == origin;
    let host = origin.split_once("://").map(|(_, host)| host).zip(get_last_header(headers, HOST));
    host.is_some_and(|(origin_host, requested)| origin_host.eq_ignore_ascii_case(requested))
        || app.public_url.as_ref().is_some_and(is_public)
}

/// The base address of links, if the address that the client used would not work for others.
fn get_link_url(app: &App, headers: &HeaderMap) -> Option<String> {
    let requested =
        get_last_header(headers, HOST).and_then(|host| Url::parse(&format!("http://{host}")).ok());
    let is_local = requested.as_ref().and_then(Url::host).is_some_and(|host| match host {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(address) => address.is_loopback() || address.is_unspecified(),
        Host::Ipv6(address) => address.is_loopback() || address.is_unspecified(),
    });
    let public = app.public_url.as_ref().map(Url::to_string);
    public.or_else(|| app.network_url.clone().filter(|_| is_local))
}

async fn get_health(State(app): AppState) -> (StatusCode, String) {
    if app.registry.shared.is_writable() {
        (StatusCode::OK, "ok\n".to_owned())
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, format!("{}\n", errors::storage()))
    }
}

async fn get_page(State(app): AppState, uri: Uri, headers: HeaderMap) -> Response {
    // A proxy that compresses marks the tag as weak.
    if get_last_header(&headers, IF_NONE_MATCH).is_some_and(|tags| tags.contains(&app.etag)) {
        return StatusCode::NOT_MODIFIED.into_response();
    }
    // The lab's files are generated on their first request, which blocks.
    let response = move || match app.pages.respond(uri.path()) {
        file if file.status().is_success() => ([(ETAG, app.etag.clone())], file).into_response(),
        error_response => error_response,
    };
    let response = tokio::task::spawn_blocking(response).await;
    response.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR).into_response()
}

/// A browser cannot read why a handshake was rejected, so errors are sent over the socket.
async fn open_live_socket(
    State(app): AppState,
    Extension(client): Extension<Client>,
    Path(version): Path<String>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade =
        upgrade.max_message_size(MAX_LIVE_MESSAGE_BYTES).max_frame_size(MAX_LIVE_MESSAGE_BYTES);
    let (permit, url) =
        (app.registry.shared.limits.acquire_socket(client), get_link_url(&app, &headers));
    upgrade.read_buffer_size(READ_BUFFER_BYTES).on_upgrade(async move |socket| {
        if version != format!("v{VERSION}") {
            let message = format!("this host speaks version {VERSION} of the live protocol");
            let error = Problem::new("live.protocol", message).with("versions", [VERSION]);
            close(socket, close_code::POLICY, Some(error)).await;
        } else if permit.is_none() {
            close(socket, close_code::AGAIN, Some(errors::too_many_connections())).await;
        } else {
            let connection = Connection::new(app.registry.clone(), client);
            connection.handle_socket(socket, url, app.shutdown.subscribe()).await;
        }
        drop(permit);
    })
}

async fn open_app_socket(
    State(app): AppState,
    Extension(client): Extension<Client>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let Some((runtime, engines)) = app.app_runtime.clone() else {
        let message = "This host leaves searches to its visitors' browsers.\n";
        return (StatusCode::NOT_FOUND, message).into_response();
    };
    let shared = app.registry.shared.clone();
    let Some(permit) = shared.limits.acquire_socket(client) else {
        let message = format!("{}\n", errors::too_many_connections());
        return (StatusCode::SERVICE_UNAVAILABLE, message).into_response();
    };
    let capacity = shared.limits.request_capacity.clone();
    let check_rate_limit =
        Box::new(move |bytes| shared.limits.try_acquire_app_message(client, bytes));
    let shutdown = app.shutdown.subscribe();
    let remote_client =
        RemoteClient { capacity: permit.request_capacity(), engines, check_rate_limit, shutdown };
    let upgrade =
        upgrade.max_message_size(MAX_APP_MESSAGE_BYTES).max_frame_size(MAX_APP_MESSAGE_BYTES);
    upgrade.read_buffer_size(APP_READ_BUFFER_BYTES).on_upgrade(async move |socket| {
        runtime.spawn(async move {
            odwar_web::handle_socket(socket, capacity, Some(remote_client)).await;
            drop(permit);
        });
    })
}

async fn get_summary(State(app): AppState, Path(game): Path<String>) -> Response {
    let room = async { app.registry.find_room(&game)?.1.request(RoomMessage::Summary).await };
    create_response("application/json", room.await.map(|room| room.to_string()))
}

async fn get_pgn(State(app): AppState, Path(game): Path<String>) -> Response {
    let file = async {
        let (id, room) = app.registry.find_room(&game)?;
        let name = format!("attachment; filename=\"odwar-{id}.pgn\"");
        Ok(([(CONTENT_DISPOSITION, name)], room.request(RoomMessage::Pgn).await?))
    };
    create_response("application/x-chess-pgn; charset=utf-8", file.await)
}

fn create_response(media_type: &str, content: ProtocolResult<impl IntoResponse>) -> Response {
    let headers = |media_type| {
        [
            (CONTENT_TYPE, media_type),
            (CACHE_CONTROL, "no-store"),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ]
    };
    match content.map_err(|error| json!(error)) {
        Ok(content) => (headers(media_type), content).into_response(),
        Err(error) => {
            let is_missing = error == json!(errors::no_such_game());
            let status =
                if is_missing { StatusCode::NOT_FOUND } else { StatusCode::INTERNAL_SERVER_ERROR };
            (status, headers("application/json"), error.to_string()).into_response()
        }
    }
}
