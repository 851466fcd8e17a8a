//! Messages on standard error.

use std::io::{self, Write};

/// Writes a line to standard error in one call. A failure is ignored, so that a closed terminal does
/// not abort a long job.
pub fn print_progress(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
