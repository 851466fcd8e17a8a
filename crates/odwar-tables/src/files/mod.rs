//! Directories of table files.

mod format;
mod signature;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use odwar_rules::Rules;

use crate::error::{Error, MAX_PIECES, check_support};
use crate::material::Material;
use crate::rules::TablebaseRules;
use crate::table::Table;
use crate::tables::{Progress, Tables};
use crate::workers::Workers;

/// The pool starts all its threads at once, so a larger request is clamped.
const MAX_THREADS: usize = 512;

/// A notification from [`TablebaseDirectory::build`].
#[derive(Debug)]
pub enum BuildEvent<'a> {
    /// An existing file is invalid, and its table will be solved again.
    InvalidFile(&'a Error),
    Solving(&'a Progress),
    /// A table is solved, and is written to this file.
    Stored(&'a Progress, &'a Path),
}

/// The table files of one ruleset in a directory, which may also hold those of other rulesets.
///
/// ```
/// use odwar_tables::{Material, TablebaseDirectory, Tables};
///
/// # let directory = tempfile::tempdir()?;
/// # let path = directory.path();
/// let rules = "jetan".parse()?;
/// TablebaseDirectory::new(rules, path).build(&[Material::parse(rules, "CQvQ")?], &mut |_| true)?;
/// assert_eq!(Tables::open(rules, path)?.max_piece_count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TablebaseDirectory {
    rules: Rules,
    path: PathBuf,
    thread_count: usize,
    memory_limit: u64,
}

impl Tables {
    /// Opens every table for `rules` in `directory`. Each file is read once to validate it, and its
    /// blocks are read again when they are probed.
    ///
    /// # Errors
    ///
    /// If the game has no tablebases, `directory` cannot be read, or one of those files is invalid.
    pub fn open(rules: Rules, directory: impl AsRef<Path>) -> Result<Tables, Error> {
        check_support(rules)?;
        let (path, mut endings) = (directory.as_ref(), Vec::new());
        let to_error = |source| Error::Io { action: "read", path: path.to_owned(), source };
        for entry in fs::read_dir(path).map_err(to_error)? {
            let name = entry.map_err(to_error)?.file_name();
            let name = name.to_str().filter(|name| name.ends_with(format::EXTENSION));
            let ending = name.and_then(|name| Material::parse(rules, name.split_once('-')?.0).ok());
            endings.extend(ending.filter(|ending| ending.piece_count() <= MAX_PIECES));
        }
        TablebaseDirectory::new(rules, path).open(&endings)
    }
}

impl TablebaseDirectory {
    /// By default it builds on all cores, with no memory limit.
    pub fn new(rules: Rules, path: impl Into<PathBuf>) -> Self {
        let thread_count = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self { rules, path: path.into(), thread_count, memory_limit: u64::MAX }
    }

    /// The files do not depend on `thread_count`.
    #[must_use]
    pub fn with_threads(self, thread_count: NonZeroUsize) -> Self {
        Self { thread_count: thread_count.get().min(MAX_THREADS), ..self }
    }

    /// Rejects a build that is estimated to need more than `bytes`.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Opens the existing tables of `endings` and of their dependencies.
    ///
    /// # Errors
    ///
    /// As [`Tables::open`], or if an ending exceeds [`MAX_PIECES`].
    pub fn open(&self, endings: &[Material]) -> Result<Tables, Error> {
        self.open_with(endings, &mut Err)
    }

    /// Solves and stores the missing tables of `endings` and of their dependencies. Each file is
    /// written atomically, so the same call resumes after an interruption.
    ///
    /// # Errors
    ///
    /// Before solving, if the game has no tablebases, or an ending exceeds [`MAX_PIECES`] or the
    /// memory limit. Later, if a file cannot be written or `report` returns false.
    pub fn build(
        &self,
        endings: &[Material],
        report: &mut dyn FnMut(BuildEvent) -> bool,
    ) -> Result<Tables, Error> {
        let mut tables = self.open_with(endings, &mut |error| {
            report(BuildEvent::InvalidFile(&error)).then_some(()).ok_or(Error::Cancelled)
        })?;
        let missing = tables.list_missing(endings)?;
        let estimate = |material| estimate_working_memory(&tables.rules, material);
        if let Some(largest) = missing.iter().copied().max_by_key(|&material| estimate(material))
            && estimate(largest) > self.memory_limit
        {
            return Err(Error::MemoryLimit {
                ending: largest.to_string(),
                required_bytes: estimate(largest),
                available_bytes: self.memory_limit,
            });
        }
        let workers = Workers::new(self.thread_count);
        for (done, &material) in missing.iter().enumerate() {
            let path = self.path.join(format::get_file_name(&tables.rules, material));
            let to_error = |source| Error::Io { action: "write", path: path.clone(), source };
            // Detects an unwritable directory before the solver runs.
            self.create_temporary_file().map_err(to_error)?;

            let progress = Progress { material, done, total: missing.len(), plies: 0 };
            let on_progress = &mut |progress: &Progress| report(BuildEvent::Solving(progress));
            let solution = tables.solve_table(progress, &workers, on_progress)?;
            tables.loaded.iter_mut().for_each(|(table, _)| table.clear_cache());
            format::encode_table(&tables.rules, material, solution, &workers)
                .and_then(|parts| self.write_atomically(&path, &parts))
                .map_err(to_error)?;

            let table = format::open_table(&path, &tables.rules, material)?;
            let progress = Progress { plies: table.max_plies(), ..progress };
            tables.insert(table);
            if !report(BuildEvent::Stored(&progress, &path)) {
                return Err(Error::Cancelled);
            }
        }
        Ok(tables)
    }

    fn open_with(
        &self,
        endings: &[Material],
        on_invalid_file: &mut dyn FnMut(Error) -> Result<(), Error>,
    ) -> Result<Tables, Error> {
        let mut tables = Tables::new(self.rules)?;
        for material in tables.list_missing(endings)? {
            let path = self.path.join(format::get_file_name(&tables.rules, material));
            match format::open_table(&path, &tables.rules, material) {
                Ok(table) => tables.insert(table),
                Err(Error::Io { source, .. }) if source.kind() == io::ErrorKind::NotFound => {}
                Err(error @ Error::InvalidFile { .. }) => on_invalid_file(error)?,
                Err(error) => return Err(error),
            }
        }
        Ok(tables)
    }

    fn create_temporary_file(&self) -> io::Result<tempfile::NamedTempFile> {
        fs::create_dir_all(&self.path)?;
        // A temporary file is private by default, but a table needs a new file's permissions.
        let create = |path: &Path| fs::File::create_new(path);
        tempfile::Builder::new().prefix(".draft-").make_in(&self.path, create)
    }

    fn write_atomically(&self, path: &Path, parts: &[Vec<u8>]) -> io::Result<()> {
        let mut output = BufWriter::new(self.create_temporary_file()?);
        parts.iter().try_for_each(|part| output.write_all(part))?;
        output.into_inner()?.persist(path)?;
        Ok(())
    }
}

/// The table itself, and the parts of its successors that its moves lead to: one side to move, and
/// after a promotion only the blocks with the new piece on the far rank.
fn estimate_working_memory(rules: &TablebaseRules, material: Material) -> u64 {
    let estimate_part = |next: Material| {
        let is_promotion =
            next.piece_count() == material.piece_count() && next.letters() != material.letters();
        Table::estimate_memory(rules, next) / if is_promotion { 4 } else { 2 }
    };
    Table::estimate_memory(rules, material)
        + rules.list_successors(material).into_iter().map(estimate_part).sum::<u64>()
}
