//! A process-wide cache of endgame tablebases. Small endings are solved on first use.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use odwar_rules::{Game, Position};
use odwar_search::Engine;
use odwar_tables::{self as tables, Material, Tables, Value};

use crate::board::view_line_move;
use crate::messages::{ExactMove, ExactResult, Timing};

/// Solving takes seconds for four pieces, and minutes for five.
const MAX_SOLVED_PIECES: u32 = 4;
/// The limit for the whole process, by the solver's estimate.
const MAX_BYTES: u64 = 400 << 20;

/// The tables, and their estimated size in bytes.
type Cache = Option<(Arc<Tables>, u64)>;

static CACHE: Mutex<Cache> = Mutex::new(None);
static LOADER: OnceLock<Loader> = OnceLock::new();

struct Loader {
    open: fn(&Position) -> Option<Tables>,
    report_error: fn(&tables::Error),
}

/// Sets the function that opens a position's stored tables. `report_error` is called for each table
/// whose file fails after it was opened.
pub fn set_tablebase_loader(
    open: fn(&Position) -> Option<Tables>,
    report_error: fn(&tables::Error),
) {
    LOADER.get_or_init(|| Loader { open, report_error });
}

/// Runs `task` with the position's tables set in `engine`, if they can be loaded or solved.
/// `on_progress` receives the finished and the total number of tables, and returns false to cancel.
pub(crate) fn with_tablebases<T>(
    engine: &mut Engine,
    game: &Game,
    on_progress: &dyn Fn(usize, usize) -> bool,
    task: impl FnOnce(&mut Engine, Option<&Tables>) -> T,
) -> T {
    let position = game.position();
    if position.pieces().count() > tables::MAX_PIECES as usize
        || !position.variant().capabilities().tablebases
        || game.outcome().is_some()
    {
        return task(engine, None);
    }
    let tables = load_or_solve(
        &mut CACHE.lock().unwrap_or_else(PoisonError::into_inner),
        position,
        on_progress,
    );
    engine.set_tables(tables.clone());
    let result = task(engine, tables.as_deref());
    engine.set_tables(None);
    if tables.is_some_and(|tables| tables.check_reads().is_err()) {
        evict_failed_tables(&mut CACHE.lock().unwrap_or_else(PoisonError::into_inner));
    }
    result
}

/// Reports and evicts cached tables after a read error, so that they are reopened or solved again.
fn evict_failed_tables(cache: &mut Cache) {
    let failed = cache.take_if(|(tables, _)| tables.check_reads().is_err());
    if let (Some((tables, _)), Some(loader)) = (failed, LOADER.get()) {
        tables.get_read_errors().for_each(|error| (loader.report_error)(&error));
    }
}

fn load_or_solve(
    cache: &mut Cache,
    position: &Position,
    on_progress: &dyn Fn(usize, usize) -> bool,
) -> Option<Arc<Tables>> {
    if let Some((tables, _)) = cache.as_ref().filter(|(tables, _)| tables.probe(position).is_some())
    {
        return Some(Arc::clone(tables));
    }
    evict_failed_tables(cache);
    let stored = LOADER.get().and_then(|loader| (loader.open)(position));
    if let Some(tables) = stored.filter(|tables| tables.probe(position).is_some()) {
        return Some(Arc::clone(&cache.insert((Arc::new(tables), MAX_BYTES)).0));
    }

    let (material, empty_tables) =
        (Material::from_position(position), Tables::new(position.rules()).ok()?);
    if material.piece_count() > MAX_SOLVED_PIECES
        || empty_tables.estimate_memory(material) > MAX_BYTES
    {
        return None;
    }
    // Nothing can be added to tables that another search is reading.
    cache.take_if(|(tables, bytes)| {
        Arc::strong_count(tables) > 1
            || tables.rules() != position.rules()
            || *bytes + tables.estimate_memory(material) > MAX_BYTES
    });
    let (shared, bytes) = cache.get_or_insert_with(|| (Arc::new(empty_tables), 0));
    let tables = Arc::get_mut(shared)?;
    let before = tables.estimate_memory(material);
    let solved = tables.solve(material, &mut |progress| on_progress(progress.done, progress.total));
    *bytes += before - tables.estimate_memory(material);
    solved.ok().map(|()| Arc::clone(shared))
}

/// Every legal move with its result, the best first.
pub(crate) fn list_exact_moves(tables: &Tables, game: &Game) -> Vec<ExactMove> {
    let moves = tables.rank_moves(game).unwrap_or_default();
    let view = |ranked: &tables::MoveValue| ExactMove {
        played: view_line_move(game.position(), ranked.mv),
        result: match ranked.value {
            Value::Win(_) => ExactResult::Win,
            Value::Draw => ExactResult::Draw,
            Value::Loss(_) => ExactResult::Loss,
        },
        moves: ranked.value.plies().map(|plies| plies.div_ceil(2)),
        timing: match ranked.timing {
            tables::Timing::InTime => Timing::InTime,
            tables::Timing::TooLate => Timing::TooLate,
            tables::Timing::Unproven => Timing::Unproven,
        },
    };
    moves.iter().map(view).collect()
}
