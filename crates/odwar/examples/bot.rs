//! Takes a seat in a live game and plays it with Odwar's engine, as `docs/live-protocol.md`
//! describes:
//! `cargo run --release --example bot -- 'http://127.0.0.1:19230/#/live/GAME/INVITE' [MILLISECONDS]`.
//! It speaks no TLS, and does not connect again if the connection is lost.

use std::time::Duration;

use anyhow::{Context, bail};
use odwar_rules::{Game, Move, Position, Rules};
use odwar_search::{Engine, Level, Request, Stopwatch};
use serde_json::{Value, json};

fn main() -> anyhow::Result<()> {
    let mut args = std::env::args().skip(1);
    let link = args.next().context("usage: bot INVITATION_LINK [MILLISECONDS]")?;
    let time = Duration::from_millis(args.next().map_or(Ok(500), |text| text.parse())?);
    println!("{}", play(&link, time)?);
    Ok(())
}

/// Returns the result.
pub fn play(link: &str, time: Duration) -> anyhow::Result<String> {
    let (host, keys) = link.split_once("#/live/").context("that is no link to a live game")?;
    let (id, invite) = keys.split_once('/').context("that link is only for watching")?;
    let (mut socket, _) = tungstenite::connect(host.replacen("http", "ws", 1) + "live/v1")?;
    let (mut engine, mut game) = (Engine::new(), Game::new(Rules::default()));
    let mut answered_step = None;
    loop {
        let tungstenite::Message::Text(text) = socket.read()? else { continue };
        let message: Value = serde_json::from_str(&text)?;
        let mut send = |name: &str, params: Value| {
            socket.send(json!({"id": 0, "type": name, "params": params}).to_string().into())
        };
        match message["event"].as_str() {
            Some("welcome") => {
                let token = &message["token"];
                send("join", json!({"game": id, "invite": invite, "token": token, "name": "Bot"}))?;
            }
            Some("state") => {
                let room = &message["room"];
                if room["status"] == "over" || room["status"] == "aborted" {
                    return Ok(room["ending"]["result"].as_str().unwrap_or("aborted").to_owned());
                }
                game = Game::from_position(parse_start(room)?);
                // A move that the host could not store has to be sent again.
                answered_step.take_if(|_| !room["hold"].is_null());
            }
            _ => {}
        }
        let error = &message["error"];
        // A move may race with a take-back or the end of the game, which the next event reports.
        if error["kind"]
            .as_str()
            .is_some_and(|kind| !kind.starts_with("play.") && kind != "live.storage")
        {
            bail!("{}", error["message"]);
        }
        for played in message["moves"].as_array().into_iter().flatten() {
            game.play(played["code"].as_str().unwrap_or_default().parse()?)?;
        }
        let is_our_turn =
            message["you"]["may"].as_array().is_some_and(|may| may.contains(&json!("move")));
        let step = message["step"].as_u64();
        if is_our_turn && answered_step != step {
            answered_step = step;
            send(
                "move",
                json!({"step": step, "text": choose_move(&mut engine, &game, time).to_string()}),
            )?;
        }
    }
}

fn parse_start(room: &Value) -> anyhow::Result<Position> {
    let rules = room["rules"].as_str().context("the room has no rules")?.parse()?;
    Ok(match room["fen"].as_str() {
        Some(fen) => Position::from_fen(rules, fen)?,
        None => Position::start(rules),
    })
}

fn choose_move(engine: &mut Engine, game: &Game, time: Duration) -> Move {
    let request = Request::opponent(Level::FULL).with_move_time(time);
    engine.search(game, &request, &Stopwatch::start()).best_turn()[0]
}
