//! What a [`Position`](crate::Position) needs from a fast board, in the crate's public types.

use super::perft::perft;
use super::{Bitboard, Board, CodePath};
use crate::{Move, Outcome, Piece, PieceKind, Seat, Setup, Side, Square, with_cpu};

pub(crate) trait PositionBoard {
    fn turn(&self) -> Seat;
    fn compute_key(&self) -> u64;
    fn count_quiet_plies(&self) -> u32;
    fn get_piece(&self, square: Square) -> Option<Piece>;
    /// The squares of the mover's pieces with the piece index `kind`.
    fn find_movers(&self, kind: usize) -> u128;
    /// The legal moves, ignoring the endings that a record may continue past.
    fn list_moves(&self) -> Vec<Move>;
    /// The legal move that differs from `mv` at most by its promotion.
    fn complete_move(&self, mv: Move) -> Option<Move>;
    /// Plays a legal move, and returns the next move number.
    fn play_move(&mut self, mv: Move, move_number: u32) -> u32;
    /// `is_third_occurrence` receives this position's key.
    fn find_outcome(&self, is_third_occurrence: impl FnOnce(u64) -> bool) -> Option<Outcome>;
    fn stops_perft(&self) -> bool;
    fn perft(&self, depth: u32) -> u64;
    /// Copies the state that only this board's game has into `setup`.
    fn copy_state_to(&self, setup: &mut Setup);
}

impl<B: Board> PositionBoard for B {
    fn turn(&self) -> Seat {
        self.side_to_move().seat()
    }

    fn compute_key(&self) -> u64 {
        self.key()
    }

    fn count_quiet_plies(&self) -> u32 {
        self.quiet_plies()
    }

    fn get_piece(&self, square: Square) -> Option<Piece> {
        let index = B::KIND.has_square(square).then(|| square.index(B::WIDTH))?;
        let kind = PieceKind::new(B::VARIANT, self.kind_at(index)?);
        Some(Piece::new(
            if self.army(Side::South).has(index) { Side::South } else { Side::North },
            kind,
        ))
    }

    fn find_movers(&self, kind: usize) -> u128 {
        self.pieces(self.side_to_move(), kind).into()
    }

    fn list_moves(&self) -> Vec<Move> {
        self.moves().iter().map(|&mv| self.unpack(mv)).collect()
    }

    fn complete_move(&self, mv: Move) -> Option<Move> {
        self.pack(mv).filter(|&packed| self.is_legal(packed)).map(|packed| self.unpack(packed))
    }

    fn play_move(&mut self, mv: Move, move_number: u32) -> u32 {
        self.play(self.pack(mv).expect("a legal move is on the board"));
        move_number + u32::from(self.side_to_move() == Side::South)
    }

    fn find_outcome(&self, is_third_occurrence: impl FnOnce(u64) -> bool) -> Option<Outcome> {
        self.outcome(self.repetition_draws() && is_third_occurrence(self.key()))
    }

    fn stops_perft(&self) -> bool {
        self.immediate_outcome().is_some()
    }

    fn perft(&self, depth: u32) -> u64 {
        with_cpu!(CodePath::best(), cpu => perft(cpu, self, depth))
    }

    fn copy_state_to(&self, setup: &mut Setup) {
        self.write_state(setup);
    }
}
