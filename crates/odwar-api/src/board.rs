//! The views of positions and moves.

use odwar_analysis::tactics::{find_attacked_king, find_stranded_pawns};
use odwar_play::MAX_PLIES;
use odwar_rules::{EndingRule, Game, Move, Position, Role, Scores, Seat, Setup, Square};

use crate::context::RequestContext;
use crate::messages::*;
use crate::problem::{ApiResult, Problem};
use crate::setups::{check_square, list_reach};

/// A limit on quiet rounds is shown as a countdown from this many rounds.
const MAX_COUNTDOWN_ROUNDS: u32 = 5;

impl Line {
    pub fn replay(&self) -> ApiResult<Game> {
        replay_moves(parse_start_position(&self.rules, self.fen.as_deref())?, &self.moves)
    }

    /// As [`Line::replay`], for a request that supports only two-player games.
    pub fn replay_two_player(&self) -> ApiResult<Game> {
        let game = self.replay()?;
        game.rules().require_two_players()?;
        Ok(game)
    }
}

/// The position of `fen`, or the start position of `rules` if there is none.
pub fn parse_start_position(rules: &str, fen: Option<&str>) -> Result<Position, Problem> {
    let rules = rules.parse()?;
    Ok(match fen {
        Some(fen) => Position::from_fen(rules, fen)?,
        None => Position::start(rules),
    })
}

/// As in a record, the moves may continue past repetition and the quiet limit, and may be null moves.
pub(crate) fn replay_moves(start: Position, texts: &[String]) -> ApiResult<Game> {
    if texts.len() > MAX_PLIES {
        return Err(Problem::bad_request(format!("there are more than {MAX_PLIES} plies")));
    }
    let (variant, mut game) = (start.variant(), Game::from_position(start));
    for text in texts {
        // Parsing a code is faster than resolving notation, but gives a less precise error.
        if !text.parse().is_ok_and(|mv| game.play_recorded(mv).is_ok()) {
            let result = game.play_recorded_text(text);
            result.map_err(|error| Problem::from(error).with_variant(variant))?;
        }
    }
    Ok(game)
}

pub(crate) fn get_position(line: Line, _: &RequestContext) -> ApiResult<PositionView> {
    Ok(view_position(&line.replay()?))
}

pub(crate) fn get_pieces(line: Line, _: &RequestContext) -> ApiResult<Vec<Piece>> {
    Ok(line.replay()?.position().pieces().map(Piece::from).collect())
}

pub(crate) fn get_move(params: MoveRequest, _: &RequestContext) -> ApiResult<LineMove> {
    let game = params.line.replay()?;
    let add_variant = |error| Problem::from(error).with_variant(game.rules().variant());
    Ok(view_line_move(game.position(), game.parse_move(&params.text).map_err(add_variant)?))
}

/// The squares that the piece reaches now, on an empty board, or among enemies. A friendly piece's
/// square is listed only if that piece can be captured, so that a click on it usually selects it.
pub(crate) fn list_premove_targets(
    params: PremoveRequest,
    _: &RequestContext,
) -> ApiResult<Vec<Square>> {
    let (game, from) = (params.line.replay()?, params.square);
    let (position, rules, view) = (game.position(), game.rules(), view_position(&game));
    check_square(rules, from)?;
    let Some(piece) = position.piece_at(from) else { return Ok(Vec::new()) };
    let current_moves: Vec<_> = (view.moves.iter().map(|mv| (mv.from, mv.to)))
        .chain(view.reach.iter().map(|reach| (reach.from, reach.to)))
        .collect();

    let (mut empty, mut filled) = (Setup::empty(rules), Setup::empty(rules));
    let enemy_seat = rules.seats()[usize::from(rules.seats()[0] == piece.seat)];
    for square in rules.variant().squares() {
        filled.put(square, odwar_rules::Piece::new(enemy_seat, rules.variant().pawn_kind()))?;
    }
    empty.put(from, piece)?;
    filled.put(from, piece)?;

    let current_targets = current_moves.iter().filter(|mv| mv.0 == from).map(|mv| mv.1);
    let mut targets = Vec::new();
    for to in current_targets.chain(empty.reach(from)).chain(filled.reach(from)) {
        let may_be_free = position.piece_at(to).is_none_or(|other| other.seat != piece.seat)
            || current_moves.iter().any(|mv| mv.1 == to);
        if may_be_free && !targets.contains(&to) {
            targets.push(to);
        }
    }
    Ok(targets)
}

pub(crate) fn view_position(game: &Game) -> PositionView {
    let position = game.position();
    let (legal_moves, setup) = (position.legal_moves(), position.to_setup());
    let seats = position.rules().seats().iter().copied();
    let mut captured: Vec<_> =
        game.history().flat_map(|(before, mv)| list_captures(before, mv)).collect();
    captured.sort_by_key(|capture| capture.kind.index());
    let mut view = PositionView {
        fen: setup.fen(),
        ply: game.moves().len(),
        move_number: position.move_number(),
        turn: position.turn(),
        pieces: position.pieces().map(Piece::from).collect(),
        moves: legal_moves.iter().filter_map(|&mv| build_move_view(&setup, position, mv)).collect(),
        reach: Vec::new(),
        last: (game.history().next_back())
            .and_then(|(before, mv)| build_move_view(&before.to_setup(), before, mv)),
        trail: list_last_turn_squares(game),
        attacked: list_attacked_royals(&setup, position),
        stranded: find_stranded_pawns(position),
        escapes: seats.clone().filter(|&seat| position.has_escape(seat)).collect(),
        captured,
        countdown: position.countdown().or_else(|| count_remaining_quiet_rounds(position)),
        must_throw: position.must_roll(),
        may_pass: legal_moves.contains(&Move::Pass),
        throws: legal_moves.iter().copied().filter(|mv| matches!(mv, Move::Roll(_))).collect(),
        dice: view_dice(game),
        armies: seats
            .filter_map(|seat| Some(view_army(position, position.scores()?, seat)))
            .collect(),
        ending: position.outcome().map(Ending::from),
    };
    // With dice, some of the mover's pieces cannot move either.
    let is_unrestricted = view.dice.is_none() && !view.must_throw && view.ending.is_none();
    let inactive = view.pieces.iter().filter(|piece| !is_unrestricted || piece.side != view.turn);
    let is_legal = |reach: &Reach| {
        !is_unrestricted && view.moves.iter().any(|mv| (mv.from, mv.to) == (reach.from, reach.to))
    };
    let reach = inactive.flat_map(|piece| list_reach(&setup, piece.square));
    view.reach = reach.filter(|reach| !is_legal(reach)).collect();
    view
}

/// The attacked royal pieces and Chiefs of two sides, or the attacked king of the mover among four.
fn list_attacked_royals(setup: &Setup, position: &Position) -> Vec<Square> {
    if !position.variant().is_two_player() {
        let king = find_attacked_king(position, position.turn());
        return Vec::from_iter(king.filter(|_| position.outcome().is_none()));
    }
    let commanders = position.pieces().filter(|placed| {
        placed.piece.kind.role() == Role::Commander
            && !setup.attackers(placed.square, !placed.piece.side()).is_empty()
    });
    let royals = position.rules().seats().iter().filter_map(|&seat| position.attacked_royal(seat));
    royals.chain(commanders.map(|placed| placed.square)).collect()
}

fn count_remaining_quiet_rounds(position: &Position) -> Option<u32> {
    let limit = position.rules().endings().into_iter().find_map(|ending| match ending {
        EndingRule::QuietRounds { rounds } => Some(u32::from(rounds)),
        _ => None,
    })?;
    let quiet_rounds = position.quiet_plies() / position.rules().seats().len() as u32;
    let remaining = limit.saturating_sub(quiet_rounds);
    (remaining <= MAX_COUNTDOWN_ROUNDS && position.outcome().is_none()).then_some(remaining)
}

fn view_army(position: &Position, scores: Scores, seat: Seat) -> Army {
    let king = odwar_rules::Piece::new(seat, position.variant().royal_kind());
    Army {
        seat,
        score: scores[seat],
        place: scores.rank(seat),
        has_king: position.pieces().any(|placed| placed.piece == king),
        is_out: position.is_eliminated(seat),
    }
}

fn list_captures(position: &Position, mv: Move) -> Vec<Capture> {
    let to_capture =
        |Piece { square, side, kind }| Capture { square, side, kind, by: position.turn() };
    position.captures(mv).into_iter().map(Piece::from).map(to_capture).collect()
}

/// An escape has no path, and gets only its two ends.
fn find_walk(setup: &Setup, (from, to): (Square, Square)) -> Vec<Square> {
    setup.walk(from, to).unwrap_or_else(|| vec![from, to])
}

/// `mv` is a legal [`Move::Normal`].
pub(crate) fn view_move(position: &Position, mv: Move) -> MoveView {
    build_move_view(&position.to_setup(), position, mv).expect("the move is a legal piece move")
}

/// Returns `None` for a roll or a pass. `setup` is that of `position`, which a caller reuses.
fn build_move_view(setup: &Setup, position: &Position, mv: Move) -> Option<MoveView> {
    let (from, to) = mv.squares()?;
    let captured = list_captures(position, mv);
    let outcome = if captured.is_empty() { None } else { position.after(mv).ok()?.outcome() };
    Some(MoveView {
        code: mv,
        text: position.notate(mv),
        from,
        to,
        walk: find_walk(setup, (from, to)),
        escape: position.is_escape(mv),
        piece: position.piece_at(from).map(|piece| Piece::new(from, piece))?,
        captured,
        promotion: position.promotion(mv),
        draws: outcome.filter(|outcome| outcome.winners().is_empty()).map(|outcome| outcome.reason),
    })
}

pub(crate) fn view_line_move(before: &Position, mv: Move) -> LineMove {
    LineMove {
        code: mv,
        text: before.notate(mv),
        seat: before.turn(),
        number: before.move_number(),
        walk: mv.squares().map(|ends| find_walk(&before.to_setup(), ends)).unwrap_or_default(),
    }
}

/// The views of the longest legal prefix of `moves`.
pub(crate) fn view_line_moves(start: &Position, moves: &[Move]) -> Vec<LineMove> {
    let advance = |position: &mut Position, &mv: &Move| {
        let next = position.after_recorded(mv).ok()?;
        position.play_on();
        Some(view_line_move(&std::mem::replace(position, next), mv))
    };
    moves.iter().scan(start.clone(), advance).collect()
}

/// The squares of the latest turn in which a piece moved.
fn list_last_turn_squares(game: &Game) -> Vec<Square> {
    let moves = game
        .history()
        .rev()
        .filter_map(|(before, mv)| Some(((before.turn(), before.move_number()), mv.squares()?)));
    let mut moves = moves.peekable();
    let last_turn = moves.peek().map(|&(turn, _)| turn);
    let moves = moves.take_while(|&(turn, _)| Some(turn) == last_turn);
    moves.flat_map(|(_, (from, to))| [from, to]).collect()
}

/// A game that was set up in the middle of a turn has dice, but no roll in its history.
fn view_dice(game: &Game) -> Option<RolledDice> {
    let last_roll = game.history().rev().find_map(|(before, mv)| match mv {
        Move::Roll(roll) => Some((before.turn(), roll)),
        _ => None,
    });
    let (seat, roll) = last_roll.or_else(|| Some((game.start().turn(), game.start().dice()?)))?;
    let left = game.position().dice().map(|unused| unused.faces().to_vec()).unwrap_or_default();
    Some(RolledDice { seat, faces: roll.faces().to_vec(), left })
}
