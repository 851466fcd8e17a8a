//! The fast boards that the engine is built on. This module is internal, and may change in any
//! release.
//!
//! Squares are indices along the ranks, piece kinds are [`PieceKind::index`](crate::PieceKind::index)
//! values, and moves are not checked.

mod bitboard;
pub mod chaturaji;
pub mod chaturanga;
mod cpu;
pub mod jetan;
mod packed;
mod perft;
mod position_board;
mod two_player;
mod zobrist;

pub use self::bitboard::Bitboard;
pub use self::chaturaji::ChaturajiBoard;
pub use self::chaturanga::{ChaturangaBoard, SpecialRules};
#[cfg(target_arch = "x86_64")]
pub use self::cpu::Avx2;
pub use self::cpu::{CodePath, Cpu, Portable};
pub use self::jetan::JetanBoard;
pub use self::packed::{MAX_MOVES, MoveCount, MoveList, MoveSink, PackedMove};
pub(crate) use self::position_board::PositionBoard;
pub use self::two_player::Board;
pub use self::zobrist::splitmix64;
pub use crate::variants::AnyBoard;

impl AnyBoard {
    pub fn four_seat(&self) -> Option<&ChaturajiBoard> {
        if let AnyBoard::Chaturaji(board) = self { Some(board) } else { None }
    }
}
