//! XBoard's time controls.

use std::time::Duration;

use odwar_search::{Clock, Request};

use crate::parsing::{parse_count, parse_duration};

const SECOND: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct TimeControl {
    /// 0 if one session is the whole game.
    moves_per_session: u32,
    base_time: Duration,
    increment: Duration,
    /// Replaces the three fields above.
    move_time: Option<Duration>,
    /// The ply of the game at which the first session began.
    first_ply: usize,
    remaining: Duration,
    /// The value of the last `time` command since `st`.
    reported_time: Option<Duration>,
    pub depth: Option<u32>,
}

impl TimeControl {
    /// XBoard's default: 40 moves in 5 minutes.
    pub fn new() -> TimeControl {
        let base_time = Duration::from_mins(5);
        TimeControl { moves_per_session: 40, base_time, remaining: base_time, ..Self::default() }
    }

    pub fn new_game(&mut self) {
        (self.first_ply, self.remaining, self.depth) = (0, self.base_time, None);
    }

    /// Applies `level`, `st`, `sd`, `time` or `otim` at `ply`. Returns `None` for bad `arguments`.
    pub fn apply_command(&mut self, command: &str, arguments: &str, ply: usize) -> Option<()> {
        match (command, &*arguments.split_whitespace().collect::<Vec<_>>()) {
            ("level", [moves, base_time, increment]) => {
                (self.moves_per_session, self.base_time, self.increment) = (
                    parse_count(moves)?,
                    parse_minutes(base_time)?,
                    parse_duration(increment, SECOND)?,
                );
                (self.move_time, self.first_ply, self.remaining) = (None, ply, self.base_time);
            }
            ("st", [seconds]) => {
                (self.move_time, self.reported_time) =
                    (Some(parse_duration(seconds, SECOND)?), None);
            }
            ("sd", [plies]) => self.depth = Some(parse_count(plies)?.max(1)),
            ("time", [centiseconds]) => {
                self.remaining = parse_duration(centiseconds, SECOND / 100)?;
                self.reported_time = Some(self.remaining);
            }
            ("otim", [centiseconds]) => _ = parse_duration(centiseconds, SECOND / 100)?,
            _ => return None,
        }
        Some(())
    }

    /// Updates the clock, for GUIs that do not send `time`.
    pub fn record_move(&mut self, ply: usize, elapsed: Duration) {
        let ends_session = self.count_moves_to_go(ply) == Some(1);
        let bonus = self.increment + if ends_session { self.base_time } else { Duration::ZERO };
        self.remaining = self.remaining.saturating_sub(elapsed).saturating_add(bonus);
    }

    pub fn apply_limits(&self, mut request: Request, ply: usize) -> Request {
        request.depth = self.depth;
        match self.move_time {
            // Cute Chess rounds `st` down to whole seconds, and sends the exact limit with `time`.
            Some(Duration::ZERO) => {
                let time = self.reported_time.unwrap_or_default().min(SECOND);
                request.move_time = Some(time.mul_f64(0.95).saturating_sub(request.move_overhead));
            }
            // XBoard calls the flag exactly at the limit, and its timer is coarse.
            Some(time) => request.move_time = Some(time.mul_f64(0.95)),
            None => {
                let (remaining, moves_to_go) = (self.remaining, self.count_moves_to_go(ply));
                request.clock = Some(Clock { remaining, increment: self.increment, moves_to_go });
            }
        }
        request
    }

    fn count_moves_to_go(&self, ply: usize) -> Option<u32> {
        let played_count = (ply.saturating_sub(self.first_ply) / 2) as u32;
        Some(self.moves_per_session - played_count.checked_rem(self.moves_per_session)?)
    }
}

/// Parses "5" or "0:30". The protocol requires that any suffix be ignored.
fn parse_minutes(text: &str) -> Option<Duration> {
    let text = text.split(|character| !matches!(character, '0'..='9' | '.' | ':')).next()?;
    let (minutes, seconds) = text.split_once(':').unwrap_or((text, "0"));
    Some(parse_duration(minutes, 60 * SECOND)? + parse_duration(seconds, SECOND)?)
}
