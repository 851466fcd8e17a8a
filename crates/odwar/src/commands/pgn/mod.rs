//! `odwar pgn`.

mod annotate;
mod check;
pub mod input;
mod output;

use self::input::InputArgs;
use self::output::{OutputArgs, copy_games};
use super::atomic_file::write_atomically;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Replay every game, and report the bad ones
    Check(check::Args),
    /// Write the games again in clean form
    Format {
        #[command(flatten)]
        input: InputArgs,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// Add the engine's evaluations, mark mistakes, and show better lines
    Annotate(annotate::Args),
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.command {
        Command::Check(args) => check::run(args),
        Command::Format { input, output } => write_atomically(output.get_path(), |writer| {
            copy_games(&input, writer, |_, _| Ok(()))?.ensure_no_errors()
        }),
        Command::Annotate(args) => annotate::run(args),
    }
}
