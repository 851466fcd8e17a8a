//! The host's benchmarks, on loopback. Each starts a host as a child process.
//! `docs/performance.md` gives the commands and the figures.

mod harness;
mod kills;
mod load;

use clap::Parser;

#[derive(Parser)]
enum Bench {
    /// Play many games at once, and time each move's way to the opponent
    Load(load::Args),
    /// Kill the host at random moments, and check that no move is lost
    Kills(kills::Args),
    /// `odwar host`, as the benchmarks start it
    #[command(hide = true)]
    Host(Box<odwar_host::Options>),
}

fn main() -> anyhow::Result<()> {
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build();
    match Bench::parse() {
        Bench::Load(args) => runtime()?.block_on(load::run(args)),
        Bench::Kills(args) => runtime()?.block_on(kills::run(args)),
        Bench::Host(options) => odwar_host::run(*options),
    }
}
