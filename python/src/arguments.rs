//! Validates the arguments that several calls share.

use std::ops::RangeInclusive;

use odwar_rules::text_format::format_list;
use odwar_rules::{Position, Rules, Variant};
use pyo3::prelude::*;

use crate::errors::value_error;

/// Converts `value` to `T`, or raises a ValueError for the argument `name` if it is outside `range`.
pub fn check_range<T: TryFrom<i64>>(
    name: &str,
    value: i64,
    range: RangeInclusive<i64>,
) -> PyResult<T> {
    let converted = T::try_from(value).ok().filter(|_| range.contains(&value));
    converted.ok_or_else(|| match range.into_inner() {
        (min, i64::MAX) => value_error(format!("{name} must be at least {min}, not {value}")),
        (min, max) => value_error(format!("{name} must be from {min} to {max}, not {value}")),
    })
}

pub fn parse_start(rules: &str, fen: Option<&str>) -> PyResult<Position> {
    let rules = rules.parse().map_err(value_error)?;
    match fen {
        Some(fen) => Position::from_fen(rules, fen).map_err(value_error),
        None => Ok(Position::start(rules)),
    }
}

/// Parses a rule string for a `feature`, named in the plural, that only some games support.
pub fn parse_supported_rules(
    text: &str,
    feature: &str,
    is_supported: fn(Variant) -> bool,
) -> PyResult<Rules> {
    let rules: Rules = text.parse().map_err(value_error)?;
    if is_supported(rules.variant()) {
        return Ok(rules);
    }
    let games =
        format_list(Variant::ALL.into_iter().filter(|&variant| is_supported(variant)), "and");
    Err(value_error(format!("{feature} are for {games}, not {}", rules.variant())))
}

/// A missing seed comes from Python's `random`, so that `random.seed` makes a run repeatable.
pub fn resolve_seed(py: Python<'_>, seed: Option<u64>) -> PyResult<u64> {
    seed.map_or_else(|| py.import("random")?.call_method1("getrandbits", (64,))?.extract(), Ok)
}
