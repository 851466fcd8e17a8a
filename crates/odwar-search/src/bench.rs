//! A fixed search of fixed positions, whose node count identifies the engine's behaviour.

use std::time::Duration;

use odwar_rules::{Game, Position, Rules};

use crate::report::get_rate;
use crate::{Engine, Request, SearchControl, Stopwatch};

/// Rules and FENs from the engine's own games, grouped by rules.
const POSITIONS: &str = include_str!("bench_positions.txt");

/// The benchmark's totals for one ruleset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BenchmarkResult {
    pub rules: Rules,
    pub positions: usize,
    /// The nodes searched, the same on every machine.
    pub nodes: u64,
    pub elapsed: Duration,
}

impl BenchmarkResult {
    pub const DEFAULT_DEPTH: u32 = 13;

    pub fn nodes_per_second(&self) -> u64 {
        get_rate(self.nodes, self.elapsed)
    }
}

/// Searches fixed positions to `depth`, on one thread.
pub fn run_benchmark(depth: u32) -> Vec<BenchmarkResult> {
    run_benchmark_with(depth, &Stopwatch::start())
}

/// [`run_benchmark`] with the clock of `control`, for targets without a system clock.
pub fn run_benchmark_with(depth: u32, control: &dyn SearchControl) -> Vec<BenchmarkResult> {
    search_positions(Engine::new(), depth, control)
}

fn search_positions(
    mut engine: Engine,
    depth: u32,
    control: &dyn SearchControl,
) -> Vec<BenchmarkResult> {
    let request = Request::analysis().with_depth(depth);
    let rows: Vec<(&str, &str)> =
        POSITIONS.lines().filter_map(|row| row.split_once('\t')).collect();
    let measure = |group: &[(&str, &str)]| {
        let rules = group[0].0.parse().expect("the benchmark's rules are valid");
        let mut total =
            BenchmarkResult { rules, positions: group.len(), nodes: 0, elapsed: Duration::ZERO };
        for (_, fen) in group {
            let position = Position::from_fen(rules, fen).expect("the benchmark's FENs are valid");
            engine.new_game();
            let start = control.elapsed();
            let report = engine.search(&Game::from_position(position), &request, control);
            total.nodes += report.nodes;
            total.elapsed += report.elapsed.saturating_sub(start);
        }
        total
    };
    rows.chunk_by(|one, other| one.0 == other.0).map(measure).collect()
}

#[cfg(test)]
mod tests {
    use odwar_rules::board::{CodePath, Portable};

    use super::*;

    #[test]
    fn portable_path_has_the_same_node_counts() {
        let mut portable = Engine::new();
        portable.code_path = CodePath::Portable(Portable);
        let nodes = |engine| {
            search_positions(engine, 7, &Stopwatch::start())
                .iter()
                .map(|row| row.nodes)
                .collect::<Vec<_>>()
        };
        let expected = nodes(Engine::new());
        assert!(expected.len() >= 2 && expected.iter().all(|&count| count > 1000));
        assert_eq!(nodes(portable), expected);
    }
}
