//! Jetan's legal moves and threats.

use super::geometry::{LINES, NOT_EAST_EDGE, NOT_WEST_EDGE};
use super::{JetanBoard, PANTHAN, PRINCESS};
use crate::Side;
use crate::board::{Bitboard, Board, MoveSink};
use crate::options::{Escape, PanthanWalk, PrincessRule};

/// Repeats its body for each kind between the Panthan and the Princess. Unrolled, each kind has
/// its own branches, which the processor then predicts perfectly.
#[macro_export]
macro_rules! for_each_officer {
    ($kind:ident => $body:block) => {
        $crate::for_each_officer!($kind => $body; WARRIOR PADWAR THOAT DWAR FLIER CHIEF)
    };
    ($kind:ident => $body:block; $($name:ident)*) => {{
        $({
            let $kind = $crate::board::jetan::$name;
            $body
        })*
    }};
}

impl JetanBoard {
    /// The legal moves of every piece but the Princess that end within `targets`.
    #[inline(always)]
    pub fn generate_army(&self, targets: u128, sink: &mut impl MoveSink<u128>) {
        let (us, occupied) = (self.side_to_move, self.occupied());
        let targets = targets & !self.army(us);

        let panthans = self.pieces(us, PANTHAN);
        let (west, east) = ((panthans & NOT_WEST_EDGE) >> 1, (panthans & NOT_EAST_EDGE) << 1);
        let forward = if us == Side::South { 10 } else { -10 };
        sink.add_pawn_moves(forward, advance(us, panthans) & targets);
        sink.add_pawn_moves(forward - 1, advance(us, west) & targets);
        sink.add_pawn_moves(forward + 1, advance(us, east) & targets);
        sink.add_pawn_moves(-1, west & targets);
        sink.add_pawn_moves(1, east & targets);
        if self.options.panthan == PanthanWalk::Seven {
            sink.add_pawn_moves(-forward - 1, advance(!us, west) & targets);
            sink.add_pawn_moves(-forward + 1, advance(!us, east) & targets);
        }

        for_each_officer!(kind => {
            for from in self.pieces(us, kind).squares() {
                sink.add_piece_moves(from, self.walk(us, kind).reach(from, occupied) & targets);
            }
        });
    }

    /// The squares that a side's Panthans reach.
    #[inline(always)]
    pub fn panthan_reach(&self, side: Side) -> u128 {
        let panthans = self.pieces(side, PANTHAN);
        let sideways = (panthans & NOT_WEST_EDGE) >> 1 | (panthans & NOT_EAST_EDGE) << 1;
        let five = sideways | advance(side, sideways | panthans);
        if self.options.panthan == PanthanWalk::Seven {
            five | advance(!side, sideways)
        } else {
            five
        }
    }

    /// The ends of the Princess's ordinary moves, threatened or not.
    #[inline(always)]
    pub fn princess_walks(&self) -> u128 {
        let us = self.side_to_move;
        let fights = self.options.princess == PrincessRule::Fighting;
        let excluded = if fights { self.army(us) } else { self.occupied() };
        self.walk(us, PRINCESS).open_reach(self.pieces(us, PRINCESS).first()) & !excluded
    }

    /// The empty squares within range of the escape, threatened or not.
    #[inline(always)]
    pub fn escape_squares(&self) -> u128 {
        let us = self.side_to_move;
        let range = match self.options.escape {
            _ if !self.has_escape(us) => 0,
            Escape::Line => LINES[self.pieces(us, PRINCESS).first() % 128],
            _ => u128::ALL,
        };
        range & !self.occupied()
    }

    /// Those of her walks' ends and escape squares on which the rules let the Princess end her move.
    #[inline(always)]
    pub fn filter_safe(&self, squares: u128) -> u128 {
        let rule = self.options.princess;
        if !matches!(rule, PrincessRule::Guarded | PrincessRule::Frightened) || !squares.any() {
            return squares;
        }
        let threatened = self.threats_to_princess();
        if rule == PrincessRule::Frightened {
            return squares
                & !threatened
                & (self.frightened_reach(self.side_to_move, threatened) | self.escape_squares());
        }
        squares & !threatened
    }

    /// Whether every walk of the Princess to a square passes over a threatened one.
    #[cold]
    pub(super) fn is_blocked_by_threats(&self, to: usize) -> bool {
        !self.frightened_reach(self.side_to_move, self.threats_to_princess()).has(to)
    }

    /// The ends of a frightened Princess's walks. Threats block her just as pieces block the Chief.
    #[inline(always)]
    pub fn frightened_reach(&self, side: Side, threatened: u128) -> u128 {
        let from = self.pieces(side, PRINCESS).first();
        self.walks.princess_without_jump().reach(from, threatened)
    }

    /// No walk passes through its own last square, so one map serves every square she may pick.
    #[inline(always)]
    fn threats_to_princess(&self) -> u128 {
        let (us, them) = (self.side_to_move, !self.side_to_move);
        let occupied = self.occupied() ^ self.pieces(us, PRINCESS);
        let mut threatened = self.panthan_reach(them);
        for_each_officer!(kind => {
            for from in self.pieces(them, kind).squares() {
                threatened |= self.walk(them, kind).reach(from, occupied);
            }
        });
        threatened
    }
}

#[inline(always)]
fn advance(side: Side, squares: u128) -> u128 {
    if side == Side::South { squares << 10 & u128::ALL } else { squares >> 10 }
}
