//! A host that is killed, stopped, out of disk space, or started on old data.

use std::fs;
use std::process::Command;

use rlimit::{INFINITY, Resource, prlimit};
use serde_json::{Value, json};

use crate::support::{Client, Host, create_host_command, play, real_time, wait_until};

const DAY_MS: u64 = 24 * 60 * 60 * 1000;

fn get_remaining_ms(client: &Client, seat: &str) -> u64 {
    client.state()["clocks"]["leftMs"][seat].as_u64().unwrap()
}

pub fn execute_sql(host: &Host, statement: &str) {
    let database = rusqlite::Connection::open(host.data().join("games.sqlite")).unwrap();
    database.execute_batch(statement).unwrap();
}

/// Restarts the host with its uptime advanced by `days`.
fn advance_days(host: &mut Host, days: u64, flags: &[&str]) {
    host.kill();
    execute_sql(host, &format!("UPDATE uptime SET ms = ms + {}", days * DAY_MS));
    host.start(flags);
}

pub fn run_expecting_failure(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!((output.status.code(), &*output.stdout), (Some(1), &b""[..]));
    String::from_utf8(output.stderr).unwrap()
}

/// `odwar host` under `ulimit -f`. With SIGXFSZ ignored, a write past the limit fails as it does on
/// a full disk.
pub fn create_command_with_file_limit(block_count: &str) -> Command {
    let script = format!(r#"trap '' XFSZ; ulimit -S -f {block_count}; exec "$0" host "$@""#);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_odwar")]);
    shell
}

#[test]
fn killed_host_retains_every_move_and_pauses_the_clocks() {
    let mut host = Host::new(&[]);
    let mut players = host.game(real_time(600_000));
    play(&mut players, "d1g4 a9a8 j2j3");
    players[0].send_command("offer-draw");
    let (unanswered, before) =
        (players[1].get_move_params("b9b8"), get_remaining_ms(&players[0], "north"));
    host.kill();
    host.start(&[]);

    let mut north = host.resume(&players[1]);
    assert_eq!(north.codes(), ["d1g4", "a9a8", "j2j3"]);
    assert_eq!(
        (&north.room()["hold"], &north.room()["drawOffer"]),
        (&json!("restart"), &json!("south"))
    );
    assert_eq!(north.state()["clocks"]["running"], Value::Null);
    // The uptime is never more than 1.5 s past a write, however long the host was away.
    assert!(get_remaining_ms(&north, "north") + 5000 > before);
    let _south = host.resume(&players[0]);
    north.wait_for_room_field("hold", Value::Null);
    assert_eq!(north.state()["clocks"]["running"], "north");

    north.send("move", unanswered.clone());
    host.kill();
    host.start(&[]);
    let mut players = players.map(|player| host.resume(&player));
    let repeated = players[1].call("move", unanswered);
    assert!(repeated.is_ok() || repeated == Err("play.out-of-date".into()), "{repeated:?}");
    assert_eq!(players[1].codes(), ["d1g4", "a9a8", "j2j3", "b9b8"]);
}

#[test]
fn full_disk_rejects_moves_and_pauses_the_clocks() {
    let mut host = Host::stopped();
    host.start_with(create_command_with_file_limit("unlimited"), &[]);
    let process = host.process().id() as i32;
    let allow = |bytes| prlimit(process, Resource::FSIZE, Some((bytes, INFINITY)), None).unwrap();
    let mut players = host.game(real_time(600_000));
    play(&mut players, "d1g4 a9a8");
    let [south, north] = &mut players;

    allow(0);
    assert_eq!(south.call_expecting_error("move", south.get_move_params("j2j3")), "live.storage");
    north.wait_for_room_field("hold", json!("storage"));
    assert_eq!((north.codes().len(), &north.state()["clocks"]["running"]), (2, &Value::Null));
    let stopped_at = get_remaining_ms(north, "south");
    assert!(host.get("/healthz").starts_with("HTTP/1.1 503"));
    let mut late = host.client(3);
    assert_eq!(
        late.call_expecting_error("create", late.with_token(json!({"rules": "jetan"}))),
        "live.storage"
    );
    assert_eq!(get_remaining_ms(&host.watch(&south.game()), "south"), stopped_at);

    allow(INFINITY);
    north.wait_for_room_field("hold", Value::Null);
    south.play("i2i3");
    assert!(host.get("/healthz").starts_with("HTTP/1.1 200"));
    host.kill();
    host.start(&[]);
    assert_eq!(host.resume(south).codes(), ["d1g4", "a9a8", "i2i3"]);
}

#[test]
fn a_backup_of_a_running_host_opens_and_sigterm_leaves_one_file() {
    let mut host = Host::new(&[]);
    let mut players = host.game(Value::Null);
    play(&mut players, "d1g4 a9a8");
    let mut second = create_host_command();
    second.args(["--listen", "127.0.0.1:0", "--data"]).arg(host.data());
    assert!(run_expecting_failure(&mut second).contains("another host is using it"));

    let mut restored = Host::stopped();
    fs::create_dir(restored.data()).unwrap();
    let mut backup = create_host_command();
    backup.arg("--data").arg(host.data()).arg("--backup").arg(restored.data().join("games.sqlite"));
    assert!(backup.status().unwrap().success());
    assert!(run_expecting_failure(&mut backup).contains("already there"));
    restored.start(&[]);
    restored.resume(&players[0]).play("j2j3");

    let mut app = host.socket("socket", 1);
    app.ok("rules", json!({"rules": "jetan"}));
    let id = host.process().id().to_string();
    assert!(Command::new("sh").args(["-c", r#"kill -TERM "$0""#, &id]).status().unwrap().success());
    assert_eq!(players[0].read_reply().unwrap_err(), "live.shutting-down");
    assert_eq!([players[0].read_close_code(), app.read_close_code()], [1001, 1001]);
    drop((players, app));
    assert!(host.process().wait().unwrap().success());
    assert!(!host.data().join("games.sqlite-wal").exists());

    execute_sql(&host, "PRAGMA user_version = 1000");
    assert!(
        run_expecting_failure(&mut second)
            .contains("version 1000, which only a newer Odwar can read")
    );
    fs::write(host.data().join("games.sqlite"), "These are not games. ".repeat(50)).unwrap();
    assert!(run_expecting_failure(&mut second).contains("not a database"));
}

#[test]
fn correspondence_clocks_and_old_games_expire() {
    let mut host = Host::new(&[]);
    let mut players = host.game(json!({"kind": "days", "days": 3}));
    play(&mut players, "d1g4 a9a8");
    let mut unanswered_creator = host.client(3);
    unanswered_creator.create(json!({"rules": "jetan"}));
    let is_stored = |host: &Host, client: &Client| {
        host.get(&format!("/live/games/{}", client.game())).starts_with("HTTP/1.1 200")
    };

    advance_days(&mut host, 2, &[]);
    let mut south = host.resume(&players[0]);
    assert!(get_remaining_ms(&south, "south") <= DAY_MS);
    south.play("j2j3");
    assert_eq!(get_remaining_ms(&south, "south"), 3 * DAY_MS);
    assert!(is_stored(&host, &unanswered_creator));

    advance_days(&mut host, 6, &[]);
    wait_until(|| !is_stored(&host, &unanswered_creator));
    let ending = host.resume(&south).room()["ending"].clone();
    assert_eq!((&ending["reason"], &ending["result"]), (&json!("time"), &json!("1-0")));

    advance_days(&mut host, 31, &["--keep-days", "30"]);
    wait_until(|| !is_stored(&host, &south));
}

#[test]
fn game_without_a_first_turn_is_aborted() {
    let mut host = Host::new(&[]);
    let mut players = host.game(Value::Null);
    play(&mut players, "d1g4");
    advance_days(&mut host, 2, &[]);
    let abort_in_ms = host.resume(&players[0]).state()["abortInMs"].as_u64().unwrap();
    assert!((1..=DAY_MS).contains(&abort_in_ms));

    advance_days(&mut host, 1, &[]);
    let south = host.resume(&players[0]);
    assert_eq!(south.room()["status"], "aborted");
    assert_eq!(south.state().get("abortInMs"), Some(&Value::Null));
    let pgn = host.get(&format!("/live/games/{}/pgn", south.game()));
    assert!(pgn.contains("[Termination \"abandoned\"]") && pgn.contains("[Result \"*\"]"));
}

#[test]
fn restart_gives_an_absent_player_time_to_reconnect_before_a_claim() {
    let mut host = Host::new(&[]);
    let mut players = host.game(Value::Null);
    play(&mut players, "d1g4 a9a8");
    advance_days(&mut host, 4, &[]);
    let mut north = host.resume(&players[1]);
    north.read_until(|client| client.events["presence"]["claimInMs"]["south"].is_u64());
    assert!(north.events["presence"]["claimInMs"]["south"].as_u64().unwrap() <= 600_000);
    assert_eq!(north.call_expecting_error("claim-draw", json!({})), "live.not-now");
    let _south = host.resume(&players[0]);
    north.read_until(|client| client.events["presence"]["claimInMs"] == json!({}));
}

/// The samples must never be changed. `games-1` has every kind of event of schema version 1, and
/// `games-1-offers` has an early draw and a crossed take-back, which the host no longer allows.
#[test]
fn stored_games_of_every_schema_version_open() {
    assert_sample_opens(include_bytes!("games-1.sqlite"), include_str!("games-1.json"));
    assert_sample_opens(
        include_bytes!("games-1-offers.sqlite"),
        include_str!("games-1-offers.json"),
    );
    assert_sample_opens(include_bytes!("games-2.sqlite"), include_str!("games-2.json"));
}

fn assert_sample_opens(database: &[u8], expected_json: &str) {
    let mut host = Host::stopped();
    fs::create_dir(host.data()).unwrap();
    fs::write(host.data().join("games.sqlite"), database).unwrap();
    host.start(&[]);
    let expected: Value = serde_json::from_str(expected_json).unwrap();
    for game in expected.as_array().unwrap() {
        let mut player = host.client(1);
        let seated = player.ok("open", json!({"game": game["game"], "token": game["token"]}));
        assert_eq!(seated["seat"], game["seat"]);
        assert_eq!(player.codes().join(" "), game["moves"].as_str().unwrap());
        for (field, value) in game["room"].as_object().unwrap() {
            assert_eq!(&player.room()[field], value, "{field}");
        }
        if player.room()["status"] == "playing" {
            player.send_command("resign");
        }
    }
}
