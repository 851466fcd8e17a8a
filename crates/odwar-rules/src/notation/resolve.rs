//! Finds the legal move that a text names, or the most specific reason why there is none.

use super::parse::{ESCAPE_MARK, Origin, parse_special_move};
use super::{MoveError, MoveErrorKind, MoveText, RankNumbering};
use crate::text_format::normalize;
use crate::{IllegalMove, Move, Notation, PieceKind, Position, Role, Square};

impl MoveText {
    /// Returns the one legal move that matches this text.
    pub fn resolve(&self, position: &Position) -> Result<Move, MoveErrorKind> {
        let error = match self.resolve_origin(position, self.origin) {
            Err(error) if !matches!(error, MoveErrorKind::Ambiguous { .. }) => error,
            result => return result,
        };
        match (self.fallback, self.origin) {
            (Some(fallback), _) => self.resolve_origin(position, fallback),
            // With four seats, a lower-case letter that fits no pawn's file may name a piece.
            (None, Origin { letter: None, file: Some(file), rank: None })
                if !position.variant().is_two_player() =>
            {
                let letter = Some(char::from(b'A' + file));
                self.resolve_origin(position, Origin { letter, ..Origin::default() }).or(Err(error))
            }
            _ => Err(error),
        }
    }

    fn resolve_origin(&self, position: &Position, origin: Origin) -> Result<Move, MoveErrorKind> {
        let variant = position.variant();
        let parse_kind = |letter| {
            PieceKind::from_any_letter(variant, letter)
                .ok_or(MoveErrorKind::UnknownPiece { letter })
        };
        let named = origin.letter.map(parse_kind).transpose()?;
        let is_promotion = |&letter: &char| letter != ESCAPE_MARK || !variant.capabilities().escape;
        let promotion = self.promotion.filter(is_promotion).map(parse_kind).transpose()?;

        let from = match (origin.square(), named) {
            (Some(square), Some(named)) => match position.piece_at(square) {
                Some(piece) if piece.kind != named => {
                    return Err(MoveErrorKind::WrongPiece { named, found: piece.kind, square });
                }
                _ => square,
            },
            (Some(square), None) => square,
            (None, _) => self.find_mover(position, origin, named.unwrap_or(variant.pawn_kind()))?,
        };
        Ok(position.check_move(Move::Normal { from, to: self.to, promotion })?)
    }

    /// Whether this text may refer to the piece on `from`.
    fn could_refer_to(&self, position: &Position, from: Square) -> bool {
        let variant = position.variant();
        let matches_origin = |origin @ Origin { letter, file, rank }| {
            let named = letter.map(|letter| PieceKind::from_any_letter(variant, letter));
            let kind = position.piece_at(from).map(|piece| piece.kind);
            match origin.square() {
                // An empty origin square may itself be the typing error.
                Some(square) => {
                    (square == from || position.piece_at(square).is_none())
                        && named.is_none_or(|named| named == kind)
                }
                None => {
                    let file = file.or(letter.is_none().then_some(self.to.file()));
                    named.unwrap_or(Some(variant.pawn_kind())) == kind
                        && file.is_none_or(|file| from.file() == file)
                        && rank.is_none_or(|rank| from.rank() == rank)
                }
            }
        };
        matches_origin(self.origin) || self.fallback.is_some_and(matches_origin)
    }

    /// The square of the piece that the text refers to, even if its move is illegal.
    fn find_mover(
        &self,
        position: &Position,
        origin: Origin,
        kind: PieceKind,
    ) -> Result<Square, MoveErrorKind> {
        if let Some(outcome) = position.outcome() {
            return Err(IllegalMove::GameOver { outcome }.into());
        }
        // In SAN, a pawn that captures names its file.
        let is_san_pawn =
            kind.role() == Role::Pawn && position.variant().notation() == Notation::San;
        let file = origin.file.or(is_san_pawn.then_some(self.to.file()));
        let list_candidates = || {
            position.find_movers(kind).filter(move |from| {
                file.is_none_or(|file| from.file() == file)
                    && origin.rank.is_none_or(|rank| from.rank() == rank)
            })
        };
        let complete = |from| position.complete_move(Move::new(from, self.to));
        let mut legal = list_candidates().filter(|&from| complete(from).is_some());
        match (legal.next(), legal.next()) {
            (Some(only), None) => Ok(only),
            (Some(_), Some(_)) => Err(MoveErrorKind::Ambiguous {
                moves: list_candidates().filter_map(complete).collect(),
            }),
            _ => list_candidates()
                .find(|&from| {
                    !matches!(
                        position.check_move(Move::new(from, self.to)),
                        Err(IllegalMove::OutOfReach { .. })
                    )
                })
                .ok_or(MoveErrorKind::NoneReaches { piece: kind, to: self.to }),
        }
    }
}

impl Position {
    /// Returns the legal move that `text` names: anything that [`MoveText`] parses, with ranks from
    /// 1, or a roll as `31` or `S:31`, or `pass`.
    ///
    /// ```
    /// use odwar_rules::Position;
    ///
    /// let position = Position::start("shatranj".parse()?);
    /// assert_eq!(position.parse_move("Nf3")?, position.parse_move("G1-F3")?);
    ///
    /// let error = position.parse_move("e2e4").unwrap_err();
    /// assert_eq!(error.suggestion.as_deref(), Some("e2e3"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let build_error = |kind| MoveError::new(text, kind).with_piece_names(self.rules());
        if self.variant().capabilities().dice
            && let Some((seat, mv)) = parse_special_move(text)
        {
            let (legal, turn) =
                (self.check_move(mv).map_err(|cause| build_error(cause.into()))?, self.turn());
            return if seat.is_none_or(|seat| seat == turn) {
                Ok(legal)
            } else {
                Err(build_error(MoveErrorKind::WrongSeat { turn }))
            };
        }
        let parsed = MoveText::parse(text, RankNumbering::FromOne).ok();
        parsed.map_or(Err(MoveErrorKind::Malformed), |parsed| parsed.resolve(self)).map_err(
            |kind| {
                let mut error = build_error(kind);
                error.suggestion = self.suggest_move(&error, parsed);
                error
            },
        )
    }

    /// Of the same piece's legal moves whose text is within one edit, the one that ends nearest.
    fn suggest_move(&self, error: &MoveError, parsed: Option<MoveText>) -> Option<String> {
        let simplify =
            |text: &str| normalize(text).to_lowercase().replace(['-', 'x', '+', '#', ' '], "");
        let typed = simplify(&error.text);
        if typed.len() > 16 || matches!(error.kind, MoveErrorKind::Ambiguous { .. }) {
            return None;
        }
        let is_close = |text: &String| {
            let text = simplify(text);
            // In malformed text, only the first letter indicates the piece.
            strsim::damerau_levenshtein(&typed, &text) <= 1
                && (parsed.is_some() || typed.chars().next() == text.chars().next())
        };
        let mut moves = self.legal_moves();
        // The escape can be used only once, so it is never suggested.
        moves.retain(|&mv| mv.squares().is_some() && !self.is_escape(mv));
        if let Some(text @ MoveText { to, .. }) = parsed {
            moves.retain(|mv| mv.from().is_some_and(|from| text.could_refer_to(self, from)));
            moves.sort_by_key(|mv| {
                mv.to().map(|end| {
                    (
                        to.distance(end),
                        to.file().abs_diff(end.file()),
                        to.rank().abs_diff(end.rank()),
                    )
                })
            });
        }
        moves.into_iter().flat_map(|mv| [mv.to_string(), self.notate(mv)]).find(is_close)
    }
}
