//! Tablebase probing, inside the search and at the root.

use std::time::Duration;

use odwar_rules::board::{Board, PackedMove};
use odwar_rules::options::QuietResult;
use odwar_rules::{Game, Move, Rules, match_board};
use odwar_tables::{MoveValue, TableBoard, Tables, Timing, Value};

use crate::report::sort_lines;
use crate::value::{MAX_EVAL, MAX_PLY, win_in};
use crate::{Line, Report, Request, Score, SearchControl};

/// The depth of the search that orders the drawing moves.
const DRAW_SEARCH_DEPTH: u32 = 10;
/// The root is not probed with less time left, because ranking its moves can take 100 ms.
const MIN_REMAINING_TIME: Duration = Duration::from_millis(500);

/// Whether a tablebase draw is a draw in the game. It is not if the quiet limit has a winner.
fn are_draws_final(rules: Rules) -> bool {
    rules.quiet_result().is_none_or(|result| result == QuietResult::Draw)
}

/// The shortest win or the longest defence, ignoring the move limits.
pub fn find_best_move<B: TableBoard>(tables: &Tables, board: &B) -> Option<PackedMove> {
    tables.probe_board(board)?;
    let value_after = |&mv: &PackedMove| {
        let mut child = *board;
        child.play(mv);
        Some((tables.probe_board(&child)?, mv))
    };
    let values: Vec<_> = board.moves().iter().map(value_after).collect::<Option<_>>()?;
    values.into_iter().min_by_key(|&(value, _)| value).map(|(_, mv)| mv)
}

pub struct TablebaseProber<'a> {
    pub tables: Option<&'a Tables>,
    pub max_piece_count: u32,
    are_draws_final: bool,
}

impl<'a> TablebaseProber<'a> {
    pub fn new(tables: Option<&'a Tables>, rules: Rules) -> TablebaseProber<'a> {
        TablebaseProber {
            tables,
            max_piece_count: tables.map_or(0, Tables::max_piece_count),
            are_draws_final: are_draws_final(rules),
        }
    }

    /// Returns `None` unless the position is in the tablebases and no move limit changes its
    /// result.
    #[cold]
    #[inline(never)]
    pub fn probe_score(&self, board: &impl TableBoard, ply: usize, draw: i32) -> Option<i32> {
        let tables = self.tables?;
        let value = tables.probe_board(board)?;
        let Some(plies) = value.plies() else { return self.are_draws_final.then_some(draw) };
        // Longer wins are outside the range of decisive scores.
        let score = match usize::from(plies) {
            plies @ ..MAX_PLY => win_in(ply + plies),
            _ => MAX_EVAL - i32::from(plies),
        };
        tables.is_within_limits(board, plies).then_some(if value > Value::Draw {
            score
        } else {
            -score
        })
    }
}

/// A root whose moves are all in the tablebases. It is also the control of the search that orders
/// the drawing moves, so that it can merge that search's reports with its own lines.
pub struct TablebaseRoot<'a> {
    /// The lines that are better than a draw, and those that are worse.
    lines: [Vec<Line>; 2],
    draws: Vec<Move>,
    game: &'a Game,
    request: &'a Request,
    control: &'a dyn SearchControl,
}

impl<'a> TablebaseRoot<'a> {
    pub fn new(
        tables: &Tables,
        game: &'a Game,
        request: &'a Request,
        control: &'a dyn SearchControl,
    ) -> Option<TablebaseRoot<'a>> {
        let is_short_of_time =
            request.clock.is_some_and(|clock| clock.remaining < MIN_REMAINING_TIME);
        if is_short_of_time || game.outcome().is_some() {
            return None;
        }
        let mut moves = tables.rank_moves(game)?;
        moves.retain(|entry| {
            request.only_moves.is_empty() || request.only_moves.contains(&entry.mv)
        });
        let is_drawn = |entry: &&MoveValue| entry.value == Value::Draw;
        let reported = &moves[..request.lines.max(1).min(moves.len())];
        let is_certain = |entry: &MoveValue| entry.timing == Timing::InTime && !is_drawn(&entry);
        if reported.is_empty() || !are_draws_final(game.rules()) && !reported.iter().all(is_certain)
        {
            return None;
        }
        let lines = |wins: bool| {
            let decided = reported.iter().filter(|entry| !is_drawn(entry));
            let selected = decided.filter(|entry| (entry.value > Value::Draw) == wins);
            selected.map(|entry| build_line(tables, game, entry, request)).collect()
        };
        let draws = match reported.iter().any(|entry| is_drawn(&entry)) {
            true => moves.iter().filter(is_drawn).map(|entry| entry.mv).collect(),
            false => Vec::new(),
        };
        Some(TablebaseRoot { lines: [lines(true), lines(false)], draws, game, request, control })
    }

    /// `search` must not probe the tablebases, which give all draws the same score.
    pub fn run(&self, search: impl FnOnce(&Request, &dyn SearchControl) -> Report) -> Report {
        if self.draws.is_empty() {
            let report =
                self.merge_lines(&Report { depth: 1, selective_depth: 1, ..Report::default() });
            self.control.report(&report);
            return report;
        }
        let mut draw_search = self.request.clone();
        draw_search.mate = None;
        draw_search.only_moves.clone_from(&self.draws);
        draw_search.lines = self.request.lines.saturating_sub(self.lines[0].len());
        draw_search.depth = Some(self.request.depth.unwrap_or(u32::MAX).min(DRAW_SEARCH_DEPTH));
        self.merge_lines(&search(&draw_search, self))
    }

    /// Merges the tablebase lines with those of `draw_search`.
    fn merge_lines(&self, draw_search: &Report) -> Report {
        let drawn = |line: &Line| {
            build_single_move_line(self.game, line.moves[0], self.request.get_draw_score())
        };
        let [better, worse] = self.lines.clone();
        let lines = better.into_iter().chain(draw_search.lines.iter().map(drawn)).chain(worse);
        let mut lines: Vec<_> = lines.collect();
        sort_lines(&mut lines);
        Report { lines, elapsed: self.control.elapsed(), ..*draw_search }
    }
}

impl SearchControl for TablebaseRoot<'_> {
    fn elapsed(&self) -> Duration {
        self.control.elapsed()
    }

    fn should_stop(&self) -> bool {
        self.control.should_stop()
    }

    fn is_pondering(&self) -> bool {
        self.control.is_pondering()
    }

    fn report(&self, report: &Report) {
        self.control.report(&self.merge_lines(report));
    }
}

fn build_single_move_line(game: &Game, mv: Move, score: i32) -> Line {
    let mut after = game.clone();
    let outcome = after.play(mv).ok().and_then(|_| after.outcome());
    let ends_in_draw = outcome.is_some_and(|outcome| outcome.winner.is_none());
    Line { score: Score::Centi(score), moves: vec![mv], ends_in_draw, estimate: None }
}

/// Reports a forced result, with all its moves, only if no move limit prevents it.
fn build_line(tables: &Tables, game: &Game, first: &MoveValue, request: &Request) -> Line {
    let sign = if first.value > Value::Draw { 1 } else { -1 };
    match first.timing {
        Timing::TooLate => return build_single_move_line(game, first.mv, request.get_draw_score()),
        Timing::Unproven => return build_single_move_line(game, first.mv, sign * MAX_EVAL / 10),
        Timing::InTime => {}
    }
    let (mut played, mut moves, mut next) = (game.clone(), Vec::new(), Some(first.mv));
    while let Some(mv) = next.filter(|&mv| played.play(mv).is_ok()) {
        moves.push(mv);
        next = match_board!(
            played.position().board(),
            board => find_best_move(tables, board).map(|mv| board.unpack(mv)),
            _ => None,
        );
    }
    let plies = moves.len() as u32;
    if first.value.plies().map(u32::from) != Some(plies) {
        // The shortest win exceeds a move limit, but a longer one does not.
        return build_single_move_line(game, first.mv, sign * MAX_EVAL);
    }
    let score = if sign > 0 { Score::Win { plies } } else { Score::Loss { plies } };
    Line { score, moves, ends_in_draw: false, estimate: None }
}
