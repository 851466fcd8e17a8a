//! Starts the host, accepts its connections, and stops it.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use odwar_web::Pages;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Builder;
use tokio::sync::watch;
use tokio::time::{interval, sleep, timeout};

use crate::active_games::ActiveGameIndex;
use crate::computer::Computer;
use crate::database::Database;
use crate::database_file;
use crate::limits::{Limits, MAX_APP_MESSAGE_BYTES, MAX_HTTP_CONNECTIONS};
use crate::lobby::Lobby;
use crate::options::Options;
use crate::protocol::VERSION;
use crate::registry::RoomRegistry;
use crate::routes::{self, App, Peer};
use crate::secrets::random;
use crate::shared::Shared;
use crate::store::Store;

/// After a restart, every player connects at once.
const BACKLOG: u32 = 4096;
/// Applies to a request's headers, and to the wait between two requests.
const HEADER_TIMEOUT: Duration = Duration::from_secs(20);
const MAX_HEADER_BYTES: usize = 32 * 1024;
/// An HTTP connection starts a graceful shutdown after this time, and is dropped after twice it.
const HTTP_LIFETIME: Duration = Duration::from_secs(120);
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(2);
const CLIENT_CLEANUP_PERIOD: Duration = Duration::from_secs(60);
const EXPIRY_PERIOD: Duration = Duration::from_secs(60 * 60);
/// File descriptors for other uses than connections.
const RESERVED_FILE_COUNT: usize = 64;
const APP_NICENESS: i32 = 5;
const OVERLOADED_RESPONSE: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\n\
                         The host can take no more connections.\n";

/// Runs a host until SIGTERM or Ctrl-C, or writes the backup that `options` requests.
pub fn run(options: Options) -> anyhow::Result<()> {
    let directory = options.data.display();
    if let Some(backup_path) = &options.backup {
        return database_file::back_up(&options.data, backup_path).with_context(|| {
            format!("cannot copy the games in {directory} to {}", backup_path.display())
        });
    }
    // A log that cannot be written, as on a full disk, must not stop the games.
    let _ = tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false)
        .try_init();
    let pages = match &options.site {
        Some(site) => Pages::from_site(site)
            .with_context(|| format!("cannot serve the site in {}", site.display()))?,
        None => Pages::built_in(),
    };
    let pages = pages.with_head(format!(
        r#"<meta name="odwar-host" content="{VERSION}" data-most-bytes="{MAX_APP_MESSAGE_BYTES}" />"#
    ));
    let game_runtime = Builder::new_multi_thread().enable_all().build()?;
    let app_runtime = Builder::new_multi_thread()
        .worker_threads(1)
        .on_thread_start(|| odwar_web::lower_thread_priority(APP_NICENESS))
        .enable_all()
        .build()?;
    let result = game_runtime.block_on(serve(&options, pages, app_runtime.handle().clone()));
    // Running searches are abandoned.
    app_runtime.shutdown_background();
    game_runtime.shutdown_background();
    result
}

async fn serve(
    options: &Options,
    pages: Pages,
    app_runtime: tokio::runtime::Handle,
) -> anyhow::Result<()> {
    let stop = listen_for_shutdown()?;
    let requested = options.listen.context("--listen is missing")?;
    let listener = listen(requested).with_context(|| format!("cannot listen on {requested}"))?;
    let registry = open_registry(options)
        .with_context(|| format!("cannot keep games in {}", options.data.display()))?;

    let mut address = listener.local_addr()?;
    let is_wildcard = address.ip().is_unspecified();
    if is_wildcard {
        address.set_ip(find_network_address().unwrap_or(Ipv4Addr::LOCALHOST).into());
    }
    let url = format!("http://{address}/");
    let app = Arc::new(App {
        registry: registry.clone(),
        pages,
        etag: format!("\"{}\"", hex::encode(random::<8>())),
        public_url: options.public_url.clone(),
        network_url: is_wildcard.then(|| url.clone()),
        app_runtime: options.site.is_none().then(|| (app_runtime, Arc::default())),
        shutdown: watch::Sender::new(false),
    });
    // A closed stdout must not stop the host.
    let _ = writeln!(io::stdout(), "{url}");
    match &options.public_url {
        Some(public) => tracing::info!("hosting at {public}, by way of {url}"),
        None if address.ip().is_loopback() => {
            tracing::info!("hosting at {url}, which only this computer can reach");
        }
        None => tracing::info!("hosting at {url}"),
    }

    let remove_idle_clients = async || registry.shared.limits.remove_idle_clients();
    tokio::select! {
        () = stop => {}
        () = accept(listener, &app, options) => {}
        () = registry.shared.lobby.publish() => {}
        () = run_periodically(CLIENT_CLEANUP_PERIOD, remove_idle_clients) => {}
        () = run_periodically(EXPIRY_PERIOD, async || registry.delete_expired_games().await) => {}
    }
    app.shutdown.send_replace(true);
    let _ = timeout(SHUTDOWN_TIMEOUT, app.shutdown.closed()).await;
    registry.shared.store.close().await;
    tracing::info!("stopped, with every game stored");
    Ok(())
}

fn open_registry(options: &Options) -> anyhow::Result<RoomRegistry> {
    let database = Database::open(&options.data)?;
    let unfinished_ids = database.list_unfinished()?;
    let [max_count, max_count_per_client] =
        [options.max_games, options.client_games].map(|limit| limit.get() as usize);
    let registry = RoomRegistry::new(Shared {
        store: Store::start(database)?,
        active_games: ActiveGameIndex::new(&unfinished_ids, max_count, max_count_per_client),
        limits: create_limits(options),
        lobby: Lobby::new(),
        computer: Computer::new(),
        keep_days: options.keep_days.get().into(),
    });
    tracing::info!(
        unfinished = unfinished_ids.len(),
        "the games are in {}",
        options.data.display()
    );
    // Each room resumes its clock, its computer's move or its lobby entry.
    for id in unfinished_ids {
        registry.get_room(id);
    }
    Ok(registry)
}

/// Connections must not exhaust the file descriptors that the database needs.
fn create_limits(options: &Options) -> Limits {
    let mut sockets = options.max_connections.get() as usize;
    let mut http = MAX_HTTP_CONNECTIONS;
    let needed = sockets + http + RESERVED_FILE_COUNT;
    let allowed =
        rlimit::increase_nofile_limit(needed as u64).map_or(needed, |limit| limit as usize);
    if allowed < needed {
        let available = allowed.saturating_sub(RESERVED_FILE_COUNT);
        http = http.min(available / 4);
        sockets = sockets.min(available - http);
        tracing::warn!("the system allows {allowed} open files, so only {sockets} WebSockets");
    }
    Limits::new(options, sockets, http)
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this would let another program take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Prefers 192.168, which most home networks use; the other private ranges are often containers'.
fn find_network_address() -> Option<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let usable = interfaces.filter(|interface| {
        interface.is_oper_up() && !interface.is_loopback() && !interface.is_link_local()
    });
    let addresses = usable.filter_map(|interface| match interface.addr {
        if_addrs::IfAddr::V4(address) => Some(address.ip),
        if_addrs::IfAddr::V6(_) => None,
    });
    addresses.min_by_key(|address| !address.octets().starts_with(&[192, 168]))
}

/// The handlers are installed before this returns.
fn listen_for_shutdown() -> io::Result<impl Future<Output = ()>> {
    #[cfg(unix)]
    let (mut terminate, mut interrupt) = {
        use tokio::signal::unix::{SignalKind, signal};
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?)
    };
    #[cfg(windows)]
    let (mut terminate, mut interrupt) =
        (tokio::signal::windows::ctrl_close()?, tokio::signal::windows::ctrl_c()?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

async fn run_periodically(period: Duration, work: impl AsyncFn()) {
    let mut ticks = interval(period);
    loop {
        ticks.tick().await;
        work().await;
    }
}

async fn accept(listener: TcpListener, app: &Arc<App>, options: &Options) {
    let router = routes::router(app.clone());
    loop {
        let (stream, from) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                tracing::warn!("cannot accept a connection: {error}");
                sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let address = from.ip().to_canonical();
        let is_proxy = options.trust_proxy.iter().any(|proxy| proxy.to_canonical() == address);
        let Some(permit) =
            app.registry.shared.limits.acquire_http_connection(address.into(), is_proxy)
        else {
            let _ = stream.into_std().and_then(|mut stream| stream.write(OVERLOADED_RESPONSE));
            continue;
        };
        let router = router.clone();
        tokio::spawn(async move {
            serve_connection(stream, router, Peer { address, is_proxy }).await;
            drop(permit);
        });
    }
}

/// Returns when the connection closes, or becomes a WebSocket.
async fn serve_connection(stream: TcpStream, router: Router, peer: Peer) {
    // Disables Nagle's algorithm, which would delay small messages.
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = hyper::service::service_fn(|mut request: hyper::Request<_>| {
        request.extensions_mut().insert(peer);
        hyper::service::Service::call(&router, request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    tokio::pin!(connection);
    if timeout(HTTP_LIFETIME, &mut connection).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(HTTP_LIFETIME, connection).await;
    }
}
