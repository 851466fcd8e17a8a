//! Counts the unfinished games, in total and by creator, for the game limits.
//! Clients' addresses are held in memory only.

use std::collections::HashMap;

use parking_lot::Mutex;

use crate::errors::{self, ProtocolResult};
use crate::limits::Client;
use crate::secrets::GameId;

pub struct ActiveGameIndex {
    /// The creator of each game, or `None` if the game predates this process.
    games: Mutex<HashMap<GameId, Option<Client>>>,
    max_count: usize,
    max_count_per_client: usize,
}

impl ActiveGameIndex {
    pub fn new(
        unfinished_ids: &[GameId],
        max_count: usize,
        max_count_per_client: usize,
    ) -> ActiveGameIndex {
        let games = Mutex::new(unfinished_ids.iter().map(|&id| (id, None)).collect());
        ActiveGameIndex { games, max_count, max_count_per_client }
    }

    /// Counts a game against the limits. Returns `false` if it is already counted.
    pub fn insert(&self, id: GameId, creator: Client) -> ProtocolResult<bool> {
        let mut games = self.games.lock();
        if games.contains_key(&id) {
            return Ok(false);
        }
        let client_count = games.values().filter(|&&other| other == Some(creator)).count();
        if games.len() >= self.max_count || client_count >= self.max_count_per_client {
            return Err(errors::too_many_games());
        }
        games.insert(id, Some(creator));
        Ok(true)
    }

    pub fn remove(&self, id: GameId) {
        self.games.lock().remove(&id);
    }
}
