//! Finds the puzzles in recorded games and in engine games.

use odwar_rules::{Game, Move, Position, Rules};
use odwar_search::{Engine, Report, Request, Stopwatch};

use super::difficulty::rate_difficulty;
use super::puzzle::{PreviousMove, Puzzle};
use super::solution::Solution;
use super::themes::{Theme, detect_themes};
use super::uniqueness::{
    Goal, MAX_LOSING_SCORE, MIN_DEFENCE_SCORE, MIN_WINNING_SCORE, UniquenessChecker, to_centipawns,
};
use super::weak_player::{choose_needless_escape, list_candidate_moves};
use crate::hash_text;
use crate::tactics::get_victim;

/// The confirming search takes this many times the nodes of the one that found the line.
const CONFIRMING_FACTOR: u64 = 25;
const SCREENING_DIVISOR: u64 = 5;
/// The score loss that makes a move a mistake, in centipawns.
const MIN_MISTAKE_LOSS: i32 = 150;
const HASH_MEGABYTES: usize = 2;
/// After this many mistakes in one position, the best move is played.
const MAX_MISTAKES: usize = 3;
/// An engine game stops when either side leads by this score.
const DECISIVE_SCORE: i32 = 700;
const MAX_PLIES: usize = 180;
/// Tactics are rare in an engine game after this many plies without a capture.
const MAX_QUIET_PLIES: u32 = 40;

type ThemeFilter = Box<dyn Fn(&[Theme]) -> bool>;

/// Finds the puzzles in games. The same game always gives the same puzzles.
pub struct PuzzleFinder {
    engine: Engine,
    /// Has its own transposition table, so that weak searches cannot use the results of `engine`.
    weak_engine: Engine,
    nodes: u64,
    max_win_alternative_score: i32,
    theme_filter: ThemeFilter,
    /// The puzzles of the current game.
    puzzles: Vec<Puzzle>,
}

impl PuzzleFinder {
    pub const DEFAULT_NODES: u64 = 6000;

    /// `nodes` is the limit of the search at each of the solver's turns.
    pub fn new(nodes: u64) -> PuzzleFinder {
        let [engine, weak_engine] = [(); 2].map(|()| {
            let mut engine = Engine::new();
            // If the allocation fails, the engine keeps its default table.
            let _ = engine.set_hash_megabytes(HASH_MEGABYTES);
            engine
        });
        // A higher evaluation is a win whose line the search could not recover.
        let max_win_alternative_score = 10_000;
        let theme_filter = Box::new(|_: &[Theme]| true);
        PuzzleFinder {
            engine,
            weak_engine,
            nodes,
            max_win_alternative_score,
            theme_filter,
            puzzles: Vec::new(),
        }
    }

    /// Also rejects a forced win if another move keeps a lead of four pawns.
    pub fn strict(self) -> PuzzleFinder {
        PuzzleFinder { max_win_alternative_score: 400, ..self }
    }

    /// Discards a line that `theme_filter` rejects before the expensive confirming search.
    pub fn set_theme_filter(&mut self, theme_filter: impl Fn(&[Theme]) -> bool + 'static) {
        self.theme_filter = Box::new(theme_filter);
    }

    /// The puzzles in a game, in the order of its moves.
    pub fn find_in_game(&mut self, game: &Game) -> Vec<Puzzle> {
        self.engine.new_game();
        // Recorded games are few, so their positions are not screened.
        let previous_moves = std::iter::once(None).chain(game.history().map(Some));
        for (position, previous) in game.positions().iter().zip(previous_moves) {
            self.examine_position(position, previous);
        }
        std::mem::take(&mut self.puzzles)
    }

    /// The puzzles in the engine game that a seed gives. Each serious mistake is examined and then
    /// undone, so that the game stays balanced and yields many candidates.
    pub fn find_in_engine_game(&mut self, rules: Rules, seed: u64) -> Vec<Puzzle> {
        self.engine.new_game();
        self.weak_engine.new_game();
        let (mut game, mut report) = (Game::new(rules), self.screen_position(&Game::new(rules)));
        let mut previous: Option<(Position, Move)> = None;
        while game.moves().len() < MAX_PLIES
            && game.position().quiet_plies() < MAX_QUIET_PLIES
            && let Some((best, score)) = report.best_move().zip(report.score().map(to_centipawns))
            && score.abs() < DECISIVE_SCORE
        {
            let before = game.position().clone();
            if let Some(mv) = choose_needless_escape(&mut self.weak_engine, &game, seed) {
                report = self.play_and_screen(&mut game, mv);
                previous = Some((before, mv));
                continue;
            }
            let mut played = None;
            for mv in list_candidate_moves(&mut self.weak_engine, &game, score, seed)
                .into_iter()
                .take(MAX_MISTAKES)
            {
                report = self.play_and_screen(&mut game, mv);
                let lead = report.score().map(to_centipawns);
                if lead
                    .is_some_and(|lead| lead + score < MIN_MISTAKE_LOSS && lead < MIN_WINNING_SCORE)
                {
                    played = Some(mv);
                    break;
                }
                if lead >= Some(MIN_WINNING_SCORE.max(MIN_MISTAKE_LOSS - score)) {
                    self.examine_position(game.position(), Some((&before, mv)));
                }
                game.undo();
            }
            if played.is_none() {
                if score >= MIN_DEFENCE_SCORE
                    && report.score().is_some_and(|lead| -to_centipawns(lead) <= MAX_LOSING_SCORE)
                {
                    self.examine_position(
                        &before,
                        previous.as_ref().map(|(position, mv)| (position, *mv)),
                    );
                }
                report = self.play_and_screen(&mut game, best);
            }
            previous = Some((before, played.unwrap_or(best)));
        }
        std::mem::take(&mut self.puzzles)
    }

    fn screen_position(&mut self, game: &Game) -> Report {
        let request = Request::analysis().with_nodes(self.nodes.div_ceil(SCREENING_DIVISOR));
        self.engine.search(game, &request, &Stopwatch::start())
    }

    fn play_and_screen(&mut self, game: &mut Game, mv: Move) -> Report {
        game.play(mv).map_or_else(|_| Report::default(), |_| self.screen_position(game))
    }

    /// Adds `position` to `puzzles` if it is a new puzzle.
    fn examine_position(&mut self, position: &Position, previous: Option<(&Position, Move)>) {
        let Some(solution) = Solution::find(position, &mut self.create_checker(self.nodes)) else {
            return;
        };
        let themes = detect_themes(&solution);
        // A tactic recurs in later positions, whether or not it is played.
        let is_duplicate = |puzzle: &Puzzle| {
            solution.moves.iter().step_by(2).any(|mv| puzzle.moves.contains(mv))
                || puzzle.themes == themes
                    && get_material_key(&puzzle.fen) == get_material_key(&position.fen())
        };
        if self.puzzles.iter().any(is_duplicate) || is_recapture(&solution, previous) {
            return;
        }
        let confirming_nodes = self.nodes.saturating_mul(CONFIRMING_FACTOR);
        if (self.theme_filter)(&themes)
            && solution.is_confirmed(&mut self.create_checker(confirming_nodes))
        {
            let (rules, fen) = (position.rules(), position.fen());
            self.puzzles.push(Puzzle {
                id: format!("{:010x}", hash_text(&format!("{rules} {fen}")) >> 24),
                rules,
                fen,
                themes,
                difficulty: rate_difficulty(&solution, &mut self.weak_engine, confirming_nodes),
                moves: solution.moves,
                lead: previous.map(|(before, mv)| PreviousMove { fen: before.fen(), mv }),
            });
        }
    }

    fn create_checker(&mut self, nodes: u64) -> UniquenessChecker<'_> {
        UniquenessChecker {
            engine: &mut self.engine,
            nodes,
            max_win_alternative_score: self.max_win_alternative_score,
        }
    }
}

/// Whether the solution only recaptures a piece that has just captured.
fn is_recapture(solution: &Solution, previous: Option<(&Position, Move)>) -> bool {
    solution.goal == Goal::Advantage
        && previous.is_some_and(|(before, mv)| {
            get_victim(before, mv).is_some() && solution.moves[0].to() == mv.to()
        })
}

/// The letters of a FEN's pieces, sorted.
fn get_material_key(fen: &str) -> Vec<u8> {
    let mut letters: Vec<u8> =
        fen.bytes().take_while(|&byte| byte != b' ').filter(u8::is_ascii_alphabetic).collect();
    letters.sort_unstable();
    letters
}
