//! Detects tactical motifs from the attacks between pieces.

use odwar_rules::{Move, Piece, PieceKind, Position, Role, Setup, Side, Square};

use crate::material::{PAWN_VALUE, get_piece_value};
use crate::tactics::MoveSquares;

/// A move, with the positions before and after it.
pub struct Ply {
    from: Square,
    to: Square,
    is_promotion: bool,
    side: Side,
    before: Setup,
    after: Setup,
    position_after: Position,
}

fn attacks(setup: &Setup, from: Square, target: Square) -> bool {
    let attackers = setup.piece_at(from).map(|piece| setup.attackers(target, piece.seat));
    attackers.into_iter().flatten().any(|attacker| attacker.square == from)
}

fn find_royal(setup: &Setup, side: Side) -> Option<Square> {
    let royal = Piece::new(side, setup.rules().variant().royal_kind());
    setup.pieces().find(|placed| placed.piece == royal).map(|placed| placed.square)
}

fn get_value_on(setup: &Setup, square: Square) -> i32 {
    setup.piece_at(square).map_or(0, |piece| get_piece_value(setup.rules(), piece.kind))
}

/// Whether the piece on `from` would gain by taking the one on `target`.
fn threatens(setup: &Setup, from: Square, target: Square) -> bool {
    let Some(victim) = setup.piece_at(target).filter(|_| attacks(setup, from, target)) else {
        return false;
    };
    victim.kind.role() == Role::Commander
        || get_value_on(setup, target) > get_value_on(setup, from)
        || setup.attackers(target, victim.seat).is_empty()
}

impl Ply {
    pub fn new(before: &Position, mv: Move, after: &Position) -> Ply {
        let side = before.side_to_move();
        Ply {
            from: mv.origin(),
            to: mv.destination(),
            is_promotion: mv.promotion().is_some(),
            side,
            before: before.to_setup(),
            after: after.to_setup(),
            position_after: after.clone(),
        }
    }

    fn get_captured_kind(&self) -> Option<PieceKind> {
        self.before.piece_at(self.to).map(|piece| piece.kind)
    }

    /// The enemies worth more than a pawn that the moved piece now threatens.
    fn list_targets(&self) -> Vec<Square> {
        let enemies = self.after.pieces().filter(|placed| placed.piece.side() != self.side);
        let officers =
            enemies.filter(|placed| get_value_on(&self.after, placed.square) > PAWN_VALUE);
        officers
            .map(|placed| placed.square)
            .filter(|&square| threatens(&self.after, self.to, square))
            .collect()
    }

    pub fn gives_check(&self) -> bool {
        self.position_after.attacked_royal(!self.side).is_some()
    }

    fn is_quiet(&self) -> bool {
        let royal = find_royal(&self.before, self.side);
        let was_in_check =
            royal.is_some_and(|royal| !self.before.attackers(royal, !self.side).is_empty());
        self.get_captured_kind().is_none()
            && !self.is_promotion
            && !was_in_check
            && !self.gives_check()
            && self.list_targets().is_empty()
    }

    pub fn takes_hanging_piece(&self) -> bool {
        get_value_on(&self.before, self.to) > PAWN_VALUE
            && self.after.attackers(self.to, !self.side).is_empty()
    }
}

/// One of the solver's moves, the reply, and the solver's next.
pub struct Combination<'a> {
    pub first: &'a Ply,
    reply: &'a Ply,
    next: &'a Ply,
}

impl<'a> Combination<'a> {
    pub fn new([first, reply, next]: &'a [Ply; 3]) -> Combination<'a> {
        Combination { first, reply, next }
    }

    /// The square, before the reply, of the piece that the next move captures.
    fn find_victim(&self) -> Option<Square> {
        let (reply, to) = (self.reply, self.next.to);
        self.next.get_captured_kind().map(|_| if reply.to == to { reply.from } else { to })
    }

    /// Whether the reply captures, and the capturer is then taken for at least as much.
    fn is_exchange(&self) -> bool {
        let square = self.reply.to;
        self.next.to == square
            && self.reply.get_captured_kind().is_some()
            && get_value_on(&self.reply.before, square) <= get_value_on(&self.next.before, square)
    }

    /// Whether the reply captures an offered piece. If the next move ends the game, only a capture of
    /// the moved piece counts.
    pub fn is_offer_accepted(&self) -> bool {
        let ends_game = self.next.position_after.outcome().is_some();
        self.reply.get_captured_kind().is_some()
            && !self.is_exchange()
            && (self.reply.to == self.first.to || !ends_game)
    }

    pub fn is_quiet(&self) -> bool {
        let Ply { to, after, .. } = self.first;
        self.first.is_quiet()
            && self.find_victim().is_none_or(|victim| !attacks(after, *to, victim))
    }

    pub fn is_fork(&self) -> bool {
        let (targets, square) = (self.first.list_targets(), self.first.to);
        targets.len() > 1
            && (self.next.from == square || self.is_exchange() && self.reply.to == square)
            && self.find_victim().is_some_and(|victim| targets.contains(&victim))
    }

    pub fn is_pin(&self) -> bool {
        let (setup, solver) = (&self.first.after, self.first.side);
        let (Some(victim), Some(royal)) = (self.find_victim(), find_royal(setup, !solver)) else {
            return false;
        };
        let mut without = setup.clone();
        without.remove(victim);
        victim != royal
            && !self.first.gives_check()
            && attacks(setup, self.next.from, victim)
            && !without.attackers(royal, solver).is_empty()
    }

    pub fn is_skewer(&self) -> bool {
        let (setup, from, to) = (&self.first.after, self.next.from, self.next.to);
        let piece = setup.piece_at(from).and_then(|piece| setup.rules().piece(piece.kind));
        from == self.first.to
            && piece.is_some_and(|piece| piece.movement.slides())
            && self.find_victim() == Some(to)
            && self.first.list_targets().contains(&self.reply.from)
            && !attacks(setup, from, to)
    }

    pub fn is_discovery(&self) -> bool {
        let Ply { to, side, before, after, .. } = self.first;
        let is_uncovered = |from: Square, target: Square| {
            from != *to && attacks(after, from, target) && !attacks(before, from, target)
        };
        let checks = find_royal(after, !*side).is_some_and(|royal| {
            after
                .attackers(royal, *side)
                .iter()
                .any(|attacker| is_uncovered(attacker.square, royal))
        });
        checks || self.find_victim().is_some_and(|victim| is_uncovered(self.next.from, victim))
    }

    /// The piece that is captured because it has no safe square.
    pub fn find_trapped_piece(&self) -> Option<PieceKind> {
        let (victim, kind) = (self.find_victim()?, self.next.get_captured_kind()?);
        let Ply { side, after: setup, position_after: position, .. } = self.first;
        let is_threatened = |setup: &Setup, square| {
            setup
                .attackers(square, *side)
                .iter()
                .any(|attacker| threatens(setup, attacker.square, square))
        };
        let retreats: Vec<Move> =
            position.legal_moves().into_iter().filter(|mv| mv.origin() == victim).collect();
        let is_unsafe = |retreat: &Move| {
            position
                .after(*retreat)
                .is_ok_and(|next| is_threatened(&next.to_setup(), retreat.destination()))
        };
        let is_trapped = get_piece_value(setup.rules(), kind) > PAWN_VALUE
            && kind.role() != Role::Royal
            && !self.first.gives_check()
            && !self.is_pin()
            && is_threatened(setup, victim)
            && retreats.iter().all(is_unsafe);
        is_trapped.then_some(kind)
    }

    pub fn removes_defender(&self) -> bool {
        let (before, target) = (&self.first.before, self.next.to);
        let (first, reply) = (self.first, self.reply);
        let is_taken =
            self.first.get_captured_kind().is_some() && attacks(before, first.to, target);
        let is_deflected = (reply.to == first.to || self.first.gives_check())
            && attacks(before, reply.from, target);
        let is_royal_target = self
            .next
            .get_captured_kind()
            .is_some_and(|kind| matches!(kind.role(), Role::Royal | Role::Commander));
        self.find_victim() == Some(target)
            && !is_royal_target
            && self.next.from != first.to
            && (is_taken || is_deflected)
            && self.next.after.attackers(target, !self.first.side).is_empty()
    }
}
