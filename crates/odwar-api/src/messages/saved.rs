//! A game as the browser stores it. Any change here needs a new version and a migration.

use std::collections::BTreeMap;

use odwar_rules::{Move, Seat, Variant};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Map, Value};

use super::board::{EndReason, Ending};
use super::engine::Review;
use crate::problem::Problem;

pub(crate) type BySeat<T> = BTreeMap<Seat, T>;

messages! {
    /// The core passes `id`, `revision`, `updated` and `page` through as they are.
    struct SavedGame {
        version: u32,
        id: String,
        /// How often it has been saved.
        revision: u64,
        updated: f64,
        /// The page's display state.
        #[cfg_attr(test, ts(type = "{ [key in string]: any }"))]
        page: Map<String, Value>,
        record: SavedRecord,
        /// Null for an analysis or an imported game.
        play: Option<Play>,
        review: Option<SavedReview>,
        summary: Summary,
    }

    /// All of a game that PGN holds.
    struct SavedRecord {
        rules: String,
        /// Null for the start position.
        fen: Option<String>,
        names: BySeat<String>,
        /// PGN's other tags.
        tags: Vec<(String, String)>,
        /// The comment before the first move.
        comment: String,
        /// The start's other notes, such as a score, in the form of a null move.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(type = "any"))]
        start: Option<SavedMove>,
        /// The tree, depth first.
        #[cfg_attr(test, ts(type = "any[]"))]
        moves: Vec<SavedMove>,
        /// How many plies of the main line were played; null for an analysis.
        played: Option<usize>,
        seed: Option<String>,
        retired: Vec<Retirement>,
        ending: Option<Ending>,
    }

    struct Retirement {
        seat: Seat,
        reason: EndReason,
        ply: usize,
    }

    /// The players, clocks and offers of a game.
    struct Play {
        seats: BySeat<Player>,
        clock: Option<SavedClock>,
        paused: bool,
        /// The same on every player's computer, and in every fork of the game.
        link_id: String,
        draw_offer: Option<Seat>,
        /// The ply of each seat's latest offer.
        offered_at: BySeat<usize>,
    }

    struct TimeControl {
        initial_ms: u64,
        increment_ms: u64,
    }

    struct SavedClock {
        initial_ms: u64,
        increment_ms: u64,
        /// What each clock showed when it last stopped.
        left_ms: BySeat<u64>,
        running_since: Option<u64>,
    }

    struct SavedReview {
        /// The moves that were reviewed.
        path: Vec<Move>,
        review: Review,
    }

    /// The data for a list of games, which is rendered without the core.
    struct Summary {
        variant: Variant,
        /// The last position.
        fen: String,
        /// Full moves, or rounds.
        moves: u32,
        /// Equal for two records of one game, whether or not either has been through PGN.
        digest: String,
    }

    /// The south's score after a move, as PGN holds it.
    struct RecordedScore {
        /// Centipawns; or, with `isWin`, the moves to a forced end.
        value: i32,
        is_win: bool,
        depth: Option<u32>,
    }

    struct ImportRequest {
        /// The file's bytes.
        base64: String,
        /// A label such as `shift_jis`; null for UTF-8. A byte-order mark overrides it.
        encoding: Option<String>,
        /// Restricts the import to games that an earlier import rejected.
        retry: Option<ImportRetry>,
        now: u64,
    }

    struct ImportRetry {
        /// The games' numbers in the file, from 1.
        game_numbers: Vec<u64>,
        /// The rules of those that have no `Rules` tag.
        rules: String,
    }

    /// How a file's non-ASCII text reads in one encoding.
    struct EncodingPreview {
        /// The encoding's name, such as `Shift_JIS`.
        encoding: String,
        /// Players' names first, then other tag values and words.
        samples: Vec<String>,
    }

    struct ExportRequest {
        records: Vec<SavedRecord>,
    }
}

replies! {
    struct ImportReport {
        /// One for each game that could not be read.
        problems: Vec<Problem>,
        /// The reader's warnings.
        remarks: Vec<Problem>,
        /// If the file cannot be decoded, no game is read, and these are the encodings that fit it.
        encoding_previews: Vec<EncodingPreview>,
    }
}

message_enums! {
    #[derive(Copy)]
    #[serde(tag = "kind")]
    pub(crate) enum Player {
        Person,
        Engine { level: u8 },
        #[serde(alias = "link")]
        Remote,
    }
}

/// A move that follows the one before it and has no notes is its code alone.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "a move is neither a code nor an object that has one")]
pub(crate) enum SavedMove {
    Plain(Move),
    Full(Box<FullMove>),
}

/// Other fields are ignored, so that it reads the moves of version 1 too.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct FullMove {
    pub code: Move,
    /// The index of the move before: null for a first move, and absent if it is the previous entry.
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        deserialize_with = "deserialize_present"
    )]
    pub parent: Option<Option<usize>>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub preface: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub comment: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub afterword: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nags: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub leading_nags: Vec<u8>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub offers_draw: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elapsed_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<RecordedScore>,
}

/// Distinguishes a null field from an absent one.
fn deserialize_present<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Option<usize>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}
