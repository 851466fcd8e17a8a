//! Games as PGN and as CSV.

use odwar_pgn::{Evaluation, GameResult, Record};
use odwar_rules::Side;
use odwar_stats::Estimate;

use crate::game_stats::GameStats;
use crate::measure::Measure;
use crate::score_history::{MIN_WIN_SCORE, WIN_SCORE};
use crate::series::SeriesKind;
use crate::study_game::StudyGame;

const GAME_COLUMNS: [&str; 14] = [
    "kind",
    "rules",
    "game",
    "number",
    "first_mover",
    "first_mover_nodes",
    "second_mover_nodes",
    "contempt",
    "winner",
    "first_mover_score",
    "ending",
    "plies",
    "opening_plies",
    "opening_score",
];
const GAME_MEASURES: [Measure; 6] = [
    Measure::SkillScore,
    Measure::Captures,
    Measure::LeadChanges,
    Measure::SettledAt,
    Measure::Branching,
    Measure::EscapePly,
];
const LAST_COLUMNS: [&str; 4] = ["seed", "engine", "fen", "moves"];

/// Formats games, with the engine version and the seed of their study.
#[derive(Clone, Copy, Debug)]
pub struct GameExporter<'a> {
    pub engine: &'a str,
    pub seed: u64,
}

impl GameExporter<'_> {
    /// Builds the PGN record of `played`, with its scores. The errors are those of
    /// [`StudyGame::replay`].
    pub fn build_record(&self, study_game: &StudyGame) -> Result<Record, String> {
        let game = study_game.replay()?;
        let mut record = Record::from(&game);
        record.set_result(GameResult::from_winner(study_game.winner()));
        let [south, north] = Side::ALL.map(|side| {
            let is_first_mover = side == game.start().side_to_move();
            format!(
                "Odwar, {} nodes",
                StudyGame::get_player_nodes(&study_game.series, study_game.number, is_first_mover)
            )
        });
        let tags = [
            ("Event", "odwar lab"),
            ("Round", &study_game.number.to_string()),
            ("White", &south),
            ("Black", &north),
            ("Ending", &study_game.ending),
            ("OpeningPlies", &study_game.choices.len().to_string()),
            ("StudyKind", study_game.series.kind.name()),
            ("StudySeed", &self.seed.to_string()),
            ("StudyContempt", &study_game.series.contempt.to_string()),
            ("StudyEngine", self.engine),
        ];
        for (name, value) in tags {
            record.set_tag(name, value).map_err(|error| error.to_string())?;
        }
        let searched: Vec<_> = record.main_line().skip(study_game.choices.len()).collect();
        for (node, &score) in searched.into_iter().zip(&study_game.scores) {
            let moves_to_win = (WIN_SCORE - score.abs() + 1) / 2;
            record.notes_mut(node).evaluation = Some(match score.abs() {
                MIN_WIN_SCORE.. => Evaluation::Mate(moves_to_win * score.signum()),
                _ => Evaluation::Centipawns(score),
            });
        }
        Ok(record)
    }

    pub fn format_csv_header() -> String {
        format_csv_line(
            [&GAME_COLUMNS[..], &GAME_MEASURES.map(Measure::name), &LAST_COLUMNS].concat(),
        )
    }

    /// Formats `played` as a CSV line. The result is split into a word and a number, because a
    /// spreadsheet parses `1-0` as a date. The errors are those of [`StudyGame::replay`].
    pub fn format_csv_row(&self, study_game: &StudyGame) -> Result<String, String> {
        let (game, StudyGame { series, number, .. }) = (study_game.replay()?, study_game);
        let (variant, first) = (game.rules().variant(), game.start().side_to_move());
        let winner = study_game.winner();
        let get_side_name = |side: Side| variant.seat_name(side).to_lowercase();
        let cells: [String; GAME_COLUMNS.len()] = [
            series.kind.name().to_owned(),
            study_game.rules().to_string(),
            variant.id().to_owned(),
            number.to_string(),
            get_side_name(first),
            StudyGame::get_player_nodes(series, *number, true).to_string(),
            StudyGame::get_player_nodes(series, *number, false).to_string(),
            series.contempt.to_string(),
            winner.map_or_else(|| "draw".to_owned(), get_side_name),
            winner.map_or(0.5, |winner| f64::from(winner == first)).to_string(),
            study_game.ending.clone(),
            game.moves().len().to_string(),
            study_game.choices.len().to_string(),
            study_game.opening_score.to_string(),
        ];
        // Unlike the report, the export has every measure for skill games too.
        let mut stats = GameStats::from_replay(study_game, &game);
        if series.kind == SeriesKind::Skill {
            stats.record_measures(study_game, &game);
        }
        let measures = GAME_MEASURES.map(|measure| format_number_cell(stats.get(measure)));
        let moves: Vec<String> = game.moves().iter().map(ToString::to_string).collect();
        let last = [
            self.seed.to_string(),
            format_text_cell(self.engine),
            game.start().fen(),
            moves.join(" "),
        ];
        Ok(format_csv_line(cells.iter().chain(&measures).chain(&last)))
    }
}

/// Formats one CSV line, including its line terminator.
pub fn format_csv_line(cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).expect("writing to a Vec cannot fail");
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// The `(column, cell)` pairs for the columns `name`, `name_low` and `name_high`.
pub fn format_estimate_cells(name: &str, estimate: Option<Estimate>) -> [(String, String); 3] {
    let numbers = estimate.map(|Estimate { value, low, high }| [value, low, high]);
    std::array::from_fn(|index| {
        let suffix = ["", "_low", "_high"][index];
        (format!("{name}{suffix}"), format_number_cell(numbers.map(|numbers| numbers[index])))
    })
}

/// Rounds to six decimals, which hides floating-point differences between machines.
pub fn round_decimals(number: f64) -> f64 {
    (number * 1e6).round() / 1e6 + 0.0
}

fn format_number_cell(number: Option<f64>) -> String {
    number
        .filter(|number| number.is_finite())
        .map_or_else(String::new, |number| round_decimals(number).to_string())
}

/// Prefixes an apostrophe if a spreadsheet would evaluate `text` as a formula.
fn format_text_cell(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
