//! Messages that play and edit a game.

use odwar_rules::{Move, Seat};
use serde_json::Value;

use super::engine::Review;
use super::saved::{BySeat, Player, RecordedScore, SavedGame, SavedMove, TimeControl};
use super::setups::Drawn;

messages! {
    struct NewGame {
        id: String,
        /// In milliseconds since 1970, as are all timestamps in these messages.
        now: u64,
        rules: String,
        /// Null for the start position.
        fen: Option<String>,
        /// As PGN writes it.
        date: String,
        /// Null for an analysis.
        seats: Option<BySeat<Player>>,
        names: BySeat<String>,
        clock: Option<TimeControl>,
        /// For the dice. It is in decimal digits, since it may not fit a JavaScript number.
        seed: String,
    }

    struct GameRequest {
        game: SavedGame,
        /// Null to read the state without changing it.
        command: Option<GameCommand>,
        /// The path to the displayed move.
        at: Vec<Move>,
        now: u64,
    }

    /// A game, and the state that a page shows besides the board.
    struct GameState {
        game: SavedGame,
        /// Whether `game` differs from the one in the request.
        changed: bool,
        /// The start, and then every move, depth first.
        nodes: Vec<GameNode>,
        /// The node of the last played move. In an analysis, the end of the main line.
        end: usize,
        /// The displayed node, or the one that has just been added or restored.
        at: usize,
        /// Null if the game is over, paused or not in play.
        waiting_for: Option<AwaitedInput>,
        turn: Seat,
        /// The level to ask for, when the game waits for the engine.
        engine_level: Option<u8>,
        clocks: Option<ClocksView>,
        can_take_back: bool,
        may_resign: Vec<Seat>,
        may_offer_draw: Vec<Seat>,
        /// In a game by link, whether this copy has a change that must be sent.
        has_news: bool,
        /// Truncated to the reviewed moves that are still in the main line.
        review: Option<Review>,
        /// The inverse of the edit just made. It may be sent at any later time.
        undo: Option<GameCommand>,
    }

    struct ClocksView {
        left_ms: BySeat<u64>,
        running: Option<Seat>,
    }

    /// A move in the tree. Empty notes are omitted.
    struct GameNode {
        parent: Option<usize>,
        /// The first continues the line.
        children: Vec<usize>,
        ply: usize,
        code: String,
        text: String,
        /// The mover, and the move number or round.
        seat: Seat,
        number: u32,
        /// Whether it is on the path to `end`.
        is_main_line: bool,
        is_played: bool,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        comment: String,
        /// The arrows and rings, which a record keeps in the comment.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        shapes: Vec<Drawn>,
        /// A comment before the move.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        preface: String,
        /// A comment after the variation that the move begins.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        afterword: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        nags: Vec<u8>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        clock_ms: Option<u64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        elapsed_ms: Option<u64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        score: Option<RecordedScore>,
    }

    struct UpgradeRequest {
        /// A saved game of version 1.
        #[cfg_attr(test, ts(type = "any"))]
        game: Value,
        /// The time used on the current move, which version 1 stored separately.
        spent_ms: u64,
    }

    struct LinkRequest {
        game: SavedGame,
        /// Whether a game between people asks whoever opens the link to play on.
        invite: bool,
    }

    /// The content of a link's URL, before it is deflated.
    struct Link {
        version: u32,
        #[cfg_attr(test, ts(type = "any"))]
        content: Value,
    }

    struct ReadLinkRequest {
        version: u32,
        #[cfg_attr(test, ts(type = "any"))]
        content: Value,
        /// The saved games whose `linkId` is the id of the link's invitation.
        known: Vec<SavedGame>,
        /// For the game, if it is a new one.
        id: String,
        /// A random number in decimal digits, from which this copy draws the throws that the link does not fix.
        seed: String,
        now: u64,
    }

    struct OpenedLink {
        game: SavedGame,
        news: LinkNews,
    }
}

message_enums! {
    pub(crate) enum AwaitedInput {
        Person,
        Engine,
        Remote,
        Throw,
    }

    /// A `path` lists the moves from the start. In `move`, `throw` and `take-back` it must lead to
    /// the last played move, so that a command which arrives late or twice is rejected.
    #[serde(tag = "kind")]
    pub(crate) enum GameCommand {
        Move { path: Vec<Move>, text: String },
        Throw { path: Vec<Move> },
        TakeBack { path: Vec<Move> },
        Resign { seat: Seat },
        OfferDraw { seat: Seat },
        DeclineDraw { seat: Seat },
        Pause,
        Resume,
        Tick,
        Away { since: u64 },
        Seat { seat: Seat, player: Player },
        PlayOn { seed: String },
        AddLine { path: Vec<Move>, moves: Vec<String> },
        Delete { path: Vec<Move> },
        Restore {
            path: Vec<Move>,
            rank: usize,
            #[cfg_attr(test, ts(type = "any[]"))]
            moves: Vec<SavedMove>,
        },
        Promote { path: Vec<Move> },
        Comment { path: Vec<Move>, text: String, was: String },
        Draw { path: Vec<Move>, drawn: Vec<Drawn>, erased: Vec<Drawn> },
        Mark { path: Vec<Move>, nag: u8 },
        Tag { name: String, value: String },
        Name { seat: Seat, name: String },
        Review { path: Vec<Move>, review: Review },
        AsAnalysis,
    }

    /// The result of opening a link. `further` and `crossed` update a known game, `same` and `stale` leave
    /// it as it is, and the others make a new one.
    #[serde(tag = "kind")]
    pub(crate) enum LinkNews {
        Shared,
        Invited,
        Further,
        Crossed { what: ConcurrentChange },
        Same,
        Stale,
        Fork { reason: ForkReason },
    }

    /// A change that was sent before our latest link arrived.
    pub(crate) enum ConcurrentChange {
        Resignation,
        DrawOffer,
        Agreement,
        Move,
    }

    #[serde(tag = "kind")]
    pub(crate) enum ForkReason {
        ChangedMove { seat: Seat, number: u32, ours: String, theirs: String },
        OtherEnding,
        OtherGame,
    }
}
