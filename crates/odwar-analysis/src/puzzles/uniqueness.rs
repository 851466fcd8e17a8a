//! Whether exactly one move succeeds at one of the solver's turns.

use odwar_rules::{Game, Move};
use odwar_search::{Engine, Line, Request, Score, Stopwatch};

use crate::tactics::is_winning_move;

/// The score of a winning advantage. All scores here are in centipawns.
pub const MIN_WINNING_SCORE: i32 = 220;
/// The limit for every other move, if the goal is an advantage.
const MAX_ALTERNATIVE_SCORE: i32 = 150;
/// The difference between the best and the second move, if the goal is an advantage.
const MIN_MARGIN: i32 = 230;
/// The limit for the only move, if the goal is a defence.
pub const MIN_DEFENCE_SCORE: i32 = -120;
/// The limit for every other move, if the goal is a defence.
pub const MAX_LOSING_SCORE: i32 = -500;
/// The search of the other moves takes this many times the nodes of the search of two lines.
const ALTERNATIVE_NODE_FACTOR: u64 = 2;

/// What the solver must achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Win,
    Advantage,
    Defence,
}

/// Maps forced wins and losses to values beyond every evaluation.
pub fn to_centipawns(score: Score) -> i32 {
    match score {
        Score::Centi(centi) => centi,
        Score::Win { .. } => i32::from(i16::MAX),
        Score::Loss { .. } => -i32::from(i16::MAX),
    }
}

/// Checks turns with searches of `nodes` nodes.
pub struct UniquenessChecker<'a> {
    pub engine: &'a mut Engine,
    pub nodes: u64,
    /// The limit for every other move, if the goal is a forced win.
    pub max_win_alternative_score: i32,
}

impl UniquenessChecker<'_> {
    /// The line of the only move that succeeds, and the goal that it reaches.
    pub fn find_only_move(&mut self, game: &Game) -> Option<(Goal, Line)> {
        let request = Request::analysis().with_nodes(self.nodes).with_lines(2);
        let lines = self.engine.search(game, &request, &Stopwatch::start()).lines;
        let [best, second] = <[Line; 2]>::try_from(lines).ok()?;
        Some((self.classify_goal(best.score, second.score)?, best))
    }

    /// Whether the first move of `best` still reaches `goal` alone when the other moves get a search
    /// of their own. In a search of two lines they share the nodes with the best move, and all but
    /// one are reduced, which can hide a slower win.
    pub fn is_move_unique(&mut self, game: &Game, best: &Line, goal: Goal) -> bool {
        let nodes = self.nodes.saturating_mul(ALTERNATIVE_NODE_FACTOR);
        self.search_alternatives(game, nodes, |mv| mv != best.moves[0])
            .is_some_and(|score| self.classify_goal(best.score, score) == Some(goal))
    }

    /// The goal that a move with the score `best` reaches and one with the score `second` misses.
    fn classify_goal(&self, best: Score, second: Score) -> Option<Goal> {
        let second = to_centipawns(second);
        match best {
            Score::Win { .. } if second <= self.max_win_alternative_score => Some(Goal::Win),
            Score::Centi(centi @ MIN_WINNING_SCORE..)
                if second <= MAX_ALTERNATIVE_SCORE.min(centi - MIN_MARGIN) =>
            {
                Some(Goal::Advantage)
            }
            Score::Centi(MIN_DEFENCE_SCORE..MIN_WINNING_SCORE) if second <= MAX_LOSING_SCORE => {
                Some(Goal::Defence)
            }
            _ => None,
        }
    }

    /// The best score among the legal moves that satisfy `is_included`; `None` if none does.
    fn search_alternatives(
        &mut self,
        game: &Game,
        nodes: u64,
        is_included: impl Fn(Move) -> bool,
    ) -> Option<Score> {
        let mut request = Request::analysis().with_nodes(nodes);
        request.only_moves = game.legal_moves();
        request.only_moves.retain(|&mv| is_included(mv));
        if request.only_moves.is_empty() {
            return None;
        }
        self.engine.search(game, &request, &Stopwatch::start()).score()
    }

    /// Whether no move wins except those that win at once.
    pub fn is_immediate_win_required(&mut self, game: &Game) -> bool {
        self.search_alternatives(game, self.nodes, |mv| !is_winning_move(game.position(), mv))
            .is_some_and(|score| to_centipawns(score) <= self.max_win_alternative_score)
    }
}
