//! The model of win, draw and loss (WDL) probabilities.

use odwar_rules::options::ChiefLoss;
use odwar_rules::{BoardKind, Position, Rules};

use crate::Score;

/// The probability of each result in self-play, in thousandths that sum to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wdl {
    pub win: u32,
    pub draw: u32,
    pub loss: u32,
}

/// A logistic curve of win probability against score. Each pair holds the value for an empty board
/// and for a full one, and is interpolated linearly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WdlCurve {
    /// The score with a win probability of 0.5.
    pub midpoint: [f64; 2],
    /// The score difference that multiplies the odds of winning by e.
    pub spread: [f64; 2],
}

impl WdlCurve {
    /// The values come from `odwar-train chances`; see docs/evaluation.md.
    fn from_rules(rules: Rules) -> WdlCurve {
        let (midpoint, spread) = match (rules.variant().board_kind(), rules.chief_loss()) {
            (BoardKind::EightByEight | BoardKind::FourSeat, _) => ([426.0, 330.0], [82.0, 159.0]),
            (BoardKind::TenByTen, Some(ChiefLoss::Draw)) => ([822.0, 448.0], [124.0, 40.0]),
            (BoardKind::TenByTen, Some(ChiefLoss::Retire)) => ([493.0, 161.0], [143.0, 76.0]),
            (BoardKind::TenByTen, _) => ([425.0, 92.0], [150.0, 49.0]),
        };
        WdlCurve { midpoint, spread }
    }

    /// `material` is the result of [`get_material_fraction`].
    pub fn get_win_probability(&self, centi: f64, material: f64) -> f64 {
        let interpolate = |[empty, full]: [f64; 2]| empty + (full - empty) * material;
        1.0 / (1.0 + ((interpolate(self.midpoint) - centi) / interpolate(self.spread)).exp())
    }
}

/// The number of pieces as a fraction of that in a full start position.
pub fn get_material_fraction(position: &Position) -> f64 {
    position.pieces().count() as f64 / f64::from(4 * position.rules().variant().board_size())
}

impl Score {
    /// The probabilities for the side that has this score in `position`. They depend on the score,
    /// the material and the rules, and are fitted to fast self-play games.
    ///
    /// ```
    /// use odwar_rules::{BoardKind, Position, Rules};
    /// use odwar_search::Score;
    ///
    /// let wdl = Score::Centi(300).to_wdl(&Position::start("shatranj".parse()?));
    /// assert!(wdl.win > wdl.loss);
    /// assert_eq!(wdl.win + wdl.draw + wdl.loss, 1000);
    /// # Ok::<(), odwar_rules::RulesError>(())
    /// ```
    pub fn to_wdl(self, position: &Position) -> Wdl {
        let (curve, material) =
            (WdlCurve::from_rules(position.rules()), get_material_fraction(position));
        let win = |score| match score {
            Score::Win { .. } => 1000,
            Score::Loss { .. } => 0,
            Score::Centi(_) if position.outcome().is_some() => 0,
            Score::Centi(centi) => {
                (1000.0 * curve.get_win_probability(centi.into(), material)) as u32
            }
        };
        let (win, loss) = (win(self), win(-self));
        Wdl { win, draw: 1000 - win - loss, loss }
    }
}
