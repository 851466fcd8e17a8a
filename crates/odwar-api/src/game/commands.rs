//! The requests that create, play and edit a game.

use std::time::Duration;

use odwar_analysis::review::Judgement;
use odwar_pgn::{Evaluation, Nag, NodeId, Record};
use odwar_play::{Command, Edit, GameSession, MoveReview, PlayError, Player, Waiting};
use odwar_rules::{Move, Seat};

use crate::board::{parse_start_position, replay_moves};
use crate::context::{RequestContext, to_json};
use crate::game::moves::{deserialize_moves, serialize_moves};
use crate::game::saved::{parse_players, parse_seed};
use crate::game::shapes::Comment;
use crate::game::view::view_state;
use crate::messages::{
    Drawn, GameCommand, GameRequest, GameState, NewGame, Review, SavedGame, SavedReview, Score,
};
use crate::problem::{ApiResult, Problem};
use crate::setups::check_square;

pub(crate) fn create_game(params: NewGame, _: &RequestContext) -> ApiResult<SavedGame> {
    let start = parse_start_position(&params.rules, params.fen.as_deref())?;
    let mut session = GameSession::from_record(Record::from_position(start));
    session.make_analysis();
    session.edit(Edit::Tag { name: "Date".into(), value: params.date })?;
    for (seat, name) in params.names.into_iter().filter(|(_, name)| !name.trim().is_empty()) {
        session.edit(Edit::Name { seat, name })?;
    }
    if let Some(players) = params.seats.as_ref().map(parse_players).transpose()? {
        session.assign_players(|seat| players[seat.index()]);
        session.set_seed(parse_seed(&params.seed)?);
        if let Some(control) = params.clock {
            let [initial, increment] =
                [control.initial_ms, control.increment_ms].map(|ms| ms as f64 / 1e3);
            session.edit(Edit::Tag {
                name: "TimeControl".into(),
                value: format!("{initial}+{increment}"),
            })?;
            session.set_clocks(control.to_clocks(), Duration::from_millis(params.now));
        }
    }
    Ok(SavedGame::new(&session, params.id, params.now))
}

pub(crate) fn update_game(params: GameRequest, _: &RequestContext) -> ApiResult<GameState> {
    let (mut saved, now) = (params.game, Duration::from_millis(params.now));
    let session = saved.open()?;
    let Some(command) = params.command else {
        return Ok(view_state(saved, &session, &params.at, now));
    };
    let (before, variant) = (to_json(&saved), session.record().rules().variant());
    let mut update = GameUpdate {
        session,
        now,
        displayed_path: params.at,
        review: saved.review.take(),
        undo: None,
    };
    update.apply_command(command).map_err(|problem| problem.with_variant(variant))?;
    let GameUpdate { session, displayed_path, review, undo, .. } = update;
    let saved = SavedGame { review, ..saved.with_session(&session) };
    let after = to_json(&saved);
    if after.len() > before.len() {
        saved.check_size(&session)?;
    }
    let undo = undo.and_then(to_command);
    Ok(GameState {
        changed: after != before,
        undo,
        ..view_state(saved, &session, &displayed_path, now)
    })
}

/// The state that a command may change.
struct GameUpdate {
    session: GameSession,
    now: Duration,
    displayed_path: Vec<Move>,
    review: Option<SavedReview>,
    undo: Option<Edit>,
}

impl GameUpdate {
    fn apply_command(&mut self, command: GameCommand) -> ApiResult<()> {
        match command {
            GameCommand::Move { path, text } => self.play_move(&path, &text),
            GameCommand::Throw { path } => self.apply_at(&path, Command::Roll),
            GameCommand::TakeBack { path } => self.apply_at(&path, Command::TakeBack),
            GameCommand::Resign { seat } => self.apply(Command::Resign(seat)),
            GameCommand::OfferDraw { seat } => self.apply(Command::OfferDraw(seat)),
            GameCommand::DeclineDraw { seat } => self.apply(Command::DeclineDraw(seat)),
            GameCommand::Pause => self.apply(Command::Pause),
            GameCommand::Resume => self.apply(Command::Resume),
            GameCommand::Tick => self.apply(Command::Tick),
            GameCommand::Away { since } => {
                self.apply(Command::ExcludeDowntime { since: Duration::from_millis(since) })
            }
            GameCommand::Seat { seat, player } => {
                self.apply(Command::SetPlayer(seat, player.try_into()?))
            }
            GameCommand::PlayOn { seed } => self.resume_play(parse_seed(&seed)?),
            GameCommand::AddLine { path, moves } => {
                let codes: Vec<_> = path.iter().map(Move::to_string).chain(moves).collect();
                self.displayed_path =
                    replay_moves(self.session.record().start().clone(), &codes)?.moves().into();
                self.edit(Edit::AddLine { path: self.displayed_path.clone() })
            }
            GameCommand::Delete { path } => self.edit(Edit::Delete { path }),
            GameCommand::Restore { path, rank, moves } => {
                let moves = deserialize_moves(&moves);
                self.displayed_path =
                    path.iter().copied().chain(moves.first().map(|first| first.mv)).collect();
                self.edit(Edit::Restore { path, sibling_index: rank, moves })
            }
            GameCommand::Promote { path } => self.edit(Edit::Promote { path }),
            GameCommand::Comment { path, text, was } => self.edit_comment(path, text, was),
            GameCommand::Draw { path, drawn, erased } => self.edit_shapes(path, &drawn, &erased),
            GameCommand::Mark { path, nag } => {
                self.edit(Edit::Mark { path, nag: (nag != 0).then_some(Nag(nag)) })
            }
            GameCommand::Tag { name, value } => self.edit(Edit::Tag { name, value }),
            GameCommand::Name { seat, name } => self.edit(Edit::Name { seat, name }),
            GameCommand::Review { path, review } => {
                self.edit(Edit::Review {
                    path: path.clone(),
                    reviews: list_move_reviews(&review),
                })?;
                self.review = Some(SavedReview { path, review });
                Ok(())
            }
            GameCommand::AsAnalysis => {
                self.session.make_analysis();
                Ok(())
            }
        }
    }

    fn apply(&mut self, command: Command) -> ApiResult<()> {
        Ok(self.session.apply(command, self.now).map(drop)?)
    }

    fn edit(&mut self, edit: Edit) -> ApiResult<()> {
        self.undo = self.session.edit(edit)?;
        Ok(())
    }

    /// Empty if the record has no such move.
    fn get_comment(&self, path: &[Move]) -> String {
        let nodes = self.session.find_path_nodes(path);
        let node =
            (nodes.len() == path.len()).then(|| nodes.last().map_or(NodeId::ROOT, |node| *node));
        node.map(|node| self.session.record().notes(node).comment.clone()).unwrap_or_default()
    }

    fn rewrite_comment(&mut self, path: Vec<Move>, comment: &Comment) -> ApiResult<()> {
        let (old_text, text) = (self.get_comment(&path), comment.format());
        self.session.edit(Edit::Comment { path, text, old_text })?;
        Ok(())
    }

    /// The page edits the text without its shapes, so they are removed during the edit.
    fn edit_comment(&mut self, path: Vec<Move>, text: String, old_text: String) -> ApiResult<()> {
        let Comment { text: before, shapes } = Comment::parse(&self.get_comment(&path));
        if shapes.is_empty() {
            return self.edit(Edit::Comment { path, text, old_text });
        }
        self.rewrite_comment(path.clone(), &Comment { text: before, shapes: Vec::new() })?;
        self.edit(Edit::Comment { path: path.clone(), text, old_text })?;
        let text = self.get_comment(&path);
        self.rewrite_comment(path, &Comment { text, shapes })
    }

    fn edit_shapes(&mut self, path: Vec<Move>, drawn: &[Drawn], erased: &[Drawn]) -> ApiResult<()> {
        for square in drawn.iter().flat_map(|shape| [shape.from, shape.to]) {
            check_square(self.session.record().rules(), square)?;
        }
        let mut comment = Comment::parse(&self.get_comment(&path));
        comment.update_shapes(drawn, erased);
        self.rewrite_comment(path, &comment)
    }

    fn require_end(&self, path: &[Move]) -> ApiResult<()> {
        let is_end = path == self.session.game().moves();
        is_end
            .then_some(())
            .ok_or_else(|| Problem::new("play.out-of-date", "the game has moved on"))
    }

    fn apply_at(&mut self, path: &[Move], command: Command) -> ApiResult<()> {
        self.require_end(path)?;
        self.apply(command)?;
        self.displayed_path = self.session.game().moves().into();
        Ok(())
    }

    /// A page sends the moves of its people and its engines, and never chooses a roll.
    fn play_move(&mut self, path: &[Move], text: &str) -> ApiResult<()> {
        self.require_end(path)?;
        if let Some(Waiting::Roll | Waiting::Player(Player::Remote)) = self.session.waiting_for() {
            return Err(PlayError::NotYourTurn.into());
        }
        let mv = self.session.game().parse_move(text)?;
        self.apply_at(path, Command::Play { seat: self.session.turn(), mv })
    }

    fn resume_play(&mut self, seed: u64) -> ApiResult<()> {
        if self.session.is_over() {
            return Err(PlayError::GameOver.into());
        }
        let session = &mut self.session;
        let players =
            Seat::ALL.map(|seat| session.player(seat).or_else(|| session.named_player(seat)));
        session.assign_players(|seat| players[seat.index()].unwrap_or(Player::Person));
        session.set_seed(session.seed().unwrap_or(seed));
        Ok(())
    }
}

fn list_move_reviews(review: &Review) -> Vec<MoveReview> {
    let to_evaluation = |score: &Score| match score.win_in {
        None => Some(Evaluation::Centipawns(score.value)),
        Some(0) => None,
        Some(moves) => Some(Evaluation::Mate(score.value.signum() * i32::try_from(moves).ok()?)),
    };
    let to_review =
        |score| MoveReview { evaluation: to_evaluation(score), ..MoveReview::default() };
    let mut entries: Vec<_> = review.scores.iter().skip(1).map(to_review).collect();
    for mistake in &review.mistakes {
        let Some(entry) = entries.get_mut(mistake.ply.wrapping_sub(1)) else { continue };
        entry.better_line = mistake.better.iter().map(|line_move| line_move.code).collect();
        entry.nag = Some(match mistake.judgement {
            Judgement::Inaccuracy => Nag::DUBIOUS,
            Judgement::Mistake => Nag::MISTAKE,
            Judgement::Blunder => Nag::BLUNDER,
        });
    }
    entries
}

/// `None` for the edits that are never an inverse.
fn to_command(edit: Edit) -> Option<GameCommand> {
    Some(match edit {
        Edit::Restore { path, sibling_index: rank, moves } => {
            GameCommand::Restore { path, rank, moves: serialize_moves(moves) }
        }
        Edit::Promote { path } => GameCommand::Promote { path },
        Edit::Comment { path, text, old_text } => {
            GameCommand::Comment { path, text, was: old_text }
        }
        Edit::Mark { path, nag } => GameCommand::Mark { path, nag: nag.map_or(0, |nag| nag.0) },
        Edit::Tag { name, value } => GameCommand::Tag { name, value },
        _ => return None,
    })
}
