//! A diagram's status line, and its description for screen readers.

use odwar_rules::text_format::format_list;
use odwar_rules::{Outcome, Piece, PieceKind, Seat, Setup, Square};

use crate::Shape;
use crate::markers::MoveMarker;

/// Any scores, and then the outcome, or else the turn and the unused escapes.
pub(crate) fn format_status(setup: &Setup, outcome: Option<Outcome>) -> String {
    let (rules, variant) = (setup.rules(), setup.rules().variant());
    let mover = variant.seat_name(setup.turn);
    let state = match (outcome, setup.dice) {
        (Some(outcome), _) => outcome.describe(rules),
        (None, Some(roll)) => format!("{mover} to play {}.", format_list(roll.faces(), "and")),
        (None, None) if rules.dice().is_some() => format!("{mover} to throw."),
        (None, None) => format!("{mover} to move.{}", format_escapes(setup)),
    };
    if !variant.capabilities().scores {
        return state;
    }
    let format_score = |&seat: &Seat| format!("{} {}", variant.seat_name(seat), setup.scores[seat]);
    format!("{}. {state}", Vec::from_iter(variant.seats().iter().map(format_score)).join(", "))
}

fn format_escapes(setup: &Setup) -> String {
    let rules = setup.rules();
    let seats: Vec<_> = rules.seats().iter().filter(|&&seat| setup.has_escape(seat)).collect();
    match seats[..] {
        _ if !rules.has_escape() => String::new(),
        [] => " Neither side has the escape.".to_owned(),
        [&seat] => format!(" Only {} still has the escape.", rules.variant().seat_name(seat)),
        _ => " Both sides still have the escape.".to_owned(),
    }
}

/// Lists everything that the diagram shows, and then the rules and the FEN.
pub(crate) fn format_description(
    setup: &Setup,
    status: &str,
    last_move: Option<(Square, Square)>,
    markers: &[(Square, MoveMarker)],
    shapes: &[Shape],
) -> String {
    let mut sentences = Vec::from_iter((!status.is_empty()).then(|| status.to_owned()));
    sentences.extend(last_move.map(|(from, to)| format!("Last move: {from} to {to}.")));
    sentences.extend(setup.rules().seats().iter().map(|&seat| format_pieces(setup, seat)));
    for (marker, label) in [
        (MoveMarker::Move, "Can move to"),
        (MoveMarker::Capture, "Can capture on"),
        (MoveMarker::CaptureOnly, "Could only capture on"),
        (MoveMarker::Escape, "Can escape to"),
    ] {
        let squares = markers.iter().filter(|entry| entry.1 == marker).map(|entry| entry.0);
        sentences.extend(format_squares(label, squares).map(|list| list + "."));
    }
    sentences.extend(shapes.iter().map(|shape| match shape.is_ring() {
        true => format!("Ring on {}.", shape.from),
        false => format!("Arrow from {} to {}.", shape.from, shape.to),
    }));
    sentences.push(format!("Rules: {}. FEN: {}", setup.rules(), setup.fen()));
    sentences.join(" ")
}

/// Such as `Black: Princess f1; Panthan b2, c2.`
fn format_pieces(setup: &Setup, seat: Seat) -> String {
    let variant = setup.rules().variant();
    let format_group = |&kind: &PieceKind| {
        let pieces = setup.pieces().filter(|placed| placed.piece == Piece::new(seat, kind));
        format_squares(setup.rules().piece_name(kind), pieces.map(|placed| placed.square))
    };
    let groups: Vec<String> = variant.piece_kinds().iter().rev().filter_map(format_group).collect();
    let list = if groups.is_empty() { "no pieces".to_owned() } else { groups.join("; ") };
    format!("{}: {list}.", variant.seat_name(seat))
}

/// Returns `None` if `squares` is empty.
fn format_squares(label: &str, squares: impl Iterator<Item = Square>) -> Option<String> {
    let names: Vec<_> = squares.map(|square| square.to_string()).collect();
    (!names.is_empty()).then(|| format!("{label} {}", names.join(", ")))
}
