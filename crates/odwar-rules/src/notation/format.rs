//! Formats moves for people.

use crate::{Move, Notation, PieceKind, Position, Reason, Role, Square};

impl Position {
    /// Formats a legal move as a game record has it, and any other move as its code.
    ///
    /// The game's [`Notation`] applies. A pawn has no letter, the escape is marked `=E`, a roll is
    /// written with its seat, as in `S:31`, and a null move is `--`.
    pub fn notate(&self, mv: Move) -> String {
        let (from, to) = match mv {
            Move::Normal { from, to, .. } => (from, to),
            Move::Roll(roll) => {
                return format!("{}:{roll}", self.turn().letter().to_ascii_uppercase());
            }
            _ if self.is_null_move(mv) => return "--".to_owned(),
            Move::Pass | Move::Drop { .. } => return mv.to_string(),
        };
        let (Some(mv), Some(piece)) = (self.complete_move(mv), self.piece_at(from)) else {
            return mv.to_string();
        };
        let is_capture = !self.captures(mv).is_empty();
        let mut text =
            String::from_iter((piece.kind.role() != Role::Pawn).then(|| piece.kind.letter()));
        match self.variant().notation() {
            Notation::LongAlgebraic => {
                text += &format!("{from}{}{to}", if is_capture { 'x' } else { '-' })
            }
            Notation::San => {
                text += &self.format_san_origin(piece.kind, from, to, is_capture);
                text.extend(is_capture.then_some('x'));
                text += &to.to_string();
            }
        }
        text += if self.is_escape(mv) { "=E" } else { "" };
        text.extend(self.promotion(mv).iter().flat_map(|kind| ['=', kind.letter()]));
        text.extend(self.find_check_mark(mv));
        text
    }

    /// The shortest part of `from` that distinguishes the move from the others to `to`.
    fn format_san_origin(
        &self,
        kind: PieceKind,
        from: Square,
        to: Square,
        is_capture: bool,
    ) -> String {
        let is_alternative = |&other: &Square| other != from && self.is_legal(Move::new(other, to));
        let alternatives: Vec<_> = self.find_movers(kind).filter(is_alternative).collect();
        if alternatives.is_empty() && !(kind.role() == Role::Pawn && is_capture) {
            String::new()
        } else if alternatives.iter().all(|other| other.file() != from.file()) {
            from.file_letter().to_string()
        } else if alternatives.iter().all(|other| other.rank() != from.rank()) {
            (from.rank() + 1).to_string()
        } else {
            from.to_string()
        }
    }

    fn find_check_mark(&self, mv: Move) -> Option<char> {
        let after = self.variant().capabilities().check.then(|| self.after(mv))?.ok()?;
        let is_checkmate =
            after.outcome().is_some_and(|outcome| outcome.reason == Reason::Checkmate);
        after.is_check().then_some(if is_checkmate { '#' } else { '+' })
    }
}
