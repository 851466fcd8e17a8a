//! Compares a played move with the engine's best move.

use odwar_rules::{Game, IllegalMove, Move};
use odwar_search::{Engine, Level, Line, Request, Score, SearchControl};
use serde::{Deserialize, Serialize};

/// How bad a move is, by its loss of expected score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Judgement {
    /// At least 0.05; or less, but it misses a forced win or allows a forced loss, or the side
    /// that is behind loses 1.8 pawns more.
    Inaccuracy,
    /// At least 0.10, or the side that is behind loses 3.5 pawns more.
    Mistake,
    /// At least 0.15, or it allows a loss at once.
    Blunder,
}

impl Judgement {
    fn from_scores(best: Score, played: Score) -> Option<Judgement> {
        let changes_result = std::mem::discriminant(&best) != std::mem::discriminant(&played);
        let by_expectation = match best.expectation() - played.expectation() {
            0.15.. => Some(Judgement::Blunder),
            0.10.. => Some(Judgement::Mistake),
            0.05.. => Some(Judgement::Inaccuracy),
            0.0.. if changes_result => Some(Judgement::Inaccuracy),
            _ => None,
        };
        // The expected score is almost constant far behind, so material is compared too.
        let by_material = match (best, played) {
            (Score::Centi(best @ ..0), Score::Centi(played)) => match best - played {
                350.. => Some(Judgement::Mistake),
                180.. => Some(Judgement::Inaccuracy),
                _ => None,
            },
            (Score::Centi(_), Score::Loss { plies: ..=2 }) => Some(Judgement::Blunder),
            _ => None,
        };
        by_expectation.max(by_material)
    }
}

/// A played move and the engine's choice. Both scores are for the side that moves, and
/// count plies from before the move.
#[derive(Clone, Debug)]
pub struct MoveReview {
    /// The move that was played, and the best play after it.
    pub played: Line,
    /// The best line. It is `played` where the engine found nothing better.
    pub best: Line,
    /// `None` for a good move.
    pub judgement: Option<Judgement>,
}

/// Compares `mv` with the best move in the current position of `game`, and fails if it is illegal.
///
/// It searches once or twice within the depth or node limit of `limits`, at full strength and
/// without contempt. `control` has one clock for both searches, so a time limit is unsuitable. Where
/// a lost Chief draws the game, it scores as [`Request::advice`] does, so that losing a piece is a
/// mistake even if the draw remains available.
pub fn review_move(
    engine: &mut Engine,
    game: &Game,
    mv: Move,
    limits: &Request,
    control: &dyn SearchControl,
) -> Result<MoveReview, IllegalMove> {
    let mv = game.position().check_move(mv)?;
    let mut search = |only_moves, depth| {
        let (level, contempt, lines) = (Level::FULL, 0, 1);
        let limits = Request { avoid_chief_draw: true, ..limits.clone() };
        let request = Request { level, contempt, lines, only_moves, depth, ..limits };
        let mut report = engine.search(game, &request, control);
        (report.lines.swap_remove(0), report.depth)
    };
    let (mut best, depth) = search(Vec::new(), limits.depth);
    // The same depth makes the two scores comparable.
    let played = if best.moves[0] == mv { best.clone() } else { search(vec![mv], Some(depth)).0 };
    let judgement = Judgement::from_scores(best.score, played.score);
    if best.score.expectation() < played.score.expectation() {
        best = played.clone();
    }
    Ok(MoveReview { played, best, judgement })
}

#[cfg(test)]
mod tests {
    use odwar_rules::Position;
    use odwar_search::Stopwatch;

    use super::*;

    #[test]
    fn losing_a_piece_is_an_error_although_a_draw_is_available() {
        // Black can draw by giving up its own Chief, which does not justify losing a Flier.
        let fen = "wadfqcfdaw/tppppppppt/10/10/10/3F1C4/10/10/TPPPPPPPPT/WAD2Q1DAW w Ee - 0 9";
        let game = Game::from_position(Position::from_fen("jetan".parse().unwrap(), fen).unwrap());
        let (mv, limits) = ("d5a8".parse().unwrap(), Request::analysis().with_nodes(20_000));
        let review =
            review_move(&mut Engine::new(), &game, mv, &limits, &Stopwatch::start()).unwrap();
        assert!(review.judgement.is_some() && !review.best.ends_in_draw, "{review:?}");
    }

    #[test]
    fn judgement_depends_on_the_score_loss() {
        let (win, loss) = (Score::Win { plies: 3 }, Score::Loss { plies: 4 });
        for (best, played, expected) in [
            (Score::Centi(20), Score::Centi(0), None),
            (Score::Centi(20), Score::Centi(-50), Some(Judgement::Inaccuracy)),
            (Score::Centi(20), Score::Centi(-120), Some(Judgement::Mistake)),
            (Score::Centi(20), loss, Some(Judgement::Blunder)),
            (Score::Centi(2000), Score::Centi(1500), None),
            (win, Score::Centi(2000), Some(Judgement::Inaccuracy)),
            (win, Score::Win { plies: 9 }, None),
            (Score::Centi(2000), win, None),
            (Score::Centi(-1200), Score::Centi(-1300), None),
            (Score::Centi(-1200), Score::Centi(-1420), Some(Judgement::Inaccuracy)),
            (Score::Centi(-1200), Score::Centi(-1600), Some(Judgement::Mistake)),
            (Score::Centi(-1200), Score::Loss { plies: 2 }, Some(Judgement::Blunder)),
        ] {
            assert_eq!(Judgement::from_scores(best, played), expected, "{best} and {played}");
        }
    }
}
