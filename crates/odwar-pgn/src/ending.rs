//! The result and the termination of a record's main line.

use odwar_rules::Outcome;

use crate::record::{NodeId, Record};
use crate::result::GameResult;

pub(crate) const TERMINATION_TAG: &str = "Termination";

/// The result of a game that the rules did not end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeclaredResult {
    /// In a game with scores, the scores of the last position.
    pub result: GameResult,
    /// `None` if the `Termination` tag is missing or has a non-standard value.
    pub termination: Option<Termination>,
}

/// The values that the standard gives the `Termination` tag of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    /// Resignation or agreement.
    Normal,
    TimeForfeit,
    Abandoned,
    Adjudication,
    RulesInfraction,
}

const TERMINATIONS: [(Termination, &str); 5] = [
    (Termination::Normal, "normal"),
    (Termination::TimeForfeit, "time forfeit"),
    (Termination::Abandoned, "abandoned"),
    (Termination::Adjudication, "adjudication"),
    (Termination::RulesInfraction, "rules infraction"),
];

impl Termination {
    pub fn as_str(self) -> &'static str {
        TERMINATIONS[self as usize].1
    }

    fn parse(text: &str) -> Option<Termination> {
        let entry = TERMINATIONS.iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim()));
        entry.map(|&(termination, _)| termination)
    }
}

impl Record {
    /// The outcome of the main line under the rules. A declared result overrides repetition and the
    /// quiet limit if the game has already continued past one, or has a `Termination` tag.
    pub fn outcome(&self) -> Option<Outcome> {
        let outcome = self.outcome_at(self.end())?;
        let is_terminated = self.has_declared_result() && self.tag(TERMINATION_TAG).is_some();
        let was_not_claimed = outcome.is_claimable()
            && self.declared != outcome.into()
            && (is_terminated || self.continues_past_ending());
        (!was_not_claimed).then_some(outcome)
    }

    /// Whether the main line continues from a node that has an outcome.
    pub(crate) fn continues_past_ending(&self) -> bool {
        let get_parent = |node| self.parent(node).unwrap_or(NodeId::ROOT);
        self.main_line().any(|node| self.outcome_at(get_parent(node)).is_some())
    }

    /// The rules' result if they end the main line, and otherwise the one that was declared.
    pub fn result(&self) -> GameResult {
        self.outcome().map_or(self.declared, GameResult::from)
    }

    /// The declared result, unless the rules end the main line.
    pub fn declared_result(&self) -> Option<DeclaredResult> {
        let applies = self.has_declared_result() && self.outcome().is_none();
        applies.then(|| DeclaredResult {
            result: self.declared,
            termination: self.tag(TERMINATION_TAG).and_then(Termination::parse),
        })
    }

    /// Whether a result was declared, even if the rules override it. This takes constant time.
    pub fn has_declared_result(&self) -> bool {
        self.declared != GameResult::Unfinished
    }

    /// Declares the result of a game that the rules did not end, without changing any tag.
    pub fn set_result(&mut self, result: GameResult) {
        self.declared = result;
    }

    /// Sets or clears the declared result and the `Termination` tag. If `ending` has no
    /// termination, an existing tag is retained.
    pub fn set_declared_result(&mut self, ending: Option<DeclaredResult>) {
        self.declared = ending.map_or(GameResult::Unfinished, |ending| ending.result);
        let Some(DeclaredResult { termination, .. }) = ending else {
            return self.remove_tag(TERMINATION_TAG);
        };
        // Without this tag, the reader rejects scores in an unfinished game as a truncated record.
        let is_needed = self.capabilities().scores && self.tag(TERMINATION_TAG).is_none();
        if let Some(termination) = termination.or(is_needed.then_some(Termination::Normal)) {
            self.insert_tag(TERMINATION_TAG, termination.as_str());
        }
    }
}
