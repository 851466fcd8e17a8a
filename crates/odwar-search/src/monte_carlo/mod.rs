//! The four-seat search: flat Monte Carlo over the dice and the three opponents' replies.
//!
//! A candidate is a sequence of moves that completes the turn. All candidates get the same playouts
//! (common random numbers), which reduces the variance of their differences. A candidate that is
//! significantly worse than the best is pruned.

mod eval;
mod playout;
mod policy;

use std::collections::{HashSet, VecDeque};

use odwar_rules::Move;
use odwar_rules::board::{ChaturajiBoard, splitmix64};

use self::eval::estimate_result;
use self::playout::{BATCH_SIZE, Playout};
use crate::{Line, PlayoutEstimate, Report, Request, Score, SearchControl};

/// The playouts that run before any limit is checked.
const MIN_PLAYOUTS: usize = 6;
/// A candidate is pruned when it is this many standard errors behind.
const PRUNING_THRESHOLD: f32 = 3.0;
/// The value of a point relative to a win. It orders the candidates once the winner is certain.
const POINT_WEIGHT: f32 = 0.004;

struct Candidate {
    moves: Vec<Move>,
    /// The board after `moves`.
    board: ChaturajiBoard,
    /// A weak level's random bonus, in points.
    bias: f32,
    /// The value in each playout so far.
    values: Vec<f32>,
    value_sum: f64,
    probability_sum: f64,
    points_sum: f64,
}

pub fn search(root: &ChaturajiBoard, request: &Request, control: &dyn SearchControl) -> Report {
    if root.must_roll() || root.outcome().is_some() {
        return Report { elapsed: control.elapsed(), playout_count: Some(0), ..Report::default() };
    }
    let skill = request.level.get_playout_skill();
    let depth = request.depth.unwrap_or(skill.depth).clamp(1, Request::MAX_PLAYOUT_DEPTH);
    let max_playouts = if depth == 1 { 1 } else { skill.playout_count };
    let seed = splitmix64(splitmix64(request.seed) ^ root.turn_number());
    let line_count = request.lines.max(1);
    let mut candidates = generate_candidates(root);
    for (candidate, index) in candidates.iter_mut().zip(0_u64..) {
        let fraction = f32::from(splitmix64(seed.rotate_left(32) ^ index) as u16) / 65536.0;
        candidate.bias = skill.noise * fraction;
    }
    let should_stop = |nodes| {
        request.nodes.is_some_and(|limit| nodes >= limit)
            || control.should_stop()
            || request.move_time.is_some_and(|limit| control.elapsed() >= limit)
    };

    let (mut playout_count, mut nodes, mut next_pruning) = (0, 0, BATCH_SIZE);
    while playout_count < max_playouts {
        let playout = Playout::new(root, depth, seed, playout_count);
        for candidate in &mut candidates {
            let mut board = candidate.board;
            nodes += 1 + playout.play(&mut board);
            candidate.add_sample(estimate_result(&board, root.turn(), candidate.bias));
        }
        playout_count += 1;
        if playout_count == next_pruning {
            prune_candidates(&mut candidates, line_count);
            next_pruning += (playout_count / 4).next_multiple_of(BATCH_SIZE);
        }
        let is_decided = candidates.len() <= line_count && !request.refine_scores;
        if playout_count >= MIN_PLAYOUTS && (is_decided || should_stop(nodes)) {
            break;
        }
    }
    sort_candidates(&mut candidates);
    Report {
        lines: candidates.into_iter().take(line_count).map(Candidate::into_line).collect(),
        depth,
        nodes,
        elapsed: control.elapsed(),
        playout_count: Some(playout_count),
        ..Report::default()
    }
}

/// One candidate for each distinct board at the end of the turn.
fn generate_candidates(root: &ChaturajiBoard) -> Vec<Candidate> {
    let (mut candidates, mut visited) = (Vec::new(), HashSet::new());
    let mut queue = VecDeque::from([(Vec::new(), *root)]);
    while let Some((prefix, parent)) = queue.pop_front() {
        for mv in parent.legal_moves() {
            let (moves, board) = ([&prefix[..], &[mv]].concat(), parent.after(mv));
            if board.unused_dice().is_some() {
                queue.push_back((moves, board));
            } else if visited.insert(board) {
                candidates.push(Candidate {
                    moves,
                    board,
                    bias: 0.0,
                    values: Vec::new(),
                    value_sum: 0.0,
                    probability_sum: 0.0,
                    points_sum: 0.0,
                });
            }
        }
    }
    candidates
}

impl Candidate {
    fn add_sample(&mut self, PlayoutEstimate { win_probability, points }: PlayoutEstimate) {
        let value = win_probability + POINT_WEIGHT * points;
        self.values.push(value);
        self.value_sum += f64::from(value);
        self.probability_sum += f64::from(win_probability);
        self.points_sum += f64::from(points);
    }

    /// A paired t-test over the playouts.
    fn is_significantly_worse(&self, other: &Candidate) -> bool {
        let count = self.values.len() as f32;
        let mean = (other.value_sum - self.value_sum) as f32 / count;
        let differences = other.values.iter().zip(&self.values).map(|(left, right)| left - right);
        let squares: f32 = differences.map(|value| (value - mean) * (value - mean)).sum();
        mean >= PRUNING_THRESHOLD * (squares / count / (count - 1.0)).sqrt()
    }

    fn into_line(self) -> Line {
        let [win_probability, points] = [self.probability_sum, self.points_sum]
            .map(|sum| (sum / self.values.len() as f64) as f32);
        Line {
            score: Score::Centi((points * 100.0) as i32),
            moves: self.moves,
            ends_in_draw: false,
            estimate: Some(PlayoutEstimate { win_probability, points }),
        }
    }
}

fn sort_candidates(candidates: &mut [Candidate]) {
    candidates.sort_by(|left, right| right.value_sum.total_cmp(&left.value_sum));
}

/// Retains the best `line_count`, and those that are not significantly worse than the last of them.
fn prune_candidates(candidates: &mut Vec<Candidate>, line_count: usize) {
    sort_candidates(candidates);
    let mut rest = candidates.split_off(line_count.min(candidates.len()));
    rest.retain(|candidate| !candidate.is_significantly_worse(&candidates[candidates.len() - 1]));
    candidates.append(&mut rest);
}
