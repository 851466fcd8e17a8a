//! One training game.

use std::cell::Cell;
use std::fmt;
use std::time::Duration;

use odwar_rules::{Game, Position, Rules, Side, Variant};
use odwar_search::tuning::get_material_fraction;
use odwar_search::{Engine, Report, Request, Score, SearchControl};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::opening::{sample_position, sample_rules};
use crate::record::{FORCED_WIN, GameResult, Record, pack};

/// An opening with a greater absolute score is sampled again.
const MAX_OPENING_SCORE: i16 = 700;
/// A game is adjudicated once one side has led by this much for [`RESIGN_PLIES`].
const RESIGN_SCORE: i16 = 1500;
const RESIGN_PLIES: usize = 6;
/// A game is drawn after this many plies without progress.
const DRAW_PLIES: u32 = 70;
/// An ending has at most this share of the starting array's pieces.
const ENDING_MATERIAL: f64 = 0.375;
/// With [`SelfPlayConfig::stops_early`], one game in this many is still completed.
const COMPLETE_GAME_INTERVAL: u64 = 5;
/// Without contempt, many Jetan games are drawn before the first capture.
pub const DEFAULT_CONTEMPT: i32 = 150;

/// Ends the search after the iteration that passes a node count, so that no work is thrown away.
struct SoftLimit {
    nodes: u64,
    reached: Cell<bool>,
}

impl SearchControl for SoftLimit {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn should_stop(&self) -> bool {
        self.reached.get()
    }

    fn report(&self, report: &Report) {
        self.reached.set(report.nodes >= self.nodes);
    }
}

/// How the games of one file are played.
pub struct SelfPlayConfig {
    pub variant: Variant,
    /// `None` samples the rules for each game.
    pub rules: Option<Rules>,
    pub nodes: u64,
    pub contempt: i32,
    pub seed: u64,
    /// Whether most games stop on reaching an ending. Endings would otherwise be half of all
    /// positions, and add little information for each ply.
    pub stops_early: bool,
}

/// The settings in a file's header.
impl fmt::Display for SelfPlayConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SelfPlayConfig { variant, rules, nodes, contempt, seed, stops_early } = self;
        write!(f, "game={} nodes={nodes} seed={seed}", variant.id())?;
        rules.iter().try_for_each(|rules| write!(f, " rules={rules}"))?;
        if *contempt != DEFAULT_CONTEMPT {
            write!(f, " contempt={contempt}")?;
        }
        f.write_str(if *stops_early { " stop-early" } else { "" })
    }
}

impl SelfPlayConfig {
    /// The game depends only on the engine, this configuration and `number`.
    pub fn play(&self, engine: &mut Engine, number: u64) -> Record {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(number);
        let rules = self.rules.unwrap_or_else(|| sample_rules(self.variant, &mut rng));
        loop {
            let played = sample_position(rules, &mut rng)
                .and_then(|start| self.play_from(engine, start, number));
            if let Some(record) = played {
                return record;
            }
        }
    }

    fn play_from(&self, engine: &mut Engine, start: Position, number: u64) -> Option<Record> {
        let nodes = self.nodes;
        let mut request = Request::analysis().with_nodes(nodes.saturating_mul(8));
        request.contempt = self.contempt;
        let mut game = Game::from_position(start.clone());
        let mut moves = Vec::new();
        engine.new_game();
        let stops_early = self.stops_early
            && !number.is_multiple_of(COMPLETE_GAME_INTERVAL)
            && !is_ending(&start);
        let result = loop {
            if let Some(outcome) = game.outcome() {
                break outcome.winner.map_or(GameResult::Draw, GameResult::Win);
            }
            if game.position().quiet_plies() >= DRAW_PLIES {
                break GameResult::Draw;
            }
            // The last score replaces the result, so the position must be quiet.
            if stops_early && game.position().quiet_plies() >= 4 && is_ending(game.position()) {
                break GameResult::Unfinished;
            }
            let report =
                engine.search(&game, &request, &SoftLimit { nodes, reached: false.into() });
            let (mv, score) = (report.best_move()?, report.score()?);
            let score =
                match if game.position().side_to_move() == Side::South { score } else { -score } {
                    Score::Centi(centi) => centi as i16,
                    Score::Win { .. } => FORCED_WIN,
                    Score::Loss { .. } => -FORCED_WIN,
                };
            if moves.is_empty() && score.abs() > MAX_OPENING_SCORE {
                return None;
            }
            moves.push((pack(&start, mv)?, score));
            game.play(mv).ok()?;

            let leads = |&(_, previous): &(_, i16)| previous * score.signum() >= RESIGN_SCORE;
            if moves.last_chunk::<RESIGN_PLIES>().is_some_and(|last| last.iter().all(leads)) {
                break GameResult::Win(if score > 0 { Side::South } else { Side::North });
            }
        };
        Some(Record { number, start, result, moves: moves.into() })
    }
}

fn is_ending(position: &Position) -> bool {
    get_material_fraction(position) <= ENDING_MATERIAL
}
