//! The options that both protocols offer.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use odwar_rules::{BoardKind, Rules};
use odwar_search::{Engine, Level, Request};

use crate::parsing::{format_excerpt, parse_integer, parse_optional_string};

/// An integer option.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SpinOption {
    pub name: &'static str,
    pub default: i64,
    pub min: i64,
    pub max: i64,
}

impl SpinOption {
    pub const fn new(name: &'static str, default: i64, min: i64, max: i64) -> SpinOption {
        SpinOption { name, default, min, max }
    }

    pub fn parse(&self, text: &str) -> Result<i64, String> {
        let SpinOption { name, min, max, .. } = self;
        parse_integer(text).filter(|number| (min..=max).contains(&number)).ok_or_else(|| {
            let actual = format_excerpt(text);
            format!("{name} takes a whole number from {min} to {max}, not \"{actual}\"")
        })
    }
}

pub const HASH: SpinOption = SpinOption::new(
    "Hash",
    Engine::DEFAULT_HASH_MEGABYTES as i64,
    1,
    Engine::MAX_HASH_MEGABYTES as i64,
);
pub const THREADS: SpinOption = SpinOption::new("Threads", 1, 1, Engine::MAX_THREADS as i64);
const MULTI_PV: SpinOption = SpinOption::new("MultiPV", 1, 1, 500);
const SKILL_LEVEL: SpinOption = SpinOption::new("Skill Level", 8, 1, 8);
const MOVE_OVERHEAD: SpinOption =
    SpinOption::new("Move Overhead", Request::DEFAULT_MOVE_OVERHEAD.as_millis() as i64, 0, 10_000);
const SEED: SpinOption = SpinOption::new("Seed", 0, 0, i32::MAX as i64);

/// The options that set fields of a [`Request`]. XBoard has its own commands for the hash size and
/// the threads.
pub const REQUEST_OPTIONS: [SpinOption; 4] = [MULTI_PV, SKILL_LEVEL, MOVE_OVERHEAD, SEED];

/// Declared as a string with the default [`AUTO_CONTEMPT`], since the default depends on the game.
const CONTEMPT: SpinOption =
    SpinOption::new("Contempt", 0, -Request::MAX_CONTEMPT as i64, Request::MAX_CONTEMPT as i64);
/// The value of `Contempt` that selects the default for the game and the level.
pub const AUTO_CONTEMPT: &str = "auto";
/// The default contempt on the 8×8 board at full strength. Other engines of equal strength play
/// these games, and giving up a piece to avoid a draw loses against them.
const EQUAL_OPPONENT_CONTEMPT: i32 = 20;

pub struct Settings {
    /// Has no limits. Its seed is 0 unless the `Seed` option is set.
    base_request: Request,
    /// `None` for [`AUTO_CONTEMPT`].
    contempt: Option<i32>,
    /// Replaces seed 0, so that the weak levels vary between games.
    random_seed: u64,
}

impl Settings {
    pub fn new() -> Settings {
        let random_seed = RandomState::new().hash_one(());
        Settings { base_request: Request::opponent(Level::FULL), contempt: None, random_seed }
    }

    pub fn new_game(&mut self) {
        self.random_seed = RandomState::new().hash_one(());
    }

    /// `option` is one of [`REQUEST_OPTIONS`].
    pub fn set_option(&mut self, option: SpinOption, text: &str) -> Result<(), String> {
        let (value, request) = (option.parse(text)?, &mut self.base_request);
        match option {
            MULTI_PV => request.lines = value as usize,
            SKILL_LEVEL => request.level = Level::new(value as u8).unwrap_or(Level::FULL),
            MOVE_OVERHEAD => request.move_overhead = Duration::from_millis(value as u64),
            _ => request.seed = value as u64,
        }
        Ok(())
    }

    /// `text` is a number or [`AUTO_CONTEMPT`], which an empty value also selects.
    pub fn set_contempt(&mut self, text: &str) -> Result<(), String> {
        let text =
            parse_optional_string(text).filter(|text| !text.eq_ignore_ascii_case(AUTO_CONTEMPT));
        let value = text.map(|text| CONTEMPT.parse(text)).transpose();
        let value =
            value.map_err(|error| format!("{error}; its default is \"{AUTO_CONTEMPT}\""))?;
        self.contempt = value.map(|value| value as i32);
        Ok(())
    }

    pub fn build_play_request(&self, rules: Rules) -> Request {
        let mut request = self.base_request.clone();
        if request.seed == 0 {
            request.seed = self.random_seed;
        }
        if rules.variant().board_kind() == BoardKind::EightByEight && request.level == Level::FULL {
            request.contempt = EQUAL_OPPONENT_CONTEMPT;
        }
        request.contempt = self.contempt.unwrap_or(request.contempt);
        request
    }

    /// Full strength and no contempt, whatever is set for play.
    pub fn build_analysis_request(&self) -> Request {
        let Request { lines, move_overhead, .. } = self.base_request;
        Request { lines, move_overhead, ..Request::analysis() }
    }
}

pub fn set_hash_size(engine: &mut Engine, text: &str) -> Result<(), String> {
    engine.set_hash_megabytes(HASH.parse(text)? as usize).map_err(|error| error.to_string())
}

pub fn set_thread_count(engine: &mut Engine, text: &str) -> Result<(), String> {
    engine.set_threads(THREADS.parse(text)? as usize).map_err(|error| error.to_string())
}
