//! `odwar-train chances`: fits the WDL curve by maximum likelihood.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use odwar_rules::board::{Bitboard, Board};
use odwar_rules::{Side, Variant, match_board};
use odwar_search::tuning::WdlCurve;

use crate::game_file::read_all;
use crate::options::create_game_parser;
use crate::record::{FORCED_WIN, GameResult, Record};

/// Scores are counted in bins this wide.
const BIN: i16 = 20;

#[derive(clap::Args)]
pub struct Args {
    /// The game that the files hold
    #[arg(long, value_parser = create_game_parser())]
    game: Variant,
    /// Files written by `odwar-train games`, best with `--rules` and `--contempt 0`
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

/// The south's wins, draws and losses, by its score and by the pieces on the board.
type ResultCounts = BTreeMap<(i16, u32), [f64; 3]>;

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (variant, mut counts) = (args.game, ResultCounts::new());
    let records = read_all(&args.files, variant)?;
    for record in &records {
        let result = match record.result {
            GameResult::Win(Side::South) => 0,
            GameResult::Draw => 1,
            GameResult::Win(Side::North) => 2,
            // Leaving these out would count too few draws.
            GameResult::Unfinished => {
                bail!("game {} has no result; play the games without --stop-early", record.number)
            }
        };
        match_board!(*record.start.board(), board => count_results(board, record, result, &mut counts), _ => {});
    }
    ensure!(!counts.is_empty(), "the files hold no scores");
    let WdlCurve { midpoint, spread } = fit(&counts, 4.0 * f64::from(variant.board_size()));
    println!("{} games: midpoint {midpoint:.0?}, spread {spread:.0?}", records.len());
    Ok(())
}

fn count_results<B: Board>(
    mut board: B,
    record: &Record,
    result: usize,
    counts: &mut ResultCounts,
) {
    for &(mv, score) in &record.moves {
        if score.unsigned_abs() < FORCED_WIN.unsigned_abs() {
            let bin = (score + BIN / 2).div_euclid(BIN) * BIN;
            counts.entry((bin, board.occupied().count())).or_default()[result] += 1.0;
        }
        board.play(mv);
    }
}

/// Coordinate ascent on the log-likelihood, with a halving step size.
fn fit(counts: &ResultCounts, full_board: f64) -> WdlCurve {
    let curve = |[a, b, c, d]: [f64; 4]| WdlCurve { midpoint: [a, b], spread: [c, d] };
    let likelihood = |numbers: [f64; 4]| -> f64 {
        let of_bin = |(&(score, pieces), results): (&(i16, u32), &[f64; 3])| -> f64 {
            let probability = |score: i16| {
                curve(numbers).get_win_probability(score.into(), f64::from(pieces) / full_board)
            };
            let (win, loss) = (probability(score), probability(-score));
            let probabilities = [win, 1.0 - win - loss, loss];
            probabilities
                .iter()
                .zip(results)
                .map(|(probability, count)| count * probability.max(1e-9).ln())
                .sum()
        };
        counts.iter().map(of_bin).sum()
    };
    let (mut best, mut step) = ([200.0; 4], 64.0);
    while step >= 1.0 {
        let nearby = (0..4).flat_map(|index| [(index, step), (index, -step)]).map(|(index, by)| {
            let mut numbers = best;
            numbers[index] = f64::max(numbers[index] + by, 1.0);
            (likelihood(numbers), numbers)
        });
        match nearby.max_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((found, numbers)) if found > likelihood(best) + 1e-6 => best = numbers,
            _ => step /= 2.0,
        }
    }
    curve(best)
}

#[test]
fn fit_recovers_the_generating_curve() {
    let truth = WdlCurve { midpoint: [350.0, 120.0], spread: [90.0, 260.0] };
    let mut counts = ResultCounts::new();
    for (score, pieces) in (-10..=10).flat_map(|step| [4, 16, 30].map(|pieces| (step * 80, pieces)))
    {
        let [win, loss] = [score, -score]
            .map(|score: i16| truth.get_win_probability(score.into(), f64::from(pieces) / 32.0));
        counts.insert(
            (score, pieces),
            [win, 1.0 - win - loss, loss].map(|probability| 1000.0 * probability),
        );
    }
    let found = fit(&counts, 32.0);
    for (found, truth) in
        [found.midpoint, found.spread].concat().iter().zip([truth.midpoint, truth.spread].concat())
    {
        assert!((found - truth).abs() <= 4.0, "{found} for {truth}");
    }
}
