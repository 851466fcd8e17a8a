//! The stored form of a finished game.

use odwar_rules::{Game, Position, Rules, Side};
use serde::{Deserialize, Serialize};

use crate::adjudication::{Adjudication, Prediction};
use crate::score_history::WIN_SCORE;
use crate::series::{Series, SeriesKind};

/// One line of a study's games file. The serialized field names are a stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StudyGame {
    #[serde(flatten)]
    pub series: Series,
    /// The number in the series, from 1.
    pub number: u32,
    /// In a sweep, the rules that were sampled for this game.
    #[serde(rename = "drawn", default, skip_serializing_if = "Option::is_none")]
    pub sampled_rules: Option<Rules>,
    /// The start position, unless it is the default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// `1-0`, `0-1` or `1/2-1/2`.
    pub result: String,
    /// The name of the rule or the [`Adjudication`] that ended the game, or `max-plies`.
    pub ending: String,
    /// In a control game, the result that adjudication would have given.
    #[serde(rename = "forecast", default, skip_serializing_if = "Option::is_none")]
    pub prediction: Option<Prediction>,
    /// The number of candidate moves at each ply of the opening.
    pub choices: Vec<u16>,
    pub opening_score: i32,
    /// Move codes separated by spaces.
    pub moves: String,
    /// The mover's score for each move after the opening, in centipawns from the south's point of
    /// view. A forced win is 30,000 minus the plies to it.
    pub scores: Vec<i32>,
}

impl StudyGame {
    pub fn rules(&self) -> Rules {
        self.sampled_rules.unwrap_or(self.series.rules)
    }

    pub fn winner(&self) -> Option<Side> {
        match self.result.as_str() {
            "1-0" => Some(Side::South),
            "0-1" => Some(Side::North),
            _ => None,
        }
    }

    /// The node limit of one player in game `number`.
    pub fn get_player_nodes(series: &Series, number: u32, is_first_mover: bool) -> u32 {
        let is_weaker = series.kind == SeriesKind::Skill && !is_deeper(number, is_first_mover);
        if is_weaker { Series::get_shallow_nodes(series.nodes) } else { series.nodes }
    }

    /// Replays and validates the game.
    ///
    /// # Errors
    ///
    /// A description of the inconsistency, if the fields are not those of one legal game.
    pub fn replay(&self) -> Result<Game, String> {
        let rules = self.rules().require_two_players().map_err(|error| error.to_string())?;
        let is_sweep = self.series.kind == SeriesKind::Sweep;
        if self.sampled_rules.is_some() != is_sweep
            || rules.variant() != self.series.rules.variant()
        {
            return Err("its drawn rules do not match its kind".to_owned());
        }
        let mut game = Game::from_position(match &self.fen {
            Some(fen) => Position::from_fen(rules, fen).map_err(|error| error.to_string())?,
            None => Position::start(rules),
        });
        for text in self.moves.split_ascii_whitespace() {
            let mv = text.parse().map_err(|error| format!("{error}"))?;
            game.play(mv).map_err(|error| format!("{text} is illegal: {error}"))?;
        }
        let (plies, expected_plies) = (game.moves().len(), self.choices.len() + self.scores.len());
        if plies == 0 || plies != expected_plies || self.choices.contains(&0) {
            return Err(format!("its {plies} moves do not fit its choices and scores"));
        }
        let mut scores = self.scores.iter().chain([&self.opening_score]);
        if let Some(score) = scores.find(|score| !(-WIN_SCORE..=WIN_SCORE).contains(score)) {
            return Err(format!("{score} is not a score"));
        }
        let (result, ending) = get_result_and_ending(&game);
        let is_adjudicated = game.outcome().is_none()
            && Adjudication::from_name(&self.ending).is_some()
            && (self.winner().is_some() || self.result == result);
        if !is_adjudicated && (result != self.result || ending != self.ending) {
            return Err(format!(
                "its moves give {result} by {ending}, not {:?} by {:?}",
                self.result, self.ending
            ));
        }
        Ok(game)
    }
}

/// Whether that player has the higher node limit in skill game `number`.
pub(crate) fn is_deeper(number: u32, is_first_mover: bool) -> bool {
    is_first_mover != number.is_multiple_of(2)
}

/// The result and the ending name of a game that is finished or at the ply limit.
pub(crate) fn get_result_and_ending(game: &Game) -> (String, &'static str) {
    match game.outcome() {
        Some(outcome) => (outcome.result(), outcome.reason.name()),
        None => ("1/2-1/2".to_owned(), "max-plies"),
    }
}
