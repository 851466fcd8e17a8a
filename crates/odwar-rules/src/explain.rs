//! Determines why a move is illegal, by following its paths one at a time.

use crate::options::Escape;
use crate::walker::Walker;
use crate::{IllegalMove, Move, Movement, Piece, PlacedPiece, Setup, Square, Threats};

impl Setup {
    /// Checks `mv` without the fast board, ignoring any promotion that it names.
    pub(crate) fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        let (dice, turn) = (self.rules().dice(), self.turn);
        let must_roll = dice.is_some() && self.dice.is_none();
        match (mv, dice) {
            (Move::Roll(_), None) => Err(IllegalMove::NoDice),
            (Move::Roll(_), _) if !must_roll => Err(IllegalMove::MustMove { turn }),
            (Move::Roll(roll), Some(dice)) if dice.can_roll(roll) => Ok(()),
            (Move::Roll(_), Some(dice)) => {
                Err(IllegalMove::WrongDice { dice: dice.count, faces: dice.faces })
            }
            _ if must_roll => Err(IllegalMove::MustRoll { turn }),
            (Move::Pass, Some(dice)) if dice.may_pass => Ok(()),
            (Move::Pass, _) => Err(IllegalMove::NoPass),
            (Move::Drop { kind, .. }, _) => Err(IllegalMove::NotInHand { piece: kind }),
            (Move::Normal { from, to, .. }, _) => self.check_normal_move(from, to),
        }
    }

    fn check_normal_move(&self, from: Square, to: Square) -> Result<(), IllegalMove> {
        let variant = self.rules().variant();
        if let Some(square) = [from, to].into_iter().find(|&square| !variant.has_square(square)) {
            return Err(IllegalMove::OffBoard { square });
        }
        let piece = self.piece_at(from).ok_or(IllegalMove::EmptySquare { square: from })?;
        if piece.seat != self.turn {
            return Err(IllegalMove::OpponentsPiece { piece, square: from, turn: self.turn });
        }
        if let Some((dice, unused)) = self.rules().dice().zip(self.dice) {
            let (needs, left) = (dice.faces_for(piece.kind), unused.faces().to_vec());
            if !left.iter().any(|face| needs.contains(face)) {
                return Err(IllegalMove::WrongDie { piece: piece.kind, needs, left });
            }
        }
        self.check_path(piece, from, to)?;
        self.check_destination(piece, from, to)?;
        self.check_king_safety(piece, from, to)
    }

    fn check_path(&self, piece: Piece, from: Square, to: Square) -> Result<(), IllegalMove> {
        let obstacles =
            Walker::new(self, piece, from).list_obstacles(to).collect::<Option<Vec<_>>>();
        let Some(mut squares) = obstacles else { return Ok(()) };
        squares.sort_unstable_by_key(|square| (square.file(), square.rank()));
        squares.dedup();
        if squares.is_empty() {
            self.check_escape(piece, from, to)
        } else if self.get_piece_rules(piece).threats == Threats::Frightened {
            self.check_escape(piece, from, to).or(Err(IllegalMove::PrincessFrightened { squares }))
        } else {
            Err(IllegalMove::Blocked { piece, blockers: squares })
        }
    }

    /// Checks a move to a square that the ordinary move does not reach.
    pub(crate) fn check_escape(
        &self,
        piece: Piece,
        from: Square,
        to: Square,
    ) -> Result<(), IllegalMove> {
        let is_in_range = match self.get_piece_rules(piece).escape {
            Escape::Anywhere => true,
            Escape::Line => {
                from.is_orthogonal_to(to)
                    || from.file().abs_diff(to.file()) == from.rank().abs_diff(to.rank())
            }
            Escape::None => false,
        };
        if !is_in_range || from == to {
            return Err(IllegalMove::OutOfReach { piece, from, to });
        }
        if !self.has_escape(piece.seat) {
            return Err(IllegalMove::EscapeUsed { to });
        }
        match self.piece_at(to).filter(|other| other.seat != piece.seat) {
            Some(piece) => {
                Err(IllegalMove::EscapeCannotCapture { target: PlacedPiece { piece, square: to } })
            }
            None => Ok(()),
        }
    }

    /// Checks that a piece which reaches `to` may end its move there.
    pub(crate) fn check_destination(
        &self,
        piece: Piece,
        from: Square,
        to: Square,
    ) -> Result<(), IllegalMove> {
        let rules = self.get_piece_rules(piece);
        let (is_pawn, is_straight) = (rules.movement == Movement::Pawn, from.is_orthogonal_to(to));
        Err(match self.piece_at(to) {
            Some(_) if is_pawn && is_straight => IllegalMove::Blocked { piece, blockers: vec![to] },
            Some(other) if other.seat == piece.seat => {
                IllegalMove::OwnPiece { piece: other, square: to }
            }
            Some(enemy) if !rules.captures => IllegalMove::PrincessCannotCapture {
                target: PlacedPiece { piece: enemy, square: to },
            },
            None if is_pawn && !is_straight => IllegalMove::NothingToCapture { piece, to },
            _ if rules.threats == Threats::Ignored => return Ok(()),
            _ => match self.with_move(piece, from, to).attackers(to, !piece.side()) {
                attackers if attackers.is_empty() => return Ok(()),
                attackers if rules.threats == Threats::Check => {
                    IllegalMove::KingInCheck { piece, attackers }
                }
                attackers => IllegalMove::PrincessThreatened { attackers },
            },
        })
    }

    fn check_king_safety(&self, piece: Piece, from: Square, to: Square) -> Result<(), IllegalMove> {
        let variant = self.rules().variant();
        let (after, king) =
            (self.with_move(piece, from, to), Piece { kind: variant.royal_kind(), ..piece });
        let square = after.find_squares(king).next().filter(|_| variant.capabilities().check);
        match square.map(|square| after.attackers(square, !piece.side())) {
            Some(attackers) if !attackers.is_empty() => {
                Err(IllegalMove::KingInCheck { piece: king, attackers })
            }
            _ => Ok(()),
        }
    }

    fn with_move(&self, piece: Piece, from: Square, to: Square) -> Setup {
        let mut after = self.clone();
        after.remove(from);
        after.put_unchecked(to, piece);
        after
    }
}
