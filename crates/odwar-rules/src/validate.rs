//! Checks whether a set-up is a position.

use crate::options::Kingless;
use crate::{Piece, Role, Seat, Setup, SetupError, Side};

impl Setup {
    /// Every reason why this set-up is not a position.
    ///
    /// A seat has at most the number of pieces that it starts with, and at most one royal piece
    /// and one Chief. In a two-player game each side has its royal piece, except that the side to
    /// move may have just lost its Princess. In a game with check, no pawn is on its own first
    /// rank, and only the side to move may be in check.
    ///
    /// ```
    /// use odwar_rules::Setup;
    ///
    /// let setup = Setup::from_fen("chaturanga".parse()?, "8/8/8/8/8/8/8/KP6 w")?;
    /// let messages: Vec<String> = setup.find_errors().iter().map(|error| error.to_string()).collect();
    /// assert_eq!(messages, ["the Padati on b1 stands on its own first rank", "Black has no Raja"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find_errors(&self) -> Vec<SetupError> {
        let seats = self.rules().seats();
        if !seats.contains(&self.turn) {
            return vec![SetupError::NoSuchSeat { seat: self.turn }];
        }
        let errors = seats.iter().flat_map(|&seat| self.find_seat_errors(seat));
        errors.chain(self.find_check_error()).chain(self.find_kings_taken_error()).collect()
    }

    fn find_seat_errors(&self, seat: Seat) -> Vec<SetupError> {
        let variant = self.rules().variant();
        let mut errors = Vec::new();

        let count = self.pieces().filter(|placed| placed.piece.seat == seat).count();
        // The start position fills two ranks at each of two edges.
        let limit = 4 * usize::from(variant.board_size()) / variant.seats().len();
        if count > limit {
            errors.push(SetupError::TooManyPieces { variant, seat, count, limit });
        }

        let royal = Piece::new(seat, variant.royal_kind());
        if !self.has_royal(seat) {
            let was_just_captured = !variant.capabilities().check
                && seat == self.turn
                && self.has_royal((!royal.side()).seat());
            match self.get_piece_rules(royal).kingless {
                None if !was_just_captured => errors.push(SetupError::Missing { piece: royal }),
                Some(Kingless::Removed) if count > 0 => {
                    errors.push(SetupError::PiecesWithoutKing { piece: royal })
                }
                _ => {}
            }
        }

        for &kind in variant.piece_kinds().iter().rev() {
            let piece = Piece::new(seat, kind);
            if matches!(kind.role(), Role::Royal | Role::Commander) {
                let squares: Vec<_> = self.find_squares(piece).collect();
                errors.extend(
                    (squares.len() > 1).then_some(SetupError::Duplicate { piece, squares }),
                );
            }
        }

        if variant.capabilities().check {
            let piece = Piece::new(seat, variant.pawn_kind());
            let first_rank = if seat == Seat::South { 0 } else { variant.board_size() - 1 };
            let squares = self.find_squares(piece).filter(|square| square.rank() == first_rank);
            errors.extend(squares.map(|square| SetupError::PawnOnFirstRank { piece, square }));
        }
        errors
    }

    fn find_check_error(&self) -> Option<SetupError> {
        let variant = self.rules().variant();
        let piece = Piece::new(!Side::from_seat(self.turn), variant.royal_kind());
        let squares: Vec<_> = self.find_squares(piece).collect();
        let ([square], true) = (&squares[..], variant.capabilities().check) else { return None };
        let attackers = self.attackers(*square, self.turn);
        (!attackers.is_empty()).then_some(SetupError::WaitingSideInCheck { piece, attackers })
    }

    fn find_kings_taken_error(&self) -> Option<SetupError> {
        let total: usize = self.kings_taken.iter().copied().map(usize::from).sum();
        let seats = self.rules().seats();
        let missing_count = || seats.iter().filter(|&&seat| !self.has_royal(seat)).count();
        let took_own_king = |&seat: &Seat| {
            usize::from(self.kings_taken[seat.index()]) + usize::from(!self.has_royal(seat))
                > missing_count()
        };
        (total > 0 && (total > missing_count() || seats.iter().any(took_own_king)))
            .then_some(SetupError::KingsTaken)
    }
}
