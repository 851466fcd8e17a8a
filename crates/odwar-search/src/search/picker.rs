//! The staged move picker. It generates each group of moves only when needed.

use arrayvec::ArrayVec;
use odwar_rules::board::{Bitboard, MoveList, MoveSink, PackedMove};

use super::history::{History, PreviousMoves};
use super::move_queue::MoveQueue;
use super::see::passes_see;
use crate::games::{AttackMap, Playable, Weights};
use crate::params::*;

/// The number of escapes that are searched, unless every move so far loses.
const MAX_ESCAPES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    TtMove,
    GenerateCaptures,
    GoodCaptures,
    GenerateQuiets,
    Quiets,
    BadCaptures,
    GenerateEscapes,
    Escapes,
}

pub struct Context<'a, B: Playable> {
    pub board: &'a B,
    pub attack_map: &'a AttackMap<B::Set>,
    pub weights: &'a Weights,
    pub previous_moves: PreviousMoves,
    pub killer: Option<PackedMove>,
}

pub struct Picker {
    stage: Stage,
    tt_move: Option<PackedMove>,
    queue: MoveQueue,
    bad_captures: ArrayVec<PackedMove, 32>,
    escapes_tried: usize,
    /// Whether to skip the remaining quiet moves and escapes.
    pub skip_quiets: bool,
    pub skip_bad_captures: bool,
}

impl Picker {
    /// `tt_move` must be legal.
    #[inline(always)]
    pub fn new(tt_move: Option<PackedMove>) -> Picker {
        Picker {
            stage: Stage::TtMove,
            tt_move,
            queue: MoveQueue::new(),
            bad_captures: ArrayVec::new(),
            escapes_tried: 0,
            skip_quiets: false,
            skip_bad_captures: false,
        }
    }

    /// Whether the last move was a capture known not to lose material.
    #[inline(always)]
    pub fn is_in_good_captures(&self) -> bool {
        self.stage == Stage::GoodCaptures
    }

    /// `is_losing` means that every move so far loses by force.
    #[inline(always)]
    pub fn next<B: Playable>(
        &mut self,
        node: &Context<B>,
        history: &History,
        is_losing: bool,
    ) -> Option<PackedMove> {
        loop {
            self.stage = match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::GenerateCaptures;
                    if self.tt_move.is_some() {
                        return self.tt_move;
                    }
                    continue;
                }
                Stage::GenerateCaptures => {
                    let us = node.board.side_to_move();
                    let victims = node.board.army(!us) & node.attack_map.once[us.index()];
                    if victims.any() {
                        self.rank_captures(node, history, victims);
                        Stage::GoodCaptures
                    } else {
                        Stage::GenerateQuiets
                    }
                }
                Stage::GoodCaptures => match self.pop_best() {
                    // If `bad_captures` is full, the capture is searched now.
                    Some(mv)
                        if passes_see(
                            node.board,
                            node.weights,
                            mv,
                            -good_capture_margin::<B>(),
                        ) || self.bad_captures.try_push(mv).is_err() =>
                    {
                        return Some(mv);
                    }
                    Some(_) => continue,
                    None => Stage::GenerateQuiets,
                },
                Stage::GenerateQuiets | Stage::Quiets if self.skip_quiets => Stage::BadCaptures,
                Stage::GenerateQuiets => {
                    self.queue.clear();
                    let mut ranker = QuietRanker { node, history, queue: &mut self.queue };
                    node.board.generate_candidates(
                        node.attack_map,
                        !node.board.occupied(),
                        &mut ranker,
                    );
                    self.queue.finish_pushing();
                    Stage::Quiets
                }
                Stage::Quiets => match self.pop_best() {
                    None => Stage::BadCaptures,
                    found => return found,
                },
                Stage::BadCaptures => match self.bad_captures.pop_at(0) {
                    Some(mv) if !self.skip_bad_captures => return Some(mv),
                    _ => Stage::GenerateEscapes,
                },
                Stage::GenerateEscapes | Stage::Escapes if self.skip_quiets => return None,
                Stage::GenerateEscapes => {
                    self.queue.clear();
                    node.board
                        .generate_escapes(node.attack_map, |mv, rank| self.queue.push(mv, rank));
                    self.queue.finish_pushing();
                    Stage::Escapes
                }
                Stage::Escapes => {
                    self.escapes_tried += 1;
                    return self
                        .pop_best()
                        .filter(|_| is_losing || self.escapes_tried <= MAX_ESCAPES);
                }
            };
        }
    }

    #[inline(always)]
    fn pop_best(&mut self) -> Option<PackedMove> {
        loop {
            let mv = self.queue.next()?;
            if Some(mv) != self.tt_move {
                return Some(mv);
            }
        }
    }

    #[inline(always)]
    fn rank_captures<B: Playable>(
        &mut self,
        node: &Context<B>,
        history: &History,
        victims: B::Set,
    ) {
        let board = node.board;
        let mut moves = MoveList::new();
        board.generate_candidates(node.attack_map, victims, &mut moves);
        for &mv in &moves {
            let value =
                |square| board.kind_at(square).map_or(0, |kind| node.weights.material[kind % 8]);
            let rank = 8 * value(mv.to()) - value(mv.from()) / 2
                + history.get_capture_score(board, mv) / 8;
            self.queue.push(mv, rank);
        }
        self.queue.finish_pushing();
    }
}

/// Scores quiet moves during generation, so that the terms for one piece are computed once.
struct QuietRanker<'a, B: Playable> {
    node: &'a Context<'a, B>,
    history: &'a History,
    queue: &'a mut MoveQueue,
}

impl<B: Playable> QuietRanker<'_, B> {
    #[inline(always)]
    fn push(&mut self, mv: PackedMove, history: i32, bonus: i32) {
        let killer = killer_bonus::<B>() * i32::from(Some(mv) == self.node.killer);
        self.queue.push(mv, history / 2 + bonus + killer);
    }
}

impl<B: Playable> MoveSink<B::Set> for QuietRanker<'_, B> {
    #[inline(always)]
    fn add_piece_moves(&mut self, from: usize, targets: B::Set) {
        if !targets.any() {
            return;
        }
        let Context { board, attack_map, weights, previous_moves, .. } = *self.node;
        let them = (!board.side_to_move()).index();
        let (kind, threats) = (board.kind_at(from).unwrap_or(0), attack_map.once[them]);
        let mut by_lesser = attack_map.by_kind[them][0];
        for other in 1..6 {
            if weights.exchange[other] + lesser_margin::<B>() < weights.material[kind % 8] {
                by_lesser |= attack_map.by_kind[them][other];
            }
        }
        let threatened_squares = by_lesser | threats & !attack_map.once[1 - them];
        // The piece itself is one of those that reach the square.
        let unsafe_squares = by_lesser | threats & !attack_map.twice[1 - them];
        let checks = board.get_check_squares(kind) & !unsafe_squares;
        let threat_moves = board.get_threat_squares(kind) & !unsafe_squares;

        let rows = self.history.get_quiet_rows(board, kind, threats.has(from), previous_moves);
        let rescue = rescue_bonus::<B>() * i32::from(threatened_squares.has(from));
        // Testing a square is far cheaper in one word than in two.
        for word in 0..B::WORDS {
            let (threats, unsafe_squares) =
                (B::get_word(threats, word), B::get_word(unsafe_squares, word));
            let (checks, threat_moves) =
                (B::get_word(checks, word), B::get_word(threat_moves, word));
            for bit in B::get_word(targets, word).squares() {
                let bonus = rescue - unsafe_penalty::<B>() * i32::from(unsafe_squares.has(bit))
                    + check_bonus::<B>() * i32::from(checks.has(bit))
                    + menace_bonus::<B>() * i32::from(threat_moves.has(bit));
                let to = 64 * word + bit;
                self.push(PackedMove::new(from, to), rows.score(to, threats.has(bit)), bonus);
            }
        }
    }

    #[inline(always)]
    fn add_pawn_moves(&mut self, step: isize, targets: B::Set) {
        let Context { board, attack_map, previous_moves, .. } = *self.node;
        let threats = attack_map.once[(!board.side_to_move()).index()];
        let unsafe_squares = threats & !attack_map.once[board.side_to_move().index()];
        let threat_moves = board.get_threat_squares(0) & !unsafe_squares;
        let rows = [
            self.history.get_quiet_rows(board, 0, false, previous_moves),
            self.history.get_quiet_rows(board, 0, true, previous_moves),
        ];
        for word in 0..B::WORDS {
            let (threats_here, threat_moves) =
                (B::get_word(threats, word), B::get_word(threat_moves, word));
            for bit in B::get_word(targets, word).squares() {
                let to = 64 * word + bit;
                let mv = PackedMove::new(to.wrapping_add_signed(-step), to);
                let history =
                    rows[usize::from(threats.has(mv.from()))].score(to, threats_here.has(bit));
                let bonus = promotion_bonus::<B>() * i32::from(board.promotion(mv).is_some())
                    + menace_bonus::<B>() * i32::from(threat_moves.has(bit));
                self.push(mv, history, bonus);
            }
        }
    }
}

#[test]
fn quiet_rank_fits_16_bits_at_maximum_parameters() {
    let get_max = |name| PARAMETERS.iter().find(|parameter| parameter.name == name).unwrap().max;
    let headroom =
        i32::from(i16::MAX) - super::history::MAX_QUIET_SCORE / 2 - get_max("killer_bonus");
    assert!(get_max("promotion_bonus") + get_max("menace_bonus") <= headroom);
    assert!(get_max("rescue_bonus") + get_max("check_bonus") + get_max("menace_bonus") <= headroom);
}
