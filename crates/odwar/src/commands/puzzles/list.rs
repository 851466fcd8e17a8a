//! `odwar puzzles list`.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};

use anyhow::{Context, ensure};
use odwar_analysis::puzzles::Puzzle;
use odwar_rules::{Rules, Variant};

#[derive(clap::Args)]
pub struct Args {
    /// Only those under these rules, such as jetan-decisive or shatranj
    #[arg(long)]
    rules: Option<String>,
    /// Only those with this theme, such as fork or win
    #[arg(long)]
    theme: Option<String>,
    /// One line of JSON for each, with its solution
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut puzzles = load_built_in_puzzles()?;
    if let Some(theme) = &args.theme {
        filter_by_label(&mut puzzles, "the theme", theme, list_theme_names)?;
    }
    if let Some(rules) = &args.rules {
        let rules = rules.parse::<Rules>()?.require_two_players()?.to_string();
        filter_by_label(&mut puzzles, "the rules", &rules, |puzzle| {
            vec![puzzle.rules.to_string()]
        })?;
    }
    let mut stdout = BufWriter::new(io::stdout().lock());
    if !args.json {
        writeln!(stdout, "{:10}  {:14}  Difficulty  {:44}  FEN", "Id", "Rules", "Themes")?;
    }
    for puzzle in &puzzles {
        if args.json {
            writeln!(stdout, "{}", serde_json::to_string(puzzle)?)?;
        } else {
            let Puzzle { id, rules, difficulty, fen, .. } = puzzle;
            let (rules, themes) = (rules.to_string(), list_theme_names(puzzle).join(" "));
            writeln!(stdout, "{id}  {rules:14}  {difficulty:<10}  {themes:44}  {fen}")?;
        }
    }
    Ok(stdout.flush()?)
}

/// Reads the files that the pages fetch. A game need not have one.
fn load_built_in_puzzles() -> anyhow::Result<Vec<Puzzle>> {
    let mut puzzles = Vec::new();
    for variant in Variant::ALL {
        let path = format!("puzzles/{}.jsonl", variant.id());
        let file = odwar_web::app_file(&path).unwrap_or_default();
        for puzzle in serde_json::Deserializer::from_slice(&file).into_iter() {
            puzzles.push(puzzle.with_context(|| format!("{path} is damaged"))?);
        }
    }
    Ok(puzzles)
}

fn list_theme_names(puzzle: &Puzzle) -> Vec<String> {
    let get_name = |theme| serde_json::to_value(theme).ok()?.as_str().map(str::to_owned);
    puzzle.themes.iter().filter_map(get_name).collect()
}

/// Retains the puzzles that have `label`. If none does, the error lists the available labels.
fn filter_by_label(
    puzzles: &mut Vec<Puzzle>,
    label_kind: &str,
    label: &str,
    get_labels: impl Fn(&Puzzle) -> Vec<String>,
) -> anyhow::Result<()> {
    let available: BTreeSet<String> = puzzles.iter().flat_map(&get_labels).collect();
    ensure!(
        available.contains(label),
        "no such puzzle has {label_kind} {label:?}; the choices are {}",
        Vec::from_iter(available).join(", ")
    );
    puzzles.retain(|puzzle| get_labels(puzzle).iter().any(|other| other == label));
    Ok(())
}
