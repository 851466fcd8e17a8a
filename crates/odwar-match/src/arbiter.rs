//! Runs one game at a time between two engines, and enforces the rules and the clocks.

use std::fmt::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use odwar_play::{Clocks, Command, GameSession, Player, TimeControl};
use odwar_rules::{Game, Move, Side};

use crate::adjudication::find_loser;
use crate::played::{ForfeitReason, PlayedGame, SearchInfo, Termination, get_player_index};
use crate::player::{EngineSetupError, Limit};
use crate::settings::Match;
use crate::uci::{Engine, EngineReadError};

/// Engines search until a fixed move time has elapsed, so their response is always slightly late.
const MOVE_TIME_MARGIN: Duration = Duration::from_secs(1);

pub(crate) struct Arbiter<'a> {
    settings: &'a Match,
    stop: &'a AtomicBool,
    /// By player. An engine that fails is dropped, and restarted for its next game.
    engines: [Option<Engine<'a>>; 2],
}

/// The reason for a forfeit, and its description.
type Failure = (ForfeitReason, String);

struct GameState {
    number: u32,
    session: GameSession,
    /// The sum of the search times, so that the arbiter's own work is on neither clock.
    now: Duration,
    searches: Vec<SearchInfo>,
    /// The `position` command, which is extended after each move.
    position_line: String,
    /// By side. `None` for a side without a clock.
    controls: [Option<TimeControl>; 2],
}

impl<'a> Arbiter<'a> {
    pub fn new(settings: &'a Match, stop: &'a AtomicBool) -> Arbiter<'a> {
        Arbiter { settings, stop, engines: [None, None] }
    }

    /// Returns the engine of `player`, and starts it if it is not running.
    pub fn engine(&mut self, player: usize) -> Result<&mut Engine<'a>, EngineSetupError> {
        let Match { rules, players, timeout, .. } = self.settings;
        let engine = match self.engines[player].take() {
            Some(engine) => engine,
            None => Engine::start(&players[player], *rules, *timeout, self.stop)?,
        };
        Ok(self.engines[player].insert(engine))
    }

    /// Plays game `number` from `opening`. Returns `None` if the match was stopped.
    pub fn play(&mut self, number: u32, opening: Game) -> Option<PlayedGame> {
        let mut state = GameState::new(self.settings, number, &opening);
        let termination = self.run(&mut state).unwrap_or_else(|(loser, (reason, detail))| {
            self.engines[get_player_index(number, loser)] = None;
            if state.is_drawn_on_time(loser, reason) {
                return Termination::DrawnOnTime;
            }
            Termination::Forfeit { loser, reason, detail }
        });
        let (game, searches) = (state.game().clone(), state.searches);
        let played = PlayedGame { number, game, searches, termination };
        (!self.stop.load(Ordering::Relaxed)).then_some(played)
    }

    fn run(&mut self, state: &mut GameState) -> Result<Termination, (Side, Failure)> {
        for side in Side::ALL {
            self.prepare(get_player_index(state.number, side))
                .map_err(|failure| (side, failure))?;
        }
        loop {
            if let Some(outcome) = state.game().outcome() {
                return Ok(Termination::Rules(outcome));
            }
            if state.game().moves().len() >= self.settings.max_plies.min(Match::MAX_PLIES) {
                return Ok(Termination::MaxPlies);
            }
            let side = state.game().position().side_to_move();
            if let Some(threshold) = self.settings.resign
                && let Some(loser) =
                    find_loser(self.settings.rules, &state.searches, side, threshold)
            {
                return Ok(Termination::Resigned { loser });
            }
            self.take_turn(state, side).map_err(|failure| (side, failure))?;
        }
    }

    fn prepare(&mut self, player: usize) -> Result<(), Failure> {
        self.get_running_engine(player)?
            .new_game()
            .map_err(|error| build_failure(error, "\"isready\""))
    }

    fn get_running_engine(&mut self, player: usize) -> Result<&mut Engine<'a>, Failure> {
        self.engine(player).map_err(|error| match error {
            EngineSetupError::Timeout(_) => (ForfeitReason::Hang, error.to_string()),
            _ => (ForfeitReason::Crash, error.to_string()),
        })
    }

    fn take_turn(&mut self, state: &mut GameState, side: Side) -> Result<(), Failure> {
        let player = get_player_index(state.number, side);
        let Match { margin, timeout, players, .. } = self.settings;
        let limit = players[player].limit;
        let time_limit = match limit {
            Limit::MoveTime(time) => Some(time + margin.unwrap_or(MOVE_TIME_MARGIN)),
            _ => state.time_left(side).map(|remaining| remaining + margin.unwrap_or_default()),
        };
        let allowed = time_limit.unwrap_or(*timeout);
        let engine = self.get_running_engine(player)?;
        let is_time_loss = match engine.search(&state.format_search_request(limit, side), allowed) {
            Ok(response) if time_limit.is_none_or(|limit| response.search_info.time < limit) => {
                return state.play(side, &response.text, response.search_info);
            }
            Ok(_) => true,
            Err(EngineReadError::Timeout) => time_limit.is_some() && engine.responds_to_stop(),
            Err(error) => return Err(build_failure(error, "\"go\"")),
        };
        state.now += allowed;
        Err(if is_time_loss {
            (ForfeitReason::Time, format!("it had not moved after {} ms", allowed.as_millis()))
        } else {
            build_failure(EngineReadError::Timeout, "\"go\"")
        })
    }
}

fn build_failure(error: EngineReadError, command: &str) -> Failure {
    match error {
        EngineReadError::Exited(status_text) => {
            (ForfeitReason::Crash, format!("it crashed ({status_text})"))
        }
        EngineReadError::Timeout | EngineReadError::Stopped => {
            (ForfeitReason::Hang, format!("it did not answer {command}"))
        }
    }
}

impl GameState {
    fn new(settings: &Match, number: u32, opening: &Game) -> GameState {
        let controls =
            Side::ALL.map(|side| match settings.players[get_player_index(number, side)].limit {
                Limit::Clock { base, increment } => Some(TimeControl { initial: base, increment }),
                _ => None,
            });
        // Always a FEN, because the engine's `startpos` may be that of another preset.
        let mut position_line = format!("position fen {}", opening.start().fen());
        for (ply, &mv) in opening.moves().iter().enumerate() {
            append_move(&mut position_line, ply, mv);
        }
        let (mut session, now) =
            (GameSession::from_game(opening, |_| Player::Remote), Duration::ZERO);
        let clocks = Clocks::new(|seat| controls[seat.side()?.index()]);
        session.set_clocks(clocks.with_grace(settings.margin.unwrap_or_default()), now);
        GameState { number, session, now, searches: Vec::new(), position_line, controls }
    }

    fn game(&self) -> &Game {
        self.session.game()
    }

    fn time_left(&self, side: Side) -> Option<Duration> {
        self.session.time_left(side.into(), self.now)
    }

    /// Whether `side` ran out of time against material that cannot win.
    fn is_drawn_on_time(&mut self, side: Side, reason: ForfeitReason) -> bool {
        match self.session.apply(Command::Tick, self.now).ok().and(self.session.ending()) {
            Some(ending) => ending.winners.is_empty(),
            // A fixed move time has no clock.
            None => reason == ForfeitReason::Time && !self.game().position().loses_on_time(side),
        }
    }

    fn format_search_request(&self, limit: Limit, mover: Side) -> String {
        let go = match limit {
            Limit::Clock { .. } => {
                // Engines expect both clocks, even if the opponent has none.
                let clock = |side: Side| self.time_left(side).zip(self.controls[side.index()]);
                let [(wtime, winc), (btime, binc)] = Side::ALL.map(|side| {
                    let reported = clock(side).or(clock(mover));
                    reported.map_or((1, 0), |(remaining, control)| {
                        (remaining.as_millis().max(1), control.increment.as_millis())
                    })
                });
                format!("wtime {wtime} btime {btime} winc {winc} binc {binc}")
            }
            Limit::MoveTime(time) => format!("movetime {}", time.as_millis()),
            Limit::Nodes(nodes) => format!("nodes {nodes}"),
            Limit::Depth(depth) => format!("depth {depth}"),
        };
        format!("{}\ngo {go}\n", self.position_line)
    }

    fn play(&mut self, side: Side, text: &str, search_info: SearchInfo) -> Result<(), Failure> {
        let illegal = |cause: &dyn std::fmt::Display| {
            let shown: String = text.chars().take(40).collect();
            (ForfeitReason::IllegalMove, format!("it played {shown:?}, but {cause}"))
        };
        let mv: Move = text.parse().map_err(|_| illegal(&"that is not a move in coordinates"))?;
        let mv = self.game().position().check_move(mv).map_err(|cause| illegal(&cause))?;
        let ply = self.game().moves().len();
        append_move(&mut self.position_line, ply, mv);
        self.now += search_info.time;
        let command = Command::Play { seat: side.into(), mv };
        self.session.apply(command, self.now).map_err(|cause| illegal(&cause))?;
        self.searches.push(SearchInfo { clock: self.time_left(side), ..search_info });
        Ok(())
    }
}

fn append_move(position_line: &mut String, ply: usize, mv: Move) {
    let separator = if ply == 0 { " moves " } else { " " };
    // Writing to a string cannot fail.
    let _ = write!(position_line, "{separator}{mv}");
}
