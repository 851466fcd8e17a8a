//! The host process, its clients, and the moves that they play.

use std::io::{BufRead, BufReader};
use std::net::Ipv4Addr;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, ensure};
use futures_util::{SinkExt, StreamExt};
use odwar_rules::{Game, Position};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

const RULES: &str = "jetan-modern";

/// The process is killed when this is dropped.
pub struct Host(pub Child);

impl Host {
    pub fn spawn(data: &Path, flags: &[&str]) -> anyhow::Result<Host> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["host", "--listen", "127.0.0.1:0", "--trust-proxy", "127.0.0.1"]);
        command.arg("--data").arg(data).args(flags);
        Ok(Host(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?))
    }

    /// Waits until it listens.
    pub fn socket_url(&mut self) -> anyhow::Result<String> {
        let mut line = String::new();
        BufReader::new(self.0.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        let address = line.trim().strip_prefix("http").context("the host did not start")?;
        Ok(format!("ws{address}live/v1"))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A temporary directory in the working directory, since the system's may be in memory.
pub fn create_data_directory() -> anyhow::Result<tempfile::TempDir> {
    Ok(tempfile::Builder::new().prefix("odwar-bench-").tempdir_in(".")?)
}

/// Random moves that do not end the game.
pub fn random_line(plies: usize, random: &mut ChaCha8Rng) -> Vec<String> {
    let start = Position::start(RULES.parse().expect("it is a preset"));
    let mut game = Game::from_position(start.clone());
    while game.moves().len() < plies {
        let legal = game.position().legal_moves();
        game.play(legal[random.random_range(0..legal.len())]).expect("it is legal");
        if game.outcome().is_some() {
            for _ in 0..random.random_range(1..=game.moves().len()) {
                game.undo();
            }
        }
    }
    game.moves().iter().map(ToString::to_string).collect()
}

pub struct Player(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Player {
    /// Each `number` is a different client address in `X-Forwarded-For`.
    async fn connect(url: &str, number: u32) -> anyhow::Result<Player> {
        let mut request = url.into_client_request()?;
        let address = Ipv4Addr::from_bits(0x0a00_0000 + number).to_string();
        request.headers_mut().insert("x-forwarded-for", address.parse()?);
        let config = WebSocketConfig::default().read_buffer_size(4096);
        Ok(Player(connect_async_with_config(request, Some(config), true).await?.0))
    }

    pub async fn send(&mut self, name: &str, params: Value) -> anyhow::Result<()> {
        let request = json!({"id": 0, "type": name, "params": params});
        Ok(self.0.send(request.to_string().into()).await?)
    }

    /// Reads up to the message that starts with `prefix`. The others are not parsed, to leave the
    /// shared CPU to the host.
    pub async fn read_until(&mut self, prefix: &str) -> anyhow::Result<Utf8Bytes> {
        loop {
            if let Message::Text(text) = self
                .0
                .next()
                .await
                .ok_or(tokio_tungstenite::tungstenite::Error::ConnectionClosed)??
            {
                ensure!(!text.starts_with(r#"{"error""#), "the host returned {text}");
                if text.starts_with(prefix) {
                    return Ok(text);
                }
            }
        }
    }

    pub async fn result(&mut self) -> anyhow::Result<()> {
        self.read_until(r#"{"id""#).await.map(drop)
    }

    /// Sends a request, and returns the `state` event that it causes.
    async fn request_state(&mut self, name: &str, params: Value) -> anyhow::Result<Value> {
        self.send(name, params).await?;
        let state = serde_json::from_str(&self.read_until(r#"{"event":"state""#).await?)?;
        self.result().await?;
        Ok(state)
    }
}

/// Creates or resumes the game with this number, with the pages' event options. Returns its players
/// in move order, and its state.
pub async fn join_game(
    url: &str,
    game: u32,
    position: bool,
) -> anyhow::Result<([Player; 2], Value)> {
    let numbers = [2 * game, 2 * game + 1];
    let [first_token, second_token] = numbers.map(|number| format!("{number:032x}"));
    let mut first = Player::connect(url, numbers[0]).await?;
    let mut second = Player::connect(url, numbers[1]).await?;
    let clock = json!({"kind": "real-time", "initialMs": 60_000, "incrementMs": 2000});
    let create = json!({
        "token": first_token, "rules": RULES, "seat": "south", "clock": clock,
        "view": true, "position": position,
    });
    let created = first.request_state("create", create).await?;
    let join = json!({
        "game": created["game"], "invite": created["you"]["invite"].as_str().unwrap_or_default(),
        "token": second_token, "view": true, "position": position,
    });
    let state = second.request_state("join", join).await?;
    Ok(([first, second], state))
}
