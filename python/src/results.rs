//! Builds the result dataclasses, which are declared in `odwar/_types.py`.

use odwar_rules::Seat;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

pub fn build_result<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    py.import("odwar._types")?.getattr(class)?.call1(fields)
}

pub fn get_seat_id(seat: Seat) -> &'static str {
    match seat {
        Seat::South => "south",
        Seat::West => "west",
        Seat::North => "north",
        Seat::East => "east",
    }
}

pub fn to_pawns(centipawns: i32) -> f64 {
    f64::from(centipawns) / 100.0
}
