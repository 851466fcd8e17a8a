//! The host process and its clients.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

/// The time after which a wait fails the test.
pub const TIMEOUT: Duration = Duration::from_secs(60);

pub fn create_host_command() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_odwar"));
    command.arg("host");
    command
}

pub struct Host {
    pub directory: TempDir,
    pub port: u16,
    process: Option<Child>,
}

impl Host {
    pub fn stopped() -> Host {
        Host { directory: tempfile::tempdir().unwrap(), port: 0, process: None }
    }

    pub fn new(flags: &[&str]) -> Host {
        let mut host = Host::stopped();
        host.start(flags);
        host
    }

    pub fn data(&self) -> PathBuf {
        self.directory.path().join("data")
    }

    /// Starts the host with this test as its trusted proxy.
    pub fn start(&mut self, flags: &[&str]) {
        self.start_with(create_host_command(), &[&["--trust-proxy", "127.0.0.1"], flags].concat());
    }

    pub fn start_with(&mut self, mut command: Command, flags: &[&str]) {
        let log = File::options().create(true).append(true).open(self.directory.path().join("log"));
        command.args(["--listen", "127.0.0.1:0", "--data"]).arg(self.data()).args(flags);
        let process = command.stdout(Stdio::piped()).stderr(log.unwrap()).spawn().unwrap();
        let output = self.process.insert(process).stdout.as_mut().unwrap();
        let mut address = String::new();
        BufReader::new(output).read_line(&mut address).unwrap();
        let port =
            address.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix("/\n"));
        self.port = port.unwrap_or_else(|| panic!("{}", self.log())).parse().unwrap();
    }

    pub fn process(&mut self) -> &mut Child {
        self.process.as_mut().unwrap()
    }

    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            let _ = process.kill();
            process.wait().unwrap();
        }
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.directory.path().join("log")).unwrap()
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream.set_nodelay(true).unwrap();
        stream
    }

    pub fn get(&self, path: &str) -> String {
        get(self.connect(), path, "")
    }

    /// Each `client` number is a different address in `X-Forwarded-For`.
    pub fn socket(&self, path: &str, client: u8) -> Client {
        let headers = [("x-forwarded-for", &*format!("192.0.2.99, 192.0.2.{client}"))];
        Client::from_stream(
            self.connect(),
            &format!("ws://127.0.0.1:{}/{path}", self.port),
            &headers,
        )
    }

    pub fn client(&self, number: u8) -> Client {
        self.socket("live/v1", number).read_welcome()
    }

    /// A game of Jetan that has started, with its south and north.
    pub fn game(&self, clock: Value) -> [Client; 2] {
        let (mut south, mut north) = (self.client(1), self.client(2));
        south.create(json!({"rules": "jetan", "seat": "south", "name": "Tara", "clock": clock}));
        north.join(&south, "Gahan");
        south.wait_for_room_field("status", json!("playing"));
        [south, north]
    }

    /// The same player on a new connection.
    pub fn resume(&self, player: &Client) -> Client {
        let mut repeated = self.client(1);
        repeated.token = player.token.clone();
        repeated.ok("open", json!({"game": player.game(), "token": player.token}));
        repeated
    }

    pub fn watch(&self, game: &str) -> Client {
        let mut watcher = self.client(9);
        watcher.ok("open", json!({"game": game, "view": true, "position": true}));
        watcher
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Returns the full HTTP response.
pub fn get(mut stream: impl Read + Write, path: &str, headers: &str) -> String {
    let request =
        format!("GET {path} HTTP/1.1\r\nHost: club.test\r\nConnection: close\r\n{headers}\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    let mut response = Vec::new();
    stream.read_to_end(&mut response).unwrap();
    String::from_utf8_lossy(&response).into_owned()
}

pub fn real_time(initial_ms: u64) -> Value {
    json!({"kind": "real-time", "initialMs": initial_ms, "incrementMs": 0})
}

pub fn wait_until(mut predicate: impl FnMut() -> bool) {
    let started_at = Instant::now();
    while !predicate() {
        assert!(started_at.elapsed() < TIMEOUT, "the condition did not hold within {TIMEOUT:?}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct Client<S = TcpStream> {
    pub socket: WebSocket<S>,
    pub token: String,
    /// The latest of each kind of event, with every `moved` merged into the `state`.
    pub events: Value,
    /// Every message so far.
    pub received_text: String,
}

impl<S: Read + Write> Client<S> {
    pub fn from_stream(stream: S, url: &str, headers: &[(&'static str, &str)]) -> Client<S> {
        let mut request = url.into_client_request().unwrap();
        request.headers_mut().extend(headers.iter().map(|(name, value)| {
            (tungstenite::http::HeaderName::from_static(name), value.parse().unwrap())
        }));
        let (socket, _) =
            tungstenite::client(request, stream).map_err(|error| error.to_string()).unwrap();
        Client { socket, token: String::new(), events: json!({}), received_text: String::new() }
    }

    pub fn read_welcome(mut self) -> Client<S> {
        self.token = self.read()["token"].as_str().unwrap().to_owned();
        self
    }

    pub fn read(&mut self) -> Value {
        let started_at = Instant::now();
        let text = loop {
            assert!(started_at.elapsed() < TIMEOUT, "no message arrived after {}", self.events);
            if let Message::Text(text) = self.socket.read().unwrap() {
                break text;
            }
        };
        self.received_text += &text;
        let message: Value = serde_json::from_str(&text).unwrap();
        match message["event"].as_str() {
            Some("moved") => {
                for (name, value) in message.as_object().unwrap().clone() {
                    match (&mut self.events["state"][&name], value) {
                        (Value::Array(moves), Value::Array(more)) => moves.extend(more),
                        (known, value) => *known = value,
                    }
                }
            }
            Some(event) => self.events[event] = message.clone(),
            None => {}
        }
        message
    }

    /// Reads up to the close frame, and returns its code.
    pub fn read_close_code(&mut self) -> u16 {
        loop {
            if let Message::Close(frame) = self.socket.read().unwrap() {
                return frame.expect("the close frame has no code").code.into();
            }
        }
    }

    pub fn send(&mut self, name: &str, params: Value) {
        let request = json!({"id": 7, "type": name, "params": params});
        self.socket.send(request.to_string().into()).unwrap();
    }

    /// The next result, or the kind of the next error.
    pub fn read_reply(&mut self) -> Result<Value, String> {
        loop {
            let message = self.read();
            if let Some(kind) = message["error"]["kind"].as_str() {
                return Err(kind.to_owned());
            } else if let Some(result) = message.get("result") {
                return Ok(result.clone());
            }
        }
    }

    pub fn call(&mut self, name: &str, params: Value) -> Result<Value, String> {
        self.send(name, params);
        self.read_reply()
    }

    #[track_caller]
    pub fn ok(&mut self, name: &str, params: Value) -> Value {
        self.call(name, params).unwrap()
    }

    #[track_caller]
    pub fn call_expecting_error(&mut self, name: &str, params: Value) -> String {
        self.call(name, params).unwrap_err()
    }

    #[track_caller]
    pub fn send_command(&mut self, command: &str) {
        self.ok(command, json!({}));
    }

    pub fn read_until(&mut self, predicate: impl Fn(&Self) -> bool) {
        while !predicate(self) {
            self.read();
        }
    }

    pub fn wait_for_room_field(&mut self, field: &str, value: Value) {
        self.read_until(|client| client.room()[field] == value);
    }

    pub fn state(&self) -> &Value {
        &self.events["state"]
    }

    pub fn room(&self) -> &Value {
        &self.state()["room"]
    }

    pub fn game(&self) -> String {
        self.state()["game"].as_str().unwrap().to_owned()
    }

    pub fn may(&self, command: &str) -> bool {
        self.state()["you"]["may"].as_array().is_some_and(|may| may.contains(&json!(command)))
    }

    pub fn codes(&self) -> Vec<&str> {
        let moves = self.state()["moves"].as_array().unwrap();
        moves.iter().map(|entry| entry["code"].as_str().unwrap()).collect()
    }

    pub fn with_token(&self, mut params: Value) -> Value {
        params["token"] = json!(self.token);
        params
    }

    #[track_caller]
    pub fn create(&mut self, params: Value) -> Value {
        self.ok("create", self.with_token(params))
    }

    pub fn invitation(&self) -> Value {
        json!({"game": self.game(), "invite": self.state()["you"]["invite"]})
    }

    #[track_caller]
    pub fn join<T: Read + Write>(&mut self, creator: &Client<T>, name: &str) -> Value {
        let mut params = self.with_token(creator.invitation());
        params["name"] = json!(name);
        self.ok("join", params)
    }

    /// The params of a move in the position that this client has seen.
    pub fn get_move_params(&self, text: &str) -> Value {
        json!({"step": self.state()["step"], "text": text})
    }

    #[track_caller]
    pub fn play(&mut self, text: &str) {
        self.read_until(|client| client.may("move"));
        self.ok("move", self.get_move_params(text));
    }
}

/// Plays moves from the south's turn on, and returns once both have seen them all.
#[track_caller]
pub fn play(players: &mut [Client; 2], moves: &str) {
    for (ply, text) in moves.split(' ').enumerate() {
        players[ply % 2].play(text);
        let step = players[ply % 2].state()["step"].clone();
        players[1 - ply % 2].read_until(|client| client.state()["step"] == step);
    }
}
