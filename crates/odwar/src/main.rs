//! The `odwar` program.

mod commands;
mod terminal;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Play, analyse and study Jetan, chaturanga and the four-handed Chaturaji.
#[derive(Parser)]
#[command(version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Open the board in a browser (the default)
    Serve(commands::serve::Args),
    /// Serve the app to other people, with live games between them
    Host(odwar_host::Options),
    /// Play a game in the terminal
    Play(commands::play::Args),
    /// List the presets and options, or explain one rule string
    Rules(commands::rules::Args),
    /// Draw a position
    Show(commands::show::Args),
    /// Count the move sequences of a given length
    Perft(commands::perft::Args),
    /// Find the best lines in a position
    #[command(alias = "analyze")]
    Analyse(commands::analyse::Args),
    /// Measure the engine on fixed positions of both games
    Bench(commands::bench::Args),
    /// Check, format or annotate game records
    Pgn(commands::pgn::Args),
    /// Solve endings of up to five men, or look a position up in them
    Tables(commands::tables::Args),
    /// List the built-in puzzles, or find new ones
    Puzzles(commands::puzzles::Args),
    /// Find, finish or check a knight's tour
    Tour(commands::tour::Args),
    /// Play one engine against another, with statistics
    Match(commands::matches::Args),
    /// Compare readings of the rules by self-play
    Lab(commands::lab::Args),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command.unwrap_or_else(|| Command::Serve(Default::default())) {
        Command::Serve(args) => commands::serve::run(args),
        Command::Host(options) => odwar_host::run(options),
        Command::Play(args) => commands::play::run(args),
        Command::Rules(args) => commands::rules::run(args),
        Command::Show(args) => commands::show::run(args),
        Command::Perft(args) => commands::perft::run(args),
        Command::Analyse(args) => commands::analyse::run(args),
        Command::Bench(args) => commands::bench::run(args),
        Command::Pgn(args) => commands::pgn::run(args),
        Command::Tables(args) => commands::tables::run(args),
        Command::Puzzles(args) => commands::puzzles::run(args),
        Command::Tour(args) => commands::tour::run(args),
        Command::Match(args) => commands::matches::run(args),
        Command::Lab(args) => commands::lab::run(args),
    };
    match result {
        Err(error) if !is_broken_pipe(&error) => {
            commands::progress::print_progress(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// True when the reader of standard output has exited early, as `head` does.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
