//! Rejects requests from other web sites.

use axum::extract::{Request, State};
use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// The `Host` check prevents DNS rebinding, and the `Origin` check prevents cross-site WebSockets.
/// Programs other than browsers send no `Origin`.
pub async fn require_same_origin(
    State(port): State<u16>,
    request: Request,
    next: Next,
) -> Response {
    match check_headers(request.headers(), port) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    }
}

fn check_headers(headers: &HeaderMap, port: u16) -> Option<String> {
    let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = header(HOST).unwrap_or_default().to_ascii_lowercase();
    if !is_own_host(&host, port) {
        return Some(format!("Odwar answers only at http://127.0.0.1:{port}/, not at {host:?}.\n"));
    }
    let origin = header(ORIGIN).filter(|&origin| origin != format!("http://{host}"))?;
    Some(format!("Odwar answers only its own pages, not those of {origin:?}.\n"))
}

fn is_own_host(host: &str, port: u16) -> bool {
    let (name, given_port) = host.split_once(':').unwrap_or((host, "80"));
    matches!(name, "127.0.0.1" | "localhost") && given_port == port.to_string()
}
