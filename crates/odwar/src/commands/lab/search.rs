//! `odwar lab search`.

use clap::value_parser;
use odwar_lab::study::StudyError;
use odwar_lab::study::search::{
    CriterionWeights, Search, SearchSpace, VariedOption, WeightOverride,
};

use super::play_args::{PlayArgs, games_parser, parse_rules};
use super::report::print_search;
use crate::commands::progress::print_progress;

const EXAMPLES: &str = "\
Examples:
  odwar lab search --vary chief-loss baring escape quiet-limit=25/35 --out search
  odwar lab search --from chaturanga --vary elephant promotion stalemate --value decisive=6 --cost 2 --out search";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The rule strings to start from, all of one game
    #[arg(long, value_name = "RULES", num_args = 1.., default_value = "jetan")]
    from: Vec<String>,
    /// The options that may vary: NAME for all its values, or NAME=VALUE/VALUE for some
    #[arg(long, value_name = "OPTION", num_args = 1..)]
    vary: Vec<VariedOption>,
    /// The most options to change at once
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u8).range(1..))]
    changes: u8,
    /// What you value, in place of a mark's usual weight: decisive=3 fair=3 skill=3 drama=1 suspense=1 variety=1 brevity=1
    #[arg(long, value_name = "MARK=WEIGHT", num_args = 1..)]
    value: Vec<WeightOverride>,
    /// The points of merit, out of 100, that each departure from the standard rules must earn
    #[arg(long, value_name = "POINTS", default_value_t = 1.0)]
    cost: f64,
    /// The readings of the first round; they are drawn at random if there are more
    #[arg(long = "readings", value_name = "N", default_value_t = 64, value_parser = value_parser!(u16).range(1..=4096))]
    rulesets: u16,
    /// Games between equal players, for each reading of the first round
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = games_parser(1))]
    games: u32,
    /// Each round has about half the readings of the one before, and twice the games for each
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..=16))]
    rounds: u32,
    /// Print every figure as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    play_args: PlayArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let Args { changes, games, rounds, play_args, .. } = &args;
    let bases = parse_rules(&args.from)?;
    let space = SearchSpace { bases, varied: args.vary.clone(), changes: (*changes).into() };
    let candidates = space.sample(args.rulesets.into(), play_args.seed)?;
    anyhow::ensure!(
        candidates.len() > 1,
        "there is only one reading to choose from: name options with --vary, or more rules with --from"
    );
    let (base_study, objective) =
        (play_args.build_study()?, CriterionWeights::new(&args.value, args.cost));
    let search = Search { base_study, objective, candidates, games: *games, rounds: *rounds };
    let mut progress = search.open(&play_args.out).map_err(|error| match error {
        StudyError::OtherStudy { .. } => anyhow::anyhow!("{error}. Name a new folder"),
        _ => error.into(),
    })?;
    while let Some(round) = progress.current_round() {
        print_progress(format!(
            "round {round} of {rounds}; readings: {}",
            progress.count_entrants()
        ));
        play_args.play(progress.open_run(play_args.shard)?)?;
        if !progress.advance()? {
            print_progress(format!(
                "round {round} waits for the other shards. Once all their games are in {}, run the same command again",
                play_args.out.display()
            ));
            break;
        }
    }
    print_search(&progress, args.json, false)
}
