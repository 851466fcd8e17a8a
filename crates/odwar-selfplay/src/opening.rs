//! Generates openings by choosing at random among the moves that the engine rates near the best.

use odwar_rules::options::ChiefLoss;
use odwar_rules::{Game, Move, PieceKind, PlacedPiece, Position, Role, Side};
use odwar_search::{Engine, Request};

use crate::score_history::{MIN_WIN_SCORE, to_south_score};
use crate::search_control::NodeLimitControl;
use crate::series::GameRng;

const OPENING_PLIES: usize = 8;
/// Moves within [`MARGIN`] of the best at this depth are candidates.
const CHOICE_DEPTH: u32 = 2;
const MARGIN: i32 = 25;
/// The margin for the best [`WIDE_MARGIN_MOVES`] from a custom start, which may have few good moves.
const WIDE_MARGIN: i32 = 100;
const WIDE_MARGIN_MOVES: usize = 3;
/// The node limit of the search that scores a complete opening.
const EVALUATION_NODES: u64 = 2000;
/// An opening that changes the score by more than this is generated again.
pub(crate) const MAX_OPENING_SHIFT: i32 = 150;
/// After this many attempts, the opening with the smallest score change is used.
const MAX_ATTEMPTS: usize = 12;

pub(crate) struct Opening {
    pub game: Game,
    /// The number of candidate moves at each ply.
    pub choices: Vec<u16>,
    /// The score of the final position, from the south's point of view.
    pub score: i32,
}

pub(crate) struct OpeningGenerator<'a> {
    pub engine: &'a mut Engine,
    /// Whether the start position is user-supplied, and may therefore be unbalanced or tactical.
    pub is_custom: bool,
}

impl OpeningGenerator<'_> {
    /// Generates an opening that preserves the start's score. The target is not 0 for a custom
    /// start, because its imbalance is what the study measures.
    pub fn generate_balanced(&mut self, start: &Position, rng: &mut GameRng) -> Opening {
        let before =
            if self.is_custom { self.evaluate(&Game::from_position(start.clone())) } else { 0 };
        let get_shift = |opening: &Opening| (opening.score - before).abs();
        let mut best = self.generate(start, rng);
        for _ in 1..MAX_ATTEMPTS {
            if get_shift(&best) <= MAX_OPENING_SHIFT {
                break;
            }
            best = std::cmp::min_by_key(best, self.generate(start, rng), get_shift);
        }
        best
    }

    pub fn generate(&mut self, start: &Position, rng: &mut GameRng) -> Opening {
        let mut game = Game::from_position(start.clone());
        let mut choices = Vec::new();
        while choices.len() < OPENING_PLIES {
            let moves = self.list_candidates(&game);
            if moves.is_empty() {
                break;
            }
            choices.push(moves.len() as u16);
            game.play(*rng.pick(&moves)).expect("the engine's moves are legal");
        }
        Opening { score: self.evaluate(&game), game, choices }
    }

    fn evaluate(&mut self, game: &Game) -> i32 {
        let request = Request::analysis().with_nodes(EVALUATION_NODES);
        let score = self.engine.search(game, &request, &NodeLimitControl::NEVER).score();
        score.map_or(0, |score| to_south_score(score, game.position().side_to_move()))
    }

    /// The near-best moves that neither use the escape nor end the game. From a custom start there
    /// are none once a forced result is found, so that a random choice cannot change it.
    fn list_candidates(&mut self, game: &Game) -> Vec<Move> {
        let position = game.position();
        let (mut moves, mut can_win) = (game.legal_moves(), false);
        moves.retain(|&mv| {
            let mut next = game.clone();
            let outcome = next.play(mv).ok().and(next.outcome());
            can_win |= outcome.is_some_and(|end| end.winner == Some(position.side_to_move()));
            outcome.is_none() && !position.is_escape(mv)
        });
        if moves.is_empty() || (self.is_custom && can_win) {
            return Vec::new();
        }
        let mut request = Request::analysis().with_depth(CHOICE_DEPTH).with_lines(moves.len());
        request.only_moves = moves;
        let lines = self.engine.search(game, &request, &NodeLimitControl::NEVER).lines;
        let to_centipawns = |score| to_south_score(score, Side::South);
        let best = lines.iter().map(|line| to_centipawns(line.score)).max().unwrap_or(0);
        if self.is_custom && best.abs() >= MIN_WIN_SCORE {
            return Vec::new();
        }
        let margin =
            |rank| if self.is_custom && rank < WIDE_MARGIN_MOVES { WIDE_MARGIN } else { MARGIN };
        let ranked = lines.iter().enumerate();
        let candidates =
            ranked.filter(|&(rank, line)| to_centipawns(line.score) >= best - margin(rank));
        let mut moves: Vec<Move> = candidates.map(|(_, line)| line.moves[0]).collect();
        moves.sort_by_key(|mv| mv.squares());
        moves
    }
}

/// Removes one to three random pieces from each side, and not the same kinds from both. Returns
/// `start` unchanged if it has too few pieces.
pub(crate) fn remove_random_pieces(start: &Position, rng: &mut GameRng) -> Position {
    let may_remove_commander = start.rules().chief_loss() == Some(ChiefLoss::Retire);
    let is_removable = |kind: PieceKind| match kind.role() {
        Role::Royal => false,
        Role::Commander => may_remove_commander,
        Role::Pawn | Role::Officer => true,
    };
    let attempt = |_| {
        let mut setup = start.to_setup();
        let [south, north] = Side::ALL.map(|side| {
            let mut removed_kinds = Vec::new();
            for _ in 0..*rng.pick(&[1, 2, 3]) {
                let is_candidate = |placed: &PlacedPiece| {
                    placed.piece.side() == side && is_removable(placed.piece.kind)
                };
                let pieces: Vec<_> = setup.pieces().filter(is_candidate).collect();
                if !pieces.is_empty() {
                    let placed = rng.pick(&pieces);
                    setup.remove(placed.square);
                    removed_kinds.push(placed.piece.kind);
                }
            }
            removed_kinds.sort();
            removed_kinds
        });
        Position::from_setup(&setup)
            .ok()
            .filter(|position| south != north && position.outcome().is_none())
    };
    (0..GameRng::MAX_ATTEMPTS).find_map(attempt).unwrap_or_else(|| start.clone())
}
