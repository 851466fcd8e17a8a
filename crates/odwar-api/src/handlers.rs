//! The table of requests: each one's name, handler, parameters, result and updates.

use serde_json::Value;

use crate::context::{RequestContext, Transport, format_reply};
use crate::game::{commands, links, pgn, version_1};
use crate::messages::*;
use crate::problem::{ApiResult, Problem};
use crate::{board, engine, hints, lab, lessons, rules, setups, tours};

pub(crate) struct Handler {
    pub name: &'static str,
    /// Whether it may use a processor for seconds.
    pub is_search: bool,
    /// Returns the final reply.
    pub run: fn(id: u32, params: Value, transport: &dyn Transport) -> ApiResult<String>,
}

/// A group of request handlers. The static site has one WebAssembly module for each group, so that
/// a game does not wait for the code of the rare requests.
#[derive(Clone, Copy)]
pub struct HandlerSet(pub(crate) &'static [Handler]);

macro_rules! handlers {
    ($($(#[$set_doc:meta])* $set:ident {$(
        $(#[doc = $doc:literal])*
        $name:literal, search: $is_search:literal,
        $function:path: $params:ty => $result:ty, updates $update:ty;
    )*})*) => {
        impl HandlerSet {$(
            $(#[$set_doc])*
            pub const $set: HandlerSet = HandlerSet(&[$(Handler {
                name: $name,
                is_search: $is_search,
                run: |id, params, transport| {
                    let context = RequestContext::<$update>::new(id, transport);
                    // A cancelled search still returns its best result.
                    if !$is_search {
                        context.check_cancelled()?;
                    }
                    let params: $params = serde_json::from_value(params).map_err(Problem::bad_request)?;
                    let result: $result = $function(params, &context)?;
                    Ok(format_reply(Some(id), "result", &result))
                },
            }),*]);
        )*}

        /// The members of the TypeScript interface `Calls`. `visitor` receives each type in them.
        #[cfg(test)]
        pub(crate) fn format_request_types(
            config: &ts_rs::Config,
            visitor: &mut impl ts_rs::TypeVisitor,
        ) -> String {
            $($(visitor.visit::<($params, $result, $update)>();)*)*
            [$($(format!(
                "  /**{} */\n  '{}': {{ params: {}; result: {}; update: {} }};\n",
                concat!($($doc),*), $name, <$params as ts_rs::TS>::name(config),
                <$result as ts_rs::TS>::name(config), <$update as ts_rs::TS>::name(config),
            ),)*)*].concat()
        }
    };
}

handlers! {
    /// The requests for playing and analysing.
    COMMON {
        /// Every game, preset, option and named ruleset.
        "catalog", search: false, rules::get_catalog: EmptyParams => Catalog, updates ();
        /// The board, pieces and endings of a rule string.
        "rules", search: false, rules::get_rules_info: RulesRequest => RulesInfo, updates ();
        /// The smallest change to the rules that makes a kind of draw less frequent.
        "fewer-draws", search: false, rules::suggest_fewer_draws: FewerDrawsRequest => Option<RuleChange>, updates ();
        /// The position at the end of a line.
        "position", search: false, board::get_position: Line => PositionView, updates ();
        /// Only the pieces at the end of a line, for a thumbnail.
        "pieces", search: false, board::get_pieces: Line => Vec<Piece>, updates ();
        /// Parses a move at the end of a line.
        "move", search: false, board::get_move: MoveRequest => LineMove, updates ();
        /// The squares that a piece might reach after the other seats have moved.
        "premove-targets", search: false, board::list_premove_targets: PremoveRequest => Vec<odwar_rules::Square>, updates ();
        /// Validates a set-up.
        "check-setup", search: false, setups::check_setup: SetupRequest => SetupReport, updates ();
        /// Parses a FEN without validating the position.
        "read-fen", search: false, setups::read_fen: FenRequest => FenReport, updates ();
        /// The destinations of one piece among any others.
        "reach", search: false, setups::get_reach: ReachRequest => Vec<Reach>, updates ();
        /// The engine's move at a level, with contempt.
        "engine-move", search: true, engine::choose_move: EngineMoveRequest => LineMove, updates ();
        /// A strong move from a short search.
        "hint", search: true, hints::get_hint: Line => Hint, updates ();
        /// The moves that a beginner should confirm, and the hanging pieces.
        "coach", search: false, hints::get_coaching: Line => Coaching, updates ();
        /// Whether a move is good, and why.
        "judge-move", search: true, hints::judge_move: MoveRequest => Verdict, updates ();
        /// The score of one move. `winIn` includes that move.
        "evaluate-move", search: true, engine::evaluate_move: MoveRequest => Score, updates ();
        /// Whether the engine accepts a draw.
        "offer-draw", search: true, engine::answer_draw_offer: DrawOffer => bool, updates ();
        /// The best lines, with an update at each depth.
        "analyse", search: true, engine::analyse_position: AnalysisRequest => Analysis, updates Analysis;
        /// A line's scores and mistakes. Updates count the finished positions.
        "review", search: true, engine::review_game: Line => Review, updates usize;
        /// A game or an analysis with no moves.
        "new-game", search: false, commands::create_game: NewGame => SavedGame, updates ();
        /// Applies a command to a saved game, and returns the state that a page shows.
        "game", search: false, commands::update_game: GameRequest => GameState, updates ();
        /// The content of a link to a game.
        "write-link", search: false, links::write_link: LinkRequest => Link, updates ();
        /// The game in a link, merged with the saved game that it continues.
        "read-link", search: false, links::read_link: ReadLinkRequest => OpenedLink, updates ();
        /// Formats records as PGN.
        "export-pgn", search: false, pgn::export_pgn: ExportRequest => String, updates ();
    }
    /// All other requests.
    RARE {
        /// Renders a FEN as an SVG document.
        "diagram", search: false, setups::render_diagram: DiagramRequest => String, updates ();
        /// A shortest route of one piece over every star, or null if there is none.
        "collect-route", search: false, lessons::find_route: RouteRequest => Option<Vec<Reach>>, updates ();
        /// Whether a side can force a goal, by exhaustive search.
        "search-goal", search: false, lessons::search_goal: GoalRequest => GoalResult, updates ();
        /// The rest of the current turn with the highest score.
        "best-turn", search: false, lessons::find_best_turn: Line => BestTurn, updates ();
        /// Validates a knight's path, and lists its next squares.
        "tour-view", search: false, tours::get_view: TourPath => TourView, updates ();
        /// A tour that shares the longest possible prefix with a path.
        "tour-hint", search: false, tours::get_hint: TourPath => TourHint, updates ();
        /// Renders a knight's path as an SVG document.
        "tour-diagram", search: false, tours::render_diagram: TourDiagramRequest => String, updates ();
        /// The historical tours.
        "historic-tours", search: false, tours::list_historic_tours: EmptyParams => Vec<HistoricTour>, updates ();
        /// The searches of `odwar bench`, for comparing builds of the core.
        "bench", search: true, engine::run_bench: BenchRequest => Vec<BenchRow>, updates ();
        /// Self-play under a few rule strings, with an update after each game.
        "compare", search: true, lab::run_comparison: ComparisonRequest => Comparison, updates ComparisonUpdate;
        /// Part of a file of a comparison's games or estimates.
        "comparison-export", search: false, lab::export_comparison: ComparisonExport => String, updates ();
        /// Converts a saved game of version 1 to the current version.
        "upgrade-game", search: false, version_1::upgrade_game: UpgradeRequest => SavedGame, updates ();
        /// Reads a PGN file. The games are sent in updates, and have no ids.
        "import-pgn", search: true, pgn::import_pgn: ImportRequest => ImportReport, updates Vec<SavedGame>;
    }
}
