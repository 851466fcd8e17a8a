//! The markers that show how one piece moves.

use odwar_rules::{Piece, Setup, Square};

/// What a piece could do on a square, whatever the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveMarker {
    Move,
    Capture,
    /// The square is empty, and a pawn moves there only to capture.
    CaptureOnly,
    Escape,
}

/// The markers for the piece on `from`; none if that square is empty.
pub(crate) fn list_markers(setup: &Setup, from: Square) -> Vec<(Square, MoveMarker)> {
    let Some(mover) = setup.piece_at(from) else { return Vec::new() };
    let (variant, reach, escapes) =
        (setup.rules().variant(), setup.reach(from), setup.escapes(from));
    let test_capture = |square| {
        let &enemy = variant.seats().iter().find(|&&seat| seat != mover.seat)?;
        let mut with_victim = setup.clone();
        with_victim.put(square, Piece::new(enemy, variant.pawn_kind())).ok()?;
        with_victim.reach(from).contains(&square).then_some(MoveMarker::CaptureOnly)
    };
    let get_marker = |square| match (reach.contains(&square), setup.piece_at(square)) {
        (true, None) => Some(MoveMarker::Move),
        (true, Some(_)) => Some(MoveMarker::Capture),
        (false, None) if escapes.contains(&square) => Some(MoveMarker::Escape),
        (false, None) if from.distance(square) == 1 => test_capture(square),
        (false, _) => None,
    };
    variant.squares().filter_map(|square| Some((square, get_marker(square)?))).collect()
}
