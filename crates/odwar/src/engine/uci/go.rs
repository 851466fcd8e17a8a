//! Parses the `go` command.

use std::time::Duration;

use odwar_rules::{Game, Side};
use odwar_search::{Clock, Request};

use crate::parsing::{format_excerpt, parse_count, parse_duration, parse_integer, suggest_name};

const KEYWORDS: [&str; 12] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
];

#[derive(Default)]
pub struct GoCommand {
    pub is_pondering: bool,
    pub is_infinite: bool,
    /// The invalid parameters. The search still runs, because the GUI waits for a move.
    pub errors: Vec<String>,
    search_moves: Vec<String>,
    times: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: Option<u32>,
    depth: Option<u32>,
    nodes: Option<u64>,
    mate: Option<u32>,
    move_time: Option<Duration>,
}

impl GoCommand {
    pub fn parse(text: &str) -> GoCommand {
        let find_keyword =
            |word: &str| KEYWORDS.into_iter().find(|name| name.eq_ignore_ascii_case(word));
        let mut go = GoCommand::default();
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let mut values =
                std::iter::from_fn(|| words.next_if(|word| find_keyword(word).is_none()));
            match find_keyword(word) {
                Some("ponder") => go.is_pondering = true,
                Some("infinite") => go.is_infinite = true,
                Some("searchmoves") => go.search_moves.extend(values.map(str::to_owned)),
                Some(name) => {
                    let value = values.next().unwrap_or("");
                    if go.set_limit(name, value).is_none() {
                        let actual = format_excerpt(value);
                        go.errors.push(format!("{name} takes a number, not \"{actual}\""));
                    }
                }
                None => {
                    values.for_each(drop);
                    let suggestion = suggest_name(word, KEYWORDS);
                    go.errors.push(format!("go has no \"{}\"{suggestion}", format_excerpt(word)));
                }
            }
        }
        // An invalid limit must not cause an unlimited search.
        if !go.errors.is_empty() && !go.is_infinite && !go.has_limit() {
            go.move_time = Some(Duration::ZERO);
        }
        go
    }

    fn set_limit(&mut self, name: &str, value: &str) -> Option<()> {
        let (time, count) = (parse_duration(value, Duration::from_millis(1)), parse_count(value));
        match name {
            "wtime" => self.times[0] = Some(time?),
            "btime" => self.times[1] = Some(time?),
            "winc" => self.increments[0] = time?,
            "binc" => self.increments[1] = time?,
            "movestogo" => self.moves_to_go = Some(count?).filter(|&count| count > 0),
            "depth" => self.depth = Some(count?.max(1)),
            "nodes" => self.nodes = Some(parse_integer(value)?.max(1) as u64),
            "mate" => self.mate = Some(count?.max(1)),
            _ => self.move_time = Some(time?),
        }
        Some(())
    }

    /// Whether the search ends without a `stop`.
    pub fn has_limit(&self) -> bool {
        let has_time = self.move_time.is_some() || self.times != [None; 2];
        let has_count = self.depth.is_some() || self.nodes.is_some() || self.mate.is_some();
        !self.is_infinite && (has_time || has_count)
    }

    /// Adds the limits to `request`. Illegal `searchmoves` are appended to `errors`.
    pub fn apply_limits(&mut self, game: &Game, request: &mut Request) {
        for text in &self.search_moves {
            match game.parse_move(text) {
                Ok(mv) if request.only_moves.contains(&mv) => {}
                Ok(mv) => request.only_moves.push(mv),
                Err(error) => self.errors.push(format!("searchmoves: {error}")),
            }
        }
        if !self.is_infinite {
            request.depth = self.depth;
            request.nodes = self.nodes;
            request.mate = self.mate;
            request.move_time = self.move_time;
            request.clock = self.get_clock(game.position().side_to_move());
        }
    }

    /// Falls back to the opponent's time if that of `side` is missing.
    fn get_clock(&self, side: Side) -> Option<Clock> {
        let remaining = self.times[side.index()].or(self.times[(!side).index()])?;
        let increment = self.increments[side.index()];
        Some(Clock { remaining, increment, moves_to_go: self.moves_to_go })
    }
}
