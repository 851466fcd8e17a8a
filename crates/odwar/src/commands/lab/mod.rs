//! `odwar lab`.

mod play_args;
mod report;
mod run;
mod search;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Play a study's games into a folder; the same command again resumes
    Run(run::Args),
    /// Search among rule strings for the game that you like best; the same command again resumes
    Search(search::Args),
    /// Measure the games of a study or a search
    Report(report::Args),
    /// Write the games of a study as PGN or CSV
    Export(report::ExportArgs),
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match args.command {
        Command::Run(args) => run::run(args),
        Command::Search(args) => search::run(args),
        Command::Report(args) => report::run(args),
        Command::Export(args) => report::export(args),
    }
}
