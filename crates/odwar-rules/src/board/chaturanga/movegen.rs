//! Chaturanga's legal moves.

use super::attacks::{self, FILE_A, advance, between, cross};
use super::{ASHVA, ChaturangaBoard, GAJA, MANTRI, PADATI, RAJA, RATHA, SpecialRules};
use crate::Side;
use crate::board::{Bitboard, Board, MoveSink};

impl<S: SpecialRules> ChaturangaBoard<S> {
    /// The squares that a piece attacks.
    #[inline(always)]
    pub fn attacks(&self, side: Side, kind: usize, from: usize, occupied: u64) -> u64 {
        match kind {
            PADATI => attacks::padatis(side, u64::only(from)),
            MANTRI => attacks::mantri(from),
            GAJA => self.gaja_leaps[side.index()][from % 64],
            ASHVA => attacks::ashva(from),
            RATHA => attacks::ratha(from, occupied),
            _ => attacks::raja(from),
        }
    }

    /// The pieces of side `by` that attack a square.
    #[inline(always)]
    pub fn attackers(&self, square: usize, by: Side, occupied: u64) -> u64 {
        let mut found = 0;
        for kind in [PADATI, MANTRI, GAJA, ASHVA, RATHA, RAJA] {
            found |= self.attacks(!by, kind, square, occupied) & self.by_kind[kind];
        }
        found & self.army(by)
    }

    /// The pieces of the side to move that alone shield its Raja from a Ratha.
    #[inline(always)]
    fn find_pinned(&self, raja: usize) -> u64 {
        let mut pinned = 0;
        for ratha in (self.pieces(!self.side_to_move, RATHA) & cross(raja)).squares() {
            let shield = between(raja, ratha) & self.occupied();
            if !shield.rest().any() {
                pinned |= shield;
            }
        }
        pinned
    }

    /// Where a piece other than the Raja must land to evade the check, if there is one.
    #[inline(always)]
    fn evasion_targets(&self, raja: usize) -> u64 {
        match self.checkers {
            0 => u64::ALL,
            several if several.rest().any() => 0,
            ratha if (ratha & self.by_kind[RATHA]).any() => ratha | between(raja, ratha.first()),
            leaper => leaper,
        }
    }

    /// The legal moves that end within `targets`. It is quicker if given the squares that the
    /// enemy attacks.
    #[inline(always)]
    pub fn generate_legal(
        &self,
        targets: u64,
        attacked: Option<u64>,
        sink: &mut impl MoveSink<u64>,
    ) {
        let (us, occupied) = (self.side_to_move, self.occupied());
        let raja = self.raja(us);
        let targets = targets & !self.army(us);

        let mut steps = attacks::raja(raja) & targets & !attacked.unwrap_or(0);
        // A check may go on through the square that the Raja leaves.
        if attacked.is_none() || self.in_check() {
            for to in steps.squares() {
                let attacked = self.attackers(to, !us, occupied ^ u64::only(raja)).any();
                steps ^= u64::from(attacked) << to;
            }
        }
        sink.add_piece_moves(raja, steps);

        let (targets, pinned) = (targets & self.evasion_targets(raja), self.find_pinned(raja));
        let padatis = self.pieces(us, PADATI);
        // Pins run along ranks and files, so a pinned Padati may at most step along the Raja's file.
        let may_step = padatis & (!pinned | FILE_A << (raja % 8));
        let (may_capture, victims) = (advance(us, padatis & !pinned), self.army(!us) & targets);
        let forward = if us == Side::South { 8 } else { -8 };
        sink.add_pawn_moves(forward, advance(us, may_step) & !occupied & targets);
        sink.add_pawn_moves(forward - 1, attacks::west(may_capture) & victims);
        sink.add_pawn_moves(forward + 1, attacks::east(may_capture) & victims);

        for from in (self.pieces(us, MANTRI) & !pinned).squares() {
            sink.add_piece_moves(from, attacks::mantri(from) & targets);
        }
        for from in (self.pieces(us, ASHVA) & !pinned).squares() {
            sink.add_piece_moves(from, attacks::ashva(from) & targets);
        }
        for from in (self.pieces(us, GAJA) & !pinned).squares() {
            sink.add_piece_moves(from, self.attacks(us, GAJA, from, occupied) & targets);
        }
        for from in (self.pieces(us, RATHA) & !pinned).squares() {
            sink.add_piece_moves(from, attacks::ratha(from, occupied) & targets);
        }
        for from in (pinned & self.army(us) & (self.by_kind[GAJA] | self.by_kind[RATHA])).squares()
        {
            let reach = self.attacks(us, self.kinds[from].into(), from, occupied);
            sink.add_piece_moves(from, reach & targets & self.pin_line(raja, from));
        }
    }

    /// The squares from the Raja, through the pinned piece, up to and including the Ratha.
    /// A leap past either end would uncover the check.
    #[inline(always)]
    fn pin_line(&self, raja: usize, pinned: usize) -> u64 {
        let occupied = self.occupied();
        let through = attacks::ratha(raja, occupied ^ u64::only(pinned));
        through & attacks::ratha(pinned, occupied) & cross(raja) & cross(pinned)
    }

    #[inline(always)]
    pub(super) fn is_move_legal(&self, from: usize, to: usize) -> bool {
        let (us, occupied) = (self.side_to_move, self.occupied());
        let Some(kind) = self.kind_at(from).filter(|_| self.army(us).has(from)) else {
            return false;
        };
        let mut reach = self.attacks(us, kind, from, occupied) & !self.army(us);
        if kind == PADATI {
            reach = reach & occupied | advance(us, u64::only(from)) & !occupied;
        }
        let raja = if kind == RAJA { to } else { self.raja(us) };
        let after = occupied ^ u64::only(from) | u64::only(to);
        reach.has(to) && !(self.attackers(raja, !us, after) & !u64::only(to)).any()
    }
}
