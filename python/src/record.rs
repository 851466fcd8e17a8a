//! `odwar.pgn.Record`.

use odwar_pgn::{DeclaredResult, Evaluation, GameResult, NodeId, Termination};
use odwar_rules::Position;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyTuple};

use crate::errors::{PgnError, illegal_move, value_error};
use crate::game::Game;
use crate::results::{build_result, to_pawns};

/// A game as PGN holds it, with its tags, comments and variations. `str()` gives the PGN.
///
/// `result` is for a game for two that the rules did not end, as after a resignation.
///
/// >>> game = Game("shatranj")
/// >>> game.play("e3")
/// 'e2e3'
/// >>> record = Record(game, result="1-0")
/// >>> record.set_tag("White", "As-Suli")
/// >>> record.set_comment(0, "Black resigns.")
/// >>> str(record).strip().splitlines()[-1]
/// '1. e3 {Black resigns.} 1-0'
#[pyclass(module = "odwar.pgn")]
#[derive(Clone)]
pub struct Record {
    pub record: odwar_pgn::Record,
    pub warnings: Vec<String>,
}

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game, *, result = None))]
    fn new(game: &Game, result: Option<&str>) -> PyResult<Record> {
        let mut record = odwar_pgn::Record::from_position(game.0.start().clone());
        record.add_line(NodeId::ROOT, game.0.moves()).map_err(illegal_move)?;
        if let Some(text) = result.filter(|&text| text != game.0.position().result()) {
            let parsed =
                GameResult::parse(text).filter(|result| !matches!(result, GameResult::Scores(_)));
            let result =
                parsed.filter(|_| game.0.rules().variant().is_two_player()).ok_or_else(|| {
                    value_error(format!(
                        "result is 1-0, 0-1 or 1/2-1/2 in a game for two, not {text:?}"
                    ))
                })?;
            // A player may resign where a draw by repetition or the quiet limit could be claimed.
            let is_resigned = matches!(result, GameResult::Win(_)) && game.0.outcome().is_some();
            let termination = is_resigned.then_some(Termination::Normal);
            record.set_declared_result(Some(DeclaredResult { result, termination }));
            if record.result() != result {
                let actual = record.result();
                return Err(value_error(format!("the rules ended this game {actual}, not {text}")));
            }
        }
        Ok(Record { record, warnings: Vec::new() })
    }

    /// The tags, read-only. The rules, the start and the result come from `game()` and `result()`.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let tags = self.record.tags().into_py_dict(py)?;
        py.import("types")?.call_method1("MappingProxyType", (tags,))
    }

    /// The reader's warnings about what it assumed or corrected.
    #[getter]
    fn remarks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, &self.warnings)
    }

    /// Sets a tag, or with None removes it.
    fn set_tag(&mut self, name: &str, value: Option<&str>) -> PyResult<()> {
        match value {
            Some(value) => self.record.set_tag(name, value).map_err(value_error)?,
            None => self.record.remove_tag(name),
        }
        Ok(())
    }

    /// Sets the comment after the move that has this index in `main_line()`.
    fn set_comment(&mut self, index: i64, comment: String) -> PyResult<()> {
        let line: Vec<NodeId> = self.record.main_line().collect();
        let from_start = if index < 0 { index + line.len() as i64 } else { index };
        let node = usize::try_from(from_start)
            .ok()
            .and_then(|offset| line.get(offset))
            .ok_or_else(|| {
                PyIndexError::new_err(format!(
                    "a line of {} moves has no index {index}",
                    line.len()
                ))
            })?;
        self.record.notes_mut(*node).comment = comment;
        Ok(())
    }

    /// The game at the end of the main line.
    fn game(&self) -> Game {
        Game(self.record.game())
    }

    /// The result, which unlike the game's may come from a resignation, an agreement or a clock.
    fn result(&self) -> String {
        self.record.result().to_string()
    }

    /// The moves of the main line, with their annotations.
    fn main_line<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let game = self.record.game();
        let build_ply = |(node, (before, mv)): (NodeId, (&Position, _))| {
            let (notes, mut before) = (self.record.notes(node), before.clone());
            before.play_on();
            let (score, mate) = match notes.evaluation {
                Some(Evaluation::Centipawns(centipawns)) => (Some(to_pawns(centipawns)), None),
                Some(Evaluation::Mate(moves)) => (None, Some(moves)),
                _ => (None, None),
            };
            let nags = PyTuple::new(py, notes.nags.iter().map(|nag| nag.0))?;
            let clock = notes.clock.map(|clock| clock.as_secs_f64());
            let (text, comment) = (before.notate(mv), notes.comment.trim());
            build_result(py, "Ply", (mv.to_string(), text, comment, nags, score, mate, clock))
        };
        self.record.main_line().zip(game.history()).map(build_ply).collect()
    }

    fn __str__(&self) -> PyResult<String> {
        self.record.to_pgn().map_err(|limit| {
            let message = format!("the game has more than {limit}, and could not be read back");
            PgnError::new_err(message)
        })
    }

    fn __repr__(&self) -> String {
        let (rules, plies) = (self.record.rules(), self.record.ply(self.record.end()));
        format!("<odwar.pgn.Record {rules}: {plies} plies, {}>", self.result())
    }

    fn _repr_svg_(&self) -> String {
        odwar_diagram::Diagram::from(&self.game().0).to_svg()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("odwar.pgn")?.getattr("_unpickle")?, (self.__str__()?,)))
    }
}
