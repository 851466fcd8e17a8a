//! Makes moves on the four-seat board, without checking them.

use super::attacks::FAR_EDGES;
use super::{ChaturajiBoard, Kind};
use crate::board::Bitboard;
use crate::board::chaturanga::attacks::FILE_A;
use crate::options::{End, Kingless, PawnPromotion, Triumph};
use crate::{Reason, Roll, Scores, Seat};

/// The piece that starts on each file of an edge.
const FILE_KINDS: [Kind; 8] = {
    use Kind::{Boat, Elephant, Horse, King};
    [Boat, Horse, Elephant, King, King, Elephant, Horse, Boat]
};

impl ChaturajiBoard {
    /// Sets the unused dice to `roll`, and ends the turn if they move nothing.
    #[inline]
    pub fn make_roll(&mut self, roll: Roll) {
        self.dice = roll.0;
        if !self.has_moves(self.turn, self.movers()) {
            self.end_turn();
        }
    }

    pub fn make_move(&mut self, from: usize, to: usize) {
        let (seat, kind) = (self.turn, self.kind_at(from));
        let victims = self.victims(kind, from, to);
        for square in victims.squares() {
            self.capture(square);
        }
        self.armies[seat.index()] ^= 1 << from | 1 << to;
        self.kinds[kind as usize] ^= 1 << from;
        self.kinds[self.promotion(kind, to).unwrap_or(kind) as usize] |= 1 << to;
        if victims != 0 || kind == Kind::Pawn {
            self.quiet_turns = 0;
        }
        let [first, second] = self.dice;
        let unused_face = if kind.is_moved_by(first) { second } else { first };
        self.dice = [0; 2];
        if victims != 0 && self.end_if_decided() {
            return;
        }
        if unused_face == 0 { self.end_turn() } else { self.make_roll(Roll([unused_face, 0])) }
    }

    /// The squares of the pieces that a move captures.
    #[inline(always)]
    pub fn victims(&self, kind: Kind, from: usize, to: usize) -> u64 {
        let mut squares = 1 << to;
        if kind == Kind::Boat && self.options.triumph == Triumph::On {
            let boats = self.kinds[Kind::Boat as usize] & !(1 << from) | 1 << to;
            let corners = boats & boats >> 1 & boats >> 8 & boats >> 9 & !(FILE_A << 7);
            let blocks = corners.squares().map(|corner| 0x0303_u64 << corner);
            squares |=
                blocks.filter(|block| block >> to & 1 == 1).fold(0, |union, block| union | block);
        }
        squares & self.occupied() & !self.armies[self.turn.index()]
    }

    /// What a piece of the army to move becomes on a square, if it changes.
    #[inline(always)]
    pub fn promotion(&self, kind: Kind, to: usize) -> Option<Kind> {
        if kind != Kind::Pawn || FAR_EDGES[self.turn.index()] >> to & 1 == 0 {
            return None;
        }
        let file = if matches!(self.turn, Seat::South | Seat::North) { to % 8 } else { to / 8 };
        Some(FILE_KINDS[file]).filter(|&piece| match self.options.promotion {
            _ if piece == Kind::King => false,
            PawnPromotion::Lost => self.pieces(self.turn, piece) == 0,
            PawnPromotion::File => true,
            PawnPromotion::None => false,
        })
    }

    fn capture(&mut self, square: usize) {
        let Some(owner) = self.armies.into_iter().find(|army| army >> square & 1 == 1) else {
            // The piece's army was just removed with its king.
            return;
        };
        let (capturer, kind) = (self.turn.index(), self.kind_at(square));
        self.scores.0[capturer] += kind.points();
        self.kings_taken[capturer] += u8::from(kind == Kind::King);
        let takes_army = kind == Kind::King && self.options.kingless == Kingless::Removed;
        let removed = if takes_army { owner } else { 1 << square };
        self.armies.iter_mut().chain(&mut self.kinds).for_each(|set| *set &= !removed);
    }

    /// Tests the endings that a capture can cause. Returns whether the game is over.
    fn end_if_decided(&mut self) -> bool {
        let has_three_kings =
            |seat: &Seat| self.kings_taken[seat.index()] == 3 && self.has_king(*seat);
        let kings = self.kinds[Kind::King as usize];
        if let Some(seat) = Seat::ALL.into_iter().find(has_three_kings) {
            let score = &mut self.scores.0[seat.index()];
            *score = Scores::THREE_KINGS.max(*score);
            self.ending = Some(Reason::ThreeKings);
        } else if self.options.end == End::LastKing && kings & kings.wrapping_sub(1) == 0 {
            self.ending = Some(Reason::LastKing);
        } else if self.armies.iter().filter(|&&army| army != 0).count() <= 1 {
            self.ending = Some(Reason::LastArmy);
        }
        self.ending.is_some()
    }

    /// Gives the turn to the next army that can move.
    pub fn end_turn(&mut self) {
        self.dice = [0; 2];
        for _ in Seat::ALL {
            self.turn = self.turn.next();
            self.round += u32::from(self.turn == Seat::South);
            self.quiet_turns += 1;
            if self.quiet_turns >= self.quiet_turn_limit() {
                self.ending = Some(Reason::QuietLimit);
                return;
            }
            if self.can_move(self.turn) {
                return;
            }
        }
        self.ending = Some(Reason::NoMoves);
    }

    /// Applies to a new board the endings and the skipped turns that play would have applied.
    pub(crate) fn normalize(&mut self) {
        let unused_dice = std::mem::take(&mut self.dice);
        if self.end_if_decided() {
            return;
        }
        if self.quiet_turns >= self.quiet_turn_limit() {
            self.ending = Some(Reason::QuietLimit);
        } else if !Seat::ALL.into_iter().any(|seat| self.can_move(seat)) {
            self.ending = Some(Reason::NoMoves);
        } else if !self.can_move(self.turn) {
            self.end_turn();
        } else if unused_dice != [0; 2] {
            self.make_roll(Roll(unused_dice));
        }
    }
}
