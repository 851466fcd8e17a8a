//! Divides a study's games among processes.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::plan::Part;

const MAX_SHARDS: u32 = 100_000;

/// Shard `I` of `N`, written `I/N`, with `I` counted from 1. It has every `N`th game of each
/// series, so all shards take about the same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(super) count: u32,
    pub(super) index: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is written I/N, such as 2/8, with I from 1 to N and N at most {MAX_SHARDS}")]
pub struct ParseShardError;

impl Shard {
    /// The only shard of an undivided study.
    pub const SINGLE: Shard = Shard { count: 1, index: 1 };

    /// The numbers of this shard's games in `part`. Extending the study does not reassign them.
    pub(super) fn numbers(self, part: &Part) -> impl ExactSizeIterator<Item = u32> + use<> {
        // The offset depends on the series, so that the remainders are spread over the shards.
        let first = part.series.key().wrapping_shr(1) + u64::from(self.index);
        let first = (first % u64::from(self.count)) as u32 + 1;
        (first..part.games + 1).step_by(self.count as usize)
    }

    pub(super) fn file_name(self) -> String {
        format!("games-{}-of-{}.jsonl", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = ParseShardError;

    fn from_str(text: &str) -> Result<Shard, ParseShardError> {
        let parse_shard = || {
            let (index, count) = text.split_once('/')?;
            Some(Shard { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        let is_valid =
            |shard: &Shard| (1..=shard.count).contains(&shard.index) && shard.count <= MAX_SHARDS;
        parse_shard().filter(is_valid).ok_or(ParseShardError)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = ParseShardError;

    fn try_from(text: String) -> Result<Shard, ParseShardError> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}
