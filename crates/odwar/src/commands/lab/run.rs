//! `odwar lab run`.

use std::time::Instant;

use anyhow::Context;
use clap::ArgGroup;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use odwar_lab::study::{RulesetList, Run, Study, StudyError};
use odwar_rules::{Position, Rules, Variant, find_fen_warnings};

use super::play_args::{PlayArgs, contempt_parser, games_parser, nodes_parser, parse_rules};
use crate::commands::progress::print_progress;

const EXAMPLES: &str = "\
Examples:
  odwar lab run --rules jetan jetan-modern --games 200 --nodes 3000 --seed 1 --out study
  odwar lab run --rules shatranj --start 'r2kq2r/pppppppp/8/8/8/8/PPPPPPPP/R2KQ2R w' --out rooks
  odwar lab run --study presets museum --sweep jetan --sweep-games 4000 --out study
  odwar lab run --check jetan jetan-modern --extend --out study
  parallel odwar lab run --study zillions --threads 1 --shard {}/4 --out study ::: 1 2 3 4";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group(ArgGroup::new("subject").required(true).multiple(true)))]
pub struct Args {
    /// Rule strings to compare
    #[arg(long, num_args = 1.., group = "subject")]
    rules: Vec<String>,
    /// Ready-made lists of rule strings
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',', group = "subject", value_parser = ruleset_list_parser())]
    study: Vec<RulesetList>,
    /// Play from this position in place of the usual array; each game gets its own opening from it
    #[arg(long, value_name = "FEN")]
    start: Option<String>,
    /// Games between equal players, for each reading
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = games_parser(1))]
    games: u32,
    /// Add these games to the study that is in the folder
    #[arg(long)]
    extend: bool,
    /// Games against a weaker player, who has a quarter of the nodes, for each reading [default: half of --games]
    #[arg(long, value_name = "N", value_parser = games_parser(0))]
    skill_games: Option<u32>,
    /// Games with a few pieces missing, which show what the pieces are worth, for each reading [default: half of --games]
    #[arg(long, value_name = "N", value_parser = games_parser(0))]
    odds_games: Option<u32>,
    #[command(flatten)]
    play_args: PlayArgs,

    /// Play this game with every option drawn at random, to estimate the effect of each
    #[arg(long, value_name = "GAME", num_args = 1.., group = "subject", value_parser = variant_parser(), help_heading = "Sweep")]
    sweep: Vec<Variant>,
    /// Games in each sweep [default: --games]
    #[arg(long, value_name = "N", requires = "sweep", value_parser = games_parser(1), help_heading = "Sweep")]
    sweep_games: Option<u32>,
    /// The size of its searches [default: --nodes]
    #[arg(long, value_name = "N", requires = "sweep", value_parser = nodes_parser(), help_heading = "Sweep")]
    sweep_nodes: Option<u32>,

    /// As --rules, and also play these with another size of search, another contempt, and both
    #[arg(long, value_name = "RULES", num_args = 1.., group = "subject", help_heading = "Other players")]
    check: Vec<String>,
    /// Games for each of those three other kinds of player [default: half of --games]
    #[arg(long, value_name = "N", requires = "check", value_parser = games_parser(1), help_heading = "Other players")]
    check_games: Option<u32>,
    /// Games against a weaker player for each of them
    #[arg(long, value_name = "N", requires = "check", value_parser = games_parser(0), help_heading = "Other players")]
    check_skill_games: Option<u32>,
    /// The other size of search [default: four times --nodes]
    #[arg(long, value_name = "N", requires = "check", value_parser = nodes_parser(), help_heading = "Other players")]
    check_nodes: Option<u32>,
    /// The other contempt [default: 0, or 200 if --contempt is 0]
    #[arg(long, value_name = "N", requires = "check", allow_negative_numbers = true, value_parser = contempt_parser(), help_heading = "Other players")]
    check_contempt: Option<i32>,
}

fn ruleset_list_parser() -> impl TypedValueParser<Value = RulesetList> {
    let all = || RulesetList::ALL.iter().copied();
    PossibleValuesParser::new(all().map(RulesetList::name))
        .map(move |name| all().find(|list| list.name() == name).expect("clap checked the value"))
}

fn variant_parser() -> impl TypedValueParser<Value = Variant> {
    let can_sweep = |variant: &Variant| variant.is_two_player() && !variant.options().is_empty();
    PossibleValuesParser::new(Variant::ALL.into_iter().filter(can_sweep).map(Variant::id))
        .map(|id| Variant::from_id(&id).expect("clap checked the value"))
}

impl Args {
    fn build_study(&self) -> anyhow::Result<Study> {
        let (named, checked) = (parse_rules(&self.rules)?, parse_rules(&self.check)?);
        let listed = self.study.iter().flat_map(|list| list.rulesets());
        let half = self.games.div_ceil(2);
        let mut study = self.play_args.build_study()?;
        let rulesets: Vec<Rules> = named.into_iter().chain(listed).chain(checked.clone()).collect();
        if let Some(fen) = &self.start {
            let first = rulesets.first().copied().unwrap_or_else(|| self.sweep[0].default_rules());
            // The escape is enabled for parsing, so that the FEN keeps the right for rulesets that
            // have it.
            let rules = first.with("escape", "anywhere").unwrap_or(first);
            let start = Position::from_fen(rules, fen);
            study.set_start(&start.with_context(|| format!("--start does not suit {first}"))?);
            find_fen_warnings(rules, fen)
                .iter()
                .for_each(|warning| print_progress(format!("note: {warning}")));
        }
        for rules in rulesets {
            study.add_ruleset(rules, self.games);
            study.add_skill_games(rules, self.skill_games.unwrap_or(half));
            study.add_odds_games(rules, self.odds_games.unwrap_or(half));
        }
        for &variant in &self.sweep {
            let games = self.sweep_games.unwrap_or(self.games);
            study.add_sweep(variant, games, self.sweep_nodes.unwrap_or(self.play_args.nodes));
        }
        let nodes = self.check_nodes.unwrap_or(self.play_args.nodes.saturating_mul(4));
        let other_contempt = if self.play_args.contempt == 0 { Study::DEFAULT_CONTEMPT } else { 0 };
        let contempt = self.check_contempt.unwrap_or(other_contempt);
        for rules in checked {
            study.add_check(rules, self.check_games.unwrap_or(half), nodes, contempt);
            study.add_check_skill_games(
                rules,
                self.check_skill_games.unwrap_or(0),
                nodes,
                contempt,
            );
        }
        Ok(study)
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let open = if args.extend { Run::extend } else { Run::open };
    let play_args = &args.play_args;
    let run = open(&play_args.out, &args.build_study()?, play_args.shard).map_err(|error| {
        match error {
            StudyError::OtherStudy { .. } if args.extend => {
                anyhow::anyhow!("{error}. Name a new folder")
            }
            StudyError::OtherStudy { .. } => anyhow::anyhow!(
                "{error}. Name a new folder; or, for more games by the same players, add --extend"
            ),
            _ => error.into(),
        }
    })?;
    let start = Instant::now();
    let played_count = play_args.play(run)?;
    let (seconds, directory) = (start.elapsed().as_secs_f64(), play_args.out.display());
    print_progress(format!(
        "games played: {played_count}, in {seconds:.1} s. To measure them: odwar lab report {directory}"
    ));
    Ok(())
}
