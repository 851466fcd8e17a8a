//! The errors of playing and reading a study.

use std::io;
use std::path::{Path, PathBuf};

/// No finished game is lost by any of these errors.
#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    #[error("cannot read {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write {}: {cause}. Once that is fixed, the same command resumes", path.display())]
    Write { path: PathBuf, cause: io::Error },
    /// The directory or file is not in a format that this release reads.
    #[error("{} is not part of a study: {cause}", path.display())]
    NotAStudy { path: PathBuf, cause: String },
    /// The directory or file is from another study or another engine version.
    #[error("{} is of another study: {difference}", path.display())]
    OtherStudy { path: PathBuf, difference: String },
    #[error(
        "{}, line {line}, is damaged: {cause}. Delete that line; a run then plays what is missing",
        path.display()
    )]
    Damaged {
        path: PathBuf,
        /// Counted from 1.
        line: u64,
        cause: String,
    },
    /// Another run is writing the same shard in the same directory.
    #[error("another run is writing {}", path.display())]
    InUse { path: PathBuf },
    /// The settings are invalid, or a resource that they require is unavailable.
    #[error("the study cannot be played: {0}")]
    Invalid(String),
}

impl StudyError {
    pub(super) fn map_read(path: &Path) -> impl Fn(io::Error) -> StudyError {
        |cause| StudyError::Read { path: path.to_owned(), cause }
    }

    pub(super) fn map_write(path: &Path) -> impl Fn(io::Error) -> StudyError {
        |cause| StudyError::Write { path: path.to_owned(), cause }
    }

    pub(super) fn invalid(cause: impl ToString) -> StudyError {
        StudyError::Invalid(cause.to_string())
    }

    pub(super) fn not_a_study(path: &Path, cause: impl ToString) -> StudyError {
        StudyError::NotAStudy { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(super) fn other_study(path: &Path, difference: String) -> StudyError {
        StudyError::OtherStudy { path: path.to_owned(), difference }
    }

    pub(super) fn damaged(path: &Path, line: u64, cause: impl ToString) -> StudyError {
        StudyError::Damaged { path: path.to_owned(), line, cause: cause.to_string() }
    }
}
