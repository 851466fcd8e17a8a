//! Odwar's browser app: its pages, and the server for them and their messages.
//!
//! The crate is internal to Odwar, and may change in any release.

mod close;
mod guard;
mod pages;
mod priority;
mod socket;

use std::io;
use std::net::TcpListener;

use axum::extract::WebSocketUpgrade;
use axum::http::Uri;
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use odwar_api::MAX_MESSAGE_BYTES;
pub use odwar_api::set_tablebase_loader;

pub use crate::close::{close_socket, get_close_code};
pub use crate::pages::{Pages, app_file};
pub use crate::priority::lower_thread_priority;
pub use crate::socket::{Capacity, RemoteClient, handle_socket};

/// In total, for all connections.
const MAX_SEARCHES: usize = 4;
const MAX_QUICK_REQUESTS: usize = 4;

/// Serves the app on a loopback listener, to same-origin pages only, until the program ends.
pub fn serve(listener: TcpListener) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    let capacity = Capacity::new(MAX_SEARCHES, MAX_QUICK_REQUESTS);
    let upgrade = |upgrade: WebSocketUpgrade| async {
        let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
        upgrade.on_upgrade(|socket| handle_socket(socket, capacity, None))
    };
    let app = Router::new()
        .route("/socket", get(upgrade))
        .fallback(get(async |uri: Uri| Pages::built_in().respond(uri.path())))
        .layer(middleware::from_fn_with_state(port, guard::require_same_origin));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        // Disables Nagle's algorithm, which would delay small replies.
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| {
            let _ = stream.set_nodelay(true);
        });
        axum::serve(listener, app).await
    })
}
