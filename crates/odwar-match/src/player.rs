//! The configuration of a player.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub command: PathBuf,
    pub arguments: Vec<String>,
    /// The name in results. The default is the engine's `id name`.
    pub name: Option<String>,
    /// UCI options, set in this order.
    pub options: Vec<(String, String)>,
    /// The engine's `UCI_Variant` for the match's rules, if it differs from their name.
    pub variant: Option<String>,
    pub limit: Limit,
}

impl Player {
    pub fn new(command: impl Into<PathBuf>, limit: Limit) -> Player {
        let (arguments, options) = (Vec::new(), Vec::new());
        Player { command: command.into(), arguments, name: None, options, variant: None, limit }
    }
}

/// The limit on an engine's searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Clock { base: Duration, increment: Duration },
    MoveTime(Duration),
    Nodes(u64),
    Depth(u32),
}

/// `clock=10+0.1` (seconds), `movetime=100` (milliseconds), `nodes=3000` or `depth=6`.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Limit::Clock { base, increment } => {
                write!(f, "clock={}+{}", to_seconds(*base), to_seconds(*increment))
            }
            Limit::MoveTime(time) => write!(f, "movetime={}", time.as_millis()),
            Limit::Nodes(nodes) => write!(f, "nodes={nodes}"),
            Limit::Depth(depth) => write!(f, "depth={depth}"),
        }
    }
}

/// `time` in seconds, truncated to milliseconds so that it prints without rounding noise.
pub(crate) fn to_seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1000.0
}

/// Why an engine cannot be prepared for a match.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EngineSetupError {
    #[error("it cannot be started: {0}")]
    CannotStart(String),
    #[error("it ended before it was ready ({0})")]
    Exited(String),
    /// It timed out on this command.
    #[error("it did not answer \"{0}\"; is it a UCI engine?")]
    Timeout(&'static str),
    #[error("it has no option {name:?}; it offers {}", format_names(.offered))]
    UnknownOption { name: String, offered: Vec<String> },
    #[error("its option {name:?} cannot be {value:?}; it takes {allowed}")]
    InvalidValue { name: String, value: String, allowed: String },
    /// It responded to a setting with this error message.
    #[error("it could not use a setting: {0}")]
    SettingFailed(String),
    #[error(
        "it does not offer the variant {requested:?}. If it plays these rules under another name, \
         give that as variant=NAME. It offers {}", format_names(.offered)
    )]
    UnknownVariant { requested: String, offered: Vec<String> },
    /// Other engines use the preset's name for the rules of another preset.
    #[error(
        "what other engines call {name:?} is usually the rules {other_preset:?}. Play under \
         those, or insist with variant={name}"
    )]
    AmbiguousVariant { name: &'static str, other_preset: &'static str },
}

fn format_names(names: &[String]) -> String {
    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
}
