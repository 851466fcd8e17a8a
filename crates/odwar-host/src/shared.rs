//! The state that all rooms and connections share.

use crate::active_games::ActiveGameIndex;
use crate::computer::Computer;
use crate::database::Change;
use crate::errors::{self, ProtocolResult};
use crate::event::{DAY_MS, History, Status};
use crate::limits::{Client, Limits};
use crate::live_game::LiveGame;
use crate::lobby::Lobby;
use crate::store::Store;

/// The retention period of an unanswered invitation or an aborted game.
const UNPLAYED_DAYS: u64 = 7;
/// The minimum retention period of a game in play, which is longer than any turn.
const PLAYING_DAYS: u64 = 30;

pub struct Shared {
    pub store: Store,
    pub active_games: ActiveGameIndex,
    pub limits: Limits,
    pub lobby: Lobby,
    pub computer: Computer,
    pub keep_days: u64,
}

impl Shared {
    pub fn now(&self) -> u64 {
        self.store.uptime.now()
    }

    pub fn is_writable(&self) -> bool {
        *self.store.is_writable.borrow()
    }

    /// A game is deleted if its last event is before this time.
    pub fn get_retention_cutoff(&self, status: Status) -> u64 {
        let days = match status {
            Status::Over => self.keep_days,
            Status::Playing => self.keep_days.max(PLAYING_DAYS),
            Status::Waiting | Status::Aborted => self.keep_days.min(UNPLAYED_DAYS),
        };
        self.now().saturating_sub(days * DAY_MS)
    }

    /// Validates a new game, and counts it against the limits. Returns the change that stores it.
    pub fn register_game(&self, game: History, creator: Client) -> ProtocolResult<Change> {
        if !self.is_writable() {
            return Err(errors::storage());
        }
        let (id, status) = (game.id, LiveGame::replay(&game)?.status());
        if self.active_games.insert(id, creator)? && !self.limits.try_acquire_new_game(creator) {
            self.active_games.remove(id);
            return Err(errors::rate_limited());
        }
        Ok(Change::Create(game, status))
    }
}
