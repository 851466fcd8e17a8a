//! Runs the engine for a request.

use std::time::Duration;

use odwar_rules::{Game, IllegalMove};
use odwar_search::{Engine, Level, Report, Request, SearchControl};
use serde::Serialize;

use crate::context::RequestContext;
use crate::engine_pool::EngineRole;
use crate::problem::{ApiResult, Problem};
use crate::tablebases::with_tablebases;

/// A node limit makes a review deterministic.
pub(crate) const REVIEW_NODES: u64 = 150_000;

/// Gives a search the clock and the cancellation of its request.
pub(crate) struct RequestControl<'a, U> {
    pub context: &'a RequestContext<'a, U>,
    pub on_report: &'a dyn Fn(&Report),
}

impl<'a, U: Serialize> RequestControl<'a, U> {
    /// Discards intermediate reports.
    pub fn new(context: &'a RequestContext<'a, U>) -> Self {
        RequestControl { context, on_report: &|_| {} }
    }

    /// The report has at least one line, because a position without moves to choose is an error.
    pub fn search(&self, engine: &mut Engine, game: &Game, request: &Request) -> ApiResult<Report> {
        let position = game.position();
        let error = match position.outcome() {
            Some(outcome) => IllegalMove::GameOver { outcome },
            None if position.must_roll() => IllegalMove::MustRoll { turn: position.turn() },
            None => return Ok(engine.search(game, request, self)),
        };
        Err(Problem::from(error).with_variant(position.variant()))
    }

    /// Searches with the pooled engine of the request's level, and at full strength with tablebases.
    pub fn search_as_opponent(&self, game: &Game, request: &Request) -> ApiResult<Report> {
        self.context.with_engine(EngineRole::Opponent(request.level), |engine| {
            // Solving a tablebase takes seconds, which a clock may not have.
            if request.level != Level::FULL || request.clock.is_some() {
                return self.search(engine, game, request);
            }
            let on_progress = |_, _| !self.context.is_cancelled();
            with_tablebases(engine, game, &on_progress, |engine, _| {
                self.search(engine, game, request)
            })
        })
    }
}

impl<U: Serialize> SearchControl for RequestControl<'_, U> {
    fn elapsed(&self) -> Duration {
        self.context.transport.elapsed()
    }

    fn should_stop(&self) -> bool {
        self.context.is_cancelled()
    }

    fn report(&self, report: &Report) {
        (self.on_report)(report);
    }
}
