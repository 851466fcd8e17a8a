//! End-to-end tests of `odwar serve`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::WebSocket;
use tungstenite::client::IntoClientRequest;

/// The time after which a read fails the test. An analysis that is not stopped runs for longer.
const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_SEARCHES: u32 = 4;

type Socket = WebSocket<TcpStream>;

struct Server {
    process: Child,
    port: u16,
}

fn odwar(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_odwar"));
    command.args(args).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

impl Server {
    fn start() -> Server {
        Server::run(&mut odwar(&["serve", "--no-open", "--port", "0"]))
    }

    fn run(command: &mut Command) -> Server {
        let mut process = command.spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        let port =
            address.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix("/\n"));
        Server { port: port.expect(&address).parse().unwrap(), process }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream
    }

    fn own_host(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    fn get(&self, path: &str, host: &str) -> String {
        let mut stream = self.connect();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn socket_from(&self, origin: &str) -> Result<Socket, String> {
        let mut request = format!("ws://{}/socket", self.own_host()).into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        let opened = tungstenite::client(request, self.connect());
        opened.map(|(socket, _)| socket).map_err(|error| error.to_string())
    }

    fn socket(&self) -> Socket {
        self.socket_from(&format!("http://{}", self.own_host())).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn send(socket: &mut Socket, message: &Value) {
    socket.send(message.to_string().into()).unwrap();
}

fn next_reply(socket: &mut Socket, predicate: impl Fn(&Value) -> bool) -> Value {
    let read = || serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap();
    std::iter::repeat_with(read).find(predicate).unwrap()
}

/// Returns the first reply: an update if the analysis has begun.
fn analyse(socket: &mut Socket, id: u32) -> Value {
    let line = json!({"rules": "jetan-modern", "fen": null, "moves": []});
    send(socket, &json!({"id": id, "type": "analyse", "params": {"line": line, "lines": 1}}));
    next_reply(socket, |reply| reply["id"] == id)
}

fn start_max_searches(socket: &mut Socket) {
    for id in 1..=MAX_SEARCHES {
        assert!(analyse(socket, id)["update"].is_object());
    }
}

#[test]
fn only_app_files_are_served() {
    let server = Server::start();
    let get = |path| server.get(path, &server.own_host());
    let page = get("/");
    assert!(page.starts_with("HTTP/1.1 200") && page.contains("<title>Odwar</title>"));
    assert!(page.contains("content-security-policy: default-src 'self';"));
    assert!(get("/lab/report.html").contains("url=../#/report"));
    assert!(get("/js/main.js").contains("content-type: text/javascript"));
    assert!(get("/pieces.svg").contains("<symbol id=\"princess\""));
    for path in ["/nothing", "/js", "/../Cargo.toml", "/js/../../Cargo.toml", "/%2e%2e/Cargo.toml"]
    {
        assert!(get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn foreign_host_header_is_rejected() {
    let server = Server::start();
    let port = server.port;
    assert!(server.get("/", &format!("LocalHost:{port}")).starts_with("HTTP/1.1 200"));
    for host in [
        &format!("example.test:{port}"),
        &format!("127.0.0.1.example.test:{port}"),
        "127.0.0.1",
        "",
    ] {
        assert!(server.get("/", host).starts_with("HTTP/1.1 403"), "{host}");
    }
}

#[test]
fn foreign_origin_is_rejected() {
    let server = Server::start();
    for origin in [
        "http://example.test",
        "null",
        "http://127.0.0.1:1",
        &format!("https://{}", server.own_host()),
    ] {
        assert!(server.socket_from(origin).unwrap_err().contains("403"), "{origin}");
    }
}

#[test]
fn a_bad_message_is_answered_and_an_oversized_one_ends_only_its_connection() {
    let server = Server::start();
    let mut socket = server.socket();
    socket.send("nonsense".into()).unwrap();
    assert_eq!(next_reply(&mut socket, |_| true)["error"]["kind"], "bad-request");

    let sent = socket.send(" ".repeat(odwar_api::MAX_MESSAGE_BYTES + 1).into());
    assert!(!sent.and_then(|()| socket.read()).is_ok_and(|reply| reply.is_text()));
    assert!(analyse(&mut server.socket(), 1)["update"].is_object());
}

#[test]
fn searches_are_limited_and_do_not_block_quick_requests() {
    let server = Server::start();
    let (mut saturating_socket, mut other) = (server.socket(), server.socket());
    start_max_searches(&mut saturating_socket);
    assert_eq!(analyse(&mut other, 1)["error"]["kind"], "busy");
    send(&mut other, &json!({"id": 2, "type": "rules", "params": {"rules": "shatranj"}}));
    assert_eq!(next_reply(&mut other, |_| true)["result"]["family"], "chaturanga");

    send(&mut saturating_socket, &json!({"id": 3, "type": "stop"}));
    assert_eq!(next_reply(&mut saturating_socket, |reply| reply["update"].is_null())["id"], 3);
    assert!(analyse(&mut other, 3)["update"].is_object());
}

#[test]
fn disconnection_cancels_searches() {
    let server = Server::start();
    let mut gone = server.socket();
    start_max_searches(&mut gone);
    drop(gone);

    // Each rejection takes half a second, so these attempts end well before the searches would.
    let mut socket = server.socket();
    assert!((1..=40).any(|id| analyse(&mut socket, id)["update"].is_object()));
}

#[test]
fn explicit_port_in_use_is_an_error() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let output = odwar(&["serve", "--no-open", "--port", &port]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains(&format!("cannot listen on port {port}"))
    );
}

/// Both are `odwar` with no arguments, so the second finds the default port in use.
#[cfg(target_os = "linux")]
#[test]
fn default_port_in_use_falls_back_to_another() {
    let first = Server::run(odwar(&[]).env_clear());
    let mut second = Server::run(odwar(&[]).env_clear());
    assert_ne!(first.port, second.port);
    let mut messages =
        BufReader::new(second.process.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(messages.next().unwrap().starts_with("Port 19220 is taken"));
    assert!(messages.take(3).any(|line| line.starts_with("No browser could be opened")));
}
