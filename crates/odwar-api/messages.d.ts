// Written by `ODWAR_WRITE_TYPES=1 cargo test -p odwar-api --lib`.

export interface Calls {
  /** Every game, preset, option and named ruleset. */
  'catalog': { params: EmptyParams; result: Catalog; update: null };
  /** The board, pieces and endings of a rule string. */
  'rules': { params: RulesRequest; result: RulesInfo; update: null };
  /** The smallest change to the rules that makes a kind of draw less frequent. */
  'fewer-draws': { params: FewerDrawsRequest; result: RuleChange | null; update: null };
  /** The position at the end of a line. */
  'position': { params: Line; result: PositionView; update: null };
  /** Only the pieces at the end of a line, for a thumbnail. */
  'pieces': { params: Line; result: Array<Piece>; update: null };
  /** Parses a move at the end of a line. */
  'move': { params: MoveRequest; result: LineMove; update: null };
  /** The squares that a piece might reach after the other seats have moved. */
  'premove-targets': { params: PremoveRequest; result: Array<Square>; update: null };
  /** Validates a set-up. */
  'check-setup': { params: SetupRequest; result: SetupReport; update: null };
  /** Parses a FEN without validating the position. */
  'read-fen': { params: FenRequest; result: FenReport; update: null };
  /** The destinations of one piece among any others. */
  'reach': { params: ReachRequest; result: Array<Reach>; update: null };
  /** The engine's move at a level, with contempt. */
  'engine-move': { params: EngineMoveRequest; result: LineMove; update: null };
  /** A strong move from a short search. */
  'hint': { params: Line; result: Hint; update: null };
  /** The moves that a beginner should confirm, and the hanging pieces. */
  'coach': { params: Line; result: Coaching; update: null };
  /** Whether a move is good, and why. */
  'judge-move': { params: MoveRequest; result: Verdict; update: null };
  /** The score of one move. `winIn` includes that move. */
  'evaluate-move': { params: MoveRequest; result: Score; update: null };
  /** Whether the engine accepts a draw. */
  'offer-draw': { params: DrawOffer; result: boolean; update: null };
  /** The best lines, with an update at each depth. */
  'analyse': { params: AnalysisRequest; result: Analysis; update: Analysis };
  /** A line's scores and mistakes. Updates count the finished positions. */
  'review': { params: Line; result: Review; update: number };
  /** A game or an analysis with no moves. */
  'new-game': { params: NewGame; result: SavedGame; update: null };
  /** Applies a command to a saved game, and returns the state that a page shows. */
  'game': { params: GameRequest; result: GameState; update: null };
  /** The content of a link to a game. */
  'write-link': { params: LinkRequest; result: Link; update: null };
  /** The game in a link, merged with the saved game that it continues. */
  'read-link': { params: ReadLinkRequest; result: OpenedLink; update: null };
  /** Formats records as PGN. */
  'export-pgn': { params: ExportRequest; result: string; update: null };
  /** Renders a FEN as an SVG document. */
  'diagram': { params: DiagramRequest; result: string; update: null };
  /** A shortest route of one piece over every star, or null if there is none. */
  'collect-route': { params: RouteRequest; result: Array<Reach> | null; update: null };
  /** Whether a side can force a goal, by exhaustive search. */
  'search-goal': { params: GoalRequest; result: GoalResult; update: null };
  /** The rest of the current turn with the highest score. */
  'best-turn': { params: Line; result: BestTurn; update: null };
  /** Validates a knight's path, and lists its next squares. */
  'tour-view': { params: TourPath; result: TourView; update: null };
  /** A tour that shares the longest possible prefix with a path. */
  'tour-hint': { params: TourPath; result: TourHint; update: null };
  /** Renders a knight's path as an SVG document. */
  'tour-diagram': { params: TourDiagramRequest; result: string; update: null };
  /** The historical tours. */
  'historic-tours': { params: EmptyParams; result: Array<HistoricTour>; update: null };
  /** The searches of `odwar bench`, for comparing builds of the core. */
  'bench': { params: BenchRequest; result: Array<BenchRow>; update: null };
  /** Self-play under a few rule strings, with an update after each game. */
  'compare': { params: ComparisonRequest; result: Comparison; update: ComparisonUpdate };
  /** Part of a file of a comparison's games or estimates. */
  'comparison-export': { params: ComparisonExport; result: string; update: null };
  /** Converts a saved game of version 1 to the current version. */
  'upgrade-game': { params: UpgradeRequest; result: SavedGame; update: null };
  /** Reads a PGN file. The games are sent in updates, and have no ids. */
  'import-pgn': { params: ImportRequest; result: ImportReport; update: Array<SavedGame> };
}

export type Analysis = { depth: number, nodes: number,
/**
 * The best first.
 */
lines: Array<EngineLine>,
/**
 * Every legal move, the best first, if the ending is solved.
 */
exact: Array<ExactMove>,
/**
 * While the ending is being solved: the finished and the total number of tables.
 */
solving: [number, number] | null, };

export type AnalysisRequest = { line: Line,
/**
 * The number of best lines to return.
 */
lines: number, };

export type Army = { seat: Seat, score: number, place: number, hasKing: boolean, isOut: boolean, };

export type AwaitedInput = "person" | "engine" | "remote" | "throw";

export type BenchRequest = { depth: number, };

/**
 * The benchmark result for one ruleset.
 */
export type BenchRow = { rules: string, nodes: number, nodesPerSecond: number, };

export type BestTurn = { score: number, moves: Array<MoveView>, };

/**
 * The fast board that a game is played on, which selects its search and its tablebase solver.
 */
export type BoardKind = "ten-by-ten" | "eight-by-eight" | "four-seat";

/**
 * How a board's squares are drawn.
 */
export type BoardPattern = "checkered" | "ashtapada" | "plain";

export type BoardShape = { kind: BoardKind, files: number, ranks: number, pattern: BoardPattern,
/**
 * The squares that have a cross.
 */
marked: Array<Square>, };

export type Brush = "green" | "red" | "blue" | "yellow";

export type Capabilities = { twoPlayer: boolean,
/**
 * A turn may start with a [`Move::Roll`](crate::Move::Roll).
 */
dice: boolean,
/**
 * Captures score points, and the result is the seats' [`Scores`](crate::Scores).
 */
scores: boolean,
/**
 * The royal piece may have a once-a-game escape.
 */
escape: boolean,
/**
 * The royal piece may not be left in check.
 */
check: boolean,
/**
 * The pieces can be drawn as chess figurines.
 */
figurines: boolean,
/**
 * The tablebase solver supports the game.
 */
tablebases: boolean,
/**
 * The engine has a trained network for the game.
 */
network: boolean, };

/**
 * A captured piece, on the square of the capture.
 */
export type Capture = { square: Square, side: Seat, kind: PieceKind, by: Seat, };

/**
 * Every game, preset and option. Its texts are in English.
 */
export type Catalog = { families: Array<Variant>, games: Array<GameInfo>, presets: Array<Preset>,
/**
 * If a preset of the game renames its pieces, the texts have placeholders such as `{raja}`.
 */
options: Array<RuleOption>, museum: Array<MenuEntry>, zillions: Array<MenuEntry>, };

export type ChangeKind = "chief" | "value" | "recommended";

/**
 *The values of options such as `chief-loss`.
 */
export type ChiefLoss = "draw" | "retire" | "lose";

export type ClocksView = { leftMs: { [key in Seat]?: number }, running: Seat | null, };

/**
 * What a beginner should know before moving.
 */
export type Coaching = {
/**
 * The moves to confirm, because another move has a less severe fault.
 */
warnings: Array<Warning>,
/**
 * For each piece of either side that can be won, the capture that wins it.
 */
hanging: Array<MoveView>, };

export type ComparedRuleset = { rules: string,
/**
 * Null for the start position.
 */
fen: string | null, };

export type Comparison = { engine: string,
/**
 * Games of both kinds, over all rulesets.
 */
played: number, planned: number, readings: Array<MeasuredReading>, };

export type ComparisonExport = { plan: ComparisonPlan, comparison: Comparison, part: ExportPart,
/**
 * Some of the games, from the updates.
 */
games: Array<string>, };

/**
 * What a comparison plays. The same plan always gives the same games.
 */
export type ComparisonPlan = {
/**
 * The others are compared with the first.
 */
readings: Array<ComparedRuleset>,
/**
 * Games between equal players, for each. Half as many skill games are also played.
 */
games: number, nodes: number, seed: number, };

export type ComparisonRequest = { plan: ComparisonPlan,
/**
 * The engine that played `earlier`. If it is not this one, nothing is played.
 */
engine: string | null,
/**
 * The games of earlier updates, in order, from which to resume.
 */
earlier: Array<GameMeasures>, };

export type ComparisonUpdate = { comparison: Comparison, measures: GameMeasures,
/**
 * The game that has just ended, as a line of a study's game file.
 */
game: string, };

/**
 * A change that was sent before our latest link arrived.
 */
export type ConcurrentChange = "resignation" | "draw-offer" | "agreement" | "move";

/**
 *The values of options such as `countdown`.
 */
export type Countdown = "same-value" | "same-pieces" | "off";

export type DiagramRequest = { rules: string, fen: string,
/**
 * For the north, the board is flipped.
 */
bottom: Seat,
/**
 * Its two squares, or none.
 */
lastMove: Array<Square>, shapes: Array<Drawn>,
/**
 * The square of a piece whose moves are shown.
 */
movesOf: Square | null, caption: string,
/**
 * Replaces the English line that says whose turn it is. Empty for none.
 */
status: string | null,
/**
 * Black, white and grey.
 */
print: boolean, figurines: boolean, letters: boolean, };

/**
 * The dice of a ruleset.
 */
export type Dice = {
/**
 * 1 or 2.
 */
count: number,
/**
 * The equally likely faces of each die.
 */
faces: Array<number>,
/**
 * Whether a player may end a turn with dice unused.
 */
mayPass: boolean, };

/**
 * The steps that a walk is made of.
 */
export type Directions = "orthogonal" | "diagonal" | "unmixed" | "any";

export type DrawOffer = { line: Line,
/**
 * The engine's side.
 */
side: Seat, };

/**
 * An arrow, or a ring if its squares are the same.
 */
export type Drawn = { from: Square, to: Square, brush: Brush, };

export type EmptyParams = Record<symbol, never>;

/**
 * How a file's non-ASCII text reads in one encoding.
 */
export type EncodingPreview = {
/**
 * The encoding's name, such as `Shift_JIS`.
 */
encoding: string,
/**
 * Players' names first, then other tag values and words.
 */
samples: Array<string>, };

export type EndReason = Reason | "resignation" | "time" | "agreement" | "abandoned" | "recorded" | "too-long";

export type Ending = { reason: EndReason,
/**
 * The winner, or those who share first place. A draw has none.
 */
winners: Array<Seat>,
/**
 * As PGN writes it.
 */
result: string,
/**
 * In a game for four, from the first place to the last.
 */
standings: Array<Standing>, };

export type EndingInfo = {
/**
 * The reason of a game that this rule ends.
 */
reason: Reason | null, provenance: Origin, } & ({ "kind": "princess-captured" } | { "kind": "chief-takes-chief" } | { "kind": "chief-captured", result: ChiefLoss, } | { "kind": "bared", reply: boolean, } | { "kind": "no-moves" } | { "kind": "countdown", equal: Countdown, } | { "kind": "bare-king", reply: boolean, } | { "kind": "checkmate" } | { "kind": "stalemate", result: Stalemate, } | { "kind": "counting" } | { "kind": "lone-kings" } | { "kind": "repetition" } | { "kind": "quiet-limit", moves: number, pawnMovesReset: boolean, result: QuietResult, } | { "kind": "three-kings" } | { "kind": "last-king" } | { "kind": "last-army" } | { "kind": "quiet-rounds", rounds: number, } | { "kind": "no-army-moves" });

export type EngineClock = { leftMs: number, incrementMs: number, };

export type EngineLine = { score: Score, moves: Array<LineMove>, };

export type EngineMoveRequest = { line: Line,
/**
 * From 1 to 8. A fraction shares the turns between the two levels beside it.
 */
level: number,
/**
 * The engine's own clock, if the game has clocks.
 */
clock: EngineClock | null,
/**
 * Seeds the mistakes of the weaker levels.
 */
seed: number, };

/**
 *The values of options such as `escape`.
 */
export type Escape = "anywhere" | "line" | "none";

/**
 * A move's result for the side that plays it.
 */
export type ExactMove = { played: LineMove, result: ExactResult,
/**
 * The moves to the end of the game, as `winIn` counts them.
 */
moves: number | null, timing: Timing, };

export type ExactResult = "win" | "draw" | "loss";

export type ExportPart = "pgn" | "csv-head" | "csv-rows" | "figures";

export type ExportRequest = { records: Array<SavedRecord>, };

export type Fault = MoveFault<MoveView>;

export type FenReport = { rules: string, setup: Setup,
/**
 * Warnings about ignored parts, such as castling rights.
 */
remarks: Array<Problem>, };

export type FenRequest = { rules: string, fen: string,
/**
 * Whether a FEN of another game is read under that game's first preset.
 */
anyGame: boolean, };

export type FewerDrawsRequest = { rules: string,
/**
 * The reason for the draw.
 */
reason: Reason,
/**
 * The preset of this game that the published study recommends.
 */
recommended: string | null, };

/**
 * A measure and its 95% interval.
 */
export type Figure = {
/**
 * Its name in `odwar lab report --json`.
 */
measure: string, value: number, low: number,
/**
 * Null while there is no bound.
 */
high: number | null,
/**
 * Whether it clearly differs from the first ruleset's.
 */
differs: boolean, };

export type Finding = "draws-less" | "draws-as-often" | "draws-more" | "fairer" | "as-fair" | "less-fair" | "more-skill" | "less-skill" | "longer" | "shorter" | "more-lead-changes" | "fewer-lead-changes";

export type ForkReason = { "kind": "changed-move", seat: Seat, number: number, ours: string, theirs: string, } | { "kind": "other-ending" } | { "kind": "other-game" };

/**
 * A `path` lists the moves from the start. In `move`, `throw` and `take-back` it must lead to
 * the last played move, so that a command which arrives late or twice is rejected.
 */
export type GameCommand = { "kind": "move", path: Array<Move>, text: string, } | { "kind": "throw", path: Array<Move>, } | { "kind": "take-back", path: Array<Move>, } | { "kind": "resign", seat: Seat, } | { "kind": "offer-draw", seat: Seat, } | { "kind": "decline-draw", seat: Seat, } | { "kind": "pause" } | { "kind": "resume" } | { "kind": "tick" } | { "kind": "away", since: number, } | { "kind": "seat", seat: Seat, player: Player, } | { "kind": "play-on", seed: string, } | { "kind": "add-line", path: Array<Move>, moves: Array<string>, } | { "kind": "delete", path: Array<Move>, } | { "kind": "restore", path: Array<Move>, rank: number, moves: any[], } | { "kind": "promote", path: Array<Move>, } | { "kind": "comment", path: Array<Move>, text: string, was: string, } | { "kind": "draw", path: Array<Move>, drawn: Array<Drawn>, erased: Array<Drawn>, } | { "kind": "mark", path: Array<Move>, nag: number, } | { "kind": "tag", name: string, value: string, } | { "kind": "name", seat: Seat, name: string, } | { "kind": "review", path: Array<Move>, review: Review, } | { "kind": "as-analysis" };

export type GameInfo = { family: Variant, name: string, capabilities: Capabilities, defaultPreset: string,
/**
 * In the order of play.
 */
seats: Array<Seat>,
/**
 * The engine's highest level.
 */
levels: number, };

/**
 * The measures of one game, from which a comparison is resumed.
 */
export type GameMeasures = {
/**
 * Equal for games that repeat each other.
 */
key: string,
/**
 * One for each main measure.
 */
values: Array<number | null>, };

/**
 * A move in the tree. Empty notes are omitted.
 */
export type GameNode = { parent: number | null,
/**
 * The first continues the line.
 */
children: Array<number>, ply: number, code: string, text: string,
/**
 * The mover, and the move number or round.
 */
seat: Seat, number: number,
/**
 * Whether it is on the path to `end`.
 */
isMainLine: boolean, isPlayed: boolean, comment?: string,
/**
 * The arrows and rings, which a record keeps in the comment.
 */
shapes?: Array<Drawn>,
/**
 * A comment before the move.
 */
preface?: string,
/**
 * A comment after the variation that the move begins.
 */
afterword?: string, nags?: Array<number>, clockMs?: number | null, elapsedMs?: number | null, score?: RecordedScore | null, };

export type GameRequest = { game: SavedGame,
/**
 * Null to read the state without changing it.
 */
command: GameCommand | null,
/**
 * The path to the displayed move.
 */
at: Array<Move>, now: number, };

/**
 * A game, and the state that a page shows besides the board.
 */
export type GameState = { game: SavedGame,
/**
 * Whether `game` differs from the one in the request.
 */
changed: boolean,
/**
 * The start, and then every move, depth first.
 */
nodes: Array<GameNode>,
/**
 * The node of the last played move. In an analysis, the end of the main line.
 */
end: number,
/**
 * The displayed node, or the one that has just been added or restored.
 */
at: number,
/**
 * Null if the game is over, paused or not in play.
 */
waitingFor: AwaitedInput | null, turn: Seat,
/**
 * The level to ask for, when the game waits for the engine.
 */
engineLevel: number | null, clocks: ClocksView | null, canTakeBack: boolean, mayResign: Array<Seat>, mayOfferDraw: Array<Seat>,
/**
 * In a game by link, whether this copy has a change that must be sent.
 */
hasNews: boolean,
/**
 * Truncated to the reviewed moves that are still in the main line.
 */
review: Review | null,
/**
 * The inverse of the edit just made. It may be sent at any later time.
 */
undo: GameCommand | null, };

export type Goal = "win" | "draw" | "survive" | number;

export type GoalRequest = { line: Line,
/**
 * The solver and the initial material balance are those after this many moves of `line`.
 */
startPly: number, goal: Goal,
/**
 * The full-width depth, after which only captures are searched.
 */
plies: number, };

export type GoalResult = { isMet: boolean,
/**
 * The move with which the side to move forces its preferred result, if it needs one.
 */
move: MoveView | null, };

export type Hint = {
/**
 * One move, or the rest of a turn with dice.
 */
moves: Array<LineMove>,
/**
 * Whether the best line settles for a draw.
 */
bailsOut: boolean,
/**
 * The most important first.
 */
merits: Array<Merit>, };

export type HistoricTour = { name: string, view: TourView, };

export type ImportReport = {
/**
 * One for each game that could not be read.
 */
problems: Array<Problem>,
/**
 * The reader's warnings.
 */
remarks: Array<Problem>,
/**
 * If the file cannot be decoded, no game is read, and these are the encodings that fit it.
 */
encodingPreviews: Array<EncodingPreview>, };

export type ImportRequest = {
/**
 * The file's bytes.
 */
base64: string,
/**
 * A label such as `shift_jis`; null for UTF-8. A byte-order mark overrides it.
 */
encoding: string | null,
/**
 * Restricts the import to games that an earlier import rejected.
 */
retry: ImportRetry | null, now: number, };

export type ImportRetry = {
/**
 * The games' numbers in the file, from 1.
 */
gameNumbers: Array<number>,
/**
 * The rules of those that have no `Rules` tag.
 */
rules: string, };

/**
 * How bad a move is, by its loss of expected score.
 */
export type Judgement = "inaccuracy" | "mistake" | "blunder";

/**
 *The values of options such as `kingless`.
 */
export type Kingless = "plays" | "frozen" | "removed";

/**
 * A game so far. The core is stateless, so each request has the whole line.
 */
export type Line = { rules: string,
/**
 * Null for the start position.
 */
fen: string | null, moves: Array<string>, };

/**
 * A move, throw or pass in a line.
 */
export type LineMove = { code: Move, text: string,
/**
 * The mover, and the move number or round.
 */
seat: Seat, number: number,
/**
 * A move's squares, with both ends.
 */
walk: Array<Square>, };

/**
 * The content of a link's URL, before it is deflated.
 */
export type Link = { version: number, content: any, };

/**
 * The result of opening a link. `further` and `crossed` update a known game, `same` and `stale` leave
 * it as it is, and the others make a new one.
 */
export type LinkNews = { "kind": "shared" } | { "kind": "invited" } | { "kind": "further" } | { "kind": "crossed", what: ConcurrentChange, } | { "kind": "same" } | { "kind": "stale" } | { "kind": "fork", reason: ForkReason, };

export type LinkRequest = { game: SavedGame,
/**
 * Whether a game between people asks whoever opens the link to play on.
 */
invite: boolean, };

export type MeasuredReading = {
/**
 * The games between equal players so far.
 */
games: number,
/**
 * Those of them that repeat another, and so narrow no interval.
 */
repeatedGames: number,
/**
 * The main measures that some game has given a value.
 */
figures: Array<Figure>,
/**
 * Its differences from the first ruleset; empty if no difference is clear.
 */
verdict: Array<Finding>,
/**
 * Null unless one side clearly scores more.
 */
favours: Mover | null, };

/**
 * A ruleset under its name in another publisher's list.
 */
export type MenuEntry = { group: string, title: string, rules: string, emptyBoard: boolean, };

/**
 * What a move achieves.
 */
export type Merit = { "kind": "wins-game" } | { "kind": "forces-win", count: number, } | { "kind": "holds-out" } | { "kind": "saves", piece: PieceKind, } | { "kind": "stops-win" } | { "kind": "wins", piece: PieceKind, } | { "kind": "captures", piece: PieceKind, } | { "kind": "recaptures", piece: PieceKind, } | { "kind": "trades", piece: PieceKind, given: PieceKind, } | { "kind": "promotes", piece: PieceKind, } | { "kind": "checks" } | { "kind": "threatens-win" } | { "kind": "threatens", piece: PieceKind, } | { "kind": "forks", piece: PieceKind, other: PieceKind, } | { "kind": "prepares", piece: PieceKind, } | { "kind": "offers", piece: PieceKind, } | { "kind": "confines", piece: PieceKind, count: number, } | { "kind": "shelters", piece: PieceKind, } | { "kind": "develops", piece: PieceKind, } | { "kind": "frees", piece: PieceKind, } | { "kind": "activates", piece: PieceKind, count: number, } | { "kind": "approaches", piece: PieceKind, } | { "kind": "scores", count: number, } | { "kind": "quiet" };

export type Mistake = {
/**
 * The move's ply in the line, from 1.
 */
ply: number, side: Seat, judgement: Judgement,
/**
 * What the engine would have played instead.
 */
better: Array<LineMove>,
/**
 * Whether that line settles for a draw.
 */
bailsOut: boolean, };

/**
 * What a seat does in one ply.
 *
 * `Display` and `FromStr` use the move's *code*, which stored games also use: `g10d7`, `b7b8n`,
 * `K@g2`, `31` or `pass`. [`Position::notate`](crate::Position::notate) formats it for people.
 */
export type Move = string;

/**
 * What is wrong with a move. `M` is the caller's representation of the opponent's reply.
 */
export type MoveFault<M> = { "kind": "loses", reply: M | null, reason: Reason, } | { "kind": "draws", reason: Reason, } | { "kind": "allows-draw", reply: M, } | { "kind": "spends-escape" } | { "kind": "strands-padati" } | { "kind": "allows-forced-win", count: number, } | { "kind": "misses-win", count: number, } | { "kind": "loses-piece", reply: M, } | { "kind": "misses-capture" };

export type MoveRequest = { line: Line,
/**
 * In any notation.
 */
text: string, };

/**
 * A legal move.
 */
export type MoveView = {
/**
 * In coordinates, as a `Line` holds it.
 */
code: Move,
/**
 * As it is written for people.
 */
text: string, from: Square, to: Square, walk: Array<Square>, escape: boolean, piece: Piece,
/**
 * Chaturaji's boat can capture several.
 */
captured: Array<Capture>, promotion: PieceKind | null,
/**
 * Why the game would be drawn by this capture, if it would.
 */
draws: Reason | null, };

/**
 * A piece's ordinary move.
 */
export type Movement = { "kind": "walk", directions: Directions, steps: number, mayStopShort: boolean, turns: boolean, jumps: boolean, } | { "kind": "thoat",
/**
 * Whether the diagonal step may come first.
 */
eitherOrder: boolean, mayStopShort: boolean, jumps: boolean, } | { "kind": "panthan", backwardDiagonals: boolean, } | { "kind": "pawn" } | { "kind": "ferz" } | { "kind": "alfil" } | { "kind": "dabbaba" } | { "kind": "silver" } | { "kind": "knight" } | { "kind": "rook" } | { "kind": "king" };

export type Mover = "first" | "second";

export type NewGame = { id: string,
/**
 * In milliseconds since 1970, as are all timestamps in these messages.
 */
now: number, rules: string,
/**
 * Null for the start position.
 */
fen: string | null,
/**
 * As PGN writes it.
 */
date: string,
/**
 * Null for an analysis.
 */
seats: { [key in Seat]?: Player } | null, names: { [key in Seat]?: string }, clock: TimeControl | null,
/**
 * For the dice. It is in decimal digits, since it may not fit a JavaScript number.
 */
seed: string, };

export type Notation = "san" | "long-algebraic";

/**
 * The integers that an option accepts.
 */
export type NumberRange = { min: number, max: number, default: number, };

export type OpenedLink = { game: SavedGame, news: LinkNews, };

export type OptionValue = {
/**
 * The name in a rule string.
 */
name: string, meaning: string, };

/**
 * Where a rule comes from.
 */
export type Origin = "source" | "reconstruction" | "house-rule";

export type Piece = { square: Square, side: Seat, kind: PieceKind, };

export type PieceInfo = { kind: PieceKind, role: Role,
/**
 * The id of its drawing in the piece sprite.
 */
symbol: string,
/**
 * The English name under the preset.
 */
name: string,
/**
 * The translation key of that name.
 */
nameKey: string, letter: string,
/**
 * The faces of the dice that move it.
 */
faces: Array<number>,
/**
 * Its approximate value in pawns. Null if its capture ends the game, and in a game with scores.
 */
worth: number | null, movement: Movement,
/**
 * False only for a Princess who does not fight.
 */
captures: boolean,
/**
 * How attacked squares restrict it.
 */
threats: Threats,
/**
 * Where it may go once in a game. Only the Princess has an escape.
 */
escape: Escape,
/**
 * The promotion, if it has one.
 */
promotes: Promotes | null,
/**
 * Whether it also captures by completing a square of four boats.
 */
triumphs: boolean,
/**
 * What happens to its army when it is captured, in a game that then continues.
 */
kingless: Kingless | null,
/**
 * The value that the rules themselves use: Handscomb's in Jetan, or the points for a capture.
 */
value: number | null, };

export type PieceKind = "panthan" | "warrior" | "padwar" | "thoat" | "dwar" | "flier" | "chief" | "princess" | "padati" | "mantri" | "gaja" | "ashva" | "ratha" | "raja" | "pawn" | "boat" | "horse" | "elephant" | "king" | "bia" | "met" | "khon" | "ma" | "ruea" | "khun";

/**
 * The players, clocks and offers of a game.
 */
export type Play = { seats: { [key in Seat]?: Player }, clock: SavedClock | null, paused: boolean,
/**
 * The same on every player's computer, and in every fork of the game.
 */
linkId: string, drawOffer: Seat | null,
/**
 * The ply of each seat's latest offer.
 */
offeredAt: { [key in Seat]?: number }, };

export type Player = { "kind": "person" } | { "kind": "engine", level: number, } | { "kind": "remote" };

/**
 * The data with which a board renders a position and handles input.
 */
export type PositionView = { fen: string,
/**
 * The length of the line.
 */
ply: number, moveNumber: number, turn: Seat, pieces: Array<Piece>, moves: Array<MoveView>,
/**
 * Where the pieces that cannot move now could go.
 */
reach: Array<Reach>, last: MoveView | null,
/**
 * The squares of the latest turn that had any moves.
 */
trail: Array<Square>,
/**
 * The squares of attacked royal pieces and Chiefs. With four seats, only the mover's king.
 */
attacked: Array<Square>,
/**
 * The squares of pawns that reached the far rank without promoting.
 */
stranded: Array<Square>,
/**
 * The sides that still have the escape.
 */
escapes: Array<Seat>,
/**
 * The pieces captured along the line.
 */
captured: Array<Capture>,
/**
 * The plies left in a countdown or a count, or the last rounds before a limit on quiet rounds.
 */
countdown: number | null, mustThrow: boolean, mayPass: boolean,
/**
 * If a throw is due, one for each choice of pieces.
 */
throws: Array<Move>,
/**
 * The latest throw.
 */
dice: RolledDice | null,
/**
 * Empty in a game without scores.
 */
armies: Array<Army>, ending: Ending | null, };

export type PremoveRequest = { line: Line,
/**
 * The square of the piece.
 */
square: Square, };

/**
 * A named ruleset.
 */
export type Preset = {
/**
 * The name with which a rule string starts.
 */
name: string, family: Variant, summary: string,
/**
 * Who published it.
 */
source: string,
/**
 * Its differences from the game's default preset, as in a rule string.
 */
overrides: string, };

/**
 * An error in a form that a page can translate.
 */
export type Problem = {
/**
 * The translation key.
 */
kind: string,
/**
 * The values for the translation's placeholders. With a piece or a seat, it has `family`.
 */
details: { [key in string]: any }, causes: Array<Problem>,
/**
 * The English text, including the causes.
 */
message: string, };

/**
 * A pawn's promotion.
 */
export type Promotes = { "kind": "to", piece: PieceKind, } | { "kind": "on-rank", piece: PieceKind, rank: number, } | { "kind": "by-file",
/**
 * Whether its side must have lost such a piece.
 */
onlyIfLost: boolean, };

/**
 *The values of options such as `quiet-result`.
 */
export type QuietResult = "draw" | "value";

/**
 * A square that a piece can go to.
 */
export type Reach = { from: Square, to: Square,
/**
 * The squares of its path, with both ends.
 */
walk: Array<Square>, escape: boolean, };

export type ReachRequest = { rules: string, pieces: Array<Piece>, square: Square, };

export type ReadLinkRequest = { version: number, content: any,
/**
 * The saved games whose `linkId` is the id of the link's invitation.
 */
known: Array<SavedGame>,
/**
 * For the game, if it is a new one.
 */
id: string,
/**
 * A random number in decimal digits, from which this copy draws the throws that the link does not fix.
 */
seed: string, now: number, };

/**
 * The rule that ended a game.
 */
export type Reason = "princess-captured" | "chief-takes-chief" | "chief-captured" | "no-moves" | "countdown" | "bare-king" | "checkmate" | "stalemate" | "lone-kings" | "repetition" | "quiet-limit" | "bared" | "three-kings" | "last-king" | "last-army" | "counting";

/**
 * The south's score after a move, as PGN holds it.
 */
export type RecordedScore = {
/**
 * Centipawns; or, with `isWin`, the moves to a forced end.
 */
value: number, isWin: boolean, depth: number | null, };

export type Retirement = { seat: Seat, reason: EndReason, ply: number, };

export type Review = {
/**
 * One for each position, from the start.
 */
scores: Array<Score>, mistakes: Array<Mistake>, };

/**
 * The function of a piece kind in the rules.
 */
export type Role = "pawn" | "officer" | "commander" | "royal";

export type RolledDice = { seat: Seat, faces: Array<number>,
/**
 * The unused faces.
 */
left: Array<number>, };

export type RouteRequest = { rules: string, pieces: Array<Piece>,
/**
 * The square of the piece that moves.
 */
square: Square,
/**
 * The squares to visit. A piece on one is removed when it is visited.
 */
stars: Array<Square>, };

export type RuleChange = { rules: string, change: ChangeKind, };

/**
 * A disputed point of a game's rules.
 */
export type RuleOption = { family: Variant,
/**
 * The name in a rule string.
 */
name: string, topic: Topic,
/**
 * The pieces that the option affects.
 */
pieces: PieceKind[], summary: string, provenance: Origin,
/**
 * What the sources say.
 */
source: string,
/**
 * The named values. The first is the default, unless the option accepts numbers.
 */
values: Array<OptionValue>, numbers: NumberRange | null, };

/**
 * The board, pieces and endings of a rule string.
 */
export type RulesInfo = {
/**
 * The rule string in its shortest form.
 */
text: string, preset: string, family: Variant, capabilities: Capabilities, notation: Notation,
/**
 * The value of every option.
 */
settings: { [key in string]: string },
/**
 * The options that differ from the preset's.
 */
overrides: Array<string>, board: BoardShape,
/**
 * Clockwise from the south.
 */
seats: Array<Seat>,
/**
 * From the pawn to the royal piece.
 */
pieces: Array<PieceInfo>, dice: Dice | null, hasEscape: boolean, start: Setup, startFen: string,
/**
 * In the order in which they are tested.
 */
endings: Array<EndingInfo>,
/**
 * The engine's highest level.
 */
levels: number, };

export type RulesRequest = { rules: string, };

export type SavedClock = { initialMs: number, incrementMs: number,
/**
 * What each clock showed when it last stopped.
 */
leftMs: { [key in Seat]?: number }, runningSince: number | null, };

/**
 * The core passes `id`, `revision`, `updated` and `page` through as they are.
 */
export type SavedGame = { version: number, id: string,
/**
 * How often it has been saved.
 */
revision: number, updated: number,
/**
 * The page's display state.
 */
page: { [key in string]: any }, record: SavedRecord,
/**
 * Null for an analysis or an imported game.
 */
play: Play | null, review: SavedReview | null, summary: Summary, };

/**
 * All of a game that PGN holds.
 */
export type SavedRecord = { rules: string,
/**
 * Null for the start position.
 */
fen: string | null, names: { [key in Seat]?: string },
/**
 * PGN's other tags.
 */
tags: Array<[string, string]>,
/**
 * The comment before the first move.
 */
comment: string,
/**
 * The start's other notes, such as a score, in the form of a null move.
 */
start?: any,
/**
 * The tree, depth first.
 */
moves: any[],
/**
 * How many plies of the main line were played; null for an analysis.
 */
played: number | null, seed: string | null, retired: Array<Retirement>, ending: Ending | null, };

export type SavedReview = {
/**
 * The moves that were reviewed.
 */
path: Array<Move>, review: Review, };

/**
 * The south's score. In a game with scores it is the mover's: its expected points, in
 * hundredths, and its probability of first place.
 */
export type Score = {
/**
 * In centipawns. With `winIn`, only its sign is significant.
 */
value: number,
/**
 * The winner's moves to a forced win; 0 once the game is won.
 */
winIn: number | null,
/**
 * From 0 (lost) to 1 (won), for bars and graphs.
 */
share: number,
/**
 * The chances of a win, a draw and a loss, in thousandths. Playouts and older reviews have none.
 */
chances: [number, number, number] | null, };

/**
 * A player of any game. A two-player game has only the south and the north.
 */
export type Seat = "south" | "west" | "north" | "east";

/**
 * Pieces on a board, which need not be a valid position.
 */
export type Setup = { pieces: Array<Piece>, turn: Seat, escapes: Array<Seat>, quietPlies: number,
/**
 * The limit of a running count, in plies. `quietPlies` is then the count.
 */
countLimit?: number | null, moveNumber: number,
/**
 * The unused dice, and each seat's points and captured kings. Empty in a game without them.
 */
dice: Array<number>, scores: Array<number>, kingsTaken: Array<number>, };

export type SetupReport = { fen: string, problems: Array<Problem>,
/**
 * The squares that the problems name.
 */
wrongSquares: Array<Square>,
/**
 * Null unless the set-up is a valid position in which the game is over.
 */
ending: Ending | null, };

export type SetupRequest = { rules: string, setup: Setup, };

/**
 * A square from a1 to j10. An 8×8 board uses those up to h8.
 *
 * ```
 * use odwar_rules::Square;
 *
 * let square: Square = "g10".parse()?;
 * assert_eq!((square.file(), square.rank()), (6, 9));
 * assert_eq!(square.offset(-3, -3).unwrap().to_string(), "d7");
 * # Ok::<(), odwar_rules::ParseSquareError>(())
 * ```
 */
export type Square = string;

/**
 *The values of options such as `stalemate`.
 */
export type Stalemate = "loses" | "wins" | "draw";

export type Standing = { seat: Seat, score: number, place: number, };

/**
 * The data for a list of games, which is rendered without the core.
 */
export type Summary = { variant: Variant,
/**
 * The last position.
 */
fen: string,
/**
 * Full moves, or rounds.
 */
moves: number,
/**
 * Equal for two records of one game, whether or not either has been through PGN.
 */
digest: string, };

/**
 * How attacked squares restrict a piece.
 */
export type Threats = "ignored" | "guarded" | "frightened" | "check";

export type TimeControl = { initialMs: number, incrementMs: number, };

/**
 * Whether a win or loss comes before the countdown, repetition or the quiet limit.
 */
export type Timing = "in-time" | "too-late" | "unproven";

/**
 * The part of the rules that an option belongs to.
 */
export type Topic = "movement" | "piece" | "ending" | "start" | "turn";

export type TourDiagramRequest = { path: TourPath, numbers: boolean, };

export type TourHint = {
/**
 * A whole tour.
 */
tour: Array<string>,
/**
 * How many of the path's squares it begins with.
 */
keep: number,
/**
 * The length of the shortest prefix of the path that is proved to be a dead end.
 */
deadEnd: number | null, };

export type TourPath = {
/**
 * Files by ranks: `8x4`.
 */
board: string,
/**
 * Whether the tour has to end a knight's move from its start.
 */
closed: boolean,
/**
 * A list of squares, or a table of step numbers.
 */
text: string, };

export type TourView = { files: number, ranks: number, squares: Array<string>,
/**
 * The squares that could come next.
 */
next: Array<string>,
/**
 * Whether the squares are a tour of the requested kind.
 */
solved: boolean,
/**
 * Whether they are a closed tour.
 */
closed: boolean,
/**
 * Why the board has no such tour, or none from the first square.
 */
obstacle: Problem | null, };

export type UpgradeRequest = {
/**
 * A saved game of version 1.
 */
game: any,
/**
 * The time used on the current move, which version 1 stored separately.
 */
spentMs: number, };

export type Variant = "jetan" | "chaturanga" | "chaturaji" | "makruk";

/**
 * The review of one move.
 */
export type Verdict = {
/**
 * Null for a good move.
 */
judgement: Judgement | null,
/**
 * What is wrong with a bad move, if it has a simple explanation.
 */
fault: Fault | null,
/**
 * What a good move achieves.
 */
merits: Array<Merit>,
/**
 * The opponent's best reply.
 */
reply: LineMove | null, };

export type Warning = { code: Move, fault: Fault, };
