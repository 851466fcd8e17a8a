//! The playout policies. Values are in hundredths of a point.

use odwar_rules::board::splitmix64;

use odwar_rules::Seat;
use odwar_rules::board::Bitboard;
use odwar_rules::board::ChaturajiBoard;
use odwar_rules::board::chaturaji::Kind;
use odwar_rules::board::chaturaji::attacks::{get_attacks, get_pawn_attacks};

/// What losing each kind of piece costs its owner, in tenths of a point.
const LOSS_VALUES: [i32; 5] = [8, 13, 30, 55, 45];

static SQUARE_KEYS: [u64; 128] = {
    let mut keys = [0; 128];
    let mut index = 0;
    while index < keys.len() {
        keys[index] = splitmix64(index as u64);
        index += 1;
    }
    keys
};

/// The opponents' strength is unknown, so the playouts mix both policies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Policy {
    /// Plays the best capture, or else a random move.
    Greedy,
    /// Also finds captures that need both dice, makes threats, and avoids attacked squares.
    Careful,
}

/// The squares that the enemies attack with frequent faces (`likely`) and with rare ones
/// (`possible`).
struct Threats {
    likely: u64,
    possible: u64,
}

impl Threats {
    fn from_board(board: &ChaturajiBoard) -> Threats {
        let (mut threats, occupied) = (Threats { likely: 0, possible: 0 }, board.occupied());
        for seat in
            Seat::ALL.into_iter().filter(|&seat| seat != board.turn() && !board.is_eliminated(seat))
        {
            let by = |kind| {
                let pieces = board.pieces(seat, kind).squares();
                pieces.fold(0, |set, from| set | get_attacks(seat, kind, from, occupied))
            };
            let by_pawns = get_pawn_attacks(seat, board.pieces(seat, Kind::Pawn));
            threats.likely |= by_pawns | by(Kind::King) | by(Kind::Elephant);
            threats.possible |= by(Kind::Horse) | by(Kind::Boat);
        }
        if board.dice().is_none() {
            let all = threats.likely | threats.possible;
            threats = Threats { likely: all, possible: all };
        }
        threats
    }

    /// The fraction of a piece's value that is at risk on `square`, in tenths.
    #[inline(always)]
    fn get_risk(&self, square: usize) -> i32 {
        5 * (self.likely >> square & 1) as i32 + 3 * (self.possible >> square & 1) as i32
    }
}

/// Completes a turn after its roll. `tie_break` seeds the choice among equal moves.
pub(super) fn play_turn(board: &mut ChaturajiBoard, policy: Policy, mut tie_break: u64) {
    let threats = (policy == Policy::Careful).then(|| Threats::from_board(board));
    loop {
        let (gain, from, to) = match &threats {
            Some(threats) => find_best_move(board, tie_break, |kind, from, to| {
                get_positional_gain(board, threats, kind, from, to)
            }),
            None => find_best_move(board, tie_break, |_, _, _| 0),
        };
        if gain < 0 && board.allows_pass() {
            return board.end_turn();
        }
        board.make_move(from, to);
        if board.unused_faces()[0] == 0 {
            return;
        }
        tie_break = splitmix64(tie_break);
    }
}

/// The gain and the squares of the best move.
#[inline(always)]
fn find_best_move(
    board: &ChaturajiBoard,
    tie_break: u64,
    get_extra_gain: impl Fn(Kind, usize, usize) -> i32,
) -> (i32, usize, usize) {
    let mut best = i32::MIN;
    for from in board.movers().squares() {
        let kind = board.kind_at(from);
        for to in board.targets(board.turn(), kind, from).squares() {
            let taken: i32 = board
                .victims(kind, from, to)
                .squares()
                .map(|square| get_capture_value(board, square))
                .sum();
            // A move has the same jitter for every candidate, which keeps the comparison paired.
            let jitter =
                (SQUARE_KEYS[from % 64] ^ SQUARE_KEYS[64 + to % 64]).wrapping_mul(tie_break | 1);
            let gain = (taken + get_extra_gain(kind, from, to)) * 16 + (jitter >> 56) as i32;
            best = best.max(gain << 12 | (from << 6 | to) as i32);
        }
    }
    (best >> 12, (best >> 6 & 63) as usize, (best & 63) as usize)
}

#[inline(always)]
fn get_capture_value(board: &ChaturajiBoard, square: usize) -> i32 {
    let kind = board.kind_at(square);
    let kings = if kind == Kind::King { board.kings_taken(board.turn()) } else { 0 };
    100 * (i32::from(kind.points()) + i32::from(kings * kings))
}

/// The value of a move apart from its own capture.
#[inline(always)]
fn get_positional_gain(
    board: &ChaturajiBoard,
    threats: &Threats,
    kind: Kind,
    from: usize,
    to: usize,
) -> i32 {
    let occupied = board.occupied() & !(1 << from);
    let enemies = occupied & !board.army(board.turn());
    let attacked = get_attacks(board.turn(), kind, to, occupied) & enemies;
    let threat =
        attacked.squares().map(|square| get_capture_value(board, square)).max().unwrap_or(0);
    let relief = threats.get_risk(from) * LOSS_VALUES[kind as usize];
    if threat > 0 && board.unused_faces().iter().all(|&face| kind.is_moved_by(face)) {
        return relief + threat * 3 / 4;
    }
    relief - threats.get_risk(to) * LOSS_VALUES[kind as usize] + threat / 6
}
