//! Engine scores, in centipawns from the south's point of view, and their history in a game.

use odwar_rules::Side;
use odwar_search::Score;

/// The score of a forced win, before the plies to the win are subtracted.
pub(crate) const WIN_SCORE: i32 = 30_000;
/// Scores of at least this magnitude are forced wins.
pub(crate) const MIN_WIN_SCORE: i32 = WIN_SCORE - 1000;

const MIN_LEAD: i32 = 100;
const MIN_COMEBACK_DEFICIT: i32 = 200;

/// Converts the `score` of `mover` to the stored form.
pub(crate) fn to_south_score(score: Score, mover: Side) -> i32 {
    match if mover == Side::South { score } else { -score } {
        Score::Centi(centipawns) => centipawns,
        Score::Win { plies } => WIN_SCORE - plies as i32,
        Score::Loss { plies } => plies as i32 - WIN_SCORE,
    }
}

/// The south's lead after each ply: of two consecutive scores, the one nearer to 0, or 0 if their
/// signs differ. A single score is biased, because with contempt each player scores a draw as
/// negative.
pub(crate) struct ScoreHistory(Vec<i32>);

impl ScoreHistory {
    pub fn new(scores: &[i32]) -> ScoreHistory {
        let get_agreed_lead =
            |&[first, second]: &[i32; 2]| 0.clamp(first.min(second), first.max(second));
        ScoreHistory(scores.array_windows().map(get_agreed_lead).collect())
    }

    pub fn count_lead_changes(&self) -> usize {
        let leads = self.0.iter().filter(|lead| lead.abs() >= MIN_LEAD);
        leads.clone().zip(leads.skip(1)).filter(|(old, new)| old.signum() != new.signum()).count()
    }

    pub fn is_comeback(&self, winner: Side) -> bool {
        self.iter_leads(winner).any(|lead| lead <= -MIN_COMEBACK_DEFICIT)
    }

    /// The number of consecutive plies at the end of the game in which `winner` led.
    pub fn count_settled_plies(&self, winner: Side) -> usize {
        self.iter_leads(winner).rev().take_while(|&lead| lead >= MIN_LEAD).count()
    }

    fn iter_leads(&self, side: Side) -> impl DoubleEndedIterator<Item = i32> {
        self.0.iter().map(move |&lead| if side == Side::South { lead } else { -lead })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lead_change_requires_scores_of_both_players() {
        let history =
            ScoreHistory::new(&[0, 250, 220, 40, -300, 90, -120, -150, 20, 110, 400, 900, 29_999]);
        assert_eq!(history.count_lead_changes(), 2);
        assert_eq!(history.count_settled_plies(Side::South), 3);
        assert_eq!(history.count_settled_plies(Side::North), 0);
        assert!(history.is_comeback(Side::North) && !history.is_comeback(Side::South));
    }

    #[test]
    fn contempt_scores_cause_no_lead_change() {
        let history = ScoreHistory::new(&[-200, 200, -200, 200, -200, 200]);
        assert_eq!(history.count_lead_changes(), 0);
        assert!(Side::ALL.iter().all(|&side| !history.is_comeback(side)));
    }
}
