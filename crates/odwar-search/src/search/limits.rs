//! Search limits and time management.

use std::ops::Range;
use std::time::Duration;

use odwar_rules::board::{Bitboard, Board};

use crate::params::*;
use crate::value::MAX_PLY;
use crate::{Clock, Report, Request, SearchControl};

/// The absolute scores at which a win and a draw are both likely.
const CRITICAL_SCORES: Range<i32> = 70..500;

/// The result of a completed iteration, and the inputs for deciding whether to continue.
pub struct Iteration {
    pub report: Report,
    /// The factor for the soft limit, in percent.
    pub time_scale: u32,
    /// More depth cannot change the move, or the request has what it asked for.
    pub is_final: bool,
    /// The root has one move, so a game clock should not be spent on it.
    pub is_only_move: bool,
}

/// The limits of one search, which its main thread checks.
pub struct Limits<'a> {
    pub control: &'a dyn SearchControl,
    pub depth: i32,
    pub nodes: u64,
    /// No new iteration starts after about this long.
    soft_limit: Option<Duration>,
    /// The search is aborted after this long.
    hard_limit: Option<Duration>,
    /// The elapsed time when pondering was last observed. The limits count from it.
    clock_start: Duration,
}

impl<'a> Limits<'a> {
    pub fn new<B: Board>(
        request: &Request,
        level_depth: u32,
        control: &'a dyn SearchControl,
    ) -> Limits<'a> {
        let allocation =
            request.clock.map(|clock| allocate_time::<B>(clock, request.move_overhead));
        let depth = request.depth.unwrap_or(u32::MAX).min(level_depth);
        Limits {
            control,
            depth: depth.clamp(1, MAX_PLY as u32 - 1) as i32,
            nodes: request.nodes.unwrap_or(u64::MAX),
            soft_limit: allocation.map(|(soft, _)| soft),
            hard_limit: allocation.map(|(_, hard)| hard).into_iter().chain(request.move_time).min(),
            clock_start: Duration::ZERO,
        }
    }

    /// Whether to abort the current iteration.
    pub fn should_abort(&mut self) -> bool {
        self.control.should_stop() || self.has_exceeded(self.hard_limit)
    }

    /// Reports `iteration`, and returns whether to stop after it.
    pub fn finish_iteration(&mut self, iteration: Iteration, nodes: u64) -> bool {
        let Iteration { report, time_scale, is_final, is_only_move } = iteration;
        self.control.report(&Report { nodes, elapsed: self.control.elapsed(), ..report });
        nodes >= self.nodes
            || is_final
            || (is_only_move && self.soft_limit.is_some() && !self.control.is_pondering())
            || self.should_abort()
            || self
                .has_exceeded(self.soft_limit.map(|soft| (soft / 100).saturating_mul(time_scale)))
    }

    fn has_exceeded(&mut self, limit: Option<Duration>) -> bool {
        let Some(limit) = limit else { return false };
        if self.control.is_pondering() {
            self.clock_start = self.control.elapsed();
            return false;
        }
        self.control.elapsed().saturating_sub(self.clock_start) >= limit
    }
}

/// A factor for the soft limit, in percent. It is larger in endings, and for scores in
/// `CRITICAL_SCORES`.
pub fn get_time_scale<B: Board>(board: &B, score: i32) -> i32 {
    let half_full = 2 * B::WIDTH as i32;
    let captured_count = half_full - board.occupied().count() as i32;
    let for_lead = if CRITICAL_SCORES.contains(&score.abs()) { time_for_lead::<B>() } else { 0 };
    (100 + time_for_endings::<B>() * captured_count / half_full) * (100 + for_lead) / 100
}

/// The soft and the hard limit.
fn allocate_time<B: Board>(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    // A reserve of a few overheads absorbs the moves on which the system is slow.
    let usable = clock.remaining.saturating_sub(overhead.saturating_mul(4));
    let expected = time_moves_to_go::<B>() as u32;
    let moves = clock.moves_to_go.unwrap_or(expected).clamp(1, expected);
    let from_increment = (clock.increment / 100).saturating_mul(time_increment::<B>() as u32);
    let base_time = (usable / moves).saturating_add(from_increment);
    let hard_limit = (base_time / 100)
        .saturating_mul(time_hard_limit::<B>() as u32)
        .min(usable / 5 * if moves == 1 { 4 } else { 2 });
    ((base_time / 100).saturating_mul(time_soft_limit::<B>() as u32).min(hard_limit), hard_limit)
}

#[cfg(test)]
mod tests {
    use odwar_rules::{Position, match_board};

    use super::*;

    #[test]
    fn endings_and_critical_scores_get_more_time() {
        let scale = |fen: &str, score| {
            let position = Position::from_fen("shatranj".parse().unwrap(), fen).unwrap();
            match_board!(position.board(), board => get_time_scale(board, score), _ => unreachable!())
        };
        let opening = "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w - - 0 1";
        let ending = "r2k4/p7/8/8/8/8/P7/3K3R w - - 0 1";
        assert!(scale(opening, 0) < 100 && 100 < scale(ending, 0));
        assert!(scale(ending, 200) > scale(ending, 0));
        assert_eq!(scale(ending, -200), scale(ending, 200));
        assert_eq!(scale(ending, 900), scale(ending, 0));
    }

    #[test]
    fn hard_limit_is_below_the_remaining_time() {
        let lengths = [0, 1, 15, 1000, 60_000, u64::MAX].map(Duration::from_millis);
        for (remaining, increment) in lengths.into_iter().flat_map(|a| lengths.map(|b| (a, b))) {
            for moves_to_go in [None, Some(0), Some(1), Some(40), Some(u32::MAX)] {
                let overhead = Request::DEFAULT_MOVE_OVERHEAD;
                let (soft_limit, hard_limit) = allocate_time::<odwar_rules::board::JetanBoard>(
                    Clock { remaining, increment, moves_to_go },
                    overhead,
                );
                assert!(
                    soft_limit <= hard_limit && hard_limit <= remaining.saturating_sub(overhead)
                );
                assert_eq!(soft_limit.is_zero(), remaining <= 4 * overhead);
            }
        }
    }
}
