//! `odwar.Tables`.

use std::path::PathBuf;
use std::sync::Arc;

use odwar_rules::Rules;
use odwar_search::SearchControl;
use odwar_tables::{Error, Material, MoveValue, TablebaseDirectory, Timing};
use pyo3::exceptions::{PyLookupError, PyMemoryError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{check_range, parse_supported_rules};
use crate::errors::{os_error, value_error};
use crate::game::Game;
use crate::interrupt::run_interruptibly;
use crate::results::build_result;

const MEGABYTE: u64 = 1_000_000;

/// Solved endings of up to five men, under one rule string.
///
/// Each ending is each side's FEN letters, and is solved with every ending that
/// it leads to. With `folder`, the tables there are opened and new ones are stored, as by
/// `odwar tables build`. A job that needs more than `memory_mb` raises MemoryError.
///
/// >>> tables = Tables("chaturanga-fairy", "KRvK")
/// >>> solution = tables.probe(Game("chaturanga-fairy", "k7/8/2K5/8/8/8/8/7R w"))
/// >>> solution.value, solution.plies
/// ('win', 3)
#[pyclass(module = "odwar", frozen)]
pub struct Tables(pub Arc<odwar_tables::Tables>);

#[pymethods]
impl Tables {
    #[new]
    #[pyo3(signature = (rules, *endings, folder = None, memory_mb = 2000))]
    fn new(
        py: Python<'_>,
        rules: &str,
        endings: Vec<String>,
        folder: Option<PathBuf>,
        memory_mb: i64,
    ) -> PyResult<Tables> {
        let rules =
            parse_supported_rules(rules, "tables", |variant| variant.capabilities().tablebases)?;
        let memory_limit =
            check_range::<u64>("memory_mb", memory_mb, 1..=i64::MAX)?.saturating_mul(MEGABYTE);
        let endings = endings.iter().map(|text| Material::parse(rules, text).map_err(to_exception));
        let endings = endings.collect::<PyResult<Vec<_>>>()?;
        let tables = run_interruptibly(py, |control| match folder {
            Some(path) => solve_in_directory(rules, &endings, path, memory_limit, control)
                .map_err(to_exception),
            None => solve_in_memory(rules, &endings, memory_limit, control),
        })??;
        Ok(Tables(Arc::new(tables)))
    }

    /// The exact result of the game's position, and of each legal move.
    ///
    /// A finished game has the value of its outcome, and no moves. Raises LookupError
    /// if the table is not loaded, and ValueError if a table's file has been damaged.
    fn probe<'py>(&self, py: Python<'py>, game: &Game) -> PyResult<Bound<'py, PyAny>> {
        let (game, expected, actual) = (&game.0, self.0.rules(), game.0.rules());
        if actual != expected {
            return Err(value_error(format!("these tables are for {expected}, not {actual}")));
        }
        let build_lookup_error = || {
            let ending = Material::from_position(game.position()).letters();
            PyLookupError::new_err(format!("these tables do not hold {ending}"))
        };
        let (value, moves) = (self.0.probe_game(game), self.0.rank_moves(game));
        check_reads(&self.0)?;
        let value = value.ok_or_else(build_lookup_error)?;
        let convert = |MoveValue { mv, value, timing }| {
            let in_time = (timing != Timing::Unproven).then_some(timing == Timing::InTime);
            build_result(py, "MoveValue", (mv.to_string(), value.name(), value.plies(), in_time))
        };
        let moves = moves.ok_or_else(build_lookup_error)?.into_iter().map(convert);
        let moves = PyTuple::new(py, moves.collect::<PyResult<Vec<_>>>()?)?;
        build_result(py, "Solution", (value.name(), value.plies(), moves))
    }
}

/// Raises ValueError if a table's file has failed since it was opened.
pub fn check_reads(tables: &odwar_tables::Tables) -> PyResult<()> {
    tables.check_reads().map_err(to_exception)
}

fn solve_in_directory(
    rules: Rules,
    endings: &[Material],
    path: PathBuf,
    memory_limit: u64,
    control: &dyn SearchControl,
) -> Result<odwar_tables::Tables, Error> {
    if !endings.is_empty() {
        TablebaseDirectory::new(rules, &path)
            .with_memory_limit(memory_limit)
            .build(endings, &mut |_| !control.should_stop())?;
    }
    odwar_tables::Tables::open(rules, path)
}

fn solve_in_memory(
    rules: Rules,
    endings: &[Material],
    memory_limit: u64,
    control: &dyn SearchControl,
) -> PyResult<odwar_tables::Tables> {
    let (mut tables, mut required) =
        (odwar_tables::Tables::new(rules).map_err(to_exception)?, 0u64);
    for &ending in endings {
        required = required.saturating_add(tables.estimate_memory(ending));
        if required > memory_limit && ending.piece_count() <= odwar_tables::MAX_PIECES {
            let (ending, required) = (ending.letters(), required.div_ceil(MEGABYTE));
            let advice = "raise memory_mb, or name a folder";
            let message = format!("solving {ending} needs about {required} MB; {advice}");
            return Err(PyMemoryError::new_err(message));
        }
        tables.solve(ending, &mut |_| !control.should_stop()).map_err(to_exception)?;
    }
    Ok(tables)
}

fn to_exception(error: Error) -> PyErr {
    match &error {
        Error::Io { source, .. } => os_error(source, format!("{error}: {source}")),
        Error::MemoryLimit { .. } => PyMemoryError::new_err(error.to_string()),
        _ => value_error(error),
    }
}
