//! The interface of the two-player boards.

use super::bitboard::Bitboard;
use super::packed::{MoveCount, MoveList, MoveSink, PackedMove};
use crate::{BoardKind, Move, Outcome, PieceKind, Reason, Setup, Side, Square, Variant};

/// A two-player board. Search and perft are generic over it.
pub trait Board: Copy + Send + Sync {
    type Set: Bitboard;
    const VARIANT: Variant;
    /// The number of files and of ranks.
    const WIDTH: usize = Self::VARIANT.board_size() as usize;
    const KIND: BoardKind = Self::VARIANT.board_kind();
    const PIECE_KIND_COUNT: usize = Self::VARIANT.piece_kinds().len();

    fn side_to_move(&self) -> Side;
    /// The Zobrist key of the pieces, the side to move and the escapes.
    fn key(&self) -> u64;
    /// The plies since the last capture or resetting pawn move.
    fn quiet_plies(&self) -> u32;
    /// The squares of one side's pieces.
    fn army(&self, side: Side) -> Self::Set;
    /// The squares of one kind of piece, on both sides.
    fn of_kind(&self, kind: usize) -> Self::Set;
    /// The kind of piece on a square.
    fn kind_at(&self, square: usize) -> Option<usize>;

    /// Adds the legal moves that end within `targets` to `sink`, ignoring any ending.
    fn generate(&self, targets: Self::Set, sink: &mut impl MoveSink<Self::Set>);
    /// Whether `generate` would give this move. It may be any two squares of the board.
    fn is_legal(&self, mv: PackedMove) -> bool;
    /// What a legal move promotes to.
    fn promotion(&self, mv: PackedMove) -> Option<usize>;
    /// Makes a legal move.
    fn play(&mut self, mv: PackedMove);
    /// Passes the turn, for the search's null move.
    fn pass(&mut self);

    /// The endings that are tested before move generation.
    fn immediate_outcome(&self) -> Option<Outcome>;
    /// The ending if the side to move has no move.
    fn outcome_without_moves(&self) -> Outcome;
    /// The draws that depend on the material: the countdown, a count and lone kings.
    fn material_draw(&self) -> Option<Reason>;
    /// Whether a third repetition draws.
    fn repetition_draws(&self) -> bool;
    /// The quiet plies that end the game, if any number does.
    fn quiet_limit(&self) -> Option<u32>;

    /// Copies the state that only this board's game has into `setup`.
    fn write_state(&self, setup: &mut Setup);

    /// Whether the side to move is in check, in a game that has check.
    #[inline(always)]
    fn in_check(&self) -> bool {
        false
    }

    /// While a count is running, the plies until it draws the game.
    #[inline(always)]
    fn plies_left_in_count(&self) -> Option<u32> {
        None
    }

    /// The ending if the quiet limit were reached with these pieces.
    #[inline(always)]
    fn outcome_at_quiet_limit(&self) -> Outcome {
        Outcome::draw(Reason::QuietLimit)
    }

    /// The squares of all pieces.
    #[inline(always)]
    fn occupied(&self) -> Self::Set {
        self.army(Side::South) | self.army(Side::North)
    }

    /// The squares of one side's pieces of one kind.
    #[inline(always)]
    fn pieces(&self, side: Side, kind: usize) -> Self::Set {
        self.army(side) & self.of_kind(kind)
    }

    /// The legal moves, ignoring any ending.
    #[inline(always)]
    fn moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate(Self::Set::ALL, &mut moves);
        moves
    }

    /// The number of [`Board::moves`].
    #[inline(always)]
    fn count_moves(&self) -> u32 {
        let mut count = MoveCount(0);
        self.generate(Self::Set::ALL, &mut count);
        count.0
    }

    /// Whether there are any [`Board::moves`].
    #[inline(always)]
    fn has_move(&self) -> bool {
        self.count_moves() > 0
    }

    /// How the game has ended here, if it has. `repeated` says that this is the third occurrence.
    fn outcome(&self, repeated: bool) -> Option<Outcome> {
        let is_at_quiet_limit = self.quiet_limit().is_some_and(|limit| self.quiet_plies() >= limit);
        self.immediate_outcome()
            .or_else(|| (!self.has_move()).then(|| self.outcome_without_moves()))
            .or_else(|| self.material_draw().map(Outcome::draw))
            .or((repeated && self.repetition_draws()).then_some(Outcome::draw(Reason::Repetition)))
            .or_else(|| is_at_quiet_limit.then(|| self.outcome_at_quiet_limit()))
    }

    /// Returns `None` unless `mv` joins two different squares of this board.
    fn pack(&self, mv: Move) -> Option<PackedMove> {
        let (from, to) = mv.squares()?;
        (Self::KIND.has_square(from) && Self::KIND.has_square(to) && from != to)
            .then(|| PackedMove::new(from.index(Self::WIDTH), to.index(Self::WIDTH)))
    }

    /// `mv` must be legal.
    fn unpack(&self, mv: PackedMove) -> Move {
        Move::Normal {
            from: Square::from_index(mv.from(), Self::WIDTH),
            to: Square::from_index(mv.to(), Self::WIDTH),
            promotion: self.promotion(mv).map(|kind| PieceKind::new(Self::VARIANT, kind)),
        }
    }
}

/// Marks an empty square in a board's list of kinds by square.
pub(super) const NO_KIND: u8 = 8;

/// The methods of [`Board`] that read the fields which both boards have.
macro_rules! shared_accessors {
    () => {
        #[inline(always)]
        fn side_to_move(&self) -> Side {
            self.side_to_move
        }

        #[inline(always)]
        fn key(&self) -> u64 {
            self.key
        }

        #[inline(always)]
        fn quiet_plies(&self) -> u32 {
            self.quiet_plies
        }

        #[inline(always)]
        fn army(&self, side: Side) -> Self::Set {
            self.by_side[side.index()]
        }

        #[inline(always)]
        fn of_kind(&self, kind: usize) -> Self::Set {
            self.by_kind[kind]
        }

        #[inline(always)]
        fn kind_at(&self, square: usize) -> Option<usize> {
            let kind = self.kinds[square];
            if kind < NO_KIND { Some(kind.into()) } else { None }
        }

        #[inline(always)]
        fn repetition_draws(&self) -> bool {
            self.options.repetition == Repetition::On
        }

        #[inline(always)]
        fn quiet_limit(&self) -> Option<u32> {
            self.options.quiet_limit.map(|moves| 2 * u32::from(moves))
        }
    };
}
pub(super) use shared_accessors;
