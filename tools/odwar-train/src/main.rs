//! `odwar-train`: makes self-play games, and fits the evaluation's networks to them.

mod atomic_file;
mod backprop;
mod fit;
mod game_file;
mod games;
mod match_args;
mod model;
mod opening;
mod optimiser;
mod options;
mod wdl;

mod record;
mod rounds;
mod samples;
mod self_play;
#[cfg(test)]
mod tests;
mod tune;

use clap::Parser;

/// Makes self-play games, and fits the evaluation's networks to them.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Play games under mixed rules into a file; the same command again resumes
    Games(games::Args),
    /// Train a network on files of games; the same command again resumes
    Fit(fit::Args),
    /// Fit the chances of a win, a draw and a loss to the scores in files of games
    Chances(wdl::Args),
    /// Play games, fit, match the network against the best so far, and keep it if it wins; resumes
    Rounds(rounds::Args),
    /// Tune the search's numbers by SPSA; the same command again resumes
    Tune(tune::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Games(args) => games::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Chances(args) => wdl::run(&args),
        Command::Rounds(args) => rounds::run(&args),
        Command::Tune(args) => tune::run(&args),
    }
}
