//! Invalid requests and rate limits.

use std::io::Write;

use serde_json::{Value, json};

use crate::support::{Host, create_host_command, get, play, wait_until};

#[test]
fn invalid_requests_return_their_error_kind_and_change_nothing() {
    let host = Host::new(&["--max-games", "1"]);
    let mut client = host.client(1);
    let clock = |initial: u64, increment: u64| json!({"kind": "real-time", "initialMs": initial, "incrementMs": increment});
    for (field, value, kind) in [
        ("rules", json!("jetam"), "rules.unknown-preset"),
        ("fen", json!("10/10"), "bad-fen"),
        ("fen", json!("10/Q9/10/4C5/10/10/6qc2/10/10/10 b - - 10 35"), "play.game-over"),
        ("name", json!("x".repeat(41)), "live.bad-name"),
        ("name", json!("two\nlines"), "live.bad-name"),
        ("name", json!("Odwar level 8"), "live.bad-name"),
        ("clock", clock(0, 0), "live.bad-clock"),
        ("clock", clock(60_000, u64::MAX), "live.bad-clock"),
        ("clock", json!({"kind": "days", "days": u64::MAX}), "live.bad-clock"),
        ("seat", json!("west"), "bad-request"),
        ("computers", json!({"south": 1, "north": 1}), "bad-request"),
        ("computers", json!({"north": 9}), "bad-request"),
        ("token", json!("1234"), "bad-request"),
        ("public", json!(true), "bad-request"),
    ] {
        let mut params = client.with_token(json!({"rules": "jetan"}));
        params[field] = value;
        assert_eq!(client.call_expecting_error("create", params), kind, "{field}");
    }
    assert_eq!(client.call_expecting_error("castle", json!({})), "bad-request");
    assert_eq!(
        client.call_expecting_error("open", json!({"game": "0123456789abcdef"})),
        "live.no-such-game"
    );
    assert_eq!(
        client.call_expecting_error("open", json!({"game": "'; DROP TABLE games"})),
        "live.no-such-game"
    );
    client.socket.send("{".into()).unwrap();
    assert_eq!(client.read_reply().unwrap_err(), "bad-request");
    client.create(json!({"rules": "jetan"}));

    let mut newer_client = host.socket("live/v2", 1);
    assert_eq!(newer_client.read_reply().unwrap_err(), "live.protocol");
    assert_eq!(newer_client.read_close_code(), 1008);
    assert_eq!(client.call_expecting_error("qr", json!({"text": "x".repeat(600)})), "bad-request");
    assert_eq!(
        client.call_expecting_error("qr", json!({"text": "x".repeat(9000)})),
        "live.too-large"
    );
    assert_eq!(client.read_close_code(), 1009);
    let missing = host.get("/live/games/0123456789abcdef");
    assert!(missing.starts_with("HTTP/1.1 404") && missing.contains("live.no-such-game"));
    assert!(host.get("/../Cargo.toml").starts_with("HTTP/1.1 404"));
    assert!(get(host.connect(), "/", "Origin: http://other.test\r\n").starts_with("HTTP/1.1 403"));
    let page = get(host.connect(), "/", "Origin: http://club.test\r\n");
    assert!(page.contains(r#"<meta name="odwar-host" content="1""#));
    let tag = page.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    assert!(
        get(host.connect(), "/", &format!("If-None-Match: {tag}\r\n")).starts_with("HTTP/1.1 304")
    );
}

#[test]
fn connections_and_games_are_limited_for_each_client_and_in_all() {
    let limits = "--client-connections 2 --max-connections 4 --client-games 1 --max-games 2";
    let host = Host::new(&limits.split(' ').collect::<Vec<_>>());
    let read_first_message = |client| host.socket("live/v1", client).read();
    let (mut first, mut second) = (host.client(1), host.client(1));
    assert_eq!(read_first_message(1)["error"]["kind"], "live.too-many-connections");
    let (mut third, mut fourth) = (host.client(2), host.client(3));
    assert_eq!(read_first_message(4)["error"]["kind"], "live.too-many-connections");

    let game = json!({"rules": "jetan"});
    first.create(game.clone());
    assert_eq!(
        second.call_expecting_error("create", second.with_token(game.clone())),
        "live.too-many-games"
    );
    third.create(game.clone());
    assert_eq!(
        fourth.call_expecting_error("create", fourth.with_token(game.clone())),
        "live.too-many-games"
    );
    first.send_command("abort");
    fourth.create(game);
    drop(first);
    wait_until(|| read_first_message(4)["event"] == "welcome");
}

#[test]
fn forwarded_address_is_ignored_unless_the_proxy_is_trusted() {
    let mut host = Host::stopped();
    host.start_with(
        create_host_command(),
        &["--client-connections", "1", "--trust-proxy", "192.0.2.200"],
    );
    let _first = host.client(1);
    let mut second = host.socket("live/v1", 2);
    assert_eq!(second.read_reply().unwrap_err(), "live.too-many-connections");
    assert_eq!(second.read_close_code(), 1013);
    assert!(host.log().contains("--trust-proxy 127.0.0.1"));
}

#[test]
fn invalid_frames_close_both_sockets_with_a_code() {
    let host = Host::new(&[]);
    let invalid_utf8: &[u8] = &[0x81, 0x81, 0, 0, 0, 0, 0xff];
    let unmasked: &[u8] = &[0x81, 0x01, b'x'];
    let header_for_16_mib: &[u8] = &[0x81, 0xff, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0];
    for path in ["live/v1", "socket"] {
        for (frame, expected_code) in
            [(invalid_utf8, 1007), (unmasked, 1002), (header_for_16_mib, 1009)]
        {
            let mut client = host.socket(path, 1);
            client.socket.get_mut().write_all(frame).unwrap();
            assert_eq!(client.read_close_code(), expected_code, "{path}");
        }
    }
}

#[test]
fn rate_limit_applies_per_client_and_in_total() {
    let is_rate_limited = |host: &Host, path, name, kind: &str| {
        let mut client = host.socket(path, 1);
        (0..200).any(|_| client.call(name, json!({})) == Err(kind.to_owned()))
    };
    let host = Host::new(&["--client-rate", "1"]);
    assert!(is_rate_limited(&host, "live/v1", "ping", "live.too-fast"));
    assert!(is_rate_limited(&host, "socket", "historic-tours", "busy"));
    host.client(2).send_command("ping");
    assert!(is_rate_limited(&Host::new(&["--max-rate", "1"]), "live/v1", "ping", "live.too-fast"));
}

#[test]
fn client_searches_are_limited_and_do_not_block_games() {
    let host = Host::new(&[]);
    let line = json!({"rules": "chaturanga", "fen": null, "moves": []});
    let analysis = json!({"line": line, "lines": 1});
    let mut tabs = [5, 5, 5].map(|client| host.socket("socket", client));
    for tab in &mut tabs[..2] {
        tab.send("analyse", analysis.clone());
        assert!(tab.read()["update"].is_object());
    }
    assert_eq!(tabs[2].call_expecting_error("analyse", analysis), "busy");
    tabs[2].ok("position", line);
    play(&mut host.game(Value::Null), "d1g4 a9a8");
}

#[test]
fn static_site_replaces_the_pages_and_their_socket() {
    let mut host = Host::stopped();
    let site = host.directory.path().join("site");
    copy_recursively(concat!(env!("CARGO_MANIFEST_DIR"), "/../odwar-web/web").as_ref(), &site);
    let get_error_output = || {
        let mut command = create_host_command();
        command
            .args(["--listen", "127.0.0.1:0", "--data"])
            .arg(host.data())
            .arg("--site")
            .arg(&site);
        String::from_utf8(command.output().unwrap().stderr).unwrap()
    };
    assert!(get_error_output().contains("it has no odwar.wasm"));
    std::fs::write(site.join("odwar.wasm"), "module").unwrap();
    std::fs::rename(site.join("js/main.js"), site.join(".main.js")).unwrap();
    assert!(get_error_output().contains("js/main.js is from another version"));
    std::fs::copy(site.join(".main.js"), site.join("js/main.js")).unwrap();

    host.start(&["--site", site.to_str().unwrap()]);
    assert!(host.get("/odwar.wasm").contains("content-type: application/wasm\r\n"));
    assert!(["wasm-unsafe-eval", "odwar-host"].iter().all(|text| host.get("/").contains(text)));
    assert!(host.get("/.main.js").starts_with("HTTP/1.1 404"));
    let socket =
        tungstenite::client(format!("ws://127.0.0.1:{}/socket", host.port), host.connect());
    assert!(socket.unwrap_err().to_string().contains("404"));
    play(&mut host.game(Value::Null), "d1g4");
}

fn copy_recursively(from: &std::path::Path, to: &std::path::Path) {
    if from.is_dir() {
        std::fs::create_dir(to).unwrap();
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            copy_recursively(&entry.path(), &to.join(entry.file_name()));
        }
    } else {
        std::fs::copy(from, to).unwrap();
    }
}
