//! The requests for the engine's moves, scores and reviews.

use std::cell::Cell;
use std::time::Duration;

use odwar_analysis::review::review_move;
use odwar_rules::{Game, Move, Position, Seat};
use odwar_search::{self as search, BenchmarkResult, Clock, Engine, Level, Report, Request};

use crate::board::{view_line_move, view_line_moves};
use crate::context::RequestContext;
use crate::engine_pool::EngineRole;
use crate::levels::{create_level_error, sample_level};
use crate::messages::*;
use crate::problem::{ApiResult, check_range};
use crate::search::{REVIEW_NODES, RequestControl};
use crate::tablebases::{list_exact_moves, with_tablebases};

const MOVE_TIME: Duration = Duration::from_secs(2);
/// The limit for one move in a game with clocks.
const MAX_MOVE_TIME: Duration = Duration::from_secs(8);
/// The latency between the end of a search and the page's clock.
const MOVE_OVERHEAD: Duration = Duration::from_millis(100);
/// The playout search of four seats ignores clocks, so it gets a fixed time or a share of the clock.
const PLAYOUT_MOVE_TIME: Duration = Duration::from_millis(500);
const PLAYOUT_MOVES_TO_GO: u32 = 40;
const ANALYSIS_MS: u64 = 60_000;
/// The playout search reports no progress, so an analysis repeats it until each of these times.
const PLAYOUT_UPDATE_MS: [u64; 2] = [100, 600];
const PLAYOUT_ANALYSIS_MS: u64 = 3000;
const MAX_LINES: u8 = 5;
/// Node limits make these answers deterministic.
const DRAW_OFFER_NODES: u64 = 200_000;
const MOVE_EVALUATION_NODES: u64 = 400_000;
const BETTER_LINE_PLIES: usize = 6;

pub(crate) fn choose_move(
    params: EngineMoveRequest,
    context: &RequestContext,
) -> ApiResult<LineMove> {
    let seed = params.seed.into();
    let level = sample_level(params.level, seed).ok_or_else(|| create_level_error(params.level))?;
    let game = params.line.replay()?;
    let clock = params.clock.map(|clock| Clock {
        remaining: Duration::from_millis(clock.left_ms.into()),
        increment: Duration::from_millis(clock.increment_ms.into()),
        moves_to_go: None,
    });
    let move_time = match (game.rules().variant().is_two_player(), clock) {
        (true, None) => MOVE_TIME,
        (true, Some(_)) => MAX_MOVE_TIME,
        (false, None) => PLAYOUT_MOVE_TIME,
        (false, Some(clock)) => PLAYOUT_MOVE_TIME.min(clock.remaining / PLAYOUT_MOVES_TO_GO),
    };
    let request = Request::opponent(level).with_seed(seed).with_move_time(move_time);
    let request = Request { clock, move_overhead: MOVE_OVERHEAD, ..request };
    let report = RequestControl::new(context).search_as_opponent(&game, &request)?;
    Ok(view_line_move(game.position(), report.best_turn()[0]))
}

/// Spends the whole node limit on one move, and so finds a slow win that a review, which stops at
/// the depth of the best move's win, does not.
pub(crate) fn evaluate_move(params: MoveRequest, context: &RequestContext) -> ApiResult<Score> {
    let game = params.line.replay_two_player()?;
    let mut request = Request::analysis().with_nodes(MOVE_EVALUATION_NODES);
    request.only_moves.push(game.parse_move(&params.text)?);
    let report = RequestControl::new(context).search(&mut Engine::new(), &game, &request)?;
    Ok(view_score(report.lines[0].score, game.position()))
}

pub(crate) fn answer_draw_offer(offer: DrawOffer, context: &RequestContext) -> ApiResult<bool> {
    let game = offer.line.replay_two_player()?;
    let request = Request::analysis().with_nodes(DRAW_OFFER_NODES);
    let report = RequestControl::new(context).search(&mut Engine::new(), &game, &request)?;
    let score = report.lines[0].score;
    let engine_score = if game.position().turn() == offer.side { score } else { -score };
    Ok(Request::opponent(Level::FULL).accepts_draw(engine_score))
}

pub(crate) fn analyse_position(
    params: AnalysisRequest,
    context: &RequestContext<Analysis>,
) -> ApiResult<Analysis> {
    check_range("lines", params.lines.into(), MAX_LINES.into())?;
    let game = params.line.replay()?;
    let (update_times, final_time) = match game.rules().variant().is_two_player() {
        true => (&[][..], ANALYSIS_MS),
        false => (&PLAYOUT_UPDATE_MS[..], PLAYOUT_ANALYSIS_MS),
    };
    let last_done = Cell::new(None);
    let on_progress = |done, total| {
        if last_done.replace(Some(done)) != Some(done) {
            context.send_update(Analysis { solving: Some([done, total]), ..Analysis::default() });
        }
        !context.is_cancelled()
    };
    context.with_engine(EngineRole::Analysis, |engine| {
        // If the threads cannot be started, the engine continues with one.
        let _ = engine.set_threads(context.transport.thread_count().min(Engine::MAX_THREADS));
        with_tablebases(engine, &game, &on_progress, |engine, tables| {
            let exact = tables.map(|tables| list_exact_moves(tables, &game)).unwrap_or_default();
            let view_report = |report: &Report| Analysis {
                depth: report.depth,
                nodes: report.nodes,
                lines: report.lines.iter().map(|line| view_line(line, game.position())).collect(),
                exact: exact.clone(),
                solving: None,
            };
            let on_report = &|report: &Report| context.send_update(view_report(report));
            let mut search_until = |milliseconds| -> ApiResult<Analysis> {
                let request = Request::analysis()
                    .with_lines(params.lines.into())
                    .with_move_time(Duration::from_millis(milliseconds));
                let control = RequestControl { context, on_report };
                Ok(view_report(&control.search(engine, &game, &request)?))
            };
            for &milliseconds in update_times {
                context.send_update(search_until(milliseconds)?);
            }
            search_until(final_time)
        })
    })
}

pub(crate) fn review_game(line: Line, context: &RequestContext<usize>) -> ApiResult<Review> {
    let played = line.replay_two_player()?;
    let mut game = Game::from_position(played.start().clone());
    let mut review = Review { scores: Vec::new(), mistakes: Vec::new() };
    let (mut engine, control) = (Engine::new(), RequestControl::new(context));
    let limits = Request::analysis().with_nodes(REVIEW_NODES);
    for (ply, &mv) in (1..).zip(played.moves()) {
        if context.is_cancelled() {
            return Ok(review);
        }
        game.play_on();
        let (best, judgement) = if mv == Move::Pass {
            (control.search(&mut engine, &game, &limits)?.lines.swap_remove(0), None)
        } else {
            let move_review = review_move(&mut engine, &game, mv, &limits, &control)?;
            (move_review.best, move_review.judgement)
        };
        let position = game.position();
        review.scores.push(view_score(best.score, position));
        review.mistakes.extend(judgement.map(|judgement| Mistake {
            ply,
            side: position.turn(),
            judgement,
            better: view_line_moves(
                position,
                &best.moves[..best.moves.len().min(BETTER_LINE_PLIES)],
            ),
            bails_out: best.ends_in_draw,
        }));
        game.play_recorded(mv)?;
        context.send_update(ply);
    }
    let mover = game.position().side_to_move();
    let final_score = match game.outcome().map(|outcome| outcome.winner) {
        None => control.search(&mut engine, &game, &limits)?.lines[0].score,
        Some(None) => search::Score::Centi(0),
        Some(Some(winner)) if winner == mover => search::Score::Win { plies: 0 },
        Some(Some(_)) => search::Score::Loss { plies: 0 },
    };
    review.scores.push(view_score(final_score, game.position()));
    Ok(review)
}

pub(crate) fn run_bench(
    params: BenchRequest,
    context: &RequestContext,
) -> ApiResult<Vec<BenchRow>> {
    check_range("depth", params.depth.into(), BenchmarkResult::DEFAULT_DEPTH as usize)?;
    let results = search::run_benchmark_with(params.depth.into(), &RequestControl::new(context));
    let view_result = |result: &BenchmarkResult| BenchRow {
        rules: result.rules.to_string(),
        nodes: result.nodes,
        nodes_per_second: result.nodes_per_second(),
    };
    Ok(results.iter().map(view_result).collect())
}

fn view_line(line: &search::Line, position: &Position) -> EngineLine {
    let score = match line.estimate {
        Some(_) => {
            let value = get_score_value(line.score);
            Score { value, win_in: None, share: line.expectation(), chances: None }
        }
        None => view_score(line.score, position),
    };
    EngineLine { score, moves: view_line_moves(position, &line.moves) }
}

/// Converts the `score` of the side to move in a two-player game to the south's.
fn view_score(score: search::Score, position: &Position) -> Score {
    let score = if position.turn() == Seat::South { score } else { -score };
    let wdl = score.to_wdl(position);
    Score {
        value: get_score_value(score),
        win_in: score.moves_to_end().map(i32::unsigned_abs),
        share: score.expectation(),
        chances: Some([wdl.win, wdl.draw, wdl.loss]),
    }
}

fn get_score_value(score: search::Score) -> i32 {
    match score {
        search::Score::Centi(centi) => centi,
        search::Score::Win { .. } => 1,
        search::Score::Loss { .. } => -1,
    }
}
