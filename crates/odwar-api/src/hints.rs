//! The requests that explain moves.

use std::time::Duration;

use odwar_analysis::hints::{
    find_fault, list_avoidable_faults, list_hanging_captures, list_merits, list_review_merits,
    list_turn_merits,
};
use odwar_analysis::review::review_move;
use odwar_search::{Engine, Request};

use crate::board::{view_line_moves, view_move};
use crate::context::RequestContext;
use crate::messages::*;
use crate::problem::ApiResult;
use crate::search::{REVIEW_NODES, RequestControl};

const HINT_TIME: Duration = Duration::from_millis(600);

pub(crate) fn get_hint(line: Line, context: &RequestContext) -> ApiResult<Hint> {
    let (game, request) = (line.replay()?, Request::advice().with_move_time(HINT_TIME));
    let report = RequestControl::new(context).search_as_opponent(&game, &request)?;
    let (position, best_line) = (game.position(), &report.lines[0]);
    let merits = if position.variant().capabilities().scores {
        list_turn_merits(position, report.best_turn())
    } else {
        list_merits(&game, best_line)
    };
    let moves = view_line_moves(position, report.best_turn());
    Ok(Hint { moves, bails_out: best_line.ends_in_draw, merits })
}

pub(crate) fn get_coaching(line: Line, _: &RequestContext) -> ApiResult<Coaching> {
    let game = line.replay_two_player()?;
    let faults = list_avoidable_faults(&game, view_move).into_iter();
    Ok(Coaching {
        warnings: faults.map(|(code, fault)| Warning { code, fault: Fault(fault) }).collect(),
        hanging: list_hanging_captures(game.position(), view_move),
    })
}

pub(crate) fn judge_move(params: MoveRequest, context: &RequestContext) -> ApiResult<Verdict> {
    let game = params.line.replay_two_player()?;
    let (mv, limits) =
        (game.parse_move(&params.text)?, Request::analysis().with_nodes(REVIEW_NODES));
    let review =
        review_move(&mut Engine::new(), &game, mv, &limits, &RequestControl::new(context))?;
    Ok(Verdict {
        judgement: review.judgement,
        fault: find_fault(&game, &review, view_move).map(Fault),
        merits: list_review_merits(&game, &review),
        reply: view_line_moves(game.position(), &review.played.moves).into_iter().nth(1),
    })
}
