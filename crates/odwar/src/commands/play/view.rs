//! Formats the terminal game's output.

use odwar_play::{EndReason, Ending, GameSession, Player, Standing};
use odwar_rules::text_format::format_list;
use odwar_rules::{Game, Move, Piece, PlacedPiece, Position, Rules, Seat, Setup, Square};
use odwar_search::Report;

use super::command::format_command_list;
use super::console::replace_control_chars;
use super::seats::{get_level, list_person_seats};
use super::storage::DEFAULT_NAME;
use crate::terminal::{
    BoardView, bold, format_count, format_item, format_paragraph, rules_guide, status,
};

pub fn get_seat_name(session: &GameSession, seat: Seat) -> &'static str {
    session.game().rules().variant().seat_name(seat)
}

/// Such as "Ann (South)", or "South" for an engine or an unnamed person.
pub fn format_player(session: &GameSession, seat: Seat) -> String {
    let is_person = session.player(seat) == Some(Player::Person);
    match session.player_name(seat).filter(|&name| is_person && name != DEFAULT_NAME) {
        Some(name) => format!("{} ({})", replace_control_chars(name), get_seat_name(session, seat)),
        None => get_seat_name(session, seat).to_owned(),
    }
}

pub fn format_introduction(session: &GameSession) -> String {
    let rules = session.game().rules();
    let get_seat_level = |seat| get_level(session.player(seat)?);
    let players = match (rules.seats(), &list_person_seats(session)[..]) {
        ([_, _], [_, _]) => "Two people play".to_owned(),
        (seats @ [_, _], &[person_seat]) => {
            let level = format_list(seats.iter().filter_map(|&seat| get_seat_level(seat)), "and");
            format!("You play {} against level {level}", get_seat_name(session, person_seat))
        }
        (seats, _) => {
            let describe_seat = |&seat: &Seat| match get_seat_level(seat) {
                Some(level) => format!("{} is level {level}", get_seat_name(session, seat)),
                None => format!("{} is a person", format_player(session, seat)),
            };
            format_list(seats.iter().map(describe_seat), "and")
        }
    };
    let usage = format!(
        "{}, \"rules\" for how the pieces move, or \"help\".",
        describe_move_syntax(session)
    );
    format_paragraph(0, &format!("\n{players}, under {}.", bold(rules)))
        + &format_paragraph(0, &usage)
}

pub fn describe_move_syntax(session: &GameSession) -> String {
    let seat = if let [only] = list_person_seats(session)[..] { only } else { session.turn() };
    match find_example_move(session.game().rules(), seat) {
        Some(mv) => format!("Type a move such as {mv}"),
        None => "Type a move as its two squares".to_owned(),
    }
}

/// The first step of the pawn on the e-file. With dice, no move is certain to be legal.
fn find_example_move(rules: Rules, seat: Seat) -> Option<Move> {
    let (start, pawn) = (Setup::start(rules), Piece::new(seat, rules.variant().pawn_kind()));
    let from =
        start.pieces().find(|placed| placed.piece == pawn && placed.square.file() == 4)?.square;
    let to = from.offset(0, if seat == Seat::South { 1 } else { -1 })?;
    (!rules.variant().capabilities().dice).then(|| Move::new(from, to))
}

pub fn format_help(session: &GameSession) -> String {
    let rules = session.game().rules();
    let example =
        find_example_move(rules, Seat::South).map_or("e2e3".to_owned(), |mv| mv.to_string());
    let usage = format!(
        "Type a move as its two squares, such as {example}, or in algebraic notation. \
         Type the square of a piece to see where it can go."
    );
    let person_count = list_person_seats(session).len();
    format_paragraph(0, &usage)
        + &format_command_list(rules.variant().is_two_player(), person_count)
}

/// The board, the turns from `first_ply` on or else the last turn, and the game's status.
pub fn format_board(session: &GameSession, is_flipped: bool, first_ply: usize) -> String {
    let (game, position) = (session.game(), session.game().position());
    let mut lines = status::describe_turns_since(game, first_ply);
    if lines.is_empty() {
        lines.extend(status::describe_last_turn(game));
    }
    if !session.is_over() {
        lines.extend(status::list_notices(position));
        // The prompt shows whose turn it is, but not the dice.
        lines.extend(
            position.variant().capabilities().dice.then(|| status::describe_state(position)),
        );
    }
    let lines: String = lines.iter().map(|line| format_paragraph(0, line)).collect();
    format!("\n{}\n{lines}{}", BoardView::new(game, is_flipped).render(), format_ending(session))
}

/// The result, its reason and any standings. It is empty while the game is in progress.
pub fn format_ending(session: &GameSession) -> String {
    let Some(ending) = session.ending() else { return String::new() };
    let summary = format!("{} {}", bold(ending.result()), describe_ending(session, &ending));
    let mut text = format_paragraph(0, &summary);
    for &Standing { seat, score, rank } in &ending.standings {
        let name = replace_control_chars(session.player_name(seat).unwrap_or(DEFAULT_NAME));
        let has_retired = session.retirements().iter().any(|retirement| retirement.seat == seat);
        let (points, suffix) =
            (format_count(score, "point", "points"), if has_retired { ", retired" } else { "" });
        let row = format!("{name} ({}): {points}{suffix}", get_seat_name(session, seat));
        text += &format_item(2, &format!("{rank}."), 3, &row);
    }
    text + &format_paragraph(0, "The game is over. Type \"new\", \"undo\" or \"quit\".")
}

fn describe_ending(session: &GameSession, ending: &Ending) -> String {
    let rules = session.game().rules();
    let winners =
        format_list(ending.winners.iter().map(|&seat| format_player(session, seat)), "and");
    let length_limit = "the game has reached the greatest length that can be saved";
    if let Some(leader) = ending.standings.first() {
        let mut reason = match ending.reason {
            EndReason::Rules(outcome) => outcome.describe_cause(rules),
            EndReason::TooLong => format!("play stops, since {length_limit}"),
            _ => "play has stopped".to_owned(),
        };
        reason[..1].make_ascii_uppercase();
        let verb = if ending.winners.len() == 1 { "wins" } else { "share first place" };
        return format!(
            "{reason}. {winners} {verb} with {}.",
            format_count(leader.score, "point", "points")
        );
    }
    let loser = ending.winners.first().map(|winner| format_player(session, winner.next().next()));
    match (ending.reason, loser) {
        (EndReason::Rules(outcome), _) => outcome.describe(rules),
        (EndReason::TooLong, _) => format!("Draw: {length_limit}."),
        (EndReason::Time, Some(loser)) => format!("{winners} wins: {loser} is out of time."),
        (EndReason::Time, None) => "Draw: time has run out against a lone piece.".to_owned(),
        (EndReason::Abandoned, Some(loser)) => format!("{winners} wins: {loser} has left."),
        (EndReason::Abandoned, None) => "Draw: a player has left.".to_owned(),
        (_, Some(loser)) => format!("{winners} wins: {loser} resigns."),
        (_, None) => "Draw by agreement.".to_owned(),
    }
}

pub fn format_hint(game: &Game, is_flipped: bool, report: &Report) -> String {
    let (position, moves) = (game.position(), report.best_turn());
    let description = match *moves {
        [mv] if position.variant().is_two_player() => status::describe_move(position, mv),
        _ => status::format_moves(position, moves),
    };
    let is_draw = report.lines.first().is_some_and(|line| line.ends_in_draw);
    let warning = if is_draw { " It leads to a draw, since playing on looks worse." } else { "" };
    let board = BoardView::new(game, is_flipped).with_moves(moves).render();
    format!("\n{board}\n{}", format_paragraph(0, &format!("Hint: {description}.{warning}")))
}

pub fn format_history(game: &Game) -> String {
    let mut remaining_moves = game.moves();
    if remaining_moves.is_empty() {
        return format_paragraph(0, "No move has been played.");
    }
    // With four seats, each round has its own line.
    let is_same_line = |left: &Position, right: &Position| {
        left.variant().is_two_player() || left.move_number() == right.move_number()
    };
    let lines = game.positions()[..remaining_moves.len()].chunk_by(is_same_line).map(|positions| {
        let moves = remaining_moves.split_off(..positions.len()).unwrap_or_default();
        format_paragraph(0, &status::format_numbered_moves(&positions[0], moves))
    });
    lines.collect()
}

/// Every legal move, grouped by piece.
pub fn format_legal_moves(position: &Position) -> String {
    let mut text = String::new();
    for placed in position.pieces().filter(|placed| placed.piece.seat == position.turn()) {
        let destinations = Destinations::find(position, placed);
        if destinations.has_legal_move {
            let name =
                format!("{} {}", position.rules().piece_name(placed.piece.kind), placed.square);
            text += &format_item(2, &bold(name), 14, &destinations.format());
        }
    }
    if position.legal_moves().contains(&Move::Pass) {
        text += &format_paragraph(0, "Or type \"pass\" to end the turn.");
    }
    text
}

/// The destinations of the piece on `square`, even if the turn or the dice do not let it move.
pub fn format_piece_moves(game: &Game, is_flipped: bool, square: Square) -> String {
    let (position, rules) = (game.position(), game.rules());
    let Some(piece) = position.piece_at(square) else {
        return format_paragraph(0, &format!("There is no piece on {square}."));
    };
    let destinations = Destinations::find(position, PlacedPiece { piece, square });
    let list = match destinations.format() {
        list if list.is_empty() => "It has no move now.".to_owned(),
        list if destinations.has_legal_move || rules.variant().is_two_player() => {
            format!("Moves: {list}")
        }
        list => format!("It cannot move now, but reaches {list}."),
    };
    let view = BoardView::new(game, is_flipped);
    let board = view.with_targets(square, &destinations.targets, &destinations.escapes).render();
    let title = bold(format!("{} on {square}.", status::describe_piece(rules, piece)));
    let description = format!("{title} {}", rules_guide::describe_piece(rules, piece.kind));
    format!("\n{board}\n{}{}", format_paragraph(0, &description), format_paragraph(0, &list))
}

/// The squares that a piece reaches by its ordinary moves, and by the escape.
struct Destinations {
    targets: Vec<Square>,
    escapes: Vec<Square>,
    has_legal_move: bool,
}

impl Destinations {
    fn find(position: &Position, PlacedPiece { piece, square }: PlacedPiece) -> Destinations {
        let is_legal = |&to: &Square| position.is_legal(Move::new(square, to));
        let setup = position.to_setup();
        let (mut targets, escapes) = (setup.reach(square), setup.escapes(square));
        // `reach` ignores pins. It also ignores the dice, which is intended here.
        if piece.seat == position.turn() && !position.variant().capabilities().dice {
            targets.retain(is_legal);
        }
        Destinations {
            has_legal_move: targets.iter().chain(&escapes).any(is_legal),
            targets,
            escapes,
        }
    }

    fn format(&self) -> String {
        let mut words: Vec<String> = self.targets.iter().map(ToString::to_string).collect();
        words.sort_unstable();
        match &self.escapes[..] {
            [] => {}
            [only] => words.push(format!("(and {only} by the escape)")),
            squares => words.push(format!("(and {} squares by the escape)", squares.len())),
        }
        words.join(" ")
    }
}
