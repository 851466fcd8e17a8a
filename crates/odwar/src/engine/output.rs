//! All output to the GUI.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes `text` and a newline in one call. Exits the process if standard output is closed.
pub fn send_line(text: impl Display) {
    if io::stdout().write_all(format!("{text}\n").as_bytes()).is_err() {
        std::process::exit(0);
    }
}
