//! Decides when a game is resigned.

use odwar_pgn::Evaluation;
use odwar_rules::options::ChiefLoss;
use odwar_rules::{Rules, Side};

use crate::played::SearchInfo;

/// The number of consecutive plies whose scores must agree on the loser.
pub(crate) const REQUIRED_PLY_COUNT: usize = 8;

/// Whether only mate scores can end a game. Under `chief-loss=draw`, a side that is far behind in
/// material often draws by capturing the Chief.
pub(crate) fn requires_mate_score(rules: Rules) -> bool {
    rules.chief_loss() == Some(ChiefLoss::Draw)
}

/// The side that the latest scores of both engines show as mated or at least `threshold` behind.
pub(crate) fn find_loser(
    rules: Rules,
    searches: &[SearchInfo],
    side_to_move: Side,
    threshold: u32,
) -> Option<Side> {
    let get_loser = |(search_info, mover): (&SearchInfo, Side)| {
        let is_mover_ahead = match search_info.score? {
            Evaluation::Centipawns(_) if requires_mate_score(rules) => return None,
            Evaluation::Centipawns(score) => {
                (score.unsigned_abs() >= threshold).then_some(score > 0)?
            }
            Evaluation::Mate(moves) => moves > 0,
        };
        Some(if is_mover_ahead { !mover } else { mover })
    };
    let latest = searches.last_chunk::<REQUIRED_PLY_COUNT>()?.iter().rev();
    let mut losers = latest.zip([!side_to_move, side_to_move].into_iter().cycle()).map(get_loser);
    let loser = losers.next()??;
    losers.all(|other| other == Some(loser)).then_some(loser)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn adjudicate(rules: &str, scores: &[Option<Evaluation>]) -> Option<Side> {
        let searches: Vec<_> =
            scores.iter().map(|&score| SearchInfo { score, ..SearchInfo::default() }).collect();
        find_loser(rules.parse().unwrap(), &searches, Side::South, 500)
    }

    #[test]
    fn resignation_requires_agreement_of_both_engines() {
        let get_loser = |scores: &[Option<Evaluation>]| adjudicate("shatranj", scores);
        let lost = [Some(Evaluation::Centipawns(-500)), Some(Evaluation::Mate(9))].repeat(4);
        assert_eq!(get_loser(&lost), Some(Side::South));
        assert_eq!(get_loser(&[&lost[1..], &lost[..1]].concat()), Some(Side::North));
        assert_eq!(get_loser(&lost[2..]), None);
        for other in [None, Some(Evaluation::Centipawns(-499)), Some(Evaluation::Centipawns(900))] {
            assert_eq!(get_loser(&[&[other], &lost[1..]].concat()), None);
            assert_eq!(get_loser(&[&[other, other], &lost[..]].concat()), Some(Side::South));
        }
    }

    #[test]
    fn resignation_requires_mate_scores_where_a_chief_capture_draws() {
        let estimates =
            [Some(Evaluation::Centipawns(-2000)), Some(Evaluation::Centipawns(2000))].repeat(4);
        assert_eq!(adjudicate("jetan", &estimates), None);
        assert_eq!(adjudicate("jetan-modern", &estimates), Some(Side::South));
        let mates = [Some(Evaluation::Mate(-9)), Some(Evaluation::Mate(9))].repeat(4);
        assert_eq!(adjudicate("jetan", &mates), Some(Side::South));
    }
}
