//! `odwar tables`.

mod build;
mod directory;
mod probe;

const EXAMPLES: &str = "\
Examples:
  odwar tables build --rules shatranj KQvKQ
  odwar tables probe --rules shatranj --fen \"8/8/8/3k4/8/1KQ5/8/q7 w\"
  odwar tables build --rules jetan CQDvQ CQvCQ --dir tables";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Solve endings, and those that they lead to; the same command again resumes
    Build(build::Args),
    /// Give the exact result of a position, and of each move
    Probe(probe::Args),
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.command {
        Command::Build(args) => build::run(args),
        Command::Probe(args) => probe::run(args),
    }
}
