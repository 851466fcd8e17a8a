//! Tests of the engine through its public interface.

mod limits;
mod monte_carlo;
mod play;
mod support;
mod tablebases;
mod threads;
