//! A study's games as PGN and as CSV.

use odwar_pgn::Record;
use odwar_selfplay::GameExporter;

use super::archive::Archive;
use super::error::StudyError;

impl Archive {
    /// Every game, with its players' scores, in the order of the study's plan.
    pub fn iter_records(&self) -> impl Iterator<Item = Result<Record, StudyError>> {
        self.read_all_games(|game| self.exporter().build_record(&game))
    }

    /// The header and then one CSV line for each game, in the order of the plan.
    pub fn iter_csv_lines(&self) -> impl Iterator<Item = Result<String, StudyError>> {
        let rows = self.read_all_games(|game| self.exporter().format_csv_row(&game));
        std::iter::once(Ok(GameExporter::format_csv_header())).chain(rows)
    }

    fn exporter(&self) -> GameExporter<'_> {
        GameExporter { engine: &self.study.engine, seed: self.study.conditions.seed }
    }
}
