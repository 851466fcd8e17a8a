//! Messages about positions and moves.

use odwar_play as play;
use odwar_rules::{Move, Outcome, PieceKind, PlacedPiece, Reason, Seat, Square};
use serde::{Deserialize, Serialize};

messages! {
    /// A game so far. The core is stateless, so each request has the whole line.
    struct Line {
        rules: String,
        /// Null for the start position.
        fen: Option<String>,
        moves: Vec<String>,
    }

    struct Piece {
        square: Square,
        side: Seat,
        kind: PieceKind,
    }

    /// A square that a piece can go to.
    struct Reach {
        from: Square,
        to: Square,
        /// The squares of its path, with both ends.
        walk: Vec<Square>,
        escape: bool,
    }

    /// A legal move.
    struct MoveView {
        /// In coordinates, as a `Line` holds it.
        code: Move,
        /// As it is written for people.
        text: String,
        from: Square,
        to: Square,
        walk: Vec<Square>,
        escape: bool,
        piece: Piece,
        /// Chaturaji's boat can capture several.
        captured: Vec<Capture>,
        promotion: Option<PieceKind>,
        /// Why the game would be drawn by this capture, if it would.
        draws: Option<Reason>,
    }

    /// A move, throw or pass in a line.
    struct LineMove {
        code: Move,
        text: String,
        /// The mover, and the move number or round.
        seat: Seat,
        number: u32,
        /// A move's squares, with both ends.
        walk: Vec<Square>,
    }

    /// A captured piece, on the square of the capture.
    struct Capture {
        square: Square,
        side: Seat,
        kind: PieceKind,
        by: Seat,
    }

    struct Ending {
        reason: EndReason,
        /// The winner, or those who share first place. A draw has none.
        winners: Vec<Seat>,
        /// As PGN writes it.
        result: String,
        /// In a game for four, from the first place to the last.
        standings: Vec<Standing>,
    }

    struct Standing {
        seat: Seat,
        score: u16,
        place: usize,
    }

    struct Army {
        seat: Seat,
        score: u16,
        place: usize,
        has_king: bool,
        is_out: bool,
    }

    struct RolledDice {
        seat: Seat,
        faces: Vec<u8>,
        /// The unused faces.
        left: Vec<u8>,
    }

    /// The data with which a board renders a position and handles input.
    struct PositionView {
        fen: String,
        /// The length of the line.
        ply: usize,
        move_number: u32,
        turn: Seat,
        pieces: Vec<Piece>,
        moves: Vec<MoveView>,
        /// Where the pieces that cannot move now could go.
        reach: Vec<Reach>,
        last: Option<MoveView>,
        /// The squares of the latest turn that had any moves.
        trail: Vec<Square>,
        /// The squares of attacked royal pieces and Chiefs. With four seats, only the mover's king.
        attacked: Vec<Square>,
        /// The squares of pawns that reached the far rank without promoting.
        stranded: Vec<Square>,
        /// The sides that still have the escape.
        escapes: Vec<Seat>,
        /// The pieces captured along the line.
        captured: Vec<Capture>,
        /// The plies left in a countdown or a count, or the last rounds before a limit on quiet rounds.
        countdown: Option<u32>,
        must_throw: bool,
        may_pass: bool,
        /// If a throw is due, one for each choice of pieces.
        throws: Vec<Move>,
        /// The latest throw.
        dice: Option<RolledDice>,
        /// Empty in a game without scores.
        armies: Vec<Army>,
        ending: Option<Ending>,
    }

    struct PremoveRequest {
        line: Line,
        /// The square of the piece.
        square: Square,
    }

    struct MoveRequest {
        line: Line,
        /// In any notation.
        text: String,
    }
}

/// The name of an `odwar_play::EndReason`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct EndReason(pub String);

impl Piece {
    pub fn new(square: Square, piece: odwar_rules::Piece) -> Piece {
        Piece { square, side: piece.seat, kind: piece.kind }
    }
}

impl From<PlacedPiece> for Piece {
    fn from(placed: PlacedPiece) -> Piece {
        Piece::new(placed.square, placed.piece)
    }
}

impl From<play::EndReason> for EndReason {
    fn from(reason: play::EndReason) -> EndReason {
        EndReason(reason.name().into())
    }
}

impl From<play::Ending> for Ending {
    fn from(ending: play::Ending) -> Ending {
        let view_standing =
            |&play::Standing { seat, score, rank }| Standing { seat, score, place: rank };
        Ending {
            reason: ending.reason.into(),
            result: ending.result(),
            standings: ending.standings.iter().map(view_standing).collect(),
            winners: ending.winners,
        }
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Ending {
        play::Ending::from(outcome).into()
    }
}
