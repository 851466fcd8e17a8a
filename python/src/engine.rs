//! `odwar.Engine`.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use odwar_analysis::annotation::{SearchLimit, add_signature, annotate};
use odwar_search::{Level, Line, Report, Request, Score, SettingError};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{check_range, resolve_seed};
use crate::errors::{illegal_move, value_error};
use crate::game::{Game, get_move_code};
use crate::interrupt::run_interruptibly;
use crate::record::Record;
use crate::results::{build_result, to_pawns};
use crate::tables::{Tables, check_reads};

const DEFAULT_SECONDS: f64 = 1.0;
const MAX_DEPTH: i64 = 64;
const MAX_LINES: i64 = 1000;

/// The engine, for every game. It retains its hash table between searches.
///
/// A search releases the GIL, and Ctrl-C stops it. It ends at the first of its
/// limits: `time` in seconds, `nodes`, or `depth` in plies. With none, it takes
/// at most a second. One engine makes one search at a time.
///
/// >>> Engine().best_move(Game("chaturanga-fairy", "k7/8/1K6/8/8/8/8/7R w"), level=3)
/// 'h1h8'
#[pyclass(module = "odwar", frozen)]
pub struct Engine {
    core: Mutex<odwar_search::Engine>,
    tables: Option<Arc<odwar_tables::Tables>>,
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*, threads = 1, hash_mb = 16, tables = None))]
    fn new(threads: i64, hash_mb: i64, tables: Option<&Tables>) -> PyResult<Engine> {
        use odwar_search::Engine as Core;
        let to_memory_error = |error: SettingError| PyMemoryError::new_err(error.to_string());
        let threads = check_range("threads", threads, 1..=Core::MAX_THREADS as i64)?;
        let megabytes = check_range("hash_mb", hash_mb, 1..=Core::MAX_HASH_MEGABYTES as i64)?;
        let mut engine = Core::new();
        engine.set_threads(threads).map_err(to_memory_error)?;
        engine.set_hash_megabytes(megabytes).map_err(to_memory_error)?;
        let tables = tables.map(|tables| Arc::clone(&tables.0));
        engine.set_tables(tables.clone());
        Ok(Engine { core: Mutex::new(engine), tables })
    }

    /// The move that a level from 1 to 8 plays, in coordinates.
    ///
    /// It plays for a win, as in the app. `seed` varies the weaker levels' mistakes.
    #[pyo3(signature = (game, level = 8, *, time = None, nodes = None, depth = None, seed = None))]
    fn best_move(
        &self,
        game: &Bound<'_, Game>,
        level: i64,
        time: Option<f64>,
        nodes: Option<i64>,
        depth: Option<i64>,
        seed: Option<u64>,
    ) -> PyResult<String> {
        let level = Level::new(check_range("level", level, 1..=8)?).unwrap_or(Level::FULL);
        let request = Request::opponent(level).with_seed(resolve_seed(game.py(), seed)?);
        let report = self.search(game, &apply_limits(request, time, nodes, depth)?)?;
        report.best_move().map(|mv| mv.to_string()).ok_or_else(|| value_error("the game is over"))
    }

    /// The best lines at full strength, the best first; none if the game is over.
    ///
    /// >>> game = Game("chaturanga-fairy", "k7/8/2K5/8/8/8/8/7R w")
    /// >>> [line.mate for line in Engine().analyse(game, lines=2, depth=6)]
    /// [2, 2]
    #[pyo3(signature = (game, lines = 1, *, time = None, nodes = None, depth = None))]
    fn analyse<'py>(
        &self,
        game: &Bound<'py, Game>,
        lines: i64,
        time: Option<f64>,
        nodes: Option<i64>,
        depth: Option<i64>,
    ) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let py = game.py();
        let request = Request::analysis().with_lines(check_range("lines", lines, 1..=MAX_LINES)?);
        let Report { lines, depth, .. } =
            self.search(game, &apply_limits(request, time, nodes, depth)?)?;
        let convert = |line: Line| {
            let moves = PyTuple::new(py, line.moves.iter().map(|&mv| get_move_code(py, mv)))?;
            let score = match (line.estimate, line.score) {
                (Some(estimate), _) => Some(f64::from(estimate.points)),
                (None, Score::Centi(centipawns)) => Some(to_pawns(centipawns)),
                (None, _) => None,
            };
            build_result(
                py,
                "Line",
                (moves, score, line.score.moves_to_end(), line.expectation(), depth),
            )
        };
        lines.into_iter().map(convert).collect()
    }

    /// A copy of the record with evaluations, mistakes and better lines added.
    ///
    /// It is what `odwar pgn annotate` writes. Each move gets `nodes`, 200,000
    /// by default, or else a search to `depth`. Chaturaji raises ValueError.
    #[pyo3(signature = (record, *, nodes = None, depth = None))]
    fn annotate(
        &self,
        record: &Bound<'_, Record>,
        nodes: Option<i64>,
        depth: Option<i64>,
    ) -> PyResult<Record> {
        let limit = match (nodes, depth) {
            (None, None) => SearchLimit::Nodes(SearchLimit::DEFAULT_NODES),
            (Some(nodes), None) => SearchLimit::Nodes(check_range("nodes", nodes, 1..=i64::MAX)?),
            (None, Some(depth)) => SearchLimit::Depth(check_range("depth", depth, 1..=MAX_DEPTH)?),
            _ => return Err(value_error("give nodes or depth, not both")),
        };
        let mut copy = record.try_borrow()?.clone();
        let variant = copy.record.rules().variant();
        if !variant.is_two_player() {
            return Err(value_error(format!("games of {variant} are not annotated")));
        }
        add_signature(&mut copy.record, limit).map_err(value_error)?;
        let engine = &mut *self.lock()?;
        run_interruptibly(record.py(), |control| {
            annotate(&mut copy.record, engine, limit, control, || ())
        })?
        .map_err(illegal_move)?;
        self.tables.as_deref().map_or(Ok(()), check_reads)?;
        Ok(copy)
    }

    /// Clears the hash table and the history, so that the next search is the same as a new engine's.
    fn new_game(&self) -> PyResult<()> {
        self.lock()?.new_game();
        Ok(())
    }
}

impl Engine {
    fn lock(&self) -> PyResult<MutexGuard<'_, odwar_search::Engine>> {
        let message = "this engine is already searching; give each thread its own";
        self.core.try_lock().map_err(|_| PyRuntimeError::new_err(message))
    }

    fn search(&self, game: &Bound<'_, Game>, request: &Request) -> PyResult<Report> {
        // Searches a copy, so that other threads may modify the game.
        let (py, game) = (game.py(), game.try_borrow()?.0.clone());
        if game.position().must_roll() {
            return Err(value_error("the dice must be thrown first"));
        }
        let engine = &mut *self.lock()?;
        let report = run_interruptibly(py, |control| engine.search(&game, request, control))?;
        self.tables.as_deref().map_or(Ok(()), check_reads)?;
        Ok(report)
    }
}

fn apply_limits(
    mut request: Request,
    time: Option<f64>,
    nodes: Option<i64>,
    depth: Option<i64>,
) -> PyResult<Request> {
    let to_duration = |seconds| {
        let build_error =
            || value_error(format!("time must be a number of seconds, not {seconds}"));
        Duration::try_from_secs_f64(seconds).map_err(|_| build_error())
    };
    let time = time.or((nodes.is_none() && depth.is_none()).then_some(DEFAULT_SECONDS));
    request.move_time = time.map(to_duration).transpose()?;
    request.nodes = nodes.map(|nodes| check_range("nodes", nodes, 1..=i64::MAX)).transpose()?;
    request.depth = depth.map(|depth| check_range("depth", depth, 1..=MAX_DEPTH)).transpose()?;
    Ok(request)
}
