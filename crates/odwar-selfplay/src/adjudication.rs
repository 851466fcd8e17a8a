//! Ends a game early by resignation or by tablebase.

use odwar_rules::options::{ChiefLoss, QuietResult};
use odwar_rules::{Game, Side};
use odwar_tables::{Tables, Timing, Value};
use serde::{Deserialize, Serialize};

use crate::score_history::MIN_WIN_SCORE;

/// A lead is sustained if this many consecutive scores show it.
const SUSTAINED_LEAD_PLIES: usize = 6;
/// One game in this many is a control game, which is played to its end to validate adjudication.
const CONTROL_GAME_INTERVAL: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Adjudication {
    Resignation,
    Tables,
}

impl Adjudication {
    const ALL: [Adjudication; 2] = [Adjudication::Resignation, Adjudication::Tables];

    /// The stored `ending` of an adjudicated game.
    pub const fn name(self) -> &'static str {
        match self {
            Adjudication::Resignation => "resignation",
            Adjudication::Tables => "tables",
        }
    }

    pub fn from_name(ending: &str) -> Option<Adjudication> {
        Adjudication::ALL.into_iter().find(|adjudication| adjudication.name() == ending)
    }

    pub(crate) fn is_control_game(number: u32) -> bool {
        number % CONTROL_GAME_INTERVAL == 1
    }

    /// The adjudication that applies to the current position, and the winner.
    pub(crate) fn find(
        game: &Game,
        scores: &[i32],
        resign: Option<u32>,
        tables: Option<&Tables>,
    ) -> Option<(Adjudication, Option<Side>)> {
        if let Some(winner) = tables.and_then(|tables| probe_winner(tables, game)) {
            return Some((Adjudication::Tables, winner));
        }
        let (leader, lead) = iter_sustained_leads(scores).next_back()?;
        // Under `chief-loss=draw`, a side that is far behind often draws by capturing the Chief.
        let requires_forced_win = game.rules().chief_loss() == Some(ChiefLoss::Draw);
        let threshold = resign?.max(if requires_forced_win { MIN_WIN_SCORE as u32 } else { 0 });
        (lead >= threshold).then_some((Adjudication::Resignation, Some(leader)))
    }
}

/// The adjudication that would have ended a control game after `plies` plies.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prediction {
    pub by: Adjudication,
    pub plies: u32,
    pub result: String,
}

/// For each window of [`SUSTAINED_LEAD_PLIES`] scores, the leading side and its minimum lead, which is 0 if
/// the sign changes.
pub(crate) fn iter_sustained_leads(scores: &[i32]) -> impl DoubleEndedIterator<Item = (Side, u32)> {
    scores.windows(SUSTAINED_LEAD_PLIES).map(|latest| {
        let (min, max) = latest
            .iter()
            .fold((i32::MAX, i32::MIN), |(min, max), &score| (min.min(score), max.max(score)));
        let lead = 0.clamp(min, max);
        (if lead > 0 { Side::South } else { Side::North }, lead.unsigned_abs())
    })
}

/// The winner under best play, or `Some(None)` for a draw, if the tablebases have the position and
/// no move limit can change the result.
fn probe_winner(tables: &Tables, game: &Game) -> Option<Option<Side>> {
    let (best, mover) = (*tables.rank_moves(game)?.first()?, game.position().side_to_move());
    let by_value = game.rules().quiet_result() == Some(QuietResult::Value);
    match (best.value, best.timing) {
        (Value::Draw, _) if !by_value => Some(None),
        (Value::Win(_), Timing::InTime) => Some(Some(mover)),
        (Value::Loss(_), Timing::InTime) => Some(Some(!mover)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use odwar_rules::Position;
    use odwar_tables::Material;

    use super::*;

    #[test]
    fn resignation_requires_six_consecutive_scores() {
        let game = Game::new("jetan-modern".parse().unwrap());
        let find = |scores: &[i32]| Adjudication::find(&game, scores, Some(500), None);
        let resigned = Some((Adjudication::Resignation, Some(Side::North)));
        assert_eq!(find(&[0, -500, -900, -600, -700, -800, -29_990]), resigned);
        assert_eq!(find(&[-500, -900, -600, -700, -800]), None);
        assert_eq!(find(&[-500, -900, -600, -499, -700, -800]), None);
        assert_eq!(find(&[-900, 900, -900, 900, -900, 900]), None);
        assert_eq!(Adjudication::find(&game, &[-900; 6], None, None), None);
    }

    #[test]
    fn resignation_requires_a_forced_win_where_a_chief_capture_draws() {
        let game = Game::new("jetan".parse().unwrap());
        let adjudicate = |score| Adjudication::find(&game, &[score; 6], Some(500), None);
        assert_eq!(adjudicate(3000), None);
        assert_eq!(adjudicate(29_980), Some((Adjudication::Resignation, Some(Side::South))));
    }

    #[test]
    fn tablebase_adjudication_respects_move_limits() {
        let probe = |rules: &str, fen: &str| {
            let position = Position::from_fen(rules.parse().unwrap(), fen).unwrap();
            let mut tables = Tables::new(position.rules()).unwrap();
            tables.solve(Material::from_position(&position), &mut |_| true).unwrap();
            probe_winner(&tables, &Game::from_position(position))
        };
        let (rules, board) = ("chaturanga-fairy", "8/8/8/3k4/8/8/8/K6R");
        assert_eq!(probe(rules, &format!("{board} w")), Some(Some(Side::South)));
        assert_eq!(probe(rules, &format!("{board} b")), Some(Some(Side::South)));
        assert_eq!(probe(rules, &format!("{board} w - - 138 90")), None);

        let lone_padwar = "4q5/10/10/10/10/10/10/10/10/A4Q4 w - - 0 60";
        assert_eq!(probe("jetan", lone_padwar), Some(None));
        assert_eq!(probe("jetan,quiet-result=value", lone_padwar), None);
    }
}
