//! The protocol's own errors.

pub use odwar_api::Problem;

pub type ProtocolResult<T> = Result<T, Problem>;

pub fn no_such_game() -> Problem {
    Problem::new("live.no-such-game", "this host has no such game, or keeps it no longer")
}

pub fn bad_token() -> Problem {
    Problem::new("live.bad-token", "that token holds no seat in this game")
}

pub fn bad_invite() -> Problem {
    Problem::new("live.bad-invite", "that is not this game's invitation")
}

pub fn seat_taken() -> Problem {
    Problem::new("live.seat-taken", "the seat has been taken")
}

pub fn not_seated() -> Problem {
    Problem::new("live.not-seated", "only a player at this game can do that")
}

pub fn not_allowed_now() -> Problem {
    Problem::new("live.not-now", "that cannot be done now")
}

pub fn out_of_date() -> Problem {
    Problem::new("play.out-of-date", "the game has moved on")
}

pub fn rate_limited() -> Problem {
    Problem::new("live.too-fast", "too many requests are arriving; wait a moment")
}

pub fn too_large(max_bytes: usize) -> Problem {
    let message = format!("a message may have at most {max_bytes} bytes");
    Problem::new("live.too-large", message).with("most", max_bytes)
}

pub fn too_many_connections() -> Problem {
    Problem::new("live.too-many-connections", "the host can take no more connections")
}

pub fn too_many_games() -> Problem {
    Problem::new("live.too-many-games", "the host can take no more games; end one, or try later")
}

pub fn storage() -> Problem {
    Problem::new("live.storage", "the host cannot use its disk; the clocks stand until it can")
}

pub fn shutting_down() -> Problem {
    Problem::new("live.shutting-down", "the host is stopping; the clocks stand until it is back")
}

pub fn failed() -> Problem {
    Problem::new("failed", "the host cannot open this game")
}
