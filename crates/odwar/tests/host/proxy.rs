//! The manual's nginx configuration, with TLS and under a sub-path. It needs nginx and openssl,
//! so it runs only when asked for: `cargo test -p odwar --test host -- --ignored`.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::json;

use crate::support::{Client, Host, get, wait_until};

const MANUAL: &str = include_str!("../../../../docs/host.md");
const PUBLIC_URL: &str = "https://club.test/odwar/";

/// The process is killed when this is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Read for Process {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.stdout.as_mut().unwrap().read(buffer)
    }
}

impl Write for Process {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.stdin.as_mut().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn command(directory: &Path, line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap());
    command.args(words).current_dir(directory);
    command.env("PATH", std::env::var("PATH").unwrap() + ":/usr/sbin");
    command
}

/// Starts nginx, and returns it with its port once it listens.
fn start_nginx(directory: &Path, host_port: u16) -> (Process, u16) {
    let certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 \
                   -subj /CN=club.test -keyout privkey.pem -out fullchain.pem";
    assert!(command(directory, certify).output().unwrap().status.success());
    let server = MANUAL.split("```nginx\n").nth(1).unwrap().split("```").next().unwrap();
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let server = server
        .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
        .replace("127.0.0.1:19230", &format!("127.0.0.1:{host_port}"))
        .replace("/etc/letsencrypt/live/example.org/", "");
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let temporary = temporary.map(|name| format!("{name}_temp_path {name};")).concat();
    let settings = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}}
         http {{ access_log access.log; {temporary} {server} }}"
    );
    fs::write(directory.join("nginx.conf"), settings).unwrap();
    let mut nginx = command(directory, "nginx -e stderr -c nginx.conf -p");
    let mut nginx = Process(nginx.arg(directory).spawn().unwrap());
    // It writes this file once it has its port.
    wait_until(|| directory.join("nginx.pid").exists() || nginx.0.try_wait().unwrap().is_some());
    assert!(directory.join("nginx.pid").exists(), "nginx did not start");
    (nginx, port)
}

#[test]
#[ignore = "needs nginx and openssl"]
fn a_game_is_played_through_nginx_with_tls_under_a_sub_path() {
    let host = Host::new(&["--public-url", "https://club.test/odwar", "--client-games", "1"]);
    let directory = host.directory.path();
    let (_nginx, port) = start_nginx(directory, host.port);
    let connect = || {
        let line = format!(
            "openssl s_client -quiet -connect 127.0.0.1:{port} -CAfile fullchain.pem \
             -verify_hostname club.test -verify_return_error"
        );
        let mut tls = command(directory, &line);
        Process(
            tls.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap(),
        )
    };
    let socket = |path: &str, claimed| {
        let headers = [("origin", "https://club.test"), ("x-forwarded-for", claimed)];
        Client::from_stream(connect(), &format!("ws://club.test/odwar/{path}"), &headers)
    };

    assert!(get(connect(), "/odwar", "").starts_with("HTTP/1.1 301"));
    assert!(get(connect(), "/odwar/", "").contains(r#"name="odwar-host""#));
    assert!(
        get(connect(), "/odwar/js/main.js", "Accept-Encoding: gzip\r\n")
            .contains("Content-Encoding: gzip")
    );
    assert!(get(connect(), "/odwar/healthz", "").starts_with("HTTP/1.1 200"));
    socket("socket", "192.0.2.1").ok("rules", json!({"rules": "jetan"}));

    let mut south = socket("live/v1", "192.0.2.1").read_welcome();
    let mut north = socket("live/v1", "192.0.2.2").read_welcome();
    assert_eq!(south.events["welcome"]["url"], PUBLIC_URL);
    south.create(json!({"rules": "jetan", "seat": "south"}));
    let second = north.call_expecting_error("create", north.with_token(json!({"rules": "jetan"})));
    assert_eq!(second, "live.too-many-games", "a client cannot claim another address");
    north.join(&south, "Gahan");
    south.play("d1g4");
    north.play("a9a8");
    south.send_command("resign");
    assert!(get(connect(), &format!("/odwar/live/games/{}/pgn", south.game()), "").contains("0-1"));
}
