//! Plays and measures the games of a study, without files, threads or a clock, so that the browser
//! app and `odwar lab` produce the same games and statistics.
//!
//! The crate is internal to `odwar-lab` and `odwar-api`. The public library is `odwar_lab::study`.
//!
//! ```
//! use odwar_selfplay::{Conditions, GameStats, SeriesKind, Measure, SelfPlay, Series, MeasureSums};
//!
//! let series = Series { kind: SeriesKind::Even, rules: "shatranj".parse()?, nodes: 50, contempt: 0 };
//! let (mut player, mut sums) = (SelfPlay::default(), MeasureSums::default());
//! for number in 1..=2 {
//!     let study_game = player.play(&Conditions::new(7), series, number, &|| false).expect("the game is not stopped");
//!     sums.add(&GameStats::from_game(&study_game)?);
//! }
//! assert!(sums.summarize().estimate(Measure::MeanPlies).is_some_and(|plies| plies.value > 8.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjudication;
mod checksum;
mod export;
mod game_stats;
mod measure;
mod measure_sums;
mod opening;
mod play;
mod score_history;
mod search_control;
mod series;
mod study_game;
mod version;

pub use adjudication::{Adjudication, Prediction};
pub use export::{GameExporter, format_csv_line, format_estimate_cells, round_decimals};
pub use game_stats::{GameStats, PieceActivity};
pub use measure::Measure;
pub use measure_sums::{MeasureSummary, MeasureSums};
pub use odwar_stats::Estimate;
pub use play::SelfPlay;
pub use series::{Conditions, Series, SeriesKind, SweptOption};
pub use study_game::StudyGame;
pub use version::get_engine_version;
