//! Streams PGN out of a Python file.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, OnceLock};

use odwar_pgn::{Encoding, OptionSyntax, ParseWarning, ReadErrorKind};
use pyo3::exceptions::PyLookupError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{PgnError, value_error};
use crate::record::Record;

/// Reads the chunks that a Python function returns. An empty chunk ends the input.
struct CallbackInput {
    read_chunk: Py<PyAny>,
    chunk: io::Cursor<Vec<u8>>,
    /// The function's exception, which the PGN reader would turn into a message.
    exception: Arc<OnceLock<PyErr>>,
}

impl Read for CallbackInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let chunk = Python::attach(|py| -> PyResult<Vec<u8>> {
                Ok(self.read_chunk.call0(py)?.extract::<PyBackedBytes>(py)?.to_vec())
            });
            self.chunk = io::Cursor::new(chunk.map_err(|error| {
                self.exception.get_or_init(|| error);
                io::ErrorKind::Other
            })?);
        }
        self.chunk.read(buffer)
    }
}

/// The games of a PGN file. An invalid game is yielded as a PgnError, and reading continues.
#[pyclass(module = "odwar._odwar")]
pub struct Reader {
    /// The mutex is never locked: a Python class must be `Sync`.
    reader: Mutex<odwar_pgn::Reader<CallbackInput>>,
    exception: Arc<OnceLock<PyErr>>,
    game_count: u64,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(read_chunk: Py<PyAny>, rules: Option<&str>, encoding: Option<&str>) -> PyResult<Reader> {
        let exception = Arc::default();
        let input = CallbackInput {
            read_chunk,
            chunk: io::Cursor::default(),
            exception: Arc::clone(&exception),
        };
        let mut reader = odwar_pgn::Reader::new(input);
        if let Some(rules) = rules {
            reader = reader.assuming(rules.parse().map_err(value_error)?);
        }
        if let Some(label) = encoding {
            let unknown = || PyLookupError::new_err(format!("no encoding is called {label:?}"));
            let encoding = Encoding::for_label_no_replacement(label.as_bytes());
            reader = reader.with_encoding(encoding.ok_or_else(unknown)?);
        }
        Ok(Reader { reader: Mutex::new(reader), exception, game_count: 0 })
    }

    fn __iter__(reader: PyRef<'_, Self>) -> PyRef<'_, Self> {
        reader
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let result = self.reader.get_mut().ok().and_then(odwar_pgn::Reader::next);
        if let Some(error) = self.exception.get() {
            return Err(error.clone_ref(py));
        }
        self.game_count += 1;
        let entry = match result {
            Some(Ok(entry)) => entry,
            Some(Err(error)) => {
                let cause = error.format_with_hint(OptionSyntax::Python);
                let message = format!("game {}, line {}: {cause}", self.game_count, error.line);
                // Reading cannot continue after this error, so `on_error` must not swallow it.
                if let ReadErrorKind::InvalidEncoding { .. } | ReadErrorKind::NotText = error.kind {
                    return Err(PgnError::new_err(message));
                }
                return Ok(Some(PgnError::new_err(message).into_value(py).into_any()));
            }
            None => return Ok(None),
        };
        let warnings = entry.warnings.iter().map(ParseWarning::to_string).collect();
        Ok(Some(Py::new(py, Record { record: entry.record, warnings })?.into_any()))
    }
}
