//! Converts errors to Python exceptions with the same messages.

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, import_exception};

import_exception!(odwar._types, IllegalMoveError);
import_exception!(odwar._types, PgnError);

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn illegal_move(cause: impl Display) -> PyErr {
    IllegalMoveError::new_err(cause.to_string())
}

/// The subclass of `OSError` that matches `cause`.
pub fn os_error(cause: &std::io::Error, message: String) -> PyErr {
    std::io::Error::new(cause.kind(), message).into()
}
