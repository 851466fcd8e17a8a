//! Creates, opens, migrates and backs up the SQLite file.

use std::fs::{DirBuilder, File, TryLockError};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use rusqlite::{Connection, OpenFlags};

const FILE_NAME: &str = "games.sqlite";
const WAL_FILE_NAME: &str = "games.sqlite-wal";
const LOCK_FILE_NAME: &str = "lock";
/// The schema version, SQLite's `user_version`, is the number of these that have been run.
const MIGRATIONS: [&str; 2] = [include_str!("schema-1.sql"), include_str!("schema-2.sql")];
/// "Odwr" in ASCII, which distinguishes the file from other SQLite databases.
const APPLICATION_ID: i32 = 0x4f64_7772;

/// Creates `directory` if it is missing, and locks it until the returned file is dropped. The lock
/// excludes a second host, but not a backup.
pub fn lock_directory(directory: &Path) -> anyhow::Result<File> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(directory)?;
    let lock = File::create(directory.join(LOCK_FILE_NAME))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => bail!("another host is using it"),
        locked => locked?,
    }
    Ok(lock)
}

/// Opens the database in `directory` at the latest schema version, and creates it if it is missing.
pub fn open_database(directory: &Path) -> anyhow::Result<Connection> {
    let path = directory.join(FILE_NAME);
    if !path.try_exists()? {
        ensure!(
            !directory.join(WAL_FILE_NAME).try_exists()?,
            "it has a {WAL_FILE_NAME} but no {FILE_NAME}; restore a backup in an empty directory"
        );
        create_atomically(&path, |temporary_path| {
            migrate(&mut Connection::open(temporary_path)?, 0)
        })?;
    }
    #[cfg(unix)]
    restrict_permissions(directory);
    let (mut connection, version) = open_existing_database(directory)?;
    // On macOS, a plain `fsync` does not flush the drive's cache. Other systems ignore `fullfsync`.
    // `journal_size_limit` shrinks a WAL that grew while a backup blocked checkpoints.
    connection.execute_batch(
        "PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA cache_size = -32000;
         PRAGMA journal_size_limit = 8388608;",
    )?;
    migrate(&mut connection, version)?;
    connection.execute_batch("PRAGMA journal_mode = WAL")?;
    Ok(connection)
}

/// Writes a consistent snapshot of the database in `directory` to the new file `backup_path`.
pub fn back_up(directory: &Path, backup_path: &Path) -> anyhow::Result<()> {
    ensure!(directory.join(FILE_NAME).is_file(), "there is no {FILE_NAME} there");
    ensure!(!backup_path.exists(), "that file is already there");
    let (connection, _) = open_existing_database(directory)?;
    create_atomically(backup_path, |temporary_path| {
        let path_text = temporary_path.to_str().context("the path is not valid Unicode")?;
        connection.execute("VACUUM INTO ?", [path_text])?;
        Ok(())
    })
}

/// Returns the connection and the file's schema version.
fn open_existing_database(directory: &Path) -> anyhow::Result<(Connection, usize)> {
    let path = directory.join(FILE_NAME);
    // SQLite would treat an empty file as a new database, and delete its WAL.
    ensure!(
        path.metadata()?.len() > 0,
        "its {FILE_NAME} is empty; replace it with a complete backup, or delete it to start with no games"
    );
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let (version, application_id): (usize, i32) = connection.query_row(
        "SELECT * FROM pragma_user_version, pragma_application_id",
        [],
        |row| row.try_into(),
    )?;
    ensure!(application_id == APPLICATION_ID, "its {FILE_NAME} is not an Odwar database");
    Ok((connection, version))
}

fn migrate(connection: &mut Connection, version: usize) -> anyhow::Result<()> {
    let Some(migrations) = MIGRATIONS.get(version..) else {
        bail!("its {FILE_NAME} is of version {version}, which only a newer Odwar can read");
    };
    if !migrations.is_empty() {
        let transaction = connection.transaction()?;
        migrations.iter().try_for_each(|migration| transaction.execute_batch(migration))?;
        transaction.pragma_update(None, "user_version", MIGRATIONS.len())?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.commit()?;
    }
    Ok(())
}

/// Has `write_content` fill a temporary file with mode 0600, and renames it to `path` on success.
fn create_atomically(
    path: &Path,
    write_content: impl FnOnce(&Path) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let path = std::path::absolute(path)?;
    let directory = path.parent().context("the path has no parent directory")?;
    let file = tempfile::Builder::new().prefix(".odwar-incomplete-").tempfile_in(directory)?;
    write_content(file.path())?;
    file.as_file().sync_all()?;
    file.persist_noclobber(&path)?;
    #[cfg(unix)]
    File::open(directory)?.sync_all()?;
    Ok(())
}

/// Removes group and other permissions from the host's files, which a restore or an older host may
/// have created. SQLite gives a new WAL and shared-memory file the mode of the database.
#[cfg(unix)]
fn restrict_permissions(directory: &Path) {
    use std::os::unix::fs::PermissionsExt;

    for name in [FILE_NAME, WAL_FILE_NAME, "games.sqlite-shm", LOCK_FILE_NAME] {
        let path = directory.join(name);
        let Ok(mode) = path.metadata().map(|metadata| metadata.permissions().mode()) else {
            continue;
        };
        // File systems such as FAT have no permissions, and the games must still run there.
        if mode & 0o077 != 0
            && let Err(error) =
                std::fs::set_permissions(&path, PermissionsExt::from_mode(mode & 0o700))
        {
            tracing::warn!("cannot restrict {} to its owner: {error}", path.display());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn connection_uses_fullfsync() {
        let directory = tempfile::tempdir().unwrap();
        let connection = open_database(directory.path()).unwrap();
        assert_eq!(connection.pragma_query_value(None, "fullfsync", |row| row.get(0)), Ok(true));
    }
}
