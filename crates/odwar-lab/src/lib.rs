//! Compares rulesets by self-play: see [`study`].

mod regression;
pub mod study;
