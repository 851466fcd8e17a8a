//! The 8×8 two-player board: its state, making a move, and the endings.
//!
//! Every game on this board uses chaturanga's piece indices.

pub mod attacks;
mod movegen;

use self::attacks::Leaps;
use super::two_player::{Board, NO_KIND, shared_accessors};
use super::{Bitboard, MoveSink, PackedMove, zobrist};
use crate::definition::VariantOptions;
use crate::options::{BareKing, ChaturangaOptions, Promotion, Repetition, Stalemate};
use crate::variants::chaturanga;
use crate::{Outcome, Reason, Setup, Side, Variant};

pub const PADATI: usize = chaturanga::PADATI.index();
pub const MANTRI: usize = chaturanga::MANTRI.index();
pub const GAJA: usize = chaturanga::GAJA.index();
pub const ASHVA: usize = chaturanga::ASHVA.index();
pub const RATHA: usize = chaturanga::RATHA.index();
pub const RAJA: usize = chaturanga::RAJA.index();

/// The state and the rules that a game adds to the 8×8 board. The board is monomorphised over it,
/// so a game pays only for its own rules.
pub trait SpecialRules: Copy + Send + Sync {
    const VARIANT: Variant;
    /// The rank on which a pawn promotes, from 0 at its own edge.
    const PROMOTION_RANK: usize = 7;

    fn from_setup(setup: &Setup) -> Self;

    /// The inverse of [`SpecialRules::from_setup`].
    fn write_state(&self, _setup: &mut Setup) {}

    /// Returns the state after a move. `board` already has the pieces and the turn after it.
    #[inline(always)]
    fn update_state(
        board: &ChaturangaBoard<Self>,
        _victim: Option<usize>,
        _is_promotion: bool,
    ) -> Self {
        board.special
    }

    /// While a count is running, the plies until it draws the game.
    #[inline(always)]
    fn plies_left_in_count(&self) -> Option<u32> {
        None
    }
}

/// Chaturanga itself.
#[derive(Clone, Copy)]
pub struct NoSpecialRules;

impl SpecialRules for NoSpecialRules {
    const VARIANT: Variant = Variant::Chaturanga;

    fn from_setup(_setup: &Setup) -> Self {
        NoSpecialRules
    }
}

#[derive(Clone, Copy)]
pub struct ChaturangaBoard<S = NoSpecialRules> {
    by_side: [u64; 2],
    by_kind: [u64; 6],
    kinds: [u8; 64],
    key: u64,
    /// The pieces that give check to the side to move.
    checkers: u64,
    gaja_leaps: &'static [Leaps; 2],
    options: ChaturangaOptions,
    quiet_plies: u32,
    side_to_move: Side,
    pub(crate) special: S,
}

impl<S: SpecialRules> ChaturangaBoard<S> {
    /// `setup` must be valid.
    pub(crate) fn new(options: ChaturangaOptions, setup: &Setup) -> Self {
        let side_to_move = Side::from_seat(setup.turn);
        let mut board = ChaturangaBoard {
            by_side: [0; 2],
            by_kind: [0; 6],
            kinds: [NO_KIND; 64],
            key: if side_to_move == Side::North { zobrist::NORTH_TO_MOVE } else { 0 },
            checkers: 0,
            gaja_leaps: &attacks::GAJA[options.elephant as usize],
            options,
            quiet_plies: setup.quiet_plies,
            side_to_move,
            special: S::from_setup(setup),
        };
        for placed in setup.pieces() {
            let (kind, square) = (placed.piece.kind.index(), placed.square.index(8));
            board.toggle(placed.piece.side(), kind, square);
            board.kinds[square] = kind as u8;
        }
        board.update_checkers();
        board
    }

    /// The chaturanga options that this board plays by, whatever its game.
    #[inline(always)]
    pub fn options(&self) -> &ChaturangaOptions {
        &self.options
    }

    /// The square of a side's Raja.
    #[inline(always)]
    pub fn raja(&self, side: Side) -> usize {
        self.pieces(side, RAJA).first() % 64
    }

    /// What a Padati of this side would now become on the last rank of this file.
    #[inline(always)]
    pub fn promotion_on(&self, side: Side, file: usize) -> Option<usize> {
        if self.options.promotion == Promotion::Mantri {
            return Some(MANTRI);
        }
        // A start placement begins with the north's first rank and ends with the south's.
        let placement = self.options.start_placement().as_bytes();
        let index = if side == Side::South { file } else { placement.len() - 8 + file };
        let (kind, starts_with) = match placement[index].to_ascii_uppercase() {
            b'Q' => (MANTRI, 1),
            b'B' => (GAJA, 2),
            b'N' => (ASHVA, 2),
            b'R' => (RATHA, 2),
            _ => return None,
        };
        let lost = self.pieces(side, kind).count() < starts_with;
        (lost || self.options.promotion == Promotion::Square).then_some(kind)
    }

    #[inline(always)]
    fn toggle(&mut self, side: Side, kind: usize, square: usize) {
        self.by_side[side.index()] ^= u64::only(square);
        self.by_kind[kind] ^= u64::only(square);
        self.key ^= zobrist::piece(side, kind, square);
    }

    #[inline(always)]
    fn update_checkers(&mut self) {
        let us = self.side_to_move;
        self.checkers = self.attackers(self.raja(us), !us, self.occupied());
    }
}

impl<S: SpecialRules> Board for ChaturangaBoard<S> {
    type Set = u64;
    const VARIANT: Variant = S::VARIANT;

    shared_accessors!();

    fn write_state(&self, setup: &mut Setup) {
        self.special.write_state(setup);
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        self.checkers != 0
    }

    #[inline(always)]
    fn plies_left_in_count(&self) -> Option<u32> {
        self.special.plies_left_in_count()
    }

    #[inline(always)]
    fn generate(&self, targets: u64, sink: &mut impl MoveSink<u64>) {
        self.generate_legal(targets, None, sink);
    }

    #[inline(always)]
    fn is_legal(&self, mv: PackedMove) -> bool {
        self.is_move_legal(mv.from() % 64, mv.to() % 64)
    }

    #[inline(always)]
    fn promotion(&self, mv: PackedMove) -> Option<usize> {
        let is_in_zone = match (S::PROMOTION_RANK, self.side_to_move) {
            // A pawn never moves to its own first rank, so the side does not matter.
            (7, _) => !(8..56).contains(&mv.to()),
            (rank, Side::South) => mv.to() / 8 >= rank,
            (rank, Side::North) => mv.to() / 8 <= 7 - rank,
        };
        if is_in_zone && self.kind_at(mv.from() % 64) == Some(PADATI) {
            self.promotion_on(self.side_to_move, mv.to() % 8)
        } else {
            None
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: PackedMove) {
        let (us, from, to) = (self.side_to_move, mv.from() % 64, mv.to() % 64);
        let kind = usize::from(self.kinds[from]);
        let becomes = self.promotion(mv).unwrap_or(kind);
        self.quiet_plies = if kind == PADATI { 0 } else { self.quiet_plies.saturating_add(1) };
        let victim = self.kind_at(to);
        if let Some(victim) = victim {
            self.toggle(!us, victim, to);
            self.quiet_plies = 0;
        }
        self.toggle(us, kind, from);
        self.toggle(us, becomes, to);
        self.kinds[from] = NO_KIND;
        self.kinds[to] = becomes as u8;
        self.pass();
        self.update_checkers();
        self.special = S::update_state(self, victim, becomes != kind);
    }

    #[inline(always)]
    fn pass(&mut self) {
        self.side_to_move = !self.side_to_move;
        self.key ^= zobrist::NORTH_TO_MOVE;
    }

    #[inline(always)]
    fn immediate_outcome(&self) -> Option<Outcome> {
        let us = self.side_to_move;
        let (our_others, their_others) = (self.army(us).rest(), self.army(!us).rest());
        if our_others.any() == their_others.any() {
            return None;
        }
        let bare = if our_others.any() { !us } else { us };
        let loses = match self.options.bare_king {
            BareKing::Reply => bare != us || their_others.rest().any(),
            BareKing::Immediate => true,
            BareKing::Off => false,
        };
        loses.then_some(Outcome::win(!bare, Reason::BareKing))
    }

    #[inline(always)]
    fn outcome_without_moves(&self) -> Outcome {
        match self.options.stalemate {
            _ if self.in_check() => Outcome::win(!self.side_to_move, Reason::Checkmate),
            Stalemate::Loses => Outcome::win(!self.side_to_move, Reason::Stalemate),
            Stalemate::Wins => Outcome::win(self.side_to_move, Reason::Stalemate),
            Stalemate::Draw => Outcome::draw(Reason::Stalemate),
        }
    }

    #[inline(always)]
    fn material_draw(&self) -> Option<Reason> {
        if self.plies_left_in_count() == Some(0) {
            return Some(Reason::Counting);
        }
        (self.occupied() == self.by_kind[RAJA]).then_some(Reason::LoneKings)
    }
}
