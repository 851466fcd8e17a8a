//! The state machine, through its public interface.

mod clocks;
mod editing;
mod links;
mod properties;
mod support;
