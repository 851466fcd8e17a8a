//! Keeps the write-ahead log (WAL) from holding the last free space on the disk.
//!
//! The WAL can be truncated only after a checkpoint, and a checkpoint that must extend the database
//! fails on a full disk. So the database file is extended in advance, with free pages.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;

/// The database is extended when it has fewer free pages than this.
const MIN_FREE_PAGE_COUNT: u32 = 32;
const RESERVE_BYTES: u32 = 256 * 1024;
/// The reserve is written to the WAL and then to the database, each with some overhead.
const REQUIRED_FREE_BYTES: usize = 2 * RESERVE_BYTES as usize + 64 * 1024;

/// Checkpoints the WAL and truncates it to zero bytes, unless a backup is reading it.
pub fn truncate_wal(connection: &Connection) -> anyhow::Result<()> {
    // Waiting for the backup would block every game.
    let timeout_ms = connection.pragma_query_value(None, "busy_timeout", |row| row.get(0))?;
    connection.busy_timeout(Duration::ZERO)?;
    let result = connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(()));
    connection.busy_timeout(Duration::from_millis(timeout_ms))?;
    Ok(result?)
}

/// Truncates the WAL, and fails unless [`REQUIRED_FREE_BYTES`] can then be written in `directory`.
pub fn check_free_space(connection: &Connection, directory: &Path) -> anyhow::Result<()> {
    truncate_wal(connection)?;
    // Random bytes take their full size on a file system that compresses.
    let mut bytes = vec![0; REQUIRED_FREE_BYTES];
    getrandom::fill(&mut bytes).map_err(anyhow::Error::msg)?;
    Ok(tempfile::tempfile_in(directory)?.write_all(&bytes)?)
}

/// Ensures that the database file has at least [`MIN_FREE_PAGE_COUNT`] free pages.
pub fn reserve_free_pages(connection: &Connection, directory: &Path) -> anyhow::Result<()> {
    let free_page_count: u32 =
        connection.prepare_cached("PRAGMA freelist_count")?.query_row([], |row| row.get(0))?;
    if free_page_count < MIN_FREE_PAGE_COUNT {
        check_free_space(connection, directory)?;
        connection.execute("UPDATE uptime SET ballast = randomblob(?)", [RESERVE_BYTES])?;
        connection.execute("UPDATE uptime SET ballast = NULL", [])?;
        truncate_wal(connection)?;
    }
    Ok(())
}
