//! Every query on the games and their events.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Transaction, params};

use crate::event::{Event, EventTime, History, Status};
use crate::secrets::GameId;
use crate::{database_file, disk_space};

pub enum Change {
    /// Does nothing if the game exists.
    Create(History, Status),
    /// `status` is `Some` if it has changed.
    Append {
        id: GameId,
        first_index: usize,
        events: Vec<(EventTime, Event)>,
        status: Option<Status>,
    },
    Delete(GameId),
}

pub struct Database {
    connection: Connection,
    directory: PathBuf,
    _lock: File,
}

/// Whether `error` comes from damaged rows or pages, and not from a full or failing disk.
pub fn is_corruption(error: &anyhow::Error) -> bool {
    error.downcast_ref::<rusqlite::Error>().is_some_and(|error| {
        use ErrorCode::{ConstraintViolation, DatabaseCorrupt};
        matches!(error.sqlite_error_code(), None | Some(ConstraintViolation | DatabaseCorrupt))
    })
}

impl Database {
    pub fn open(directory: &Path) -> anyhow::Result<Database> {
        let lock = database_file::lock_directory(directory)?;
        let connection = database_file::open_database(directory)?;
        Ok(Database { connection, directory: directory.to_owned(), _lock: lock })
    }

    pub fn uptime(&self) -> anyhow::Result<u64> {
        Ok(self.connection.query_row("SELECT ms FROM uptime", [], |row| row.get(0))?)
    }

    /// Commits `changes` atomically and durably. A write of only `uptime` is not synced: losing it
    /// in a power failure only adds time to the clocks.
    pub fn write(&mut self, changes: &[&Change], uptime: u64) -> anyhow::Result<()> {
        if !changes.is_empty() {
            disk_space::reserve_free_pages(&self.connection, &self.directory)?;
        }
        match self.commit_changes(changes, uptime) {
            // The WAL itself may have filled the disk.
            Err(error) if !is_corruption(&error) => {
                disk_space::truncate_wal(&self.connection)?;
                self.commit_changes(changes, uptime)
            }
            result => result,
        }
    }

    fn commit_changes(&mut self, changes: &[&Change], uptime: u64) -> anyhow::Result<()> {
        let mode = if changes.is_empty() { "NORMAL" } else { "FULL" };
        self.connection.pragma_update(None, "synchronous", mode)?;
        let transaction = self.connection.transaction()?;
        changes.iter().try_for_each(|change| apply_change(&transaction, change))?;
        transaction.prepare_cached("UPDATE uptime SET ms = ?")?.execute([uptime])?;
        Ok(transaction.commit()?)
    }

    /// Fails unless the disk has enough free space to resume play.
    pub fn check_free_space(&self) -> anyhow::Result<()> {
        disk_space::check_free_space(&self.connection, &self.directory)
    }

    pub fn contains(&self, id: GameId) -> anyhow::Result<bool> {
        let mut query = self.connection.prepare_cached("SELECT 1 FROM games WHERE id = ?")?;
        Ok(query.exists([id.to_string()])?)
    }

    /// Fails if an event is missing, or does not match its checksum.
    pub fn load_history(&self, id: GameId) -> anyhow::Result<Option<History>> {
        let mut game = self.connection.prepare_cached(
            "SELECT number, setup, strftime('%Y.%m.%d', created), event_count FROM games WHERE id = ?",
        )?;
        let found = game.query_row([id.to_string()], |row| row.try_into()).optional()?;
        let Some((number, settings, date, event_count)): Option<(i64, String, String, usize)> =
            found
        else {
            return Ok(None);
        };
        let mut query = self.connection.prepare_cached(
            "SELECT number, at, lag, event, checksum FROM events WHERE game = ? ORDER BY number",
        )?;
        let (mut rows, mut events) = (query.query([number])?, Vec::new());
        while let Some(row) = rows.next()? {
            let index = events.len();
            events
                .push(read_event(row, index).with_context(|| format!("event {index} is damaged"))?);
        }
        ensure!(
            events.len() == event_count,
            "expected {event_count} events, found {}",
            events.len()
        );
        Ok(Some(History { id, settings: serde_json::from_str(&settings)?, date, events }))
    }

    pub fn list_unfinished(&self) -> anyhow::Result<Vec<GameId>> {
        self.query_ids("SELECT id FROM games WHERE status IN ('waiting', 'playing')", [])
    }

    /// The games whose last event is before `played_cutoff`, or `unplayed_cutoff` if never played.
    pub fn list_idle(
        &self,
        played_cutoff: u64,
        unplayed_cutoff: u64,
    ) -> anyhow::Result<Vec<GameId>> {
        self.query_ids(
            "SELECT id FROM games
             WHERE (SELECT at FROM events WHERE game = games.number ORDER BY number DESC LIMIT 1)
                 < iif(status IN ('playing', 'over'), ?, ?)",
            [played_cutoff, unplayed_cutoff],
        )
    }

    fn query_ids(&self, query: &str, values: impl rusqlite::Params) -> anyhow::Result<Vec<GameId>> {
        let mut query = self.connection.prepare(query)?;
        let read_id = |row: &rusqlite::Row| {
            let id = row.get_ref(0)?.as_str().ok().and_then(GameId::parse);
            if id.is_none() {
                tracing::error!("skipping a game whose id is damaged");
            }
            Ok(id)
        };
        Ok(query
            .query_map(values, read_id)?
            .filter_map(Result::transpose)
            .collect::<Result<_, _>>()?)
    }
}

fn compute_checksum(index: usize, event_time: EventTime, event_json: &str) -> u32 {
    crc32fast::hash(format!("{index} {} {} {event_json}", event_time.at, event_time.lag).as_bytes())
}

fn read_event(row: &rusqlite::Row, index: usize) -> anyhow::Result<(EventTime, Event)> {
    let (number, at, lag, event_json, checksum): (usize, _, _, String, Option<u32>) =
        row.try_into()?;
    let event_time = EventTime { at, lag };
    ensure!(number == index, "the next row has number {number}");
    ensure!(lag <= at, "lag {lag} exceeds time {at}");
    ensure!(
        checksum
            .is_none_or(|checksum| checksum == compute_checksum(index, event_time, &event_json)),
        "the checksum does not match"
    );
    Ok((event_time, serde_json::from_str(&event_json)?))
}

fn apply_change(transaction: &Transaction, change: &Change) -> anyhow::Result<()> {
    match change {
        Change::Create(History { id, settings, events, .. }, status) => {
            let insert = "INSERT OR IGNORE INTO games (id, setup, status) VALUES (?, ?, ?)";
            let values = params![id.to_string(), serde_json::to_string(settings)?, status.name()];
            if transaction.prepare_cached(insert)?.execute(values)? > 0 {
                append(transaction, *id, 0, events)?;
            }
        }
        Change::Append { id, first_index, events, status } => {
            append(transaction, *id, *first_index, events)?;
            if let Some(status) = status {
                let update = "UPDATE games SET status = ? WHERE id = ?";
                transaction.prepare_cached(update)?.execute([status.name(), &id.to_string()])?;
            }
        }
        Change::Delete(id) => {
            transaction.execute("DELETE FROM games WHERE id = ?", [id.to_string()])?;
        }
    }
    Ok(())
}

fn append(
    transaction: &Transaction,
    id: GameId,
    first_index: usize,
    events: &[(EventTime, Event)],
) -> anyhow::Result<()> {
    let game_number: i64 = transaction
        .prepare_cached(
            "UPDATE games SET event_count = ? WHERE id = ? AND event_count = ? RETURNING number",
        )?
        .query_row(params![first_index + events.len(), id.to_string(), first_index], |row| {
            row.get(0)
        })
        .with_context(|| format!("no game {id} with {first_index} events is stored"))?;
    let mut insert = transaction.prepare_cached("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)")?;
    for (index, (event_time, event)) in (first_index..).zip(events) {
        let event_json = serde_json::to_string(event)?;
        let checksum = compute_checksum(index, *event_time, &event_json);
        insert
            .execute(params![
                game_number,
                index,
                event_time.at,
                event_time.lag,
                event_json,
                checksum
            ])
            .with_context(|| format!("cannot insert event {index} of game {id}"))?;
    }
    Ok(())
}
