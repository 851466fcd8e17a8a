//! The WebSocket closing handshake, with the status codes of RFC 6455.

use std::future::pending;
use std::time::Duration;

use axum::extract::ws::{CloseCode, CloseFrame, Message, WebSocket, close_code};
use tokio::time::timeout;

const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// Returns the close code for an error from [`WebSocket::recv`], or `None` if the connection is
/// lost.
pub fn get_close_code(error: &axum::Error) -> Option<CloseCode> {
    use tungstenite::Error;
    use tungstenite::error::ProtocolError;

    match std::error::Error::source(error)?.downcast_ref()? {
        Error::Capacity(_) => Some(close_code::SIZE),
        Error::Utf8(_) => Some(close_code::INVALID),
        Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => None,
        Error::Protocol(_) => Some(close_code::PROTOCOL),
        _ => None,
    }
}

/// Sends a close frame with `code`, and waits up to one second for the peer's close frame.
pub async fn close_socket(mut socket: WebSocket, code: CloseCode) {
    let handshake = async {
        let frame = CloseFrame { code, reason: Default::default() };
        socket.send(Message::Close(Some(frame))).await?;
        // Dropping a socket with unread input resets the connection, and the peer may lose the
        // code.
        loop {
            match socket.recv().await.transpose()? {
                Some(Message::Close(_)) => return Ok::<(), axum::Error>(()),
                Some(_) => {}
                // The stream yields nothing after a read error, so the timeout ends the wait.
                None => pending().await,
            }
        }
    };
    let _ = timeout(CLOSE_TIMEOUT, handshake).await;
}
