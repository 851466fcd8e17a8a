//! Odwar's engine, for every game and ruleset. It uses alpha-beta search in the two-player games,
//! and Monte Carlo search in Chaturaji.
//!
//! ```
//! use odwar_rules::Game;
//! use odwar_search::{Engine, Level, Request, Stopwatch};
//!
//! let mut game = Game::new("jetan-modern".parse()?);
//! let mut engine = Engine::new();
//!
//! let request = Request::opponent(Level::new(4).unwrap());
//! let report = engine.search(&game, &request, &Stopwatch::start());
//! game.play(report.best_move().expect("the game is not over"))?;
//!
//! let request = Request::analysis().with_depth(6).with_lines(3);
//! for line in engine.search(&game, &request, &Stopwatch::start()).lines {
//!     println!("{} {:?}", line.score, line.moves);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! In a game with dice, roll first. The engine then returns all the moves of the turn.
//!
//! ```
//! use odwar_rules::Game;
//! use odwar_search::{Engine, Level, Request, Stopwatch};
//!
//! let mut game = Game::new("chaturaji".parse()?);
//! while let Some(roll) = game.position().seeded_roll(1) {
//!     game.play(roll)?;
//! }
//! let request = Request::opponent(Level::FULL).with_nodes(50_000);
//! let report = Engine::new().search(&game, &request, &Stopwatch::start());
//! for &mv in report.best_turn() {
//!     game.play(mv)?;
//! }
//! assert!(game.position().must_roll());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate implements no protocol. A [`SearchControl`] supplies the elapsed time and the stop
//! request, and receives a report after each iteration. With one thread and no time limit, a search
//! gives the same result on every machine.

mod bench;
mod control;
mod engine;
mod games;
mod level;
mod monte_carlo;
pub mod network;
mod params;
mod report;
mod request;
mod search;
mod tablebases;
mod value;
mod wdl;

/// The tunable parameters and the WDL model. This module is internal, and may change in any release.
pub mod tuning {
    pub use crate::params::{PARAMETERS, Parameter, get_tunable_parameters, set_parameter};
    pub use crate::wdl::{WdlCurve, get_material_fraction};
}

pub use bench::{BenchmarkResult, run_benchmark, run_benchmark_with};
pub use control::{SearchControl, Stopwatch};
pub use engine::{Engine, Evaluation, SettingError};
pub use level::Level;
pub use report::{Line, PlayoutEstimate, Report, Score};
pub use request::{Clock, Request};
pub use wdl::Wdl;

/// The name of the instruction set in use. All give the same results. The environment variable
/// `ODWAR_PORTABLE=1` selects the portable one.
pub fn get_code_path_name() -> &'static str {
    odwar_rules::board::CodePath::best().name()
}
