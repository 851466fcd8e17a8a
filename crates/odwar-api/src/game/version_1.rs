//! Saved games and links of version 1, in which Chaturaji had a record of its own.

use std::time::Duration;

use odwar_analysis::review::Judgement;
use odwar_play::{self as play, GameSession, SessionState};
use odwar_rules::{Move, Seat, Side};
use serde::Deserialize;

use crate::board::view_line_moves;
use crate::context::RequestContext;
use crate::game::moves::deserialize_moves;
use crate::game::saved::parse_players;
use crate::messages::*;
use crate::problem::{ApiResult, Problem};

#[derive(Deserialize)]
struct OldGame {
    id: String,
    revision: u64,
    updated: f64,
    record: OldRecord,
    play: Option<OldPlay>,
    review: Option<OldReview>,
}

/// A game for two had `south`, `north` and `moves`; one for four had `names`, `seed` and `steps`.
#[derive(Deserialize)]
pub struct OldRecord {
    rules: String,
    fen: Option<String>,
    south: Option<String>,
    north: Option<String>,
    #[serde(default)]
    names: Vec<String>,
    seed: Option<String>,
    tags: Vec<(String, String)>,
    comment: String,
    #[serde(alias = "steps")]
    moves: Vec<SavedMove>,
    ending: Option<OldEnding>,
}

#[derive(Deserialize)]
struct OldEnding {
    winner: Option<Seat>,
    reason: EndReason,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OldPlay {
    seats: BySeat<Player>,
    clock: Option<TimeControl>,
    draw_offer: Option<Seat>,
}

#[derive(Deserialize)]
struct OldReview {
    scores: Vec<Score>,
    mistakes: Vec<OldMistake>,
}

#[derive(Deserialize)]
struct OldMistake {
    ply: usize,
    side: Seat,
    judgement: Judgement,
    better: Vec<FullMove>,
}

#[derive(Deserialize)]
pub struct OldLink {
    pub record: OldRecord,
    pub invitation: Option<OldInvitation>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldInvitation {
    pub id: String,
    /// The recipient's side.
    pub side: Side,
    pub draw_offer: bool,
}

pub(crate) fn upgrade_game(params: UpgradeRequest, _: &RequestContext) -> ApiResult<SavedGame> {
    let old: OldGame = serde_json::from_value(params.game).map_err(Problem::bad_request)?;
    let mut state = SessionState::default();
    if let Some(play) = &old.play {
        (state.players, state.draw_offer) = (Some(parse_players(&play.seats)?), play.draw_offer);
    }
    let mut session = old.record.upgrade(old.play.is_some()).open(state)?;
    if let Some(control) = old.play.and_then(|play| play.clock) {
        session.set_clocks(control.to_clocks(), Duration::ZERO);
    }
    let review = old.review.map(|review| review.upgrade(&session));
    let new_game = SavedGame::new(&session, old.id, 0);
    let mut saved = SavedGame { revision: old.revision, updated: old.updated, review, ..new_game };
    if let Some(clock) = saved.play.as_mut().and_then(|play| play.clock.as_mut()) {
        let is_flagged =
            session.ending().is_some_and(|ending| ending.reason == play::EndReason::Time);
        let left = clock.left_ms.entry(session.turn()).or_default();
        *left = if is_flagged { 0 } else { left.saturating_sub(params.spent_ms) };
        clock.running_since = None;
    }
    Ok(saved)
}

impl OldRecord {
    /// The whole main line of a game with players or a result was played.
    pub fn upgrade(self, has_players: bool) -> SavedRecord {
        let listed = deserialize_moves(&self.moves).into_iter().enumerate();
        let main_line =
            listed.take_while(|(index, entry)| entry.parent == index.checked_sub(1)).count();
        let side_names = [(Seat::South, self.south), (Seat::North, self.north)];
        let side_names = side_names.into_iter().filter_map(|(seat, name)| Some((seat, name?)));
        SavedRecord {
            rules: self.rules,
            fen: self.fen,
            names: Seat::ALL.into_iter().zip(self.names).chain(side_names).collect(),
            tags: self.tags,
            comment: self.comment,
            start: None,
            moves: self.moves,
            played: (has_players || self.ending.is_some()).then_some(main_line),
            seed: self.seed,
            retired: Vec::new(),
            ending: self.ending.map(|OldEnding { winner, reason }| Ending {
                reason,
                winners: winner.into_iter().collect(),
                result: String::new(),
                standings: Vec::new(),
            }),
        }
    }
}

impl OldReview {
    fn upgrade(self, session: &GameSession) -> SavedReview {
        let upgrade_mistake = |old: OldMistake| {
            let before = session.game().positions().get(old.ply.checked_sub(1)?)?;
            let better: Vec<Move> = old.better.iter().map(|full| full.code).collect();
            let (ply, side, judgement) = (old.ply, old.side, old.judgement);
            Some(Mistake {
                ply,
                side,
                judgement,
                better: view_line_moves(before, &better),
                bails_out: false,
            })
        };
        let mistakes = self.mistakes.into_iter().filter_map(upgrade_mistake).collect();
        SavedReview {
            path: session.game().moves().into(),
            review: Review { scores: self.scores, mistakes },
        }
    }
}
