//! Reuses engines between requests, so that a search starts with a warm transposition table.

use std::sync::{Mutex, PoisonError};

use odwar_search::{Engine, Level};

/// Enough for two engines that play each other, and an analysis.
const MAX_IDLE_ENGINES: usize = 3;

/// The key of a pooled engine. A weak level must not use the table of a deeper search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EngineRole {
    Opponent(Level),
    Analysis,
}

/// The idle engines of one page, least recently used first.
#[derive(Default)]
pub struct EnginePool(Mutex<Vec<(EngineRole, Engine)>>);

impl EnginePool {
    pub const fn new() -> EnginePool {
        EnginePool(Mutex::new(Vec::new()))
    }

    /// Runs `task` with the idle engine for `role`, or with a new one if there is none.
    pub(crate) fn with_engine<T>(
        &self,
        role: EngineRole,
        task: impl FnOnce(&mut Engine) -> T,
    ) -> T {
        let lock_idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let pooled = lock_idle().extract_if(.., |(key, _)| *key == role).last();
        let mut engine = pooled.map_or_else(Engine::new, |(_, engine)| engine);
        let result = task(&mut engine);
        let mut idle = lock_idle();
        idle.push((role, engine));
        if idle.len() > MAX_IDLE_ENGINES {
            idle.remove(0);
        }
        result
    }
}
