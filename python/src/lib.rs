//! The extension module of the Python package, `odwar._odwar`. Its doc comments are Python's docstrings.

#![cfg(feature = "extension")]
#![allow(clippy::doc_lazy_continuation, reason = "a doctest's prompt looks like a block quote")]

mod arguments;
mod batch;
mod encoding;
mod engine;
mod errors;
mod game;
mod interrupt;
mod lab;
mod reader;
mod record;
mod results;
mod tables;

#[pyo3::pymodule]
mod _odwar {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::GameBatch,
        encoding::{
            action_move, action_number, encode_mask, encode_planes, get_dimensions, rewards,
        },
        engine::Engine,
        game::{Game, presets},
        lab::run_study,
        reader::Reader,
        record::Record,
        tables::Tables,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
