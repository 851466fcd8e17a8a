//! Makruk's count, which starts automatically as in Fairy-Stockfish.

use super::{BIA, KHON, MA, PROMOTION_RANK, RUEA};
use crate::board::{Bitboard, Board, ChaturangaBoard, SpecialRules};
use crate::{PieceKind, Setup, Side, Variant};

/// The game is drawn when `count` exceeds `limit`. Both are in plies.
#[derive(Clone, Copy)]
pub struct Counting {
    limit: Option<u32>,
    count: u32,
}

impl SpecialRules for Counting {
    const VARIANT: Variant = Variant::Makruk;
    const PROMOTION_RANK: usize = PROMOTION_RANK as usize - 1;

    fn from_setup(setup: &Setup) -> Counting {
        Counting { limit: setup.count_limit, count: setup.quiet_plies }
    }

    fn write_state(&self, setup: &mut Setup) {
        if self.limit.is_some() {
            (setup.count_limit, setup.quiet_plies) = (self.limit, self.count);
        }
    }

    #[inline(always)]
    fn update_state(
        board: &ChaturangaBoard<Self>,
        victim: Option<usize>,
        is_promotion: bool,
    ) -> Counting {
        let mut state = Counting { count: board.special.count.saturating_add(1), ..board.special };
        if board.of_kind(BIA.index()).any() {
            return state;
        }
        let (side, piece_count) = (board.side_to_move(), board.occupied().count());
        if victim == Some(BIA.index()) && is_lone_king(board, !side) {
            state = Counting { limit: get_limit(board, !side), count: 2 * piece_count - 1 };
        }
        let is_alone = is_lone_king(board, side);
        let restarts = state.limit.is_none() || is_alone && (victim.is_some() || is_promotion);
        match get_limit(board, side).filter(|_| restarts) {
            None => state,
            limit => Counting { limit, count: if is_alone { 2 * piece_count } else { 0 } },
        }
    }

    #[inline(always)]
    fn plies_left_in_count(&self) -> Option<u32> {
        self.limit.map(|limit| limit.saturating_add(1).saturating_sub(self.count))
    }
}

#[inline(always)]
fn is_lone_king(board: &impl Board, side: Side) -> bool {
    board.army(side).count() == 1
}

/// The limit in plies that `side` may count to, in a position without pawns.
#[inline(always)]
fn get_limit(board: &impl Board, side: Side) -> Option<u32> {
    let count = |kind: PieceKind| board.pieces(!side, kind.index()).count();
    let moves = match (count(RUEA), count(KHON), count(MA)) {
        _ if is_lone_king(board, !side) => return None,
        _ if !is_lone_king(board, side) => 64,
        (2.., _, _) => 8,
        (1, _, _) => 16,
        (_, 2.., _) => 22,
        (_, _, 2..) => 32,
        (_, 1, _) => 44,
        _ => 64,
    };
    Some(2 * moves)
}
