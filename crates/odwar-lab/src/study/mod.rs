//! Compares rulesets by self-play.
//!
//! A [`Study`] lists the games, a [`Run`] plays them into a directory, an [`Archive`] reads one or
//! more directories, and a [`Report`] measures the games. `docs/lab.md` in the repository describes
//! the methods and the formats.
//!
//! ```
//! use odwar_lab::study::{Archive, Report, Run, Shard, Study};
//!
//! let mut study = Study::new(7, 100, Study::DEFAULT_CONTEMPT);
//! study.add_ruleset("shatranj".parse()?, 4);
//!
//! let directory = tempfile::tempdir()?;
//! Run::open(directory.path(), &study, Shard::SINGLE)?.play(1, || {})?;
//!
//! let report = Report::new(&Archive::open(&[directory.path()])?)?;
//! assert_eq!(report.to_json()["readings"][0]["games"], 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod directory;
mod error;
mod export;
mod plan;
pub mod published;
mod render;
mod report;
mod ruleset_list;
mod run;
pub mod search;
mod shard;
mod storage;

pub use self::archive::Archive;
pub use self::error::StudyError;
pub use self::plan::Study;
pub use self::report::Report;
pub use self::ruleset_list::RulesetList;
pub use self::run::Run;
pub use self::shard::{ParseShardError, Shard};
