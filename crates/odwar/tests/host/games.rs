//! Games, through the live protocol.

use std::collections::HashSet;
use std::time::Duration;

use serde_json::{Value, json};

use crate::bot;
use crate::support::{Host, play, real_time};

const OPENING: &str = "d1g4 a9a8 j2j3 a8a7 j3j4 b9b8 a2a3 a7a6";

#[test]
fn players_and_watchers_receive_no_secrets() {
    let mut host = Host::new(&[]);
    let (mut south, mut north, mut outsider) = (host.client(1), host.client(2), host.client(3));
    let request = json!({"rules": "jetan", "seat": "south", "name": "<b>\"Tara\"\\", "view": true});
    let created = south.create(request.clone());
    assert_eq!(south.create(request), created, "a request that is sent again makes no second game");
    let (game, invitation) = (south.game(), south.invitation());
    let mut watcher = host.watch(&game);
    assert_eq!(south.call_expecting_error("move", south.get_move_params("d1g4")), "live.not-now");

    let guess = outsider.with_token(json!({"game": game, "invite": "0123456789abcdef"}));
    assert_eq!(outsider.call_expecting_error("join", guess), "live.bad-invite");
    assert_eq!(north.join(&south, "火星")["seat"], "north");
    assert_eq!(north.join(&south, "火星")["seat"], "north");
    assert_eq!(
        outsider.call_expecting_error("join", outsider.with_token(invitation.clone())),
        "live.seat-taken"
    );
    assert_eq!(
        outsider.call_expecting_error("open", outsider.with_token(json!({"game": game}))),
        "live.bad-token"
    );
    let first = json!({"step": 0, "text": "d1g4"});
    for non_player in [&mut outsider, &mut watcher] {
        assert_eq!(non_player.call_expecting_error("move", first.clone()), "live.not-seated");
        assert_eq!(non_player.call_expecting_error("resign", json!({})), "live.not-seated");
    }
    assert_eq!(north.call_expecting_error("move", first.clone()), "play.not-your-turn");
    assert_eq!(south.call_expecting_error("move", json!({"step": 0, "text": "c1c4"})), "bad-move");
    assert_eq!(south.state()["view"]["waitingFor"], "person");

    let mut players = [south, north];
    play(&mut players, OPENING);
    let [mut south, mut north] = players;
    assert_eq!(south.call_expecting_error("move", first), "play.out-of-date");
    let mut phone = host.resume(&south);
    phone.play("b2b3");
    south.read_until(|client| client.codes().len() == 9);
    watcher
        .read_until(|client| client.events["presence"]["connected"] == json!(["south", "north"]));
    assert_eq!(watcher.events["presence"]["watchers"], 1);
    north.send_command("resign");
    watcher.wait_for_room_field("status", json!("over"));
    assert_eq!(watcher.codes().join(" "), format!("{OPENING} b2b3"));
    assert_eq!(watcher.state()["position"]["ply"], 9);
    assert_eq!(watcher.state()["view"]["game"]["record"]["ending"]["result"], "1-0");

    let pgn = host.get(&format!("/live/games/{game}/pgn"));
    let parsed = pgn.split_once("\r\n\r\n").unwrap().1.parse().unwrap();
    let record = odwar_play::GameSession::from_record(parsed);
    let names: Vec<_> =
        record.seats().iter().map(|&seat| record.player_name(seat).unwrap()).collect();
    assert_eq!(
        (names, record.ending().unwrap().result()),
        (vec!["<b>\"Tara\"\\", "火星"], "1-0".into())
    );

    let public =
        [watcher.received_text.clone(), pgn, host.get(&format!("/live/games/{game}")), host.log()]
            .concat();
    assert!(host.log().contains("the game is over"));
    assert!(!public.contains(invitation["invite"].as_str().unwrap()));
    host.kill();
    let files =
        std::fs::read_dir(host.data()).unwrap().map(|entry| std::fs::read(entry.unwrap().path()));
    let stored: String =
        files.map(|bytes| String::from_utf8_lossy(&bytes.unwrap()).into_owned()).collect();
    assert!(stored.contains("d1g4"));
    for (own, other) in [(&south, &north), (&north, &south)] {
        assert!(
            [&public, &stored, &other.received_text].iter().all(|text| !text.contains(&own.token))
        );
    }
}

#[test]
fn offers_are_declined_accepted_or_concurrent() {
    let host = Host::new(&[]);
    let mut players = host.game(Value::Null);
    assert!(players[1].may("abort") && !players[0].may("offer-take-back"));
    play(&mut players, "d1g4");
    let [south, north] = &mut players;
    assert_eq!(
        south.call_expecting_error("offer-draw", json!({})),
        "live.not-now",
        "north has not moved"
    );
    north.play("a9a8");
    assert_eq!(south.call_expecting_error("abort", json!({})), "live.not-now");

    south.send_command("offer-draw");
    north.send_command("decline-draw");
    assert_eq!(
        south.call_expecting_error("offer-draw", json!({})),
        "live.not-now",
        "one offer a ply"
    );
    assert_eq!(north.call_expecting_error("accept-draw", json!({})), "live.not-now");
    north.send_command("offer-draw");
    north.ok("offer-take-back", json!({"step": 2}));
    south.play("j2j3");
    assert_eq!((&south.room()["drawOffer"], &south.room()["takeBack"]), (&Value::Null, &json!([])));
    assert_eq!(south.call_expecting_error("accept-take-back", json!({})), "live.not-now");

    north.ok("offer-take-back", json!({"step": 3}));
    assert_eq!(south.call_expecting_error("offer-take-back", json!({"step": 3})), "live.not-now");
    assert_eq!((south.codes().len(), &south.room()["takeBack"]), (3, &json!(["north"])));
    south.send_command("accept-take-back");
    assert_eq!(south.codes(), ["d1g4"]);
    assert_eq!(
        north.call_expecting_error("move", json!({"step": 1, "text": "a9a8"})),
        "play.out-of-date"
    );
    north.play("b9b8");

    south.send("offer-draw", json!({}));
    north.send("offer-draw", json!({}));
    assert!(south.read_reply().is_ok() && north.read_reply().is_ok());
    south.wait_for_room_field("status", json!("over"));
    assert_eq!(south.room()["ending"]["reason"], "agreement");

    south.send_command("offer-rematch");
    north.send_command("decline-rematch");
    north.send_command("offer-rematch");
    assert_eq!(north.room()["next"], Value::Null);
    south.send_command("offer-rematch");
    let next = json!({"game": south.room()["next"]});
    assert_eq!(south.ok("open", south.with_token(next.clone()))["seat"], "north");
    assert_eq!(north.ok("open", north.with_token(next))["seat"], "south");
    assert_eq!(north.room()["seats"]["south"]["name"], "Gahan");
    north.play("d1g4");
    south.send_command("abort");
    assert_eq!(
        (&south.room()["status"], &south.room()["ending"]),
        (&json!("aborted"), &Value::Null)
    );
}

#[test]
fn clock_expires_without_a_request() {
    let host = Host::new(&[]);
    let mut players = host.game(real_time(1000));
    play(&mut players, "d1g4 a9a8");
    let [south, mut north] = players;
    drop(south);
    north.wait_for_room_field("status", json!("over"));
    assert_eq!(north.room()["ending"]["reason"], "time");
    assert_eq!(
        north.state()["clocks"],
        json!({"leftMs": {"south": 0, "north": 1000}, "running": null})
    );
    north.read_until(|client| client.events["presence"]["connected"] == json!(["north"]));
}

#[test]
fn lobby_lists_public_invitations_with_an_available_creator() {
    let host = Host::new(&[]);
    let mut visitor = host.client(1);
    visitor.send_command("lobby");
    let listed = |client: &crate::support::Client| {
        let invitations = client.events["lobby"]["invitations"].as_array().unwrap().iter();
        let mut rules: Vec<_> =
            invitations.map(|invitation| invitation["room"]["rules"].to_string()).collect();
        rules.sort();
        rules.concat()
    };
    let mut creators = [2, 3, 4].map(|number| host.client(number));
    creators[0].create(json!({"rules": "jetan"}));
    creators[1]
        .create(json!({"rules": "jetan-free", "isPublic": true, "clock": real_time(60_000)}));
    creators[2].create(json!({"rules": "chaturanga", "isPublic": true}));
    visitor.read_until(|client| listed(client) == r#""chaturanga""jetan-free""#);
    drop(creators);
    visitor.read_until(|client| listed(client) == r#""chaturanga""#);

    let entry = visitor.events["lobby"]["invitations"][0].clone();
    visitor.ok(
        "join",
        visitor.with_token(json!({"game": entry["room"]["id"], "invite": entry["invite"]})),
    );
    visitor.read_until(|client| listed(client).is_empty());
    // The smallest code has 21 modules a side, and begins with the corner of a finder.
    let code = visitor.ok("qr", json!({"text": "odwar"}));
    assert!(code["size"] == 29 && code["path"].as_str().unwrap().starts_with("M4 4h1v1h-1z"));
}

#[test]
fn four_seat_game_has_computers_and_unseeded_dice() {
    let host = Host::new(&[]);
    let (mut south, mut guest) = (host.client(1), host.client(2));
    south.create(
        json!({"rules": "chaturaji", "seat": "south", "computers": {"west": 1}, "view": true}),
    );
    assert_eq!(guest.join(&south, "")["seat"], "north");
    assert_eq!(
        guest.call_expecting_error("seat-computer", json!({"seat": "east", "level": 1})),
        "live.not-now"
    );
    guest.send_command("leave");
    assert_eq!(guest.state()["you"], Value::Null);
    guest.join(&south, "");
    south.ok("seat-computer", json!({"seat": "east", "level": 1}));
    assert!(south.call("move", south.get_move_params("66")).is_err(), "nobody chooses a throw");
    assert!(!south.may("offer-draw"));
    south.send_command("resign");
    // The computer plays the south's army on, and then its own.
    guest.read_until(|client| client.state()["turn"] == "north");
    assert_eq!(guest.room()["retired"], json!(["south"]));
    guest.send_command("resign");
    south.wait_for_room_field("status", json!("over"));
    assert_eq!(south.state()["view"]["game"]["record"]["seed"], Value::Null);
    assert!(!host.get(&format!("/live/games/{}/pgn", south.game())).contains("Seed"));

    let begin = |number| {
        let mut player = host.client(number);
        let computers = json!({"west": 1, "north": 1, "east": 1});
        player.create(json!({"rules": "chaturaji", "computers": computers}));
        player
    };
    let mut rolls = HashSet::new();
    for mut player in (0..20).map(begin).collect::<Vec<_>>() {
        player.read_until(|client| !client.codes().is_empty());
        rolls.insert(player.codes()[0].to_owned());
    }
    assert!(rolls.len() > 2, "twenty games began with {rolls:?}");
}

#[test]
fn the_example_bot_takes_a_seat_and_wins() {
    let host = Host::new(&[]);
    let mut south = host.client(1);
    south.create(json!({"rules": "jetan", "seat": "south", "position": true}));
    let invite = south.invitation()["invite"].as_str().unwrap().to_owned();
    let link = format!("http://127.0.0.1:{}/#/live/{}/{invite}", host.port, south.game());
    let bot = std::thread::spawn(move || bot::play(&link, Duration::from_millis(5)).unwrap());
    for _ in 0..2 {
        south.read_until(|client| client.may("move"));
        let first = south.state()["position"]["moves"][0]["code"].as_str().unwrap().to_owned();
        south.play(&first);
    }
    south.read_until(|client| client.codes().len() == 4);
    south.send_command("resign");
    assert_eq!(bot.join().unwrap(), "0-1");
}

#[test]
fn engine_searches_a_live_position_for_a_client_at_a_players_address() {
    let host = Host::new(&[]);
    let mut players = host.game(Value::Null);
    play(&mut players, "d1g4");
    let line = json!({"rules": "jetan", "fen": null, "moves": ["d1g4"]});
    let params = json!({"line": line, "level": 1, "clock": null, "seed": 1});
    assert!(host.socket("socket", 1).ok("engine-move", params)["code"].is_string());
}

#[test]
fn win_is_claimed_after_the_opponents_last_device_disconnects() {
    let host = Host::new(&[]);
    let mut players = host.game(real_time(50_000));
    play(&mut players, "d1g4 a9a8");
    let [mut south, north] = players;
    let second_device = host.resume(&north);
    drop(north);
    south.play("j2j3");
    let _watcher = host.watch(&south.game());
    south.read_until(|client| client.events["presence"]["watchers"] == 1);
    assert_eq!(south.events["presence"]["claimInMs"], json!({}));
    assert_eq!(south.call_expecting_error("claim-win", json!({})), "live.not-now");

    drop(second_device);
    south.read_until(|client| client.events["presence"]["claimInMs"]["north"].is_u64());
    assert!(south.events["presence"]["claimInMs"]["north"].as_u64().unwrap() <= 10_000);
    south.read_until(|client| client.may("claim-win") && client.may("claim-draw"));
    south.send_command("claim-win");
    assert_eq!(
        south.room()["ending"],
        json!({"reason": "abandoned", "winners": ["south"], "result": "1-0", "standings": []})
    );
    let pgn = host.get(&format!("/live/games/{}/pgn", south.game()));
    assert!(pgn.contains("[Termination \"abandoned\"]") && pgn.contains("[Result \"1-0\"]"));
}
