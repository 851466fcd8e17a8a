//! The Jetan board: its state, making a move, and the endings.

pub mod geometry;
mod movegen;
mod walk;
mod walks;

pub use self::walk::Walk;
use self::walks::Walks;
use super::two_player::{Board, NO_KIND, shared_accessors};
use super::{Bitboard, MoveSink, PackedMove, zobrist};
use crate::options::Repetition;
use crate::options::{Baring, ChiefLoss, Countdown, JetanOptions, PrincessRule, QuietResult};
use crate::variants::jetan::{self, PIECE_VALUES};
use crate::{Outcome, PieceKind, Reason, Setup, Side, Variant};

pub const PANTHAN: usize = jetan::PANTHAN.index();
pub const WARRIOR: usize = jetan::WARRIOR.index();
pub const PADWAR: usize = jetan::PADWAR.index();
pub const THOAT: usize = jetan::THOAT.index();
pub const DWAR: usize = jetan::DWAR.index();
pub const FLIER: usize = jetan::FLIER.index();
pub const CHIEF: usize = jetan::CHIEF.index();
pub const PRINCESS: usize = jetan::PRINCESS.index();

/// The rank on which each side's Panthans promote.
pub const FAR_RANKS: [u128; 2] = [0x3ff << 90, 0x3ff];
/// The plies without a capture that end the countdown.
pub const COUNTDOWN_PLIES: u32 = 10;

/// A position of Jetan.
#[derive(Clone, Copy)]
pub struct JetanBoard {
    by_side: [u128; 2],
    by_kind: [u128; 8],
    kinds: [u8; 100],
    key: u64,
    walks: Walks,
    options: JetanOptions,
    quiet_plies: u32,
    side_to_move: Side,
    escapes: [bool; 2],
    /// The ending that the last capture caused.
    capture_ending: Option<Outcome>,
}

impl JetanBoard {
    /// `setup` must be valid.
    pub(crate) fn new(options: JetanOptions, setup: &Setup) -> JetanBoard {
        let mut board = JetanBoard {
            by_side: [0; 2],
            by_kind: [0; 8],
            kinds: [NO_KIND; 100],
            key: 0,
            walks: Walks::new(&options),
            options,
            quiet_plies: setup.quiet_plies,
            side_to_move: Side::from_seat(setup.turn),
            escapes: Side::ALL.map(|side| setup.has_escape(side)),
            capture_ending: None,
        };
        for placed in setup.pieces() {
            let (kind, square) = (placed.piece.kind.index(), placed.square.index(10));
            board.toggle(placed.piece.side(), kind, square);
            board.kinds[square] = kind as u8;
        }
        for side in Side::ALL.into_iter().filter(|&side| setup.has_escape(side)) {
            board.key ^= zobrist::ESCAPE[side.index()];
        }
        if board.side_to_move == Side::North {
            board.key ^= zobrist::NORTH_TO_MOVE;
        }
        if !board.pieces(board.side_to_move, PRINCESS).any() {
            board.capture_ending =
                Some(Outcome::win(!board.side_to_move, Reason::PrincessCaptured));
        }
        board
    }

    #[inline(always)]
    pub fn options(&self) -> &JetanOptions {
        &self.options
    }

    #[inline(always)]
    pub fn walk(&self, side: Side, kind: usize) -> &'static Walk {
        self.walks.get(side, kind)
    }

    /// Whether that side's Princess may still escape.
    #[inline(always)]
    pub fn has_escape(&self, side: Side) -> bool {
        self.escapes[side.index()]
    }

    /// Whether a legal move is the escape.
    #[inline(always)]
    pub fn is_escape(&self, mv: PackedMove) -> bool {
        self.kind_at(mv.from()) == Some(PRINCESS)
            && (!self.walk(self.side_to_move, PRINCESS).open_reach(mv.from()).has(mv.to())
                || self.options.princess == PrincessRule::Frightened
                    && self.is_blocked_by_threats(mv.to()))
    }

    /// What a Panthan becomes on the far rank.
    #[inline(always)]
    pub fn promotes_to(&self) -> Option<usize> {
        self.options.panthan_promotion.piece().map(PieceKind::index)
    }

    /// A side's pieces other than the Chief and the Princess. Without any, it is bare.
    #[inline(always)]
    pub fn troops(&self, side: Side) -> u128 {
        self.army(side) & !(self.by_kind[CHIEF] | self.by_kind[PRINCESS])
    }

    /// The sum of Handscomb's values of a side's pieces.
    #[inline(always)]
    pub fn army_value(&self, side: Side) -> u32 {
        (0..8).map(|kind| self.pieces(side, kind).count() * u32::from(PIECE_VALUES[kind])).sum()
    }

    /// The loss of a side that is bare while the other is not.
    fn baring_outcome(&self) -> Option<Outcome> {
        let us = self.side_to_move;
        let (ours, theirs) = (self.troops(us), self.troops(!us));
        let bare = if ours.any() { !us } else { us };
        let may_reply = self.options.baring == Baring::Reply && bare == us && !theirs.rest().any();
        (ours.any() != theirs.any() && !may_reply).then_some(Outcome::win(!bare, Reason::Bared))
    }

    /// Whether the sides are few and equal enough for the countdown.
    #[inline(always)]
    pub fn countdown_runs(&self) -> bool {
        if self.by_side[0].count() > 3 || self.by_side[1].count() > 3 {
            return false;
        }
        let total = |side: Side, get_value: fn(usize) -> u32| -> u32 {
            self.army(side).squares().map(|square| get_value(self.kinds[square].into())).sum()
        };
        let equal = |get_value| total(Side::South, get_value) == total(Side::North, get_value);
        match self.options.countdown {
            Countdown::SameValue => equal(|kind| PIECE_VALUES[kind].into()),
            // Two bits count up to three pieces of a kind.
            Countdown::SamePieces => equal(|kind| 1 << (2 * kind)),
            Countdown::Off => false,
        }
    }

    #[inline(always)]
    fn toggle(&mut self, side: Side, kind: usize, square: usize) {
        self.by_side[side.index()] ^= u128::only(square);
        self.by_kind[kind % 8] ^= u128::only(square);
        self.key ^= zobrist::piece(side, kind, square);
    }

    /// The ending, if any, when the side to move captures with these kinds of piece.
    #[inline(always)]
    pub fn capture_outcome(&self, capturer: usize, victim: usize) -> Option<Outcome> {
        let win = |reason| Some(Outcome::win(self.side_to_move, reason));
        match (victim, self.options.chief_loss) {
            (PRINCESS, _) => win(Reason::PrincessCaptured),
            (CHIEF, _) if capturer == CHIEF => win(Reason::ChiefTakesChief),
            (CHIEF, ChiefLoss::Draw) => Some(Outcome::draw(Reason::ChiefCaptured)),
            (CHIEF, ChiefLoss::Lose) => win(Reason::ChiefCaptured),
            _ => None,
        }
    }
}

impl Board for JetanBoard {
    type Set = u128;
    const VARIANT: Variant = Variant::Jetan;

    shared_accessors!();

    fn write_state(&self, setup: &mut Setup) {
        Side::ALL.into_iter().for_each(|side| setup.set_escape(side, self.has_escape(side)));
    }

    #[inline(always)]
    fn generate(&self, targets: u128, sink: &mut impl MoveSink<u128>) {
        self.generate_army(targets, sink);
        let from = self.pieces(self.side_to_move, PRINCESS).first();
        sink.add_piece_moves(
            from,
            self.filter_safe((self.princess_walks() | self.escape_squares()) & targets),
        );
    }

    #[inline(always)]
    fn has_move(&self) -> bool {
        let us = self.side_to_move;
        (self.panthan_reach(us) & !self.army(us)).any() || self.count_moves() > 0
    }

    #[inline(always)]
    fn is_legal(&self, mv: PackedMove) -> bool {
        let (us, to) = (self.side_to_move, u128::only(mv.to()));
        match self.kind_at(mv.from()) {
            _ if !self.army(us).has(mv.from()) => false,
            Some(PRINCESS) => {
                self.filter_safe((self.princess_walks() | self.escape_squares()) & to).any()
            }
            Some(kind) => {
                (self.walk(us, kind).reach(mv.from(), self.occupied()) & !self.army(us) & to).any()
            }
            None => false,
        }
    }

    #[inline(always)]
    fn promotion(&self, mv: PackedMove) -> Option<usize> {
        self.promotes_to().filter(|_| {
            self.kind_at(mv.from()) == Some(PANTHAN)
                && FAR_RANKS[self.side_to_move.index()].has(mv.to())
        })
    }

    #[inline(always)]
    fn play(&mut self, mv: PackedMove) {
        let (us, from, to) = (self.side_to_move, mv.from(), mv.to());
        let kind = usize::from(self.kinds[from]);
        let becomes = self.promotion(mv).unwrap_or(kind);
        if self.is_escape(mv) {
            self.escapes[us.index()] = false;
            self.key ^= zobrist::ESCAPE[us.index()];
        }
        self.quiet_plies = self.quiet_plies.saturating_add(1);
        if let Some(victim) = self.kind_at(to) {
            self.toggle(!us, victim, to);
            self.quiet_plies = 0;
            self.capture_ending = self.capture_outcome(kind, victim);
        }
        self.toggle(us, kind, from);
        self.toggle(us, becomes, to);
        self.kinds[from] = NO_KIND;
        self.kinds[to] = becomes as u8;
        self.pass();
    }

    #[inline(always)]
    fn pass(&mut self) {
        self.side_to_move = !self.side_to_move;
        self.key ^= zobrist::NORTH_TO_MOVE;
    }

    #[inline(always)]
    fn immediate_outcome(&self) -> Option<Outcome> {
        if self.options.baring == Baring::Off {
            self.capture_ending
        } else {
            self.capture_ending.or_else(|| self.baring_outcome())
        }
    }

    #[inline(always)]
    fn outcome_at_quiet_limit(&self) -> Outcome {
        let has_more_value = |&side: &Side| {
            self.options.quiet_result == QuietResult::Value
                && self.army_value(side) > self.army_value(!side)
        };
        Outcome {
            winner: Side::ALL.into_iter().find(has_more_value),
            ..Outcome::draw(Reason::QuietLimit)
        }
    }

    #[inline(always)]
    fn outcome_without_moves(&self) -> Outcome {
        Outcome::win(!self.side_to_move, Reason::NoMoves)
    }

    #[inline(always)]
    fn material_draw(&self) -> Option<Reason> {
        (self.quiet_plies >= COUNTDOWN_PLIES && self.countdown_runs()).then_some(Reason::Countdown)
    }
}
