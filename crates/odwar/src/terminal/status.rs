//! Sentences that describe the moves and the state of a game.

use std::ops::Range;

use odwar_rules::options::QuietResult;
use odwar_rules::text_format::format_list;
use odwar_rules::{EndingRule, Game, Move, Piece, Position, Roll, Rules, Seat, Side};

use super::style::bold;

/// The quiet limit is announced when at most this many plies, or rounds of four seats, remain.
const WARNING_PLIES: u32 = 20;
const WARNING_ROUNDS: u32 = 5;

/// The first ply of the turn that contains `ply`. Only a turn with dice has several plies.
pub fn find_turn_start(game: &Game, ply: usize) -> usize {
    let get_turn = |position: &Position| (position.move_number(), position.turn());
    let turn = get_turn(&game.positions()[ply]);
    let earlier = game.positions()[..ply].iter().rposition(|position| get_turn(position) != turn);
    earlier.map_or(0, |index| index + 1)
}

/// A sentence for each turn from `first_ply` on, the latest first.
fn describe_turns_in_reverse(game: &Game, first_ply: usize) -> impl Iterator<Item = String> {
    let find_turn_before = move |end: usize| {
        (end > first_ply).then(|| find_turn_start(game, end - 1).max(first_ply)..end)
    };
    let last_turn = find_turn_before(game.moves().len());
    std::iter::successors(last_turn, move |later| find_turn_before(later.start))
        .filter_map(|plies| describe_turn(game, plies))
}

pub fn describe_turns_since(game: &Game, first_ply: usize) -> Vec<String> {
    let mut sentences: Vec<_> = describe_turns_in_reverse(game, first_ply).collect();
    sentences.reverse();
    sentences
}

/// Such as "Orange played Fg10-d7, by way of f9 and e8."
pub fn describe_last_turn(game: &Game) -> Option<String> {
    describe_turns_in_reverse(game, 0).next()
}

/// Returns `None` if `plies` hold only a roll that is not yet used.
fn describe_turn(game: &Game, plies: Range<usize>) -> Option<String> {
    let variant = game.rules().variant();
    let mover = variant.seat_name(game.positions()[plies.start].turn());
    let (mut roll_text, mut moves) = (String::new(), Vec::new());
    for ply in plies.clone() {
        match game.moves()[ply] {
            Move::Roll(roll) => roll_text = format!(" throws {}", format_list(roll.faces(), "and")),
            mv => moves.push(describe_move(&game.positions()[ply], mv)),
        }
    }
    match moves.join(", ") {
        moves if !variant.capabilities().dice => Some(format!("{mover} played {moves}.")),
        moves if !moves.is_empty() => Some(format!("{mover}{roll_text}: {moves}.")),
        _ if game.positions()[plies.end].dice().is_some() => None,
        _ => Some(format!("{mover}{roll_text}, and cannot move.")),
    }
}

/// A legal move and its effects.
pub fn describe_move(position: &Position, mv: Move) -> String {
    let effects = match position.scores() {
        Some(_) => describe_points(position, mv).unwrap_or_default(),
        None => position.rules().rename_pieces(&describe_effects(position, mv)),
    };
    bold(position.notate(mv)) + &effects
}

/// Such as ", by way of f9 and e8, taking the Dwar".
fn describe_effects(position: &Position, mv: Move) -> String {
    let mut text = String::new();
    if position.is_escape(mv) {
        text += &format!(", the {}'s escape", position.variant().royal_kind());
    }
    if let Some([_, between @ .., _]) = position.walk(mv).as_deref()
        && !between.is_empty()
    {
        text += &format!(", by way of {}", format_list(between, "and"));
    }
    text.extend(
        position.captures(mv).iter().map(|victim| format!(", taking the {}", victim.piece.kind)),
    );
    text.extend(position.promotion(mv).map(|kind| format!(", promoting to the {kind}")));
    text
}

/// Such as " takes West's king (+5)".
fn describe_points(position: &Position, mv: Move) -> Option<String> {
    let victims = Some(position.captures(mv)).filter(|victims| !victims.is_empty())?;
    let names = victims.iter().map(|victim| describe_piece(position.rules(), victim.piece));
    let seat = position.turn();
    let gain = position.after(mv).ok()?.scores()?[seat] - position.scores()?[seat];
    Some(format!(" takes {} (+{gain})", format_list(names, "and")))
}

/// Such as "Orange Flier", or "West's king" for a seat that is not named after a colour.
pub fn describe_piece(rules: Rules, piece: Piece) -> String {
    let suffix = if piece.owner_name() == piece.seat.name() { "'s" } else { "" };
    format!("{}{suffix} {}", piece.owner_name(), rules.piece_name(piece.kind))
}

/// The escape rights, any ending that is near, and any attack on a royal piece.
pub fn list_notices(position: &Position) -> Vec<String> {
    if position.outcome().is_some() {
        return Vec::new();
    }
    let notices =
        [describe_escapes(position), describe_ply_limit(position), describe_round_limit(position)];
    let attacks = Side::ALL.map(|side| describe_attack(position, side));
    let notices = notices.into_iter().chain(attacks).flatten();
    notices.map(|notice| position.rules().rename_pieces(&notice)).collect()
}

/// Whose turn it is, or how the game ended.
pub fn describe_state(position: &Position) -> String {
    let (rules, mover) = (position.rules(), position.variant().seat_name(position.turn()));
    match (position.outcome(), position.dice()) {
        (Some(outcome), _) => format!("{} {}", bold(outcome.result()), outcome.describe(rules)),
        (None, Some(roll)) => format!("{mover} to play {}.", bold(describe_roll(rules, roll))),
        _ if position.must_roll() => format!("{mover} to throw."),
        _ => format!("{mover} to move."),
    }
}

/// Such as "3 (horse) and 1 (king or pawn)".
pub fn describe_roll(rules: Rules, roll: Roll) -> String {
    let describe_face = |face| {
        let kinds = rules.variant().piece_kinds().iter().rev();
        let kinds = kinds
            .filter(|&&kind| rules.dice().is_some_and(|dice| dice.faces_for(kind).contains(face)));
        format!("{face} ({})", format_list(kinds, "or"))
    };
    format_list(roll.faces().iter().map(describe_face), "and")
}

fn describe_escapes(position: &Position) -> Option<String> {
    let [south, north] = Side::ALL.map(|side| {
        let state = if position.has_escape(side) { "has it" } else { "has used it" };
        format!("{} {state}", position.variant().seat_name(side))
    });
    position.rules().has_escape().then(|| format!("Escape: {south}, {north}."))
}

fn describe_attack(position: &Position, side: Side) -> Option<String> {
    let square = position.attacked_royal(side)?;
    let royal = position.piece_at(square)?;
    let attackers = format_list(position.to_setup().attackers(square, !side), "and");
    Some(bold(format!("The {royal} on {square} is attacked by {attackers}!")))
}

/// A running count or countdown, or a quiet limit that is near.
fn describe_ply_limit(position: &Position) -> Option<String> {
    let rules = position.rules();
    let quiet_plies_left = (rules.quiet_limit())
        .map(|move_count| (2 * u32::from(move_count)).saturating_sub(position.quiet_plies()));
    let mut progress = "a capture".to_owned();
    if rules.pawn_moves_reset_quiet_plies() {
        progress += &format!(" or a {}'s move", rules.variant().pawn_kind());
    }
    let (ending, plies_left, progress) = match (position.countdown(), quiet_plies_left) {
        (Some(plies_left), _) if rules.endings().contains(&EndingRule::Counting) => {
            ("Counting: the game is drawn", plies_left, "a checkmate")
        }
        (Some(plies_left), limit) if limit.is_none_or(|limit| plies_left <= limit) => {
            ("Countdown: the game is drawn", plies_left, &*progress)
        }
        (_, Some(plies_left @ ..=WARNING_PLIES)) => match rules.quiet_result()? {
            QuietResult::Value => ("Quiet limit: the stronger army wins", plies_left, &*progress),
            QuietResult::Draw => ("Quiet limit: the game is drawn", plies_left, &*progress),
        },
        _ => return None,
    };
    let unit = if plies_left == 1 { "move" } else { "moves in all" };
    Some(format!("{ending} after {plies_left} more {unit} without {progress}."))
}

fn describe_round_limit(position: &Position) -> Option<String> {
    let rules = position.rules();
    let round_limit = rules.endings().into_iter().find_map(|ending| match ending {
        EndingRule::QuietRounds { rounds } => Some(u32::from(rounds)),
        _ => None,
    })?;
    let quiet_rounds = position.quiet_plies() / rules.seats().len() as u32;
    let rounds = match round_limit.saturating_sub(quiet_rounds) {
        1 => "a round".to_owned(),
        rounds_left @ ..=WARNING_ROUNDS => format!("{rounds_left} rounds"),
        _ => return None,
    };
    Some(format!("Without a capture or a pawn's move, the game ends within {rounds}."))
}

/// The notation of each move up to the first illegal one, with the position before it.
fn notate_moves(start: &Position, moves: &[Move]) -> impl Iterator<Item = (Position, String)> {
    moves.iter().scan(start.clone(), |position, &mv| {
        position.play_on();
        let previous = std::mem::replace(position, position.after_recorded(mv).ok()?);
        let text = previous.notate(mv);
        Some((previous, text))
    })
}

/// Such as "Ba1-c3 Bc3xa5".
pub fn format_moves(start: &Position, moves: &[Move]) -> String {
    notate_moves(start, moves).map(|(_, text)| text).collect::<Vec<_>>().join(" ")
}

/// Such as "1.d2-d3 Fg10-d7 2.e2-e3".
pub fn format_numbered_moves(start: &Position, moves: &[Move]) -> String {
    add_move_numbers(notate_moves(start, moves))
}

/// Joins the texts of `moves`, each of which comes with the position before it.
pub fn add_move_numbers(moves: impl Iterator<Item = (Position, String)>) -> String {
    let mut last_number = None;
    let texts = moves.map(|(position, text)| match position.move_number() {
        number if last_number.replace(number) == Some(number) => text,
        number if position.turn() == Seat::South => format!("{number}.{text}"),
        number => format!("{number}...{text}"),
    });
    texts.collect::<Vec<_>>().join(" ")
}
