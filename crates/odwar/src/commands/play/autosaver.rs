//! Saves the game after every change, so that it survives any exit of the program.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::ensure;
use odwar_play::GameSession;

use super::console::Console;
use super::save_file::SaveFile;

/// While input is buffered, the next write is delayed by this multiple of the last write's duration.
/// Otherwise a script's run time would be quadratic in the game's length.
const THROTTLE_FACTOR: u32 = 20;

pub struct Autosaver {
    /// `None` under `--no-save`.
    file: Option<SaveFile>,
    /// The files that the `save` command has written.
    copies: Vec<SaveFile>,
    /// Whether the game has changed since the last attempt to write `file`.
    is_dirty: bool,
    has_write_failed: bool,
    next_write_time: Instant,
}

impl Autosaver {
    pub fn new(file: Option<SaveFile>) -> Autosaver {
        let next_write_time = Instant::now();
        Autosaver {
            file,
            copies: Vec::new(),
            is_dirty: false,
            has_write_failed: false,
            next_write_time,
        }
    }

    /// Whether the game has a file, or a pending first write.
    pub fn has_started(&self) -> bool {
        self.is_dirty || self.get_path().is_some()
    }

    fn get_path(&self) -> Option<&Path> {
        self.file.as_ref()?.path()
    }

    /// Makes the next change create a new file.
    pub fn detach_file(&mut self) {
        self.file.iter_mut().for_each(SaveFile::detach);
    }

    /// Saves `session` for the last time, before a new game.
    pub fn reset(&mut self, console: &mut Console, session: &GameSession) -> io::Result<()> {
        self.save_or_print(console, session)?;
        self.detach_file();
        self.copies.clear();
        Ok(())
    }

    pub fn record_change(
        &mut self,
        console: &mut Console,
        session: &GameSession,
    ) -> io::Result<()> {
        self.is_dirty = true;
        self.flush_if_due(console, session)
    }

    /// Writes any change, unless [`THROTTLE_FACTOR`] delays it.
    pub fn flush_if_due(&mut self, console: &mut Console, session: &GameSession) -> io::Result<()> {
        let is_throttled = console.has_buffered_line() && Instant::now() < self.next_write_time;
        if is_throttled { Ok(()) } else { self.flush(console, session) }
    }

    /// Writes any change. Only the first of consecutive failures is reported, and none is an error.
    pub fn flush(&mut self, console: &mut Console, session: &GameSession) -> io::Result<()> {
        let is_dirty = std::mem::take(&mut self.is_dirty);
        let Some(file) = self.file.as_mut().filter(|_| is_dirty) else { return Ok(()) };
        let (previous_path, start_time) = (file.path().map(Path::to_owned), Instant::now());
        let result = file.write(session.to_record().to_string());
        self.next_write_time = start_time + THROTTLE_FACTOR * start_time.elapsed();
        let had_failed = std::mem::replace(&mut self.has_write_failed, result.is_err());
        let name = file.path().unwrap_or(&file.requested_path).display();
        console.print_paragraph(match (result, previous_path) {
            (Ok(()), None) => format!("The game is kept in {name}"),
            (Ok(()), Some(previous)) if file.path() != Some(&previous) => format!(
                "Another program has changed or locked {}, so the game is now kept in {name}",
                previous.display()
            ),
            (Err(error), _) if !had_failed => format!(
                "The game cannot be saved in \"{name}\": {error}. Type \"save FILE\" to try \
                 another place."
            ),
            _ => return Ok(()),
        })
    }

    /// Runs the `save` command.
    pub fn save_as(
        &mut self,
        console: &mut Console,
        session: &GameSession,
        name: &str,
    ) -> io::Result<()> {
        let path = expand_path(name);
        let previous_path = self.get_path().map(Path::to_owned);
        let is_autosave_path = name.is_empty() || previous_path.as_ref() == Some(&path);
        // Another program may have changed or deleted the file, so it is written again.
        self.is_dirty |= is_autosave_path;
        self.flush(console, session)?;
        match self.get_path().filter(|_| is_autosave_path && !self.has_write_failed) {
            // `flush` has already printed the new path.
            Some(current) if previous_path.as_deref() != Some(current) => Ok(()),
            Some(current) => {
                console.print_paragraph(format!("The game is kept in {}", current.display()))
            }
            None if name.is_empty() => console.print_paragraph("Name a file: save FILE"),
            None => self.save_copy(console, session, path),
        }
    }

    /// If the autosave file cannot be written, the copy replaces it.
    fn save_copy(
        &mut self,
        console: &mut Console,
        session: &GameSession,
        path: PathBuf,
    ) -> io::Result<()> {
        let existing_copy = self.copies.extract_if(.., |copy| copy.requested_path == path).next();
        let mut copy = existing_copy.unwrap_or_else(|| SaveFile::new(path.clone()));
        if let Err(error) = copy.write(session.to_record().to_string()) {
            return console
                .print_paragraph(format!("The game cannot be saved in {path:?}: {error}."));
        }
        let actual_path = copy.path().unwrap_or(&path);
        let prefix = if actual_path == path { "" } else { "That name is taken. " };
        console.print_paragraph(format!("{prefix}Saved in {}", actual_path.display()))?;
        if std::mem::take(&mut self.has_write_failed) {
            self.file = Some(copy);
        } else {
            self.copies.push(copy);
        }
        Ok(())
    }

    /// Prints the PGN and returns false if the game cannot be saved.
    fn save_or_print(&mut self, console: &mut Console, session: &GameSession) -> io::Result<bool> {
        self.is_dirty |= self.has_write_failed
            || self.file.as_ref().is_some_and(SaveFile::is_externally_modified);
        self.flush(console, session)?;
        let has_failed = std::mem::take(&mut self.has_write_failed);
        if has_failed {
            console.print(&format!("\n{}", session.to_record()))?;
        }
        Ok(!has_failed)
    }

    /// Saves `session` before the program exits.
    pub fn finish(mut self, console: &mut Console, session: &GameSession) -> anyhow::Result<()> {
        ensure!(
            self.save_or_print(console, session)?,
            "the game could not be saved, so it is printed above"
        );
        if let Some(path) = self.get_path().filter(|_| !session.is_over()) {
            console.print(&format!("To go on: odwar play --resume \"{}\"\n", path.display()))?;
        }
        Ok(())
    }
}

/// Strips quotes and expands `~`, since no shell has processed `name`.
fn expand_path(name: &str) -> PathBuf {
    let path = Path::new(name.trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}
