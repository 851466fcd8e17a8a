//! `odwar bench`.

use std::io::{self, Write};
use std::time::Duration;

use odwar_search::{BenchmarkResult, get_code_path_name, run_benchmark};
use serde_json::json;

#[derive(clap::Args)]
pub struct Args {
    /// Search each position this many plies deep
    #[arg(long, value_name = "N", default_value_t = BenchmarkResult::DEFAULT_DEPTH, value_parser = clap::value_parser!(u32).range(1..=64))]
    depth: u32,
    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    if !args.json {
        writeln!(stdout, "Code path: {}", get_code_path_name())?;
    }
    let rows = run_benchmark(args.depth);
    let nodes: u64 = rows.iter().map(|row| row.nodes).sum();
    let elapsed: Duration = rows.iter().map(|row| row.elapsed).sum();
    let speed = (nodes as f64 / elapsed.as_secs_f64().max(1e-9)) as u64;

    if args.json {
        let format_row = |row: &BenchmarkResult| {
            json!({
                "rules": row.rules,
                "positions": row.positions,
                "nodes": row.nodes,
                "nodes_per_second": row.nodes_per_second(),
            })
        };
        let summary = json!({
            "code_path": get_code_path_name(),
            "depth": args.depth,
            "rows": rows.iter().map(format_row).collect::<Vec<_>>(),
            "nodes": nodes,
            "nodes_per_second": speed,
        });
        return Ok(writeln!(stdout, "{summary}")?);
    }
    let rows = rows.iter().map(|row| (row.rules.to_string(), row.nodes, row.nodes_per_second()));
    for (name, nodes, speed) in rows.chain([("Total".to_owned(), nodes, speed)]) {
        writeln!(stdout, "{name:<16} {nodes:>11} nodes {speed:>10} nodes/s")?;
    }
    Ok(())
}
